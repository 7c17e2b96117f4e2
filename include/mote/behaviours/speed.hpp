#pragma once

#include <mote/core/parts.hpp>

namespace mote {

/// An initialiser that multiplies the velocity, which `Cone` leaves at unit length, by a draw.
struct Speed {
    using Needs = Parts<Velocity>;

    float min = 1;
    float max = min;

    void initialise(auto& p, auto& random) const { get<Velocity>(p) *= random.between(min, max); }
};

} // namespace mote
