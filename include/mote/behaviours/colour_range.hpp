#pragma once

#include <mote/core/parts.hpp>

namespace mote {

/// An initialiser that gives each channel its own random value between `start` and `end`.
struct ColourRange {
    using Needs = Parts<Colour>;

    Rgba start{1, 1, 1, 1};
    Rgba end = start;

    void initialise(auto& p, auto& random) const {
        get<Colour>(p) = {random.between(start.r, end.r), random.between(start.g, end.g),
                          random.between(start.b, end.b), random.between(start.a, end.a)};
    }
};

} // namespace mote
