// Prewarming and seeking: playing one instance by itself.
#include "runtime/world/world_state.hpp"

namespace mote {

namespace detail {

namespace {

/// False once it has finished, and may be gone.
bool step_alone(WorldState& world, InstanceState& instance, double dt) {
    if (instance.is_finished) {
        return false;
    }
    instance.budget.allowance = world.data.budget ? world.room_in_budget() : unlimited;
    instance.motion.jump_to_target();
    EffectGroup& group = instance.group;
    Workers* helpers = world.workers.size() > 1 ? &world.workers : nullptr;
    world.obstacles.let_move(false);
    world.count(group, world.workers.first().play(group, std::array{&instance},
                                                  {.dt = dt, .is_seeking = true}, helpers));
    world.obstacles.let_move(true);
    if (std::exchange(group.just_finished, 0) == 0) {
        return true;
    }
    world.retire(instance);
    return false;
}

/// The last step may be a short one.
void play_alone(WorldState& world, InstanceState& instance, double seconds, double step) {
    const auto steps = static_cast<std::int64_t>(seconds / step + 1e-4);
    const double rest = seconds - static_cast<double>(steps) * step;
    const GpuScope scope(world.gpu);
    bool goes_on = true;
    for (std::int64_t done = 0; done < steps && goes_on; ++done) {
        goes_on = step_alone(world, instance, step);
    }
    if (goes_on && rest > step * 1e-4) {
        step_alone(world, instance, rest);
    }
}

/// Takes it back to before its first step.
void rewind(WorldState& world, InstanceState& instance) {
    world.count_as_dead(instance);
    instance.release(world.memory);
    for (SystemState& system : instance.systems) {
        static_cast<SystemData&>(system) = {.seed = system.seed, .watched = system.watched};
        std::ranges::fill(system.emitters, EmitterState{});
        if (system.inputs != nullptr) {
            system.inputs->reset();
        }
    }
    instance.timeline = {.time_scale = instance.timeline.time_scale,
                         .is_paused = instance.timeline.is_paused};
    instance.motion.teleports = 0;
    instance.motion.put_at(instance.motion.target);
    instance.start_emitters();
    InstanceTable::wake(instance);
}

bool are_steps(double seconds, double step) {
    return is_playable(seconds) && is_playable(step) && step >= 1e-6;
}

} // namespace

} // namespace detail

bool World::prewarm(Instance instance, double seconds, double step) {
    const detail::StandardFloatMode mode;
    auto* state = detail::are_steps(seconds, step) ? state_->instances.find(instance) : nullptr;
    if (state != nullptr) {
        detail::play_alone(*state_, *state, seconds, step);
    }
    return state != nullptr;
}

bool World::seek(Instance instance, double time, double step) {
    const detail::StandardFloatMode mode;
    auto* state = detail::are_steps(time, step) ? state_->instances.find(instance) : nullptr;
    if (state == nullptr) {
        return false;
    }
    // Going on from between two steps would leave it off their grid.
    if (const double played = this->time(instance);
        played > time + step * 1e-4 || std::abs(played / step - std::round(played / step)) > 1e-4) {
        detail::rewind(*state_, *state);
    }
    return prewarm(instance, std::max(time - this->time(instance), 0.0), step);
}

} // namespace mote
