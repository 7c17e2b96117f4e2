#pragma once

#include "runtime/effect/compiled_effect.hpp"

namespace mote::detail {

/// What the rest of an effect asks of one of its systems.
struct Duties {
    bool is_target = false;
    bool counts_loops = false;
    bool inherits_colour = false;
};

/// Fills in all that follows from `system.description` and `system.delay`.
void compile_system(CompiledSystem& system, const Duties& duties, const Types& types);

} // namespace mote::detail
