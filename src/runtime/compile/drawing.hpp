// Works out what drawing a system needs: how far its corners reach, its materials and its shaders.
#pragma once

#include "runtime/compile/compiled_effect.hpp"

namespace mote::detail {

/// Its layout must be finished.
void settle_drawing(CompiledSystem& system, const Limits& limits);

/// Batches join if their materials have one address. This keeps the system's batches apart from
/// those of others that have its description.
void give_own_materials(CompiledSystem& system);

} // namespace mote::detail
