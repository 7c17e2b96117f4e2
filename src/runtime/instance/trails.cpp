#include "runtime/instance/trails.hpp"

namespace mote::detail {

namespace {

constexpr std::size_t point_floats = 3 * block_lanes;

/// Calls `visit(column, seconds before the step's end)` for each sample of this step.
void for_due_samples(const SystemState& system, const auto& visit) {
    const CompiledSystem& compiled = system.compiled();
    for (std::int64_t back = 0; back < system.trail_samples_due; ++back) {
        const std::int64_t sample = system.trail_sample - back;
        const auto slot = static_cast<std::size_t>(sample % compiled.description.trail.points);
        visit(compiled.layout.trail_point(slot),
              system.instance.timeline.time -
                  static_cast<double>(sample) * compiled.trail_interval());
    }
}

void for_blocks(const Layout& layout, const Page& page, const auto& visit) {
    for (std::size_t first = 0; first < page.count; first += block_lanes) {
        visit(layout.particle(page.data, first));
    }
}

float share_of(double time, double ago) {
    return time > ago ? static_cast<float>(std::min(1 - ago / time, 1.0)) : 0;
}

/// When a particle has wrapped round, its trail goes with it.
void wrap_trail(const SystemState& system, float* particle, std::size_t wrapper) {
    const Layout& layout = system.layout();
    const Vec3 size = system.traits_of(wrapper).wrap_size.value_or(Vec3{0, 0, 0}) *
                      (system.description().local_space ? 1 : system.instance.motion.scale);
    const std::size_t latest = static_cast<std::size_t>(system.trail_sample) % layout.trail_points;
    const Vec3 moved = read_columns<Vec3>(particle + column::position) -
                       read_columns<Vec3>(particle + layout.trail_point(latest));
    const Vec3 jump = assemble<Vec3>([&](auto i) {
        const float width = component<i>(size);
        return width > 0 ? width * round_down(component<i>(moved) / width + 0.5F) : 0;
    });
    for (std::size_t slot = 0; jump != Vec3{0, 0, 0} && slot < layout.trail_points; ++slot) {
        float* point = particle + layout.trail_point(slot);
        write_columns(point, read_columns<Vec3>(point) + jump);
    }
}

void sample_source_axis(const SystemState& system) {
    const InstanceState& instance = system.instance;
    const StripStyle& style = system.description().trail.style;
    Buffer<Vec3>& axes = system.inputs->trail_axes;
    if (instance.timeline.steps == 1) {
        std::ranges::fill(axes, source_axis(style, instance.pose_before_end(instance.timeline.dt)));
    }
    for_due_samples(system, [&](std::size_t column, double ago) {
        axes[(column - system.layout().trail) / point_floats] =
            source_axis(style, instance.pose_before_end(ago));
    });
}

} // namespace

std::int64_t latest_trail_sample(const SystemState& system) {
    return static_cast<std::int64_t>(
        std::min(system.instance.timeline.time / system.compiled().trail_interval(), 1e18));
}

void count_trail_samples(SystemState& system) {
    const CompiledSystem& compiled = system.compiled();
    const std::int64_t latest = latest_trail_sample(system);
    system.trail_samples_due = static_cast<std::uint32_t>(std::min<std::int64_t>(
        latest - std::exchange(system.trail_sample, latest), compiled.description.trail.points));
    if (compiled.keeps_trail_axes()) {
        sample_source_axis(system);
    }
}

void begin_trails(const SystemState& system, const Page& page) {
    for_due_samples(system, [&](std::size_t slot, double /*ago*/) {
        for_blocks(system.layout(), page, [&](float* block) {
            std::memcpy(block + slot, block + column::position, point_floats * sizeof(float));
        });
    });
}

void end_trails(const SystemState& system, const Page& page) {
    using N = NativeFloat;
    if (const auto wrapper = system.compiled().wrapper) {
        for (std::size_t index = 0; index < page.count; ++index) {
            wrap_trail(system, system.layout().particle(page.data, index), *wrapper);
        }
    }
    for_due_samples(system, [&](std::size_t slot, double ago) {
        const float share = share_of(system.instance.timeline.dt, ago);
        for_blocks(system.layout(), page, [&](float* block) {
            for (float* at = block; at < block + point_floats; at += lane_count<N>) {
                store(at + slot, mix(load<N>(at + slot), load<N>(at + column::position), share));
            }
        });
    });
}

void begin_trail(const SystemState& system, float* particle) {
    const Layout& layout = system.layout();
    const auto position = read_columns<Vec3>(particle + column::position);
    for (std::size_t slot = 0; slot < layout.trail_points; ++slot) {
        write_columns(particle + layout.trail_point(slot), position);
    }
}

void end_trail(const SystemState& system, float* particle, float time_left) {
    if (const auto wrapper = system.compiled().wrapper) {
        wrap_trail(system, particle, *wrapper);
    }
    for_due_samples(system, [&](std::size_t slot, double ago) {
        write_columns(particle + slot, mix(read_columns<Vec3>(particle + slot),
                                           read_columns<Vec3>(particle + column::position),
                                           share_of(time_left, ago)));
    });
}

} // namespace mote::detail
