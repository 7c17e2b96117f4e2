#pragma once

#include <mote/core/vector.hpp>

#include <array>

namespace mote {

/// Column after column, multiplying column vectors: the layout of OpenGL and GLM.
using Matrix = std::array<float, 16>;

inline constexpr Matrix identity_matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

struct Lens {
    /// From the bottom of the picture to its top, in degrees.
    float field_of_view = 45;
    /// Width over height.
    float aspect = 1;
    float nearest = 0.1F;
    float farthest = 100'000;
};

struct Camera {
    /// From the world to a space where the camera looks along −Z with Y up. It must not scale.
    Matrix view = identity_matrix;
    /// Perspective or orthographic. Any depth range will do.
    Matrix projection = identity_matrix;
    /// In pixels; it sizes the points of `point_rendering`.
    float viewport_height = 1080;

    static Camera look_at(Vec3 eye, Vec3 target, const Lens& lens = {}, Vec3 up = {0, 1, 0});
};

} // namespace mote
