// Remembers which way a particle last moved, so that what is drawn along its velocity keeps its
// direction at rest.
#pragma once

#include <mote/core/parts.hpp>

namespace mote::detail {

/// The latest velocity that had a direction, lengthened to the greatest speed so far.
struct Heading : Part<Vec3> {};

template <class N>
MOTE_INLINE N largest_component(const Vector3<N>& vector) {
    return maximum(maximum(absolute(vector.x), absolute(vector.y)), absolute(vector.z));
}

/// What is left of a velocity at rest may be only rounding, which points anywhere.
template <class N>
MOTE_INLINE auto has_direction(const Vector3<N>& velocity, const Vector3<N>& heading) {
    return largest_component(velocity) > largest_component(heading) * 4e-6F;
}

struct KeepHeading {
    using Needs = Parts<Heading, Velocity>;

    void update(auto& p, auto /*dt*/) const {
        const auto velocity = get<const Velocity>(p);
        auto& heading = get<Heading>(p);
        const auto gain = maximum(largest_component(heading) / largest_component(velocity), 1.0F);
        heading = select(has_direction(velocity, heading), velocity * gain, heading);
    }
};

} // namespace mote::detail
