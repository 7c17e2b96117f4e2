// Transforms and bounding boxes. Coordinates are right-handed, with Y up.
#pragma once

#include <mote/core/vector.hpp>

#include <limits>

namespace mote {

/// A rotation, as a quaternion. The world normalises those that it is given.
struct Quat {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    /// Returns a rotation around an axis. It is anticlockwise when the axis points at the viewer.
    static Quat around(Vec3 axis, float degrees);

    bool operator==(const Quat&) const = default;
};

/// Places an instance by scaling, then rotating, then translating it. As with an OGRE scene node,
/// `scale` stretches only the positions at which particles spawn, except in a `local_space` effect,
/// where it stretches everything. To resize a whole effect, use `World::set_scale`.
struct Transform {
    Vec3 position{0, 0, 0};
    Quat rotation{};
    Vec3 scale{1, 1, 1};

    bool operator==(const Transform&) const = default;
};

/// An axis-aligned bounding box. It is empty by default.
struct Bounds {
    static constexpr float endless = std::numeric_limits<float>::infinity();

    Vec3 min{endless, endless, endless};
    Vec3 max{-endless, -endless, -endless};

    [[nodiscard]] bool empty() const { return min.x > max.x; }

    void include(const Bounds& other) {
        min = minimum(min, other.min);
        max = maximum(max, other.max);
    }
};

} // namespace mote
