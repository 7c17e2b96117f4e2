#include "runtime/world/instance.hpp"

namespace mote::detail {

namespace {

bool is_plain(const Transform& transform) {
    return transform.rotation == Quat{} && transform.scale == Vec3{1, 1, 1};
}

template <class T>
T column_or(const float* at, std::size_t offset, const T& otherwise) {
    return offset != 0 ? read_columns<T>(at + offset) : otherwise;
}

} // namespace

void InstanceState::start_emitters(const CompiledEffect& effect) {
    const Stream stream(seed, ~restarts++);
    for (std::uint32_t index = 0; index < source_count; ++index) {
        const CompiledEmitter& emitter = effect.emitters[index];
        if (!emitter.role.is_pattern && !emitter.role.is_dangling) {
            sources()[index].clock = Clock(emitter.schedule, stream.key(index), true);
        }
    }
}

void InstanceState::put_at(const Transform& transform) {
    pose = previous_pose = target = previous_target = transform;
    is_moving = false;
    is_upright = is_plain(transform);
}

void InstanceState::head_for(const Transform& end) {
    previous_pose = std::exchange(pose, end);
    is_moving = previous_pose != pose || pose != target;
    is_upright = is_plain(previous_pose) && is_plain(pose);
}

Placement placement_of(const InstanceState& instance, const CompiledEffect& effect) {
    if (!effect.description.local_space) {
        return {};
    }
    const Transform& at = instance.target;
    return {basis_of(at.rotation).scaled(at.scale * instance.scale), at.position};
}

Bounds bounds_of(const InstanceState& instance, const CompiledEffect& effect) {
    if (instance.live == 0) {
        return {};
    }
    const Extent extent = instance.pages.extent();
    // Adding 0 makes −0 and 0 one, whichever of them the kernel met first.
    const Vec3 low = 0.0F - Vec3{extent[0], extent[1], extent[2]};
    const Vec3 high = 0.0F + Vec3{extent[3], extent[4], extent[5]};
    const Vec2 size =
        effect.layout.size != 0 ? Vec2{extent[6], extent[7]} : effect.description.particle_size;
    // Sprites round on their way to the world; the margins cover that.
    constexpr float margin = 0x1p-20F;
    const float radius = minimum(length(size * effect.reach), largest_magnitude) * (1 + 8 * margin);
    const Vec3 slack = maximum(absolute(low), absolute(high)) * margin;

    if (!effect.description.local_space) {
        const Vec3 padding = slack + radius * instance.scale;
        return {low - padding, high + padding};
    }
    const auto [basis, origin] = placement_of(instance, effect);
    const Vec3 centre = basis((low + high) * 0.5F) + origin;
    const Basis spread{absolute(basis.x), absolute(basis.y), absolute(basis.z)};
    const Vec3 half = spread((high - low) * 0.5F + slack + radius) + absolute(origin) * margin;
    return {centre - half, centre + half};
}

std::vector<ParticleState> particles_of(const InstanceState& instance,
                                        const CompiledEffect& effect) {
    const Layout& layout = effect.layout;
    const bool is_local = effect.description.local_space;
    const auto [basis, origin] = placement_of(instance, effect);

    std::vector<ParticleState> particles;
    particles.reserve(instance.live);
    for (const Page& page : instance.pages.all()) {
        for (std::size_t index = 0; index < page.count; ++index) {
            const float* at = layout.particle(page.data, index);
            const auto position = read_columns<Vec3>(at + column::position);
            const auto velocity = read_columns<Vec3>(at + column::velocity);
            particles.push_back(
                {.id = std::bit_cast<std::uint32_t>(at[column::id]),
                 .position = is_local ? basis(position) + origin : position,
                 .velocity = is_local ? basis(velocity) : velocity * instance.scale,
                 .colour = column_or(at, layout.colour, effect.colour) * instance.tint,
                 .size =
                     column_or(at, layout.size, effect.description.particle_size) * instance.scale,
                 .rotation = column_or(at, layout.rotation, 0.0F),
                 .cell = column_or(at, layout.cell, 0.0F),
                 .age = at[column::age],
                 .lifespan = at[column::lifespan]});
        }
    }
    // Counting from the next id keeps the order when ids wrap round.
    const auto next_id = static_cast<std::uint32_t>(instance.emitted);
    std::ranges::sort(particles, {},
                      [&](const ParticleState& particle) { return particle.id - next_id; });
    return particles;
}

} // namespace mote::detail
