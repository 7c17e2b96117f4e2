// Trails that outlive their particles. A copy of the dead particle stands still and goes on ageing,
// until its trail has run into it.
#pragma once

#include "runtime/instance/instance_state.hpp"

namespace mote::detail {

/// All of a system's, as one page of any length. Its extent is not kept.
Page detached_trails_of(const SystemState& system);

/// For a particle that has died in the step under way. Its trail ends with it instead if memory is
/// short, or the system has four such trails for each particle of its quota.
void detach_trail(const SystemState& system, const float* particle);

/// After `count_trail_samples`, and before the step's deaths.
void step_detached_trails(const SystemState& system);

} // namespace mote::detail
