#include "runtime/world/survey.hpp"

#include "runtime/world/trails.hpp"

namespace mote::detail {

namespace {

/// In the order of `around`.
struct AroundRows {
    Basis axes;
    Vec3 origin{};
    float scale = 0;
    float time = 0;
    float lag = 0;
    float slowness = 0;
    Vec3 drift{};
    Vec3 stretch{};
    float effect_scale = 0;
};

/// How much `stretch` adds to the tallest sprite.
float longest_stretch(const InstanceState& instance) {
    const CompiledSystem& system = instance.system();
    const float stretch = system.description.billboard.stretch;
    float fastest = 0;
    if (stretch > 0) {
        instance.pages.for_each(system.layout, [&](const float* at) {
            fastest = maximum(length(read_columns<Vec3>(at + column::velocity) *
                                     columns_or(at, system.layout.pace, 1.0F)),
                              fastest);
        });
    }
    return minimum(fastest, largest_magnitude) * stretch;
}

Bounds own_bounds(const InstanceState& instance) {
    if (instance.live == 0) {
        return {};
    }
    const CompiledSystem& system = instance.system();
    Extent extent = instance.pages.extent();
    if (system.layout.trail != 0) {
        include_trails(instance, extent);
    }
    // Adding 0 makes −0 and 0 one, whichever of them the kernel met first.
    const Vec3 low = 0.0F - Vec3{extent[0], extent[1], extent[2]};
    const Vec3 high = 0.0F + Vec3{extent[3], extent[4], extent[5]};
    Vec2 size = system.layout.size != 0 ? Vec2{extent[6], extent[7]}
                                        : absolute(system.description.particle_size);
    size.y += longest_stretch(instance);
    // Sprites round on their way to the world; the margins cover that.
    constexpr float margin = 0x1p-20F;
    const float radius = minimum(length(size * system.reach), largest_magnitude) * (1 + 8 * margin);
    const Vec3 slack = maximum(absolute(low), absolute(high)) * margin;

    if (!system.description.local_space) {
        const Vec3 padding = slack + radius * instance.scale;
        return {low - padding, high + padding};
    }
    const auto [basis, origin] = placement_of(instance);
    const Vec3 centre = basis((low + high) * 0.5F) + origin;
    const Basis spread{absolute(basis.x), absolute(basis.y), absolute(basis.z)};
    const Vec3 half = spread((high - low) * 0.5F + slack + radius) + absolute(origin) * margin;
    return {centre - half, centre + half};
}

} // namespace

Placement placement_of(const InstanceState& instance, const Transform& at) {
    if (!instance.system().description.local_space) {
        return {};
    }
    return {basis_of(at.rotation).scaled(at.scale * instance.scale), at.position};
}

Vec3 world_velocity(const InstanceState& instance, const Placement& placement, Vec3 stored) {
    return instance.system().description.local_space ? placement.basis(stored)
                                                     : stored * instance.scale;
}

Rgba tint_of(const InstanceState& instance) {
    return instance.tint * driven(instance, &NamedParameter::tint);
}

void write_surroundings(const InstanceState& instance, float* rows, std::size_t first,
                        std::size_t end) {
    const Transform& pose = instance.pose;
    Basis axes = orientation_of(pose);
    Vec3 origin = pose.position;
    const float effect_scale = clamp(instance.effect_scale(pose), 1e-6F, 1e6F);
    float scale = effect_scale;
    Vec3 stretch{1, 1, 1};
    const float slowness = 1 / maximum(instance.time_scale, 1e-6F);
    const auto seconds = static_cast<float>(std::max(instance.dt * slowness, 1e-9));
    Vec3 drift = instance.travel_of({0, 0, 0}) / seconds;
    if (instance.system().description.local_space) {
        scale = 1 / effect_scale;
        stretch = assemble<Vec3>([&](auto i) {
            const float ratio = absolute(component<i>(pose.scale)) * instance.scale / effect_scale;
            return ratio < 1e-6F ? 0 : minimum(ratio, 1e6F);
        });
        origin = axes.transposed(origin) * -scale;
        drift = axes.transposed(drift) * -scale;
        axes = {axes.transposed({1, 0, 0}), axes.transposed({0, 1, 0}), axes.transposed({0, 0, 1})};
    }
    drift = clamp(drift, -largest_magnitude, largest_magnitude);
    const float lag = maximum(static_cast<float>(instance.unplayed), 0.0F) * slowness;
    const auto values = std::bit_cast<std::array<float, around::rows>>(
        AroundRows{axes, origin, scale, static_cast<float>(instance.time), lag, slowness, drift,
                   stretch, effect_scale});
    for (std::size_t lane = first; lane < end;) {
        const std::size_t count = std::min(end - lane, block_lanes - lane % block_lanes);
        float* at = rows + lane / block_lanes * block_lanes * around::rows + lane % block_lanes;
        for (std::size_t row = 0; row < values.size(); ++row) {
            std::fill_n(at + row * block_lanes, count, values[row]);
        }
        lane += count;
    }
}

Bounds bounds_of(const InstanceState& root) {
    Bounds bounds;
    for_systems(root, [&](const InstanceState& instance) { bounds.include(own_bounds(instance)); });
    return bounds;
}

Counts counts_of(const InstanceState& root) {
    Counts counts;
    for_systems(root, [&](const InstanceState& instance) {
        counts.live += instance.live;
        counts.emitted += instance.emitted;
        counts.dropped += instance.dropped;
    });
    counts.died = counts.emitted - counts.live;
    return counts;
}

std::vector<ParticleState> particles_of(const InstanceState& root) {
    std::vector<ParticleState> particles;
    particles.reserve(counts_of(root).live);
    for_systems(root, [&](const InstanceState& instance) {
        const CompiledSystem& system = instance.system();
        const Layout& layout = system.layout;
        const Placement placement = placement_of(instance);
        const Rgba tint = tint_of(instance);
        const float effect_scale = instance.effect_scale(instance.target);
        instance.pages.for_each(layout, [&](const float* at) {
            const auto position = read_columns<Vec3>(at + column::position);
            const Vec3 velocity =
                read_columns<Vec3>(at + column::velocity) * columns_or(at, layout.pace, 1.0F);
            particles.push_back(
                {.system = system.index,
                 .id = std::bit_cast<std::uint32_t>(at[column::id]),
                 .position = system.description.local_space
                                 ? placement.basis(position) + placement.origin
                                 : position,
                 .velocity = world_velocity(instance, placement, velocity),
                 .colour = columns_or(at, layout.colour, system.colour) * tint,
                 .size =
                     columns_or(at, layout.size, system.description.particle_size) * effect_scale,
                 .rotation = columns_or(at, layout.rotation, 0.0F),
                 .cell = columns_or(at, layout.cell, 0.0F),
                 .age = at[column::age],
                 .lifespan = at[column::lifespan]});
        });
        // Counting from the next id keeps the order when ids wrap round.
        const auto next_id = static_cast<std::uint32_t>(instance.emitted);
        std::ranges::sort(std::span(particles).last(instance.live), {},
                          [&](const ParticleState& particle) { return particle.id - next_id; });
    });
    return particles;
}

} // namespace mote::detail
