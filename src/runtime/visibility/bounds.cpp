#include "runtime/visibility/bounds.hpp"

#include "runtime/instance/detached_trails.hpp"
#include "runtime/instance/extrapolation.hpp"
#include "runtime/instance/spaces.hpp"

namespace mote::detail {

namespace {

const Kernels& kernels_of(const SystemState& system) {
    return *kernels_for(static_cast<Isa>(system.bound.isa));
}

/// How much `stretch` adds to the tallest sprite.
float longest_stretch(const SystemState& system) {
    const float stretch = system.description().billboard.stretch;
    const float fastest =
        system.gpu != nullptr ? system.gpu->greatest_speed
        : stretch > 0 ? kernels_of(system).greatest_speed(system.layout(), system.pages.all())
                      : 0;
    return minimum(fastest, largest_magnitude) * stretch;
}

float largest_mesh_scale(const SystemState& system, const Extrapolation& ahead) {
    float largest = system.gpu != nullptr ? system.gpu->largest_mesh_scale : 1;
    if (const std::size_t column = system.layout().mesh_scale; column != 0) {
        system.pages.for_each(system.layout(), [&](const float* at) {
            const auto scale = assemble<Vec3>(
                [&](auto i) { return ahead.value_of(at, column + i * block_lanes); });
            largest = std::max({largest, scale.x, scale.y, scale.z});
        });
    }
    return largest;
}

bool has_curves(const Description& description) {
    return (description.trail.time > 0 && description.trail.style.segments > 1) ||
           (description.renderer == Look::ribbon && description.ribbon.segments > 1);
}

/// Of all that is drawn, in the particles' space.
Extent drawn_extent(const SystemState& system, const Extrapolation& ahead) {
    const Layout& layout = system.layout();
    Extent extent = system.gpu != nullptr ? system.gpu->extent
                    : system.live != 0    ? system.pages.extent()
                                          : Extent{};
    const auto include = [&](const float* at) {
        const Vec3 position = ahead.position_of(at);
        extent.negated_low = maximum(-position, extent.negated_low);
        extent.high = maximum(position, extent.high);
        if (layout.size != 0) {
            const Vec2 size{ahead.value_of(at, layout.size),
                            ahead.value_of(at, layout.size + block_lanes)};
            extent.size = maximum(absolute(size), extent.size);
        }
    };
    if (ahead.seconds() > 0) {
        system.pages.for_each(layout, include);
    }
    if (layout.trail != 0) {
        const Page detached = detached_trails_of(system);
        if (detached.count != 0) {
            for_particles(layout, {&detached, 1}, include);
            kernels_of(system).include_trails(layout, {&detached, 1}, extent);
        }
        kernels_of(system).include_trails(layout, system.pages.all(), extent);
    }
    if (has_curves(system.description())) {
        // A curve strays from the line between two points by at most a quarter of its length.
        const float stray = 0.25F * length(extent.high + extent.negated_low);
        extent.negated_low += stray;
        extent.high += stray;
    }
    return extent;
}

} // namespace

Bounds bounds_of(const SystemState& system) {
    if (system.gpu != nullptr ? system.gpu->extent.high == Extent{}.high : system.is_empty()) {
        return {};
    }
    const Motion& motion = system.instance.motion;
    const Extrapolation ahead(system);
    const Extent extent = drawn_extent(system, ahead);
    // Adding 0 makes −0 and 0 one, whichever of them the kernel met first.
    const Vec3 low = 0.0F - extent.negated_low;
    const Vec3 high = 0.0F + extent.high;
    Vec2 size =
        system.layout().size != 0 ? extent.size : absolute(system.description().particle_size);
    size.y += longest_stretch(system);
    size *= largest_mesh_scale(system, ahead);
    // Sprites round on their way to the world; the margins cover that.
    constexpr float margin = 0x1p-20F;
    const float radius =
        minimum(length(size * system.compiled().reach), largest_magnitude) * (1 + 8 * margin);
    const Vec3 slack = maximum(absolute(low), absolute(high)) * margin;

    if (!system.description().local_space) {
        const Vec3 padding = slack + radius * motion.scale;
        return {low - padding, high + padding};
    }
    const auto [basis, origin] = to_world_of(system, motion.target);
    const Vec3 centre = basis((low + high) * 0.5F) + origin;
    const Basis spread{absolute(basis.x), absolute(basis.y), absolute(basis.z)};
    Vec3 half = spread((high - low) * 0.5F + slack + radius) + absolute(origin) * margin;
    if (system.layout().trail != 0 || system.layout().ribbon_id != 0) {
        // A strip turns to face the camera in the world, so its widest can lie along any axis.
        const Vec3 sizes = absolute(motion.target.scale) * motion.scale;
        half += radius *
                (std::max({sizes.x, sizes.y, sizes.z}) - std::min({sizes.x, sizes.y, sizes.z}));
    }
    return {centre - half, centre + half};
}

Bounds bounds_of(const InstanceState& instance) {
    Bounds bounds;
    for (const SystemState& system : instance.systems) {
        bounds.include(bounds_of(system));
    }
    return bounds;
}

} // namespace mote::detail
