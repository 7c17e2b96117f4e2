// What drawing a system for one camera starts from, on the CPU and on a GPU alike.
#pragma once

#include "runtime/draw/strip_shape.hpp"
#include "runtime/instance/instance_state.hpp"

namespace mote::detail {

struct DrawContext {
    const Kernels& kernels;
    const Camera& camera;
    Viewpoint viewpoint{};
    /// As in `SpriteProgram`.
    bool streams = false;
};

/// Whether what it draws is a mirror image, as in local space under a mirrored node.
bool is_mirrored(const SystemState& system);
/// What strips turn to face. An orthographic camera is as good as endlessly far.
Vec3 eye_of(const DrawContext& context);
SpriteProgram program_for(const DrawContext& context, const SystemState& system);
TrailProgram trail_program_for(const SystemState& system, Vec3 eye);
StripView strip_view_for(const DrawContext& context, const SpriteProgram& program,
                         const SystemState& system);

/// In the world's units, for the size on screen that `point_rendering` asks for.
template <class N>
N half_size_of_point(const Vector3<N>& centre, const PointSize& points,
                     const DrawContext& context) {
    const Viewpoint& view = context.viewpoint;
    const Matrix& projection = context.camera.projection;
    const Vector3<N> offset = centre - view.position;
    const N distance = length(offset);
    const N falloff = points.constant + (points.linear + points.quadratic * distance) * distance;
    const N share_of_height =
        points.size / (points.attenuates ? square_root(maximum(falloff, 1e-12F))
                                         : N(context.camera.viewport_height));
    const N clip_w = projection[15] - projection[11] * dot(offset, view.forward);
    return clamp(share_of_height * absolute(clip_w) / length(Vec2{projection[1], projection[5]}),
                 0.0F, largest_magnitude);
}

/// Takes a mesh's sprite from the particles' space to the world, and returns its Z axis. With a
/// `MeshScaler`, the size along that comes in place of the texture's rotation.
template <class N>
Vector3<N> place_mesh(const SpriteProgram& program, Vector3<N>& centre, Vector3<N>& right,
                      Vector3<N>& up, N& texture_rotation) {
    const Vector3<N> across = program.layout.mesh_scale != 0
                                  ? normalise(right) * std::exchange(texture_rotation, N(0.0F))
                                  : right;
    const Vector3<N> z_axis = program.to_world(cross(across, normalise(up)));
    centre = program.to_world(centre) + program.world_origin;
    right = program.to_world(right);
    up = program.to_world(up);
    return z_axis;
}

} // namespace mote::detail
