// Which way the host's depth and axes run, worked out from its matrices and its state.
#pragma once

#include <mote/gl/renderer.hpp>

#include "gl/features.hpp"

namespace mote::gl {

struct DepthConvention {
    /// Nearer things have greater values in the depth buffer.
    bool is_reversed;
    /// The depth buffer's value at the far plane.
    float far_value;
    /// Normalised device Z is a value from the depth buffer × `scale` + `bias`.
    float scale;
    float bias;
};

/// Call it before the renderer changes any state.
DepthConvention depth_convention(const Matrix& projection, const Features& features);

/// How the shader mirrors a sprite about its particle, so that it reads as it does when Y is up.
enum class SpriteMirror : std::uint8_t { none, along_camera_y, along_own_x };

struct Facing {
    SpriteMirror mirror;
    /// For glFrontFace.
    GLenum front_face;
};

Facing facing_of(const Batch& batch, const Camera& camera, YAxis y_axis);

} // namespace mote::gl
