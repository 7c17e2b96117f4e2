// The public face of a world: it checks what it is given, and passes it on.
#include <mote/runtime/world.hpp>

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

bool World::update(double dt) {
    const StandardFloatMode mode;
    if (is_time(dt) && dt > 0) {
        state_->update(dt);
    }
    return is_time(dt);
}

bool World::prewarm(Instance instance, double seconds, double step) {
    const StandardFloatMode mode;
    const bool valid = is_time(seconds) && is_time(step) && step >= 1e-6;
    return change_if(valid, state_->find(instance), [&](InstanceState& state) {
        const auto steps = static_cast<std::int64_t>(seconds / step + 1e-6);
        const double rest = seconds - static_cast<double>(steps) * step;
        bool goes_on = true;
        for (std::int64_t done = 0; done < steps && goes_on; ++done) {
            goes_on = state_->play_alone(state, step);
        }
        if (goes_on && rest > step * 1e-4) {
            state_->play_alone(state, rest);
        }
    });
}

bool World::move(Instance instance, const Transform& to) {
    const StandardFloatMode mode;
    Transform clean = to;
    return change_if(detail::sanitise(clean), state_->find(instance), [&](InstanceState& state) {
        state.target = clean;
        state.is_moving = state.is_moving || clean != state.pose;
    });
}

bool World::teleport(Instance instance, const Transform& to) {
    const StandardFloatMode mode;
    Transform clean = to;
    return change_if(detail::sanitise(clean), state_->find(instance),
                     [&](InstanceState& state) { state.put_at(clean); });
}

bool World::stop(Instance instance) {
    return change_if(true, state_->find(instance), [](InstanceState& state) {
        for (detail::Source& source : state.sources()) {
            source.clock = {};
        }
    });
}

bool World::restart(Instance instance) {
    const StandardFloatMode mode;
    return change_if(true, state_->find(instance),
                     [&](InstanceState& state) { state_->restart(state); });
}

bool World::set_tint(Instance instance, Rgba tint) {
    return change_if(detail::is_sane(tint), state_->find(instance),
                     [&](InstanceState& state) { state.tint = tint; });
}

bool World::set_scale(Instance instance, float scale) {
    return change_if(scale >= 1e-6F && scale <= 1e6F, state_->find(instance),
                     [&](InstanceState& state) { state.scale = scale; });
}

void World::set_budget(std::optional<std::uint64_t> particles) {
    state_->set_budget(particles);
}

bool World::set_viewers(std::span<const Camera> cameras) {
    const StandardFloatMode mode;
    const auto is_usable = [](const Camera& camera) {
        return std::ranges::all_of(camera.view, detail::is_sane<float>) &&
               std::ranges::all_of(camera.projection, detail::is_sane<float>);
    };
    return std::ranges::all_of(cameras, is_usable) && state_->set_viewers(cameras);
}

bool World::contains(Instance instance) const {
    return state_->find(instance) != nullptr;
}

bool World::finished(Instance instance) const {
    InstanceState* state = state_->find(instance);
    return state == nullptr || state->has_nothing_left();
}

Transform World::transform(Instance instance) const {
    const InstanceState* state = state_->find(instance);
    return state != nullptr ? state->target : Transform{};
}

Bounds World::bounds(Instance instance) const {
    const StandardFloatMode mode;
    const InstanceState* state = state_->find(instance);
    return state != nullptr ? bounds_of(*state, state->pool->effect) : Bounds{};
}

Counts World::counts(Instance instance) const {
    const InstanceState* state = state_->find(instance);
    return state != nullptr ? state->counts() : Counts{};
}

std::vector<ParticleState> World::particles(Instance instance) const {
    const StandardFloatMode mode;
    const InstanceState* state = state_->find(instance);
    return state != nullptr ? particles_of(*state, state->pool->effect)
                            : std::vector<ParticleState>{};
}

WorldStats World::stats() const {
    return state_->stats();
}

Isa World::isa() const {
    return state_->isa();
}

} // namespace mote
