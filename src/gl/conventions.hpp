// Which way the host's depth runs, worked out from its matrices and its state.
#pragma once

#include "gl/features.hpp"
#include "runtime/shaders/draw_state.hpp"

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

} // namespace mote::gl
