// Transforms and view volumes, as the runtime uses them.
#pragma once

#include "runtime/common/rotations.hpp"

#include <mote/runtime/camera.hpp>
#include <mote/runtime/transform.hpp>

#include <span>

namespace mote::detail {

Basis basis_of(const Quat& rotation);
inline Vec4 numbers_of(const Quat& q) {
    return {q.x, q.y, q.z, q.w};
}

/// Whether it turns right-handed things into left-handed ones.
bool is_mirroring(Vec3 scale);
/// A transform's rotation and mirroring, without its size.
Basis orientation_of(const Transform& transform);

/// Whether every number is finite and small enough to compute with.
template <class T>
bool is_sane(const T& value) {
    bool sane = true;
    for_components<T>([&](auto i) { sane = sane && std::abs(component<i>(value)) <= 1e10F; });
    return sane;
}

/// Whether they are sane and whole triangles, as `World::set_mesh` takes them.
bool are_triangles(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices);

/// Normalises the rotation. False if that is zero or any number is not sane.
bool sanitise(Transform& transform);

/// Position and scale go in a line, and the rotation turns steadily by the shorter way.
Transform between(const Transform& from, const Transform& to, float fraction);

/// A camera, in the terms that culling and billboards need.
struct Viewpoint {
    Vec3 position;
    Vec3 right;
    Vec3 up;
    Vec3 forward;
    /// Left, right, bottom and top; the unit normals point inwards. The near and far planes are
    /// left out, since graphics interfaces disagree on depth.
    std::array<Vec4, 4> sides;
    bool is_orthographic;

    /// Greater for a point that is further away: by distance, or with no perspective by depth.
    [[nodiscard]] float remoteness(Vec3 point) const {
        const Vec3 offset = point - position;
        return dot(offset, is_orthographic ? forward : offset);
    }
    /// The least height of a point above the sides; below 0 it is out of view.
    [[nodiscard]] float clearance(Vec3 point) const;
    /// May say yes for a box just out of view, but never no for one in it.
    [[nodiscard]] bool sees(const Bounds& box) const;
    [[nodiscard]] bool sees_all_of(const Bounds& box) const;
};

/// Whether its numbers are sane, and its viewport has a height.
bool is_usable(const Camera& camera);
Viewpoint viewpoint_of(const Camera& camera);

} // namespace mote::detail
