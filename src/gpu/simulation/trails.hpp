// Keeps the rings of past positions, as runtime/instance/trails.hpp does.
#pragma once

#include "gpu/simulation/job.hpp"

namespace mote::detail::gpu {

/// For a particle that has gone from `start` to `end` in the last `dt` seconds of the step.
void sample_trail(const Job& job, Bits slot, const Vector& start, const Vector& end, Real dt,
                  bool is_newborn);

void include_trail(const Job& job, Bits slot, ExtentOf<Real>& extent);

/// Where in a ring of so many `points` the sample is that has `later` ones after it.
inline Bits ring_place(Bits latest, Bits later, Bits points) {
    return select(later <= latest, latest - later, latest + points - later);
}

} // namespace mote::detail::gpu
