// `World::update`, and its phases. docs/architecture.md describes them under the same names.
#include "runtime/spawn/budget.hpp"
#include "runtime/world/world_state.hpp"

#include <chrono>

namespace mote {

namespace detail {

namespace {

/// About as many particles as a task should have: enough to be worth a thread, and few enough to be
/// in the cache still when their births are added.
constexpr std::uint64_t particles_per_task = 4096;

void plan_tasks(WorldState& world) {
    const std::size_t threads = world.workers.size();
    world.tasks.clear();
    world.shared_tasks = 0;
    for (EffectGroup* group : world.instances.groups) {
        const StepWorker::Instances active = group->active;
        const std::uint64_t fitting = particles_per_task * active.size() / (group->live + 1);
        const auto stride = static_cast<std::size_t>(
            std::clamp<std::uint64_t>(fitting, 1, StepWorker::most_instances));
        // Shared tasks play on the calling thread, which has the graphics context.
        const bool are_shared =
            group->uses_gpu || (fitting == 0 && threads > 1 && active.size() < 4 * threads);
        for (std::size_t first = 0; first < active.size(); first += stride) {
            world.tasks.push_reserved(
                {group, active.subspan(first, std::min(stride, active.size() - first)), {}});
            if (are_shared) {
                std::swap(world.tasks.back(), world.tasks[world.shared_tasks++]);
            }
        }
    }
}

/// Returns the highest priority that cannot have all its births, if there is one.
std::optional<int> share_budget(WorldState& world, double dt) {
    return world.data.budget ? allot_births(world.instances.groups, world.viewers,
                                            world.room_in_budget(), dt, world.demands)
                             : std::nullopt;
}

/// Returns how many births there were.
std::uint64_t run_tasks(WorldState& world, const StepRequest& request) {
    const auto play = [&](StepWorker& worker, Task& task, Workers* helpers) {
        task.counters = worker.play(*task.group, task.instances, request, helpers);
    };
    for (std::size_t index = 0; index < world.shared_tasks; ++index) {
        play(world.workers.first(), world.tasks[index], &world.workers);
    }
    world.workers.share(world.tasks.size() - world.shared_tasks,
                        [&](StepWorker& worker, std::size_t index) {
                            play(worker, world.tasks[world.shared_tasks + index], nullptr);
                        });
    std::uint64_t births = 0;
    for (const Task& task : world.tasks) {
        world.count(*task.group, task.counters);
        births += task.counters.emitted;
    }
    return births;
}

void step_instances(WorldState& world, double dt, std::optional<int> limited_priority) {
    StepRequest request{dt, world.viewers};
    for (const EffectGroup* group : world.instances.groups) {
        request.particle_bytes += group->particle_bytes();
    }
    if (limited_priority) {
        // Higher priorities play first, so that the others get exactly what those leave.
        StepRequest higher = request;
        higher.lowest_priority = *limited_priority + std::int64_t{1};
        const std::uint64_t room = world.room_in_budget();
        const std::uint64_t used = run_tasks(world, higher);
        // A GPU's births are counted late, and until then `room_in_budget` keeps room for them.
        assert(used <= room || world.gpu != nullptr);
        allot_rest(world.demands, *limited_priority,
                   std::min(room - std::min(used, room), world.room_in_budget()));
        request.highest_priority = *limited_priority;
    }
    run_tasks(world, request);
}

void publish_events(WorldState& world) {
    for (StepWorker* worker : world.workers.all()) {
        world.data.stats.lost_events += world.events.take_from(worker->log());
    }
    world.data.stats.lost_events += world.events.publish();
}

/// Backwards, since retiring moves the last instance, and perhaps the last group, into the gap.
void retire_finished(WorldState& world) {
    for (std::size_t index = world.instances.groups.size(); index-- > 0;) {
        EffectGroup& group = *world.instances.groups[index];
        for (std::size_t left = std::exchange(group.just_finished, 0), at = group.active.size();
             left > 0;) {
            if (InstanceState& instance = *group.active[--at]; instance.is_finished) {
                --left;
                world.retire(instance);
            }
        }
    }
}

} // namespace

} // namespace detail

bool World::update(double dt) {
    using namespace detail;
    const StandardFloatMode mode;
    if (!is_playable(dt)) {
        return false;
    }
    WorldState& world = *state_;
    world.events.clear();
    if (dt == 0) {
        return true;
    }
    const auto start = std::chrono::steady_clock::now();

    const GpuScope scope(world.gpu);
    plan_tasks(world);
    const std::optional<int> limited_priority = share_budget(world, dt);
    step_instances(world, dt, limited_priority);
    publish_events(world);
    retire_finished(world);

    world.data.stats.update_time =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return true;
}

void World::wait_for_gpu() {
    using namespace detail;
    const StandardFloatMode mode;
    WorldState& world = *state_;
    const GpuScope scope(world.gpu);
    world.for_gpu_instances(
        [&](InstanceState& instance) { world.take_reports(instance, Reports::all); });
    publish_events(world);
    retire_finished(world);
}

} // namespace mote
