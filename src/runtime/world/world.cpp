// The public face of a world: it checks what it is given, and passes it on.
#include <mote/runtime/world.hpp>

#include "runtime/world/survey.hpp"
#include "runtime/world/world_state.hpp"

namespace mote {

namespace {

using detail::InstanceState;
using detail::StandardFloatMode;

bool is_time(double seconds) {
    return seconds >= 0 && seconds <= 1e6;
}

/// Calls `change` on the instance, unless it is gone or the arguments were not `valid`.
bool change_if(bool valid, InstanceState* instance, const auto& change) {
    if (valid && instance != nullptr) {
        change(*instance);
    }
    return valid && instance != nullptr;
}

/// The same, for each of its systems.
bool change_all_if(bool valid, InstanceState* root, const auto& change) {
    return change_if(valid, root, [&](InstanceState& first) { for_systems(first, change); });
}

/// The last step may be a short one.
void play_alone(detail::WorldState& world, InstanceState& root, double seconds, double step) {
    const auto steps = static_cast<std::int64_t>(seconds / step + 1e-4);
    const double rest = seconds - static_cast<double>(steps) * step;
    bool goes_on = true;
    for (std::int64_t done = 0; done < steps && goes_on; ++done) {
        goes_on = world.play_alone(root, step);
    }
    if (goes_on && rest > step * 1e-4) {
        world.play_alone(root, rest);
    }
}

} // namespace

World::World(const WorldOptions& options) : state_(std::make_unique<detail::WorldState>(options)) {}
World::~World() = default;
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;

Instance World::spawn(const Effect& effect, const Transform& at, const SpawnOptions& options) {
    const StandardFloatMode mode;
    Transform clean = at;
    const Range fade = options.fade_distance.value_or(Range{});
    const bool valid = effect && detail::sanitise(clean) &&
                       detail::is_sane(Vec3{fade.min, fade.max, options.sleep_after.value_or(0)});
    return valid ? state_->spawn(effect, clean, options) : Instance{};
}

Instance World::spawn(const Effect& effect, Vec3 at, const SpawnOptions& options) {
    return spawn(effect, Transform{.position = at}, options);
}

bool World::destroy(Instance instance) {
    return change_if(true, state_->find(instance),
                     [&](InstanceState& state) { state_->destroy(state); });
}

bool World::replace(const Effect& before, const Effect& after) {
    const StandardFloatMode mode;
    // Copies, since the world may hold the last one of either.
    return before && after && (before == after || state_->replace(Effect(before), Effect(after)));
}

bool World::update(double dt) {
    const StandardFloatMode mode;
    if (is_time(dt)) {
        state_->update(dt);
    }
    return is_time(dt);
}

bool World::prewarm(Instance instance, double seconds, double step) {
    const StandardFloatMode mode;
    const bool valid = is_time(seconds) && is_time(step) && step >= 1e-6;
    return change_if(valid, state_->find(instance),
                     [&](InstanceState& root) { play_alone(*state_, root, seconds, step); });
}

bool World::seek(Instance instance, double time, double step) {
    const StandardFloatMode mode;
    const bool valid = is_time(time) && is_time(step) && step >= 1e-6;
    return change_if(valid, state_->find(instance), [&](InstanceState& root) {
        // Going on from between two steps would leave it off their grid.
        const double played = root.time + root.unplayed;
        if (played > time + step * 1e-4 ||
            std::abs(played / step - std::round(played / step)) > 1e-4) {
            state_->rewind(root);
        }
        play_alone(*state_, root, std::max(time - (root.time + root.unplayed), 0.0), step);
    });
}

std::span<const Event> World::deaths() const {
    return state_->events().deaths;
}

std::span<const Event> World::collisions() const {
    return state_->events().collisions;
}

bool World::move(Instance instance, const Transform& to) {
    const StandardFloatMode mode;
    Transform clean = to;
    return change_all_if(detail::sanitise(clean), state_->find(instance),
                         [&](InstanceState& state) {
                             state.target = clean;
                             state.is_moving = state.is_moving || clean != state.pose;
                         });
}

bool World::teleport(Instance instance, const Transform& to) {
    const StandardFloatMode mode;
    Transform clean = to;
    return change_all_if(detail::sanitise(clean), state_->find(instance),
                         [&](InstanceState& state) {
                             state.put_at(clean);
                             ++state.teleports;
                         });
}

bool World::stop(Instance instance) {
    return change_all_if(true, state_->find(instance), [](InstanceState& state) {
        for (detail::Source& source : state.sources()) {
            source.clock = {};
        }
    });
}

bool World::restart(Instance instance) {
    const StandardFloatMode mode;
    return change_if(true, state_->find(instance), [](InstanceState& root) {
        // It was carried there while it was off, so there are no births along the way.
        if (root.has_stopped()) {
            root.jump_to_target();
        }
        for_systems(root, [](InstanceState& state) { state.start_emitters(); });
        detail::WorldState::wake(root);
    });
}

bool World::burst(Instance instance, std::uint32_t count, const BurstOptions& options) {
    detail::Order order{.count = count,
                        .has_position = options.position.has_value(),
                        .position = options.position.value_or(Vec3{0, 0, 0}),
                        .normal = options.normal,
                        .velocity = options.velocity};
    const bool valid = count <= 1'000'000'000 && detail::is_sane(order.position) &&
                       detail::is_sane(order.normal) && detail::is_sane(order.velocity);
    for (InstanceState* state = valid ? state_->find(instance) : nullptr; state != nullptr;
         state = state->next) {
        const std::vector<Emitter>& emitters = state->system().description.emitters;
        const auto found = options.emitter.empty()
                               ? emitters.begin()
                               : std::ranges::find(emitters, options.emitter, &Emitter::name);
        if (found != emitters.end()) {
            order.emitter = static_cast<std::uint32_t>(found - emitters.begin());
            // A lone particle makes no ribbon, so those join up.
            order.strand = count == 1 ? ~order.emitter + state->teleports * detail::golden_ratio
                                      : detail::scramble(state->steps) +
                                            static_cast<std::uint32_t>(state->orders.size());
            const bool is_taken = state->orders.push_back(order);
            if (is_taken) {
                detail::WorldState::wake(*state->root);
            }
            return is_taken;
        }
    }
    return false;
}

bool World::set_parameter(Instance instance, std::string_view name, float value) {
    InstanceState* root = state_->find(instance);
    return root != nullptr && detail::is_sane(value) &&
           for_parameters(*root, name, [&](float& held) { held = value; });
}

bool World::set_time_scale(Instance instance, float scale) {
    return change_all_if(scale >= 0 && scale <= 1000, state_->find(instance),
                         [&](InstanceState& state) { state.time_scale = scale; });
}

bool World::set_paused(Instance instance, bool paused) {
    return change_if(true, state_->find(instance),
                     [&](InstanceState& root) { root.is_paused = paused; });
}

bool World::set_tint(Instance instance, Rgba tint) {
    return change_all_if(detail::is_sane(tint), state_->find(instance),
                         [&](InstanceState& state) { state.tint = tint; });
}

bool World::set_scale(Instance instance, float scale) {
    return change_all_if(scale >= 1e-6F && scale <= 1e6F, state_->find(instance),
                         [&](InstanceState& state) { state.scale = scale; });
}

void World::set_budget(std::optional<std::uint64_t> particles) {
    state_->set_budget(particles);
}

bool World::set_viewers(std::span<const Camera> cameras) {
    const StandardFloatMode mode;
    return std::ranges::all_of(cameras, detail::is_usable) && state_->set_viewers(cameras);
}

bool World::set_obstacles(std::span<const Obstacle> obstacles) {
    const StandardFloatMode mode;
    return state_->set_obstacles(obstacles);
}

bool World::shift_origin(Vec3 new_origin) {
    const StandardFloatMode mode;
    if (detail::is_sane(new_origin)) {
        state_->shift_origin(new_origin);
    }
    return detail::is_sane(new_origin);
}

bool World::contains(Instance instance) const {
    return state_->find(instance) != nullptr;
}

bool World::finished(Instance instance) const {
    InstanceState* state = state_->find(instance);
    return state == nullptr || state->has_nothing_left();
}

double World::time(Instance instance) const {
    const InstanceState* root = state_->find(instance);
    return root != nullptr ? root->time + root->unplayed : 0;
}

std::optional<float> World::parameter(Instance instance, std::string_view name) const {
    std::optional<float> value;
    if (InstanceState* root = state_->find(instance)) {
        for_parameters(*root, name, [&](float held) { value = value.value_or(held); });
    }
    return value;
}

Transform World::transform(Instance instance) const {
    const InstanceState* state = state_->find(instance);
    return state != nullptr ? state->target : Transform{};
}

Bounds World::bounds(Instance instance) const {
    const StandardFloatMode mode;
    const InstanceState* state = state_->find(instance);
    return state != nullptr ? bounds_of(*state) : Bounds{};
}

Counts World::counts(Instance instance) const {
    const InstanceState* state = state_->find(instance);
    return state != nullptr ? counts_of(*state) : Counts{};
}

std::vector<ParticleState> World::particles(Instance instance) const {
    const StandardFloatMode mode;
    const InstanceState* state = state_->find(instance);
    return state != nullptr ? particles_of(*state) : std::vector<ParticleState>{};
}

WorldStats World::stats() const {
    return state_->stats();
}

Isa World::isa() const {
    return state_->isa();
}

} // namespace mote
