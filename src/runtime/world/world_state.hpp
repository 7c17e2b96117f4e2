// What is behind a `World`. Each file of this folder has some of that class's members.
#pragma once

#include "runtime/collision/collision_scene.hpp"
#include "runtime/world/instance_table.hpp"

namespace mote::detail {

/// All of a world itself that a snapshot can copy as it is.
struct WorldData {
    std::uint32_t seed = 0;
    /// How many instances have taken their seed from that.
    std::uint32_t spawned = 0;
    std::optional<std::uint64_t> budget{};
    WorldStats stats{};
};

/// Instances that one thread plays in one go.
struct Task {
    EffectGroup* group;
    StepWorker::Instances instances;
    StepCounters counters;
};

class WorldState {
public:
    explicit WorldState(const WorldOptions& options);

    /// So that an update cannot fail for want of it. False if memory is short.
    [[nodiscard]] bool reserve_scratch(std::size_t instance_count) {
        return tasks.reserve(instance_count) && demands.reserve(instance_count);
    }
    [[nodiscard]] std::uint64_t room_in_budget() const;
    /// Adds what some stepping did to the group's counts and the world's.
    void count(EffectGroup& group, const StepCounters& counters);
    /// Counts all of an instance's particles as dead.
    void count_as_dead(const InstanceState& instance) {
        count(instance.group, {.died = instance.counts().live});
    }
    /// For an instance that a worker has just marked as finished.
    void retire(InstanceState& instance);

    /// For an instance that has just started.
    void offer_to_gpu(InstanceState& instance);
    /// Between updates. If they show that it has finished, it is marked as a worker would mark it.
    void take_reports(InstanceState& instance, Reports wanted);
    /// Finds an instance that the host is about to give more to do. Whether it has finished matters
    /// then, and must not depend on how far behind its GPU is.
    [[nodiscard]] InstanceState* find_to_wake(Instance handle);
    /// Of the instances that have not finished.
    void for_gpu_instances(const auto& visit) const {
        for (const EffectGroup* group : instances.groups) {
            for (std::size_t index = 0; group->uses_gpu && index < group->active.size(); ++index) {
                if (group->active[index]->gpu) {
                    visit(*group->active[index]);
                }
            }
        }
    }

    Memory memory;
    Isa isa;
    Gpu* gpu;
    std::optional<Simulation> simulation;
    WorldData data;
    ObstacleStore obstacles;
    Workers workers;
    InstanceTable instances;
    Buffer<Viewpoint> viewers;
    EventLists events;

    // Scratch for an update.
    Buffer<Task> tasks;
    /// The first so many tasks are one large instance each, which all the workers share.
    std::size_t shared_tasks = 0;
    Buffer<Demand> demands;
    /// Scratch for a restore: what each slot will hold.
    Buffer<InstanceState*> restored;
};

/// Whether a host may ask to play so long.
inline bool is_playable(double seconds) {
    return seconds >= 0 && seconds <= 1e6;
}

} // namespace mote::detail
