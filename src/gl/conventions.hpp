// Which way the host's depth and axes run, worked out from its matrices and its state.
#pragma once

#include <mote/gl/renderer.hpp>

#include "gl/features.hpp"
#include "runtime/shaders/shader_values.hpp"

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

struct Facing {
    /// For a merged batch it says only whether to mirror, and each part says how.
    detail::SpriteMirror mirror;
    /// For glFrontFace.
    GLenum front_face;
};

Facing facing_of(const Batch& batch, const Camera& camera, YAxis y_axis);

} // namespace mote::gl
