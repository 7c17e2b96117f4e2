// Works out what drawing a system needs: how far its corners reach, its materials and its shaders.
#pragma once

#include "runtime/compile/compiled_effect.hpp"

namespace mote::detail {

/// Its layout must be finished.
void settle_drawing(CompiledSystem& system, const Limits& limits);

} // namespace mote::detail
