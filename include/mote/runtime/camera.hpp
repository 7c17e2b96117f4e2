#pragma once

#include <mote/core/vector.hpp>

#include <array>

namespace mote {

/// A column-major matrix that multiplies column vectors, as in OpenGL and GLM.
using Matrix = std::array<float, 16>;

inline constexpr Matrix identity_matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

struct Lens {
    /// The vertical field of view, in degrees.
    float field_of_view = 45;
    /// The picture's width divided by its height.
    float aspect = 1;
    float nearest = 0.1F;
    float farthest = 100'000;
};

struct Camera {
    /// Which way the world's Y axis points in the picture.
    enum class Y : std::uint8_t { up, down };

    /// Transforms world space to view space, where the camera looks along −Z with Y up. It must not
    /// include a scale.
    Matrix view = identity_matrix;
    /// This may be perspective or orthographic, with any depth range.
    Matrix projection = identity_matrix;
    /// The height in pixels. It is used to size the points of `point_rendering`.
    float viewport_height = 1080;

    static Camera look_at(Vec3 eye, Vec3 target, const Lens& lens = {}, Vec3 up = {0, 1, 0});
    /// Returns a camera for a 2D game, which shows `size` units of the XY plane around `centre`.
    /// With `Y::down` it looks along +Z instead of −Z, so nothing is mirrored, and any renderer
    /// draws sprites upright. It sees 10,000 units to either side of the plane.
    static Camera orthographic(Vec2 centre, Vec2 size, Y y = Y::up);
};

} // namespace mote
