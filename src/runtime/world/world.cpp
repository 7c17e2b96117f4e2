// The calls that make, control and destroy instances, and those that set up the world.
#include "core/digest.hpp"
#include "runtime/world/world_state.hpp"

namespace mote {

namespace {

using detail::InstanceState;
using detail::StandardFloatMode;

/// Calls `change` on the instance, unless it is gone or the arguments were not `valid`.
bool change_if(bool valid, InstanceState* instance, const auto& change) {
    if (valid && instance != nullptr) {
        change(*instance);
    }
    return valid && instance != nullptr;
}

bool are_sane(const Floats& numbers) {
    return std::ranges::all_of(numbers, detail::is_sane<float>);
}

/// False if the system lacks one of the attributes, or memory is short.
bool add_burst(detail::SystemState& system, const detail::SpawnRequest& request,
               std::span<const AttributeValue> attributes) {
    const auto column_of = [&](const AttributeValue& given) {
        return system.compiled().find_attribute(detail::digest_of(given.name));
    };
    const auto fits = [&](const AttributeValue& given) {
        return column_of(given) != nullptr && column_of(given)->size == given.value.size() &&
               are_sane(given.value);
    };
    if (attributes.empty()) {
        return system.add_request(request, {});
    }
    const detail::SpawnValues values = std::ranges::all_of(attributes, fits)
                                           ? system.add_request_with_values(request)
                                           : detail::SpawnValues();
    for (const AttributeValue& given : values ? attributes : attributes.first(0)) {
        std::ranges::copy(given.value, &values.attribute_number(column_of(given)->first));
    }
    return static_cast<bool>(values);
}

} // namespace

World::World(const WorldOptions& options) : state_(std::make_unique<detail::WorldState>(options)) {}
World::~World() = default;
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;

Instance World::spawn(const Effect& effect, const Transform& at, const SpawnOptions& options) {
    const StandardFloatMode mode;
    detail::WorldState& world = *state_;
    Transform clean = at;
    const Range fade = options.fade_distance.value_or(Range{});
    const bool valid = effect && detail::sanitise(clean) &&
                       detail::is_sane(Vec3{fade.min, fade.max, options.sleep_after.value_or(0)});
    InstanceState* instance = valid && world.reserve_scratch(world.instances.count + 1)
                                  ? world.instances.add(effect)
                                  : nullptr;
    if (instance == nullptr) {
        return {};
    }
    instance->frees_itself = options.free_when_finished;
    instance->budget.priority = options.priority;
    instance->lod.fade_distance =
        options.fade_distance.value_or(detail::LevelOfDetail::never_fades);
    instance->lod.sleep_after = options.sleep_after.value_or(
        instance->systems.front().description().nonvisible_update_timeout);
    instance->start(
        options.seed.value_or(detail::Stream(world.data.seed, 0).key(world.data.spawned++)),
        (options.report_deaths ? detail::kind_bit(SubEmitter::On::death) : 0) |
            (options.report_collisions ? detail::kind_bit(SubEmitter::On::collision) : 0),
        clean);
    world.offer_to_gpu(*instance);
    return instance->handle;
}

Instance World::spawn(const Effect& effect, Vec3 at, const SpawnOptions& options) {
    return spawn(effect, Transform{.position = at}, options);
}

bool World::destroy(Instance instance) {
    return change_if(true, state_->instances.find(instance), [&](InstanceState& state) {
        state_->count_as_dead(state);
        state_->instances.remove(state);
    });
}

bool World::move(Instance instance, const Transform& to) {
    const StandardFloatMode mode;
    Transform clean = to;
    return change_if(detail::sanitise(clean), state_->instances.find(instance),
                     [&](InstanceState& state) {
                         state.motion.move_to(clean);
                         if (state.timeline.restarted_at == state.timeline.steps) {
                             state.motion.jump_to_target();
                         }
                     });
}

bool World::teleport(Instance instance, const Transform& to) {
    const StandardFloatMode mode;
    Transform clean = to;
    return change_if(detail::sanitise(clean), state_->instances.find(instance),
                     [&](InstanceState& state) {
                         state.motion.put_at(clean);
                         ++state.motion.teleports;
                     });
}

bool World::stop(Instance instance) {
    return change_if(true, state_->instances.find(instance),
                     std::mem_fn(&InstanceState::stop_emitters));
}

bool World::restart(Instance instance) {
    const StandardFloatMode mode;
    return change_if(true, state_->find_to_wake(instance), [](InstanceState& state) {
        // It was carried there while it was off, so there are no births along the way.
        if (state.has_stopped()) {
            state.motion.jump_to_target();
            state.timeline.restarted_at = state.timeline.steps;
        }
        state.start_emitters();
        detail::InstanceTable::wake(state);
    });
}

bool World::burst(Instance instance, std::uint32_t count, const BurstOptions& options) {
    detail::SpawnRequest request{.count = count,
                                 .has_position = options.position.has_value(),
                                 .position = options.position.value_or(Vec3{0, 0, 0}),
                                 .normal = options.normal,
                                 .velocity = options.velocity};
    InstanceState* state = state_->find_to_wake(instance);
    if (state == nullptr || count > 1'000'000'000 || !detail::is_sane(request.position) ||
        !detail::is_sane(request.normal) || !detail::is_sane(request.velocity)) {
        return false;
    }
    for (detail::SystemState& system : state->systems) {
        const std::vector<Emitter>& emitters = system.description().emitters;
        const auto found = options.emitter.empty()
                               ? emitters.begin()
                               : std::ranges::find(emitters, options.emitter, &Emitter::name);
        if (found != emitters.end()) {
            request.emitter = static_cast<std::uint32_t>(found - emitters.begin());
            // A lone particle makes no ribbon, so those join up.
            request.ribbon_id =
                count == 1 ? ~request.emitter + state->motion.teleports * detail::golden_ratio
                           : detail::scramble(state->timeline.steps) +
                                 static_cast<std::uint32_t>(system.requests.size());
            return change_if(add_burst(system, request, options.attributes), state,
                             detail::InstanceTable::wake);
        }
    }
    return false;
}

bool World::set_parameter(Instance instance, std::string_view name, float value) {
    return set_parameter(instance, name, Floats(value));
}

bool World::set_parameter(Instance instance, std::string_view name, const Floats& value) {
    const StandardFloatMode mode;
    InstanceState* state = state_->instances.find(instance);
    return change_if(state != nullptr && are_sane(value) && set_parameters(*state, name, value),
                     state, std::mem_fn(&InstanceState::follow_parameters));
}

bool World::set_mesh(Instance instance, std::string_view name, std::span<const Vec3> vertices,
                     std::span<const std::uint32_t> indices) {
    const StandardFloatMode mode;
    const InstanceState* state = state_->instances.find(instance);
    const std::size_t corners = indices.empty() ? vertices.size() : indices.size();
    if (state == nullptr || !detail::are_triangles(vertices, indices)) {
        return false;
    }
    bool has_room = true;
    const bool is_named = for_host_meshes(*state, name, [&](detail::HostMesh& mesh) {
        has_room = mesh.reserve(corners / 3) && has_room;
    });
    return is_named && has_room && for_host_meshes(*state, name, [&](detail::HostMesh& mesh) {
               mesh.assign(vertices, indices);
           });
}

bool World::set_time_scale(Instance instance, float scale) {
    return change_if(scale >= 0 && scale <= 1000, state_->instances.find(instance),
                     [&](InstanceState& state) { state.timeline.time_scale = scale; });
}

bool World::set_paused(Instance instance, bool paused) {
    return change_if(true, state_->instances.find(instance),
                     [&](InstanceState& state) { state.timeline.is_paused = paused; });
}

bool World::set_tint(Instance instance, Rgba tint) {
    return change_if(detail::is_sane(tint), state_->instances.find(instance),
                     [&](InstanceState& state) { state.tint = tint; });
}

bool World::set_scale(Instance instance, float scale) {
    return change_if(scale >= 1e-6F && scale <= 1e6F, state_->instances.find(instance),
                     [&](InstanceState& state) { state.motion.scale = scale; });
}

void World::set_budget(std::optional<std::uint64_t> particles) {
    if (std::exchange(state_->data.budget, particles) && !particles) {
        state_->instances.for_each(
            [](InstanceState& state) { state.budget.allowance = detail::unlimited; });
    }
}

bool World::set_viewers(std::span<const Camera> cameras) {
    const StandardFloatMode mode;
    detail::Buffer<detail::Viewpoint>& viewers = state_->viewers;
    if (!std::ranges::all_of(cameras, detail::is_usable) || !viewers.reserve(cameras.size())) {
        return false;
    }
    if (cameras.empty() && !viewers.empty()) {
        state_->instances.for_each([](InstanceState& state) {
            state.lod.emission_scale = 1;
            state.lod.unseen_for = 0;
        });
    }
    viewers.truncate(cameras.size());
    std::ranges::transform(cameras, viewers.begin(), detail::viewpoint_of);
    return true;
}

bool World::set_obstacles(std::span<const Obstacle> obstacles) {
    const StandardFloatMode mode;
    return state_->obstacles.set(obstacles);
}

} // namespace mote
