// Keeps the past positions that trails are drawn through. They are sampled at fixed moments of the
// instance's time, whatever the frame rate, so a whole block shares a slot of the ring.
#pragma once

#include "runtime/instance/instance_state.hpp"

namespace mote::detail {

/// The number of the last sample that is due by the instance's time.
std::int64_t latest_trail_sample(const SystemState& system);

/// Once the instance's time has moved on to the end of a step.
void count_trail_samples(SystemState& system);

/// Before and after a page's step: a sample lies between where a particle was then and is now.
void begin_trails(const SystemState& system, const Page& page);
void end_trails(const SystemState& system, const Page& page);

/// The same for a newborn, which plays for `time_left`.
void begin_trail(const SystemState& system, float* particle);
void end_trail(const SystemState& system, float* particle, float time_left);

/// The direction of a strip's width in the world, for a source that stands at `pose`.
inline Vec3 source_axis(const StripStyle& style, const Transform& pose) {
    return orientation_of(pose)(normalise(style.axis));
}

} // namespace mote::detail
