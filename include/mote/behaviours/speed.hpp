#pragma once

#include <mote/core/parts.hpp>

namespace mote {

/// An initialiser that multiplies the velocity by a random number between `min` and `max`. After
/// `Cone`, which gives a unit vector, that number is the speed.
struct Speed {
    using Needs = Parts<Velocity>;

    float min = 1;
    float max = min;

    void initialise(auto& p, auto& random) const { get<Velocity>(p) *= random.between(min, max); }
};

} // namespace mote
