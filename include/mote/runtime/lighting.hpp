// The lights that a renderer needs for systems that are `lit`. They are in world space.
#pragma once

#include <mote/core/vector.hpp>

#include <span>

namespace mote {

/// At distance d its light is `colour` × (1 − (d / `range`)²)², and beyond `range` there is none.
struct PointLight {
    Vec3 position{0, 0, 0};
    float range = 0;
    Vec3 colour{1, 1, 1};
};

/// With the defaults, a lit system looks as an unlit one does.
struct Lighting {
    Vec3 ambient{1, 1, 1};
    /// The way that the directional light travels, and its colour.
    Vec3 direction{0, -1, 0};
    Vec3 colour{0, 0, 0};
    /// Only the first `most_points` are used.
    std::span<const PointLight> points{};

    static constexpr std::size_t most_points = 8;
};

} // namespace mote
