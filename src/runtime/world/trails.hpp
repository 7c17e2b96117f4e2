// Keeps the past positions that trails are drawn through. They are sampled at fixed moments of the
// instance's time, whatever the frame rate, so a whole block shares a slot of the ring.
#pragma once

#include "runtime/world/instance.hpp"

namespace mote::detail {

/// Once the instance's time has moved on to the end of a step.
void count_trail_samples(InstanceState& instance);

/// Before and after a page's step: a sample lies between where a particle was then and is now.
void open_trails(const InstanceState& instance, const Page& page);
void close_trails(const InstanceState& instance, const Page& page);

/// The same for a newborn, which plays for `time_left`.
void open_trail(const InstanceState& instance, float* particle);
void close_trail(const InstanceState& instance, float* particle, float time_left);

void include_trails(const InstanceState& instance, Extent& extent);

} // namespace mote::detail
