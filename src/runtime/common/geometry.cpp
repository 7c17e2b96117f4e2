#include "runtime/common/geometry.hpp"

#include <mote/behaviours/cone.hpp>

#include <algorithm>

namespace mote {

namespace {

float dot4(Vec4 a, Vec4 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

Vec4 unit4(Vec4 q) {
    return q / square_root(dot4(q, q));
}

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
    const auto [x, y, z, w] = rotation;
    return {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
            {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
            {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
}

Quat rotation_of(Basis axes) {
    const auto [x, y, z] = Basis{cross(axes.y, axes.z), axes.y, axes.z};
    // Each is the quaternion times one of its own numbers. The one for the largest rounds least.
    const std::array<Vec4, 4> scaled{{{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                      {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                      {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                      {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    return quat_of(unit4(std::ranges::max(scaled, {}, [](Vec4 q) { return dot4(q, q); })));
}

Quat rotation_between(Vec3 from, Vec3 to) {
    const Vec3 halfway = length(from + to) > 1e-3F ? normalise(from + to) : derived_up(from);
    const Vec3 axis = cross(from, halfway);
    return {axis.x, axis.y, axis.z, dot(from, halfway)};
}

Vec3 signs_of(Vec3 scale) {
    return assemble<Vec3>([&](auto i) { return component<i>(scale) < 0 ? -1.0F : 1.0F; });
}

bool is_mirroring(Vec3 scale) {
    const Vec3 signs = signs_of(scale);
    return signs.x * signs.y * signs.z < 0;
}

float even_scale_of(Vec3 scale) {
    const auto [x, y, z] = absolute(scale);
    const float middle = clamp(z, minimum(x, y), maximum(x, y));
    return middle > 0 ? middle : maximum(maximum(x, y), z);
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
    Vec4 first = numbers_of(from.rotation);
    Vec4 last = numbers_of(to.rotation);
    last = dot4(first, last) < 0 ? -last : last;
    // Halving the arc until a straight line will do needs no trigonometry.
    while (dot4(first, last) < 0.9995F) {
        const bool is_early = fraction < 0.5F;
        (is_early ? last : first) = unit4(first + last);
        fraction = is_early ? fraction * 2 : fraction * 2 - 1;
    }
    pose.rotation = quat_of(unit4(mix(first, last, fraction)));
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
