#include "runtime/world/world_state.hpp"

#include "runtime/world/budget.hpp"
#include "runtime/world/survey.hpp"

#include <chrono>

namespace mote::detail {

namespace {

/// About as many particles as a task should have: enough to be worth a thread, and few enough to be
/// in the cache still when their births are added.
constexpr std::uint64_t particles_per_task = 4096;

void start(InstanceState& root, std::uint32_t seed, EventKinds reported, const Transform& at) {
    for_systems(root, [&](InstanceState& instance) {
        const CompiledSystem& system = instance.system();
        instance.seed = system.index == 0 ? seed : Stream(seed, 0).key(system.index);
        instance.watched = instance.reported = reported;
        for (const Link& link : system.links) {
            instance.watched |= kind_bit(link.rule.on);
        }
        instance.put_at(at);
        instance.start_emitters();
    });
}

void take_settings(InstanceState& root, InstanceState& old) {
    start(root, old.seed, old.reported, old.target);
    root.frees_itself = old.frees_itself;
    root.priority = old.priority;
    root.fade_distance = old.fade_distance;
    root.is_paused = old.is_paused;
    const bool sleeps_as_scripted =
        old.sleep_after == old.system().description.nonvisible_update_timeout;
    root.sleep_after =
        sleeps_as_scripted ? root.system().description.nonvisible_update_timeout : old.sleep_after;
    bool had_emitters = false;
    const bool had_stopped = old.has_stopped();
    for_systems(old, [&](InstanceState& instance) {
        had_emitters = had_emitters || !instance.sources().empty();
        for (std::size_t index = 0; index < instance.parameters().size(); ++index) {
            const NamedParameter& declared = instance.system().description.parameters[index];
            if (const float value = instance.parameters()[index]; value != declared.initial) {
                for_parameters(root, declared.name, [value](float& held) { held = value; });
            }
        }
    });
    for_systems(root, [&](InstanceState& instance) {
        instance.tint = old.tint;
        instance.scale = old.scale;
        instance.time_scale = old.time_scale;
        if (had_emitters && had_stopped) {
            std::ranges::fill(instance.sources(), Source{});
        }
    });
}

} // namespace

WorldState::WorldState(const WorldOptions& options)
    : memory_(options.allocator),
      isa_(options.isa && is_available(*options.isa) ? *options.isa : fastest_isa()),
      ledger_{options.seed}, scenery_(options.rays, memory_),
      crew_(*kernels_for(isa_), options.jobs, memory_),
      roster_(isa_, scenery_.scenery(), crew_, memory_), viewers_(memory_), events_(memory_),
      tasks_(memory_), claims_(memory_), successors_(memory_) {}

bool WorldState::reserve_scratch(std::size_t instances) {
    return tasks_.reserve(instances) && claims_.reserve(instances);
}

Instance WorldState::spawn(const Effect& effect, const Transform& at, const SpawnOptions& options) {
    InstanceState* root = reserve_scratch(roster_.instances + 1) ? roster_.add(effect) : nullptr;
    if (root == nullptr) {
        return {};
    }
    const std::uint32_t seed =
        options.seed.value_or(Stream(ledger_.seed, 0).key(ledger_.spawned++));
    root->frees_itself = options.free_when_finished;
    root->priority = options.priority;
    root->fade_distance = options.fade_distance;
    root->sleep_after =
        options.sleep_after.value_or(root->system().description.nonvisible_update_timeout);
    start(*root, seed,
          (options.report_deaths ? kind_bit(SubEmitter::On::death) : 0) |
              (options.report_collisions ? kind_bit(SubEmitter::On::collision) : 0),
          at);
    return root->handle;
}

bool WorldState::replace(const Effect& before, const Effect& after) {
    bool has_room = true;
    for (const Roster::Slot& slot : roster_.slots) {
        InstanceState* old = slot.root;
        if (old == nullptr || old->pool->handle != before) {
            continue;
        }
        InstanceState* root = roster_.succeed(*old, after);
        if (root != nullptr) {
            take_settings(*root, *old);
            record(*old->pool, {.died = counts_of(*old).live});
            roster_.destroy(*old);
        }
        has_room = has_room && root != nullptr;
    }
    roster_.drop_unused_pools();
    return has_room;
}

void WorldState::destroy(InstanceState& root) {
    record(*root.pool, {.died = counts_of(root).live});
    roster_.remove(root);
}

void WorldState::wake(InstanceState& root) {
    root.unseen_for = 0;
    if (root.is_finished) {
        root.put_at(root.target);
        Roster::activate(root);
    }
}

void WorldState::rewind(InstanceState& root) {
    record(*root.pool, {.died = counts_of(root).live});
    for_systems(root, [&](InstanceState& instance) {
        instance.release(memory_);
        std::ranges::fill(instance.sources(), Source{});
        instance.time = instance.unplayed = 0;
        instance.emitted = instance.dropped = instance.offspring = 0;
        instance.live = instance.steps = instance.restarts = instance.teleports = 0;
        instance.trail_sample = 0;
        instance.put_at(instance.target);
        instance.start_emitters();
    });
    wake(root);
}

/// For an instance that a stepper has just found to be finished.
void WorldState::retire(InstanceState& root) {
    roster_.deactivate(root);
    if (root.frees_itself) {
        destroy(root);
    }
}

void WorldState::plan_tasks() {
    tasks_.clear();
    shared_tasks_ = 0;
    for (Pool* pool : roster_.pools) {
        const std::span<InstanceState* const> active = pool->active;
        const std::uint64_t fitting = particles_per_task * active.size() / (pool->live + 1);
        const std::size_t stride = std::clamp<std::uint64_t>(fitting, 1, Stepper::most_instances);
        const bool are_shared =
            fitting == 0 && crew_.size() > 1 && active.size() < 4 * crew_.size();
        for (std::size_t first = 0; first < active.size(); first += stride) {
            tasks_.push_reserved(
                {pool, active.subspan(first, std::min(stride, active.size() - first)), {}});
            if (are_shared) {
                std::swap(tasks_.back(), tasks_[shared_tasks_++]);
            }
        }
    }
}

std::uint64_t WorldState::play_tasks(const Turn& turn) {
    const auto play = [&](Stepper& stepper, Task& task, Crew* helpers) {
        task.tally = stepper.play(*task.pool, task.instances, turn, helpers);
    };
    for (std::size_t index = 0; index < shared_tasks_; ++index) {
        play(crew_.leader(), tasks_[index], &crew_);
    }
    crew_.share(tasks_.size() - shared_tasks_, [&](Stepper& stepper, std::size_t index) {
        play(stepper, tasks_[shared_tasks_ + index], nullptr);
    });
    std::uint64_t births = 0;
    for (const Task& task : tasks_) {
        record(*task.pool, task.tally);
        births += task.tally.emitted;
    }
    return births;
}

void WorldState::update(double dt) {
    events_.clear();
    if (dt == 0) {
        return;
    }
    const auto start = std::chrono::steady_clock::now();
    plan_tasks();
    const std::uint64_t room = room_in_budget();
    const std::optional<int> first_short =
        ledger_.budget ? allot_births(roster_.pools, viewers_, room, dt, claims_) : std::nullopt;
    if (first_short) {
        // Higher priorities play first, so that the others get exactly what those leave.
        const std::uint64_t used = play_tasks({.dt = dt,
                                               .viewers = viewers_,
                                               .lowest_priority = *first_short + std::int64_t{1},
                                               .is_by_priority = true});
        allot_rest(claims_, *first_short, room - used);
        play_tasks({.dt = dt,
                    .viewers = viewers_,
                    .highest_priority = *first_short,
                    .is_by_priority = true});
    } else {
        play_tasks({dt, viewers_});
    }
    for (Stepper* stepper : crew_.steppers()) {
        ledger_.stats.lost_events += events_.take_from(stepper->journal());
    }
    ledger_.stats.lost_events += events_.publish();
    // Backwards, since retiring moves the last instance, and perhaps the last pool, into the gap.
    for (std::size_t index = roster_.pools.size(); index-- > 0;) {
        Pool& pool = *roster_.pools[index];
        for (std::size_t left = std::exchange(pool.just_finished, 0), at = pool.active.size();
             left > 0;) {
            if (InstanceState& instance = *pool.active[--at]; instance.is_finished) {
                --left;
                retire(instance);
            }
        }
    }
    ledger_.stats.update_time =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

bool WorldState::play_alone(InstanceState& instance, double dt) {
    if (instance.is_finished) {
        return false;
    }
    instance.allowance = ledger_.budget ? room_in_budget() : unlimited;
    instance.jump_to_target();
    Pool& pool = *instance.pool;
    scenery_.let_move(false);
    record(pool, crew_.leader().play(pool, std::array{&instance}, {.dt = dt, .is_alone = true},
                                     crew_.size() > 1 ? &crew_ : nullptr));
    scenery_.let_move(true);
    if (std::exchange(pool.just_finished, 0) == 0) {
        return true;
    }
    retire(instance);
    return false;
}

void WorldState::record(Pool& pool, const Tally& tally) {
    pool.live += tally.emitted - tally.died;
    pool.just_finished += tally.finished;
    ledger_.stats.particles.live += tally.emitted - tally.died;
    ledger_.stats.particles.emitted += tally.emitted;
    ledger_.stats.particles.died += tally.died;
    ledger_.stats.particles.dropped += tally.dropped;
    ledger_.stats.skipped_time += tally.skipped_time;
}

std::uint64_t WorldState::room_in_budget() const {
    const std::uint64_t cap = ledger_.budget.value_or(unlimited);
    return cap - std::min(cap, ledger_.stats.particles.live);
}

void WorldState::set_budget(std::optional<std::uint64_t> particles) {
    if (ledger_.budget && !particles) {
        for (const Roster::Slot& slot : roster_.slots) {
            if (slot.root != nullptr) {
                slot.root->allowance = unlimited;
            }
        }
    }
    ledger_.budget = particles;
}

bool WorldState::set_viewers(std::span<const Camera> cameras) {
    if (!viewers_.reserve(cameras.size())) {
        return false;
    }
    if (cameras.empty() && !viewers_.empty()) {
        for (const Roster::Slot& slot : roster_.slots) {
            if (slot.root != nullptr) {
                slot.root->emission_scale = 1;
                slot.root->unseen_for = 0;
            }
        }
    }
    viewers_.clear();
    for (const Camera& camera : cameras) {
        viewers_.push_reserved(viewpoint_of(camera));
    }
    return true;
}

WorldStats WorldState::stats() const {
    WorldStats stats = ledger_.stats;
    for (const Pool* pool : roster_.pools) {
        stats.active_instances += pool->active.size();
    }
    stats.instances = roster_.instances;
    stats.allocated_bytes = memory_.bytes_in_use();
    stats.failed_allocations = memory_.failures();
    return stats;
}

} // namespace mote::detail
