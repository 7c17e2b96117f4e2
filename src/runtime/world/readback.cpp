// The calls that ask about a world, and change nothing.
#include "core/digest.hpp"
#include "runtime/instance/spaces.hpp"
#include "runtime/visibility/bounds.hpp"
#include "runtime/world/world_state.hpp"

namespace mote {

namespace detail {

namespace {

/// Calls `visit(particle)` for each, wherever they are. Returns the id of the next birth.
std::uint32_t for_each_particle(const SystemState& system, const auto& visit) {
    if (system.gpu == nullptr) {
        system.pages.for_each(system.layout(), visit);
        return static_cast<std::uint32_t>(system.emitted);
    }
    const ParticleCopy copy = system.instance.gpu->read(system);
    copy.for_each(system.layout(), visit);
    return copy.next_id;
}

/// Oldest first.
void append_particles(const SystemState& system, std::vector<ParticleState>& particles) {
    const CompiledSystem& compiled = system.compiled();
    const Layout& layout = compiled.layout;
    const Transform& pose = system.instance.motion.target;
    const ToWorld to_world = to_world_of(system, pose);
    const Rgba tint = tint_of(system);
    const float scale = effect_scale_of(system, pose);
    const std::size_t first = particles.size();
    const std::uint32_t next_id = for_each_particle(system, [&](const float* at) {
        const auto position = read_columns<Vec3>(at + column::position);
        particles.push_back(
            {.system = compiled.index,
             .id = std::bit_cast<std::uint32_t>(at[column::id]),
             .position = compiled.description.local_space ? to_world.point(position) : position,
             .velocity = world_velocity(system, to_world, moving_velocity(at, layout)),
             .colour = read_colour(at, layout, compiled.colour) * tint,
             .size = columns_or(at, layout.size, compiled.description.particle_size) * scale,
             .rotation = columns_or(at, layout.rotation, 0.0F),
             .cell = columns_or(at, layout.cell, 0.0F),
             .age = at[column::age],
             .lifespan = at[column::lifespan]});
    });
    // Counting from the next id keeps the order when ids wrap round.
    std::ranges::sort(std::span(particles).subspan(first), {},
                      [&](const ParticleState& particle) { return particle.id - next_id; });
}

/// In the same order.
void append_attribute(const SystemState& system, std::uint64_t digest,
                      std::vector<Floats>& values) {
    const AttributeColumn* attribute = system.compiled().find_attribute(digest);
    std::vector<std::pair<std::uint32_t, Floats>> by_age;
    const std::uint32_t next_id = for_each_particle(system, [&](const float* at) {
        by_age.emplace_back(std::bit_cast<std::uint32_t>(at[column::id]),
                            attribute != nullptr ? read_attribute(at, system.layout(), *attribute)
                                                 : Floats());
    });
    std::ranges::sort(by_age, {}, [&](const auto& entry) { return entry.first - next_id; });
    std::ranges::copy(std::views::values(by_age), std::back_inserter(values));
}

} // namespace

} // namespace detail

std::span<const Event> World::deaths() const {
    return state_->events.deaths;
}

std::span<const Event> World::collisions() const {
    return state_->events.collisions;
}

bool World::contains(Instance instance) const {
    return state_->instances.find(instance) != nullptr;
}

bool World::finished(Instance instance) const {
    const auto* state = state_->instances.find(instance);
    return state == nullptr || state->has_nothing_left();
}

double World::time(Instance instance) const {
    const auto* state = state_->instances.find(instance);
    return state != nullptr ? state->timeline.time + state->timeline.unplayed : 0;
}

Floats World::parameter_vector(Instance instance, std::string_view name) const {
    Floats value;
    if (const auto* state = state_->instances.find(instance)) {
        for_parameters(*state, name,
                       [&](const Floats& held) { value = value.empty() ? held : value; });
    }
    return value;
}

std::optional<float> World::parameter(Instance instance, std::string_view name) const {
    const Floats value = parameter_vector(instance, name);
    return value.empty() ? std::nullopt : std::optional(value[0]);
}

Transform World::transform(Instance instance) const {
    const auto* state = state_->instances.find(instance);
    return state != nullptr ? state->motion.target : Transform{};
}

Bounds World::bounds(Instance instance) const {
    const detail::StandardFloatMode mode;
    const auto* state = state_->instances.find(instance);
    return state != nullptr ? bounds_of(*state) : Bounds{};
}

Counts World::counts(Instance instance) const {
    const auto* state = state_->instances.find(instance);
    return state != nullptr ? state->counts() : Counts{};
}

std::vector<ParticleState> World::particles(Instance instance) const {
    const detail::StandardFloatMode mode;
    std::vector<ParticleState> particles;
    if (const auto* state = state_->instances.find(instance)) {
        particles.reserve(static_cast<std::size_t>(state->counts().live));
        for (const detail::SystemState& system : state->systems) {
            detail::append_particles(system, particles);
        }
    }
    return particles;
}

std::vector<Floats> World::attribute(Instance instance, std::string_view name) const {
    std::vector<Floats> values;
    if (const auto* state = state_->instances.find(instance)) {
        for (const detail::SystemState& system : state->systems) {
            detail::append_attribute(system, detail::digest_of(name), values);
        }
    }
    return values;
}

Floats World::attribute(const Event& event, std::string_view name) const {
    return state_->events.attribute(event, name);
}

Simulation World::simulation(Instance instance, std::size_t system) const {
    const auto* state = state_->instances.find(instance);
    const bool is_on_gpu =
        state != nullptr && system < state->systems.size() && state->systems[system].gpu != nullptr;
    return is_on_gpu ? Simulation::gpu : Simulation::cpu;
}

WorldStats World::stats() const {
    WorldStats stats = state_->data.stats;
    for (const detail::EffectGroup* group : state_->instances.groups) {
        stats.active_instances += group->active.size();
    }
    stats.instances = state_->instances.count;
    stats.allocated_bytes = state_->memory.bytes_in_use();
    stats.failed_allocations = state_->memory.failures();
    return stats;
}

Isa World::isa() const {
    return state_->isa;
}

} // namespace mote
