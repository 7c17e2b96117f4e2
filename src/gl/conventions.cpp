#include "gl/conventions.hpp"

namespace mote::gl {

namespace {

bool is_orthographic(const Matrix& projection) {
    return projection[11] == 0;
}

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

/// An upper-left clip origin flips the picture too, but OpenGL corrects the winding for that.
bool mirrors_picture(const Matrix& projection) {
    return projection[0] * projection[5] < projection[1] * projection[4];
}

bool mirrors_world(const Matrix& view) {
    const auto axis = [&](std::size_t first) {
        return Vec3{view[first], view[first + 1], view[first + 2]};
    };
    return dot(cross(axis(0), axis(4)), axis(8)) < 0;
}

bool is_y_down(const Matrix& projection, YAxis y_axis) {
    return y_axis == YAxis::automatic
               ? is_orthographic(projection) && projection[5] < 0 && mirrors_picture(projection)
               : y_axis == YAxis::down;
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

Facing facing_of(const Batch& batch, const Camera& camera, YAxis y_axis) {
    const Billboard& billboard = batch.system->billboard;
    const bool is_sprite = batch.kind == Batch::Kind::sprites;
    const bool is_point = is_sprite && billboard.point_rendering;
    const bool is_upright = is_sprite && billboard.type == BillboardType::point;

    using detail::SpriteMirror;
    const bool mirrors = is_sprite && is_y_down(camera.projection, y_axis);
    const SpriteMirror mirror = mirrors ? detail::mirror_for_y_down(billboard) : SpriteMirror::none;
    // A sprite that is made from the view's own axes keeps its winding in a mirrored view.
    const bool faces_eye = billboard.accurate_facing && !is_orthographic(camera.projection);
    const bool has_view_axes = is_point || (is_upright && !faces_eye);
    const bool is_mirrored_in_view = ((mirrors_world(camera.view) && !has_view_axes) !=
                                      (mirror != SpriteMirror::none)) != batch.is_mirrored;
    return {mirrors && !batch.parts.empty() ? SpriteMirror::along_camera_y : mirror,
            is_mirrored_in_view != mirrors_picture(camera.projection) ? GLenum{GL_CW}
                                                                      : GLenum{GL_CCW}};
}

} // namespace mote::gl
