#include "runtime/common/geometry.hpp"

#include <mote/behaviours/cone.hpp>

#include <algorithm>

namespace mote {

namespace {

Quat quat_of(Vec4 q) {
    return {q.x, q.y, q.z, q.w};
}

Vec4 row(const Matrix& matrix, std::size_t index) {
    return {matrix[index], matrix[4 + index], matrix[8 + index], matrix[12 + index]};
}

Vec3 head(Vec4 vector) {
    return {vector.x, vector.y, vector.z};
}

/// The height above a side of the box's highest corner, or with `reach` −1 of its lowest.
float height_of(const Bounds& box, Vec4 side, float reach) {
    const Vec3 half = (box.max - box.min) * 0.5F;
    return dot(head(side), box.min + half) + side.w + reach * dot(absolute(head(side)), half);
}

} // namespace

Quat Quat::around(Vec3 axis, float degrees) {
    const Vec2 half = unit_circle(degrees / 720);
    const Vec3 vector = normalise(axis) * half.y;
    return {vector.x, vector.y, vector.z, half.x};
}

Camera Camera::look_at(Vec3 eye, Vec3 target, const Lens& lens, Vec3 up) {
    const Vec3 back = normalise(eye - target);
    Vec3 right = normalise(cross(up, back));
    if (right == Vec3{0, 0, 0}) { // looking along `up`
        right = normalise(cross(Vec3{up.y, up.z, -up.x}, back));
    }
    const Vec3 above = cross(back, right);
    const Vec2 half = unit_circle(lens.field_of_view / 720);
    const float zoom = half.x / half.y;
    const float depth = lens.nearest - lens.farthest;

    Camera camera;
    const std::array<Vec3, 3> rows{right, above, back};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        camera.view[i] = rows[i].x;
        camera.view[4 + i] = rows[i].y;
        camera.view[8 + i] = rows[i].z;
        camera.view[12 + i] = -dot(rows[i], eye);
    }
    camera.projection = {};
    camera.projection[0] = zoom / lens.aspect;
    camera.projection[5] = zoom;
    camera.projection[10] = (lens.farthest + lens.nearest) / depth;
    camera.projection[11] = -1;
    camera.projection[14] = 2 * lens.farthest * lens.nearest / depth;
    return camera;
}

Camera Camera::orthographic(Vec2 centre, Vec2 size, Y y) {
    constexpr float depth = 10'000;
    const float sign = y == Y::up ? 1 : -1;
    Camera camera;
    camera.view[5] = camera.view[10] = sign;
    camera.view[12] = -centre.x;
    camera.view[13] = -centre.y * sign;
    camera.view[14] = -depth;
    camera.projection[0] = 2 / size.x;
    camera.projection[5] = 2 / size.y;
    camera.projection[10] = -1 / depth;
    camera.projection[14] = -1;
    return camera;
}

namespace detail {

Basis basis_of(const Quat& rotation) {
    return basis_of(numbers_of(rotation));
}

bool is_mirroring(Vec3 scale) {
    const Vec3 signs = signs_of(scale);
    return signs.x * signs.y * signs.z < 0;
}

Basis orientation_of(const Transform& transform) {
    return basis_of(transform.rotation).scaled(signs_of(transform.scale));
}

bool are_triangles(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices) {
    const std::size_t corners = indices.empty() ? vertices.size() : indices.size();
    return corners % 3 == 0 && corners <= 300'000'000 &&
           std::ranges::all_of(vertices, is_sane<Vec3>) &&
           std::ranges::all_of(indices,
                               [&](std::uint32_t index) { return index < vertices.size(); });
}

bool sanitise(Transform& transform) {
    const Vec4 turn = numbers_of(transform.rotation);
    if (!is_sane(transform.position) || !is_sane(transform.scale) || !is_sane(turn) ||
        dot4(turn, turn) < 1e-12F) {
        return false;
    }
    transform.rotation = quat_of(unit4(turn));
    return true;
}

Transform between(const Transform& from, const Transform& to, float fraction) {
    Transform pose{mix(from.position, to.position, fraction), to.rotation,
                   mix(from.scale, to.scale, fraction)};
    if (from.rotation == to.rotation) {
        return pose;
    }
    pose.rotation =
        quat_of(turn_between(numbers_of(from.rotation), numbers_of(to.rotation), fraction));
    return pose;
}

float Viewpoint::clearance(Vec3 point) const {
    float least = Bounds::endless;
    for (const Vec4& side : sides) {
        least = minimum(dot(head(side), point) + side.w, least);
    }
    return least;
}

bool Viewpoint::sees(const Bounds& box) const {
    return std::ranges::none_of(sides, [&](Vec4 side) { return height_of(box, side, 1) < 0; });
}

bool Viewpoint::sees_all_of(const Bounds& box) const {
    return std::ranges::none_of(sides, [&](Vec4 side) { return height_of(box, side, -1) < 0; });
}

bool is_usable(const Camera& camera) {
    return std::ranges::all_of(camera.view, is_sane<float>) &&
           std::ranges::all_of(camera.projection, is_sane<float>) &&
           is_sane(camera.viewport_height) && camera.viewport_height > 0;
}

Viewpoint viewpoint_of(const Camera& camera) {
    const std::array<Vec4, 4> view{row(camera.view, 0), row(camera.view, 1), row(camera.view, 2),
                                   row(camera.view, 3)};
    const auto to_world = [&](Vec4 plane) {
        const Vec4 side =
            view[0] * plane.x + view[1] * plane.y + view[2] * plane.z + view[3] * plane.w;
        return side / maximum(length(head(side)), 1e-18F);
    };
    const Vec4 x = row(camera.projection, 0);
    const Vec4 y = row(camera.projection, 1);
    const Vec4 w = row(camera.projection, 3);
    return {-head(view[0] * view[0].w + view[1] * view[1].w + view[2] * view[2].w),
            head(view[0]),
            head(view[1]),
            -head(view[2]),
            {to_world(w + x), to_world(w - x), to_world(w + y), to_world(w - y)},
            head(w) == Vec3{0, 0, 0}};
}

} // namespace detail

} // namespace mote
