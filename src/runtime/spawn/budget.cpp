#include "runtime/spawn/budget.hpp"

#include "runtime/spawn/emission.hpp"
#include "runtime/visibility/level_of_detail.hpp"

namespace mote::detail {

namespace {

/// Keeps sums of demands far from overflowing.
constexpr std::uint64_t largest_demand = 1U << 31U;

/// Calls `visit(timeline)` for each step that an update of so many host's seconds will play.
void for_coming_steps(const InstanceState& instance, double host_dt, const auto& visit) {
    Timeline trial = instance.timeline;
    if (const double seconds = trial.own_seconds(host_dt); seconds > 0) {
        trial.begin_update(seconds, instance.group.effect);
        while (trial.begin_step(instance.group.effect.interval)) {
            visit(trial);
        }
    }
}

float coming_distance(const SystemState& system, std::size_t emitter, double host_dt) {
    float distance = 0;
    if (system.compiled().depends_on_travel &&
        (system.instance.motion.is_moving || system.inputs != nullptr)) {
        Motion trial = system.instance.motion;
        for_coming_steps(system.instance, host_dt, [&](const Timeline& step) {
            trial.begin_step(step);
            distance += emitter_distance(system, emitter, trial);
        });
    }
    return distance;
}

/// What the emitters that exist now will ask for, by running copies of their clocks for `dt`.
std::uint64_t coming_births(const SystemState& system, double dt, double host_dt) {
    std::uint64_t total = 0;
    const auto try_out = [&](EmitterClock clock, std::size_t emitter, float distance) {
        clock.run(system.plan_of(emitter).schedule,
                  interval_of(system, emitter, dt, system.instance.timeline.time + dt, distance),
                  [&](const Births& births) { total += std::min(births.count, largest_demand); });
    };
    for (std::size_t index = 0; index < system.emitters.size(); ++index) {
        try_out(system.emitters[index].clock, index, coming_distance(system, index, host_dt));
    }
    for (const EmittedEmitter& emitted : system.emitted_emitters) {
        if (emitted.status != EmittedEmitter::Status::vacant) {
            try_out(emitted.state.clock, emitted.prototype, emitted.speed * static_cast<float>(dt));
        }
    }
    for (const SpawnRequest& request : system.requests) {
        total += request.count;
    }
    return total;
}

/// How many of a system's particles reach the end of their lives within `dt`, of those that
/// `counts`.
std::uint64_t coming_deaths(const SystemState& system, double dt, const auto& counts) {
    const auto horizon = static_cast<float>(dt * (1 + 1e-3));
    std::uint64_t count = 0;
    system.pages.for_each(system.layout(), [&](const float* at) {
        count += has_died(at[column::age] + horizon, at[column::lifespan]) && counts(at) ? 1U : 0U;
    });
    return count;
}

/// What sub-emitters will ask of a system: as much as deaths of old age foretell, or as last time.
std::uint64_t coming_offspring(SystemState& target, double dt) {
    std::uint64_t total = 0;
    for (const SystemState& parent : target.instance.systems) {
        for (std::uint32_t index = 0; index < parent.compiled().edges.size(); ++index) {
            const SystemEdge& edge = parent.compiled().edges[index];
            const auto fires = [&](const float* at) {
                return trigger_of(parent, at, index, 0).fires;
            };
            if (edge.target == target.compiled().index && edge.rule.on == SubEmitter::On::death) {
                total += coming_deaths(parent, dt, fires) *
                         static_cast<std::uint64_t>(parent.rule_of(edge).count);
            }
        }
    }
    return std::max(total, std::exchange(target.sub_emitter_births, 0));
}

/// Leaves out the births that the system's quota would refuse anyway.
std::uint64_t within_quota(const SystemState& system, std::uint64_t births, double dt) {
    const std::uint64_t quota = static_cast<std::uint64_t>(system.description().quota) +
                                system.compiled().most_emitted_emitters;
    // A GPU's coming deaths are not known.
    if (system.live + births <= quota || system.gpu != nullptr) {
        return std::min(births, quota);
    }
    double turnovers = 1;
    for (std::size_t emitter = 0; emitter < system.emitters.size(); ++emitter) {
        turnovers = std::max(dt / lives_of(system, emitter).max, turnovers);
    }
    const auto all = [](const float* /*particle*/) { return true; };
    const auto room = static_cast<double>(quota - system.live + coming_deaths(system, dt, all));
    return static_cast<std::uint64_t>(
        std::min(static_cast<double>(births), std::ceil(room * std::min(turnovers, 1e6))));
}

std::uint64_t demand_of(InstanceState& instance, std::span<const Viewpoint> viewers,
                        double host_dt) {
    int steps = 0;
    double dt = 0;
    for_coming_steps(instance, host_dt, [&](const Timeline& step) { dt = ++steps * step.dt; });
    if (steps == 0 || !update_level_of_detail(instance, viewers, 0)) {
        return 0;
    }
    for (const SystemState& system : instance.systems) {
        if (system.inputs != nullptr) {
            system.inputs->update(instance.timeline.time + dt);
        }
    }
    std::uint64_t total = 0;
    for (SystemState& system : instance.systems) {
        const std::uint64_t births =
            coming_births(system, dt, host_dt) + coming_offspring(system, dt);
        total += within_quota(system, std::min(births, largest_demand), dt);
    }
    return total;
}

/// The demands that have the first one's priority.
std::span<Demand> first_class_of(std::span<Demand> demands) {
    const auto is_lower = [&](const Demand& demand) {
        return demand.priority < demands[0].priority;
    };
    return {demands.begin(), std::ranges::find_if(demands, is_lower)};
}

/// Shares room that no one asks for among the instances above a priority. It is for what no
/// forecast sees, which is mostly offspring.
void share_spare(std::span<EffectGroup* const> groups, std::optional<int> above,
                 std::uint64_t spare) {
    const auto for_instances = [&](const auto& visit) {
        for (const EffectGroup* group : groups) {
            for (InstanceState* instance : group->active) {
                if (instance->budget.priority > above) {
                    visit(*instance, group->effect.has_offspring);
                }
            }
        }
    };
    // Most goes to those that can have offspring, and half of that to the first of them in
    // priority.
    std::uint64_t instances = 0;
    std::uint64_t parents = 0;
    std::uint64_t first_parents = 0;
    int first = std::numeric_limits<int>::min();
    for_instances([&](const InstanceState& instance, bool has_offspring) {
        ++instances;
        parents += has_offspring ? 1 : 0;
        if (const int priority = instance.budget.priority; has_offspring && priority >= first) {
            first_parents = std::exchange(first, priority) == priority ? first_parents + 1 : 1;
        }
    });
    const std::uint64_t half = parents != 0 ? spare / 16 * 7 : 0;
    for_instances([&](InstanceState& instance, bool has_offspring) {
        const bool is_first = has_offspring && instance.budget.priority == first;
        const std::uint64_t extra = (spare - 2 * half) / instances +
                                    (has_offspring ? half / parents : 0) +
                                    (is_first ? half / first_parents : 0);
        instance.budget.allowance += std::min(extra, largest_demand);
    });
}

} // namespace

std::optional<int> allot_births(std::span<EffectGroup* const> groups,
                                std::span<const Viewpoint> viewers, std::uint64_t room, double dt,
                                Buffer<Demand>& demands) {
    demands.clear();
    for (const EffectGroup* group : groups) {
        for (InstanceState* instance : group->active) {
            instance->budget.allowance = demand_of(*instance, viewers, dt);
            if (instance->budget.allowance != 0) {
                demands.push_reserved(
                    {&instance->budget.allowance, &instance->budget.credit, instance->handle.slot,
                     static_cast<double>(instance->budget.allowance), instance->budget.priority});
            }
        }
    }
    std::optional<int> limited_priority;
    if (const std::uint64_t total = total_of(demands); total <= room) {
        room -= total;
    } else {
        std::ranges::sort(demands, {}, [](const Demand& demand) {
            return std::pair(-std::int64_t{demand.priority}, demand.order);
        });
        std::span<Demand> rest = demands;
        for (auto equals = first_class_of(rest); total_of(equals) <= room;
             equals = first_class_of(rest)) {
            room -= total_of(equals);
            rest = rest.subspan(equals.size());
        }
        limited_priority = rest.front().priority;
    }
    share_spare(groups, limited_priority, room);
    return limited_priority;
}

void allot_rest(std::span<Demand> demands, int priority, std::uint64_t room) {
    while (!demands.empty()) {
        const std::span<Demand> equals = first_class_of(demands);
        room -= equals.front().priority <= priority ? share_out(equals, room) : 0;
        demands = demands.subspan(equals.size());
    }
}

} // namespace mote::detail
