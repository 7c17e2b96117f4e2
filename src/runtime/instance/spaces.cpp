#include "runtime/instance/spaces.hpp"

namespace mote::detail {

StepSurroundings<float> surroundings_of(const SystemState& system) {
    const Timeline& timeline = system.instance.timeline;
    const Motion& motion = system.instance.motion;
    const Transform& pose = motion.pose;
    const Basis axes = orientation_of(pose);

    StepSurroundings<float> step;
    step.slowness = 1 / maximum(timeline.time_scale, 1e-6F);
    step.time = static_cast<float>(timeline.time);
    step.lag = maximum(static_cast<float>(timeline.unplayed), 0.0F) * step.slowness;
    step.effect_scale = clamp(effect_scale_of(system, pose), 1e-6F, 1e6F);
    step.other_space = {axes.x, axes.y, axes.z, pose.position, step.effect_scale};
    step.drift = motion.travel_of({0, 0, 0}) /
                 static_cast<float>(std::max(timeline.dt * step.slowness, 1e-9));
    if (system.description().local_space) {
        // The world, as the instance sees it.
        const float scale = 1 / step.effect_scale;
        const Vec3 stretch = absolute(pose.scale) * motion.scale / step.effect_scale;
        step.other_space = {axes.transposed({1, 0, 0}),
                            axes.transposed({0, 1, 0}),
                            axes.transposed({0, 0, 1}),
                            axes.transposed(pose.position) * -scale,
                            scale,
                            assemble<Vec3>([&](auto i) {
                                const float ratio = component<i>(stretch);
                                return ratio < 1e-6F ? 0 : minimum(ratio, 1e6F);
                            })};
        step.drift = axes.transposed(step.drift) * -scale;
    }
    step.drift = clamp(step.drift, -largest_magnitude, largest_magnitude);
    return step;
}

ToWorld to_world_of(const SystemState& system, const Transform& pose) {
    if (!system.description().local_space) {
        return {};
    }
    return {basis_of(pose.rotation).scaled(pose.scale * system.instance.motion.scale),
            pose.position};
}

Vec3 world_velocity(const SystemState& system, const ToWorld& to_world, Vec3 stored) {
    return system.description().local_space ? to_world.basis(stored)
                                            : stored * system.instance.motion.scale;
}

float effect_scale_of(const SystemState& system, const Transform& pose) {
    const float scale = system.instance.motion.scale;
    return system.description().local_space ? scale * even_scale_of(pose.scale) : scale;
}

void write_surroundings(const SystemState& system, float* rows, std::size_t first,
                        std::size_t end) {
    StepSurroundings<float> step = surroundings_of(system);
    for (std::size_t lane = first; lane < end;) {
        const std::size_t count = std::min(end - lane, block_lanes - lane % block_lanes);
        float* row =
            rows + lane / block_lanes * block_lanes * surrounding_rows + lane % block_lanes;
        const auto fill = [&](auto lanes) {
            for_rows(step, [&](float number) {
                std::fill_n(std::exchange(row, row + block_lanes), std::size_t{lanes}, number);
            });
        };
        // A whole block is the common case, and a fixed count is far quicker to write.
        count == block_lanes ? fill(Constant<block_lanes>{}) : fill(count);
        lane += count;
    }
}

} // namespace mote::detail
