#pragma once

#include "runtime/compile/compiled_effect.hpp"

namespace mote::detail {

/// What the rest of an effect asks of one of its systems.
struct GraphRole {
    bool is_target = false;
    bool counts_loops = false;
    bool inherits_colour = false;
    bool inherits_size = false;
    bool inherits_rotation = false;
    bool inherits_direction = false;
    bool has_fixed_steps = false;

    auto operator<=>(const GraphRole&) const = default;
};

/// Fills in all that follows from `system.description`. It must not depend on the system's `index`,
/// `delay` or `edges`: effects that share a system copy it, and then set those.
void compile_system(CompiledSystem& system, const GraphRole& graph_role, const Types& types,
                    const Limits& limits);

} // namespace mote::detail
