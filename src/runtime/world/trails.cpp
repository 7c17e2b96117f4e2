#include "runtime/world/trails.hpp"

#include <mote/runtime/detail/stage.hpp>

namespace mote::detail {

namespace {

constexpr std::size_t point_floats = 3 * block_lanes;

/// Calls `visit(column, seconds before the step's end)` for each sample of this step.
void for_due_samples(const InstanceState& instance, const auto& visit) {
    const CompiledSystem& system = instance.system();
    for (std::int64_t back = 0; back < instance.trail_samples_due; ++back) {
        const std::int64_t sample = instance.trail_sample - back;
        const auto slot = static_cast<std::size_t>(sample % system.description.trail.points);
        visit(system.layout.trail + slot * point_floats,
              instance.time - static_cast<double>(sample) * system.trail_interval());
    }
}

void for_blocks(const Layout& layout, const Page& page, const auto& visit) {
    for (std::size_t first = 0; first < page.count; first += block_lanes) {
        visit(layout.particle(page.data, first), page.count - first);
    }
}

float share_of(double time, double ago) {
    return time > ago ? static_cast<float>(std::min(1 - ago / time, 1.0)) : 0;
}

} // namespace

void count_trail_samples(InstanceState& instance) {
    const CompiledSystem& system = instance.system();
    const auto latest =
        static_cast<std::int64_t>(std::min(instance.time / system.trail_interval(), 1e18));
    instance.trail_samples_due = static_cast<std::uint32_t>(std::min<std::int64_t>(
        latest - std::exchange(instance.trail_sample, latest), system.description.trail.points));
}

void open_trails(const InstanceState& instance, const Page& page) {
    for_due_samples(instance, [&](std::size_t slot, double /*ago*/) {
        for_blocks(instance.system().layout, page, [&](float* block, std::size_t /*left*/) {
            std::memcpy(block + slot, block + column::position, point_floats * sizeof(float));
        });
    });
}

void close_trails(const InstanceState& instance, const Page& page) {
    using N = NativeFloat;
    for_due_samples(instance, [&](std::size_t slot, double ago) {
        const float share = share_of(instance.dt, ago);
        for_blocks(instance.system().layout, page, [&](float* block, std::size_t /*left*/) {
            for (float* at = block; at < block + point_floats; at += lane_count<N>) {
                store(at + slot, mix(load<N>(at + slot), load<N>(at + column::position), share));
            }
        });
    });
}

void open_trail(const InstanceState& instance, float* particle) {
    const Layout& layout = instance.system().layout;
    const auto position = read_columns<Vec3>(particle + column::position);
    for (std::size_t slot = layout.trail; slot < layout.block_floats; slot += point_floats) {
        write_columns(particle + slot, position);
    }
}

void close_trail(const InstanceState& instance, float* particle, float time_left) {
    for_due_samples(instance, [&](std::size_t slot, double ago) {
        write_columns(particle + slot, mix(read_columns<Vec3>(particle + slot),
                                           read_columns<Vec3>(particle + column::position),
                                           share_of(time_left, ago)));
    });
}

void include_trails(const InstanceState& instance, Extent& extent) {
    using N = NativeFloat;
    const Layout& layout = instance.system().layout;
    Vector3<N> low = Bounds{}.min;
    Vector3<N> high = Bounds{}.max;
    for (const Page& page : instance.pages.all()) {
        for_blocks(layout, page, [&](const float* block, std::size_t left) {
            for (std::uint32_t lane = 0; lane < std::min(left, block_lanes);
                 lane += lane_count<N>) {
                const auto is_live = reinterpret<std::int32_t>(count_from<N>(lane)) <
                                     static_cast<std::int32_t>(left);
                Vector3<N> least = low;
                Vector3<N> greatest = high;
                for (std::size_t slot = layout.trail; slot < layout.block_floats;
                     slot += point_floats) {
                    const Vector3<N> point = load_vector<N>(block + slot + lane);
                    least = minimum(point, least);
                    greatest = maximum(point, greatest);
                }
                low = select(is_live, least, low);
                high = select(is_live, greatest, high);
            }
        });
    }
    const auto rows = std::bit_cast<std::array<std::array<float, lane_count<N>>, 6>>(
        std::array<N, 6>{-low.x, -low.y, -low.z, high.x, high.y, high.z});
    for (std::size_t row = 0; row < rows.size(); ++row) {
        extent[row] = maximum(std::ranges::max(rows[row]), extent[row]);
    }
}

} // namespace mote::detail
