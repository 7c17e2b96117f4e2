#include "gl/conventions.hpp"

namespace mote::gl {

namespace {

using detail::is_orthographic;

/// Whether normalised device Z falls with distance from the camera.
bool reverses_depth(const Matrix& p) {
    return is_orthographic(p) ? p[10] > 0 : (p[10] * p[15] - p[14] * p[11]) * p[11] < 0;
}

bool state_suggests_reversed_depth() {
    const GLenum function = get_integer(GL_DEPTH_FUNC);
    GLfloat cleared = 1;
    glGetFloatv(GL_DEPTH_CLEAR_VALUE, &cleared);
    return function == GL_GREATER || function == GL_GEQUAL || cleared < 0.5F;
}

} // namespace

DepthConvention depth_convention(const Matrix& projection, const Features& features) {
    std::array<GLfloat, 2> range{0, 1};
    glGetFloatv(GL_DEPTH_RANGE, range.data());
    const auto [from, to] = range;
    // 2D hosts often have a projection whose Z is reversed only by neglect, as the identity's is.
    const bool is_reversed = reverses_depth(projection) != (from > to) &&
                             (!is_orthographic(projection) || state_suggests_reversed_depth());
    const bool is_zero_to_one =
        features.clip_control && get_integer(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE;
    const float lowest_z = is_zero_to_one ? 0 : -1;
    const float scale = from != to ? (1 - lowest_z) / (to - from) : 0;
    return {is_reversed, is_reversed ? std::min(from, to) : std::max(from, to), scale,
            lowest_z - from * scale};
}

} // namespace mote::gl
