#include "runtime/draw/draw_context.hpp"

#include "runtime/instance/extrapolation.hpp"
#include "runtime/instance/parameters.hpp"
#include "runtime/instance/spaces.hpp"

namespace mote::detail {

bool is_mirrored(const SystemState& system) {
    return system.description().local_space && is_mirroring(system.instance.motion.target.scale);
}

Vec3 eye_of(const DrawContext& context) {
    const Viewpoint& view = context.viewpoint;
    return view.is_orthographic ? view.position - view.forward * 1e12F : view.position;
}

TrailProgram trail_program_for(const SystemState& system, Vec3 eye) {
    const Trail& trail = system.description().trail;
    const double interval = system.compiled().trail_interval();
    const double since =
        system.instance.timeline.time - static_cast<double>(system.trail_sample) * interval;
    return {static_cast<std::size_t>(trail.points),
            static_cast<std::size_t>(system.trail_sample % trail.points),
            static_cast<float>(std::clamp(since, 0.0, interval)) + Extrapolation(system).seconds(),
            static_cast<float>(interval),
            trail.time,
            trail.width,
            trail.end_width,
            trail.end_colour,
            eye};
}

SpriteProgram program_for(const DrawContext& context, const SystemState& system) {
    const CompiledSystem& compiled = system.compiled();
    const Description& description = compiled.description;
    const Billboard& billboard = description.billboard;
    const Viewpoint& view = context.viewpoint;
    const auto [basis, origin] = to_world_of(system, system.instance.motion.target);
    SpriteProgram program{.layout = compiled.layout,
                          .billboard = billboard,
                          .centring = compiled.centring,
                          .is_mesh = description.renderer == Look::mesh,
                          .mesh_orientation = description.mesh_orientation,
                          .premultiplies = description.premultiplied_alpha,
                          .streams = context.streams,
                          .colour = compiled.colour,
                          .size = description.particle_size,
                          .tint = tint_of(system),
                          .size_scale = description.local_space ? 1 : system.instance.motion.scale,
                          .camera_position = view.position,
                          .camera_right = view.right,
                          .camera_up = view.up,
                          .camera_forward = view.forward,
                          .is_local = description.local_space,
                          .is_mirrored = is_mirrored(system),
                          .to_world = basis,
                          .world_origin = origin,
                          .sorts_by_distance =
                              billboard.accurate_facing ||
                              billboard.type == BillboardType::perpendicular_common ||
                              billboard.type == BillboardType::perpendicular_self,
                          .eye = view.position,
                          .gaze = view.forward};
    if (view.is_orthographic) {
        program.billboard.accurate_facing = program.sorts_by_distance = false;
    }
    if (description.local_space) {
        const Basis turn = orientation_of(system.instance.motion.target);
        const Vec3 sizes = maximum(
            absolute(system.instance.motion.target.scale) * system.instance.motion.scale, 1e-12F);
        const Vec3 stretched = turn.transposed(view.position - origin) / sizes;
        program.camera_position = clamp(stretched, -largest_magnitude, largest_magnitude);
        // The camera's mirror image is made right-handed again, so the pictures come out mirrored.
        program.camera_right = turn.transposed(program.is_mirrored ? -view.right : view.right);
        program.camera_up = turn.transposed(view.up);
        program.camera_forward = turn.transposed(view.forward);
    }
    return program;
}

StripView strip_view_for(const DrawContext& context, const SpriteProgram& program,
                         const SystemState& system) {
    return {program, eye_of(context), effect_scale_of(system, system.instance.motion.target)};
}

} // namespace mote::detail
