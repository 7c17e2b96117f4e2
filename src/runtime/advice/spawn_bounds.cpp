#include "runtime/advice/spawn_bounds.hpp"

#include <mote/behaviours/behaviours.hpp>

namespace mote::detail {

namespace {

float longest_side(Vec3 size) {
    return std::max({std::abs(size.x), std::abs(size.y), std::abs(size.z)});
}

/// Of an elliptic cylinder along Z.
float cylinder_radius(Vec3 size) {
    return length(Vec2{longest_side({size.x, size.y, 0}), size.z}) / 2;
}

/// Around the emitter's `position`.
std::optional<float> radius_of(const Behaviour& shape) {
    if (const auto box = as<Box>(shape)) {
        return length(box->size) / 2;
    }
    if (const auto cylinder = as<Cylinder>(shape)) {
        return cylinder_radius(cylinder->size);
    }
    // A hole may be larger than the outside, and then the two change places.
    if (const auto ring = as<Ring>(shape)) {
        return cylinder_radius(ring->size) * longest_side({ring->inner.x, ring->inner.y, 1});
    }
    if (const auto shell = as<HollowEllipsoid>(shape)) {
        return longest_side(shell->size) / 2 * std::max(longest_side(shell->inner), 1.0F);
    }
    if (const auto ellipsoid = as<Ellipsoid>(shape)) {
        return longest_side(ellipsoid->size) / 2;
    }
    if (const auto sphere = as<Sphere>(shape)) {
        return sphere->radius;
    }
    if (const auto circle = as<Circle>(shape)) {
        return circle->radius;
    }
    if (const auto rectangle = as<RectangleShape>(shape)) {
        return length(rectangle->size) / 2;
    }
    if (const auto surface = as<MeshSurface>(shape); surface && surface->host_mesh.empty()) {
        return surface->mesh.radius() * std::abs(surface->scale);
    }
    return shape.type == Point::name ? std::optional(0.0F) : std::nullopt;
}

} // namespace

std::optional<BoundingSphere> spawn_bounds(const Emitter& emitter) {
    if (const auto line = as<Line>(emitter.shape)) {
        return BoundingSphere{emitter.position + (line->from + line->to) * 0.5F,
                              length(line->to - line->from) / 2};
    }
    const std::optional<float> radius = radius_of(emitter.shape);
    return radius ? std::optional(BoundingSphere{emitter.position, *radius}) : std::nullopt;
}

} // namespace mote::detail
