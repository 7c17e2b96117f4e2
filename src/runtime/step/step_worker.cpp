#include "runtime/step/step_worker.hpp"

#include "runtime/instance/detached_trails.hpp"
#include "runtime/instance/trails.hpp"
#include "runtime/spawn/emitted_emitters.hpp"
#include "runtime/step/workers.hpp"
#include "runtime/visibility/level_of_detail.hpp"

namespace mote::detail {

namespace {

/// Pages that one thread takes at a time from a large system.
constexpr std::size_t pages_per_task = 8;

/// Chooses how much to prefetch, by how the particles' memory compares with common caches. One page
/// is too short for the hardware prefetcher.
Prefetch prefetch_for(const EffectGroup& group, std::uint64_t world_bytes) {
    const bool has_long_pages = group.live > group.active.size() * tile_lanes;
    const std::uint64_t megabytes = std::max(world_bytes, group.particle_bytes()) >> 20U;
    return megabytes < 1                      ? Prefetch::nothing
           : megabytes < 12 && has_long_pages ? Prefetch::start
                                              : Prefetch::all;
}

} // namespace

bool StepWorker::reserve(const CompiledEffect& effect) {
    return emission_.reserve(4 * most_instances) &&
           std::ranges::all_of(effect.systems, [&](const CompiledSystem& system) {
               const bool has_scratch = scratch_.reserve(scratch_bytes_for(system.code_slots));
               work_.scratch = scratch_.begin();
               return has_scratch && spawner_.reserve(system.layout) &&
                      (system.edges.empty() ||
                       (due_spawns_.reserve(tile_lanes) && log_.queued_spawns.reserve(tile_lanes)));
           });
}

/// docs/architecture.md describes these phases, under the same names.
StepCounters StepWorker::play(const EffectGroup& group, Instances instances,
                              const StepRequest& request, Workers* helpers) {
    assert(instances.size() <= most_instances);
    group_ = &group;
    helpers_ = helpers;
    world_bytes_ = request.particle_bytes;
    counters_ = {};
    log_.reports_to_host = !request.is_seeking;

    // NOLINTNEXTLINE(*-member-init): scratch, written before it is read
    std::array<Selection, 2> scratch;
    const Instances awake = choose_awake(instances, request, scratch[0]);
    for (Instances due = awake; !(due = begin_step(due, scratch[1])).empty();) {
        for (std::size_t system = 0; system < group.systems.size(); ++system) {
            simulate_particles(due, system);
            spawn_particles(due, system);
        }
        run_sub_emitters(due);
        if (group.effect.interval == 0) {
            break; // only fixed steps come in several
        }
    }
    exchange_reports(instances);
    mark_finished(awake);
    return counters_;
}

/// Returns the instances that are in the range of priorities, not paused and not asleep, and begins
/// their update.
auto StepWorker::choose_awake(Instances instances, const StepRequest& request, Selection& awake)
    -> Instances {
    std::size_t count = 0;
    for (InstanceState* instance : instances) {
        const int priority = instance->budget.priority;
        if (priority < request.lowest_priority || priority > request.highest_priority) {
            continue;
        }
        Timeline& timeline = instance->timeline;
        const double seconds = request.is_seeking ? request.dt : timeline.own_seconds(request.dt);
        if (seconds > 0 && update_level_of_detail(*instance, request.viewers, request.dt)) {
            counters_.skipped_time += timeline.begin_update(seconds, group_->effect);
            awake[count++] = instance;
        } else {
            instance->motion.jump_to_target();
        }
    }
    return std::span(awake).first(count);
}

/// Moves the time, the pose and the bound attributes of those that have another step due to the end
/// of that step.
auto StepWorker::begin_step(Instances instances, Selection& due) const -> Instances {
    std::size_t count = 0;
    for (InstanceState* instance : instances) {
        Motion& motion = instance->motion;
        if (instance->timeline.begin_step(group_->effect.interval)) {
            due[count++] = instance;
            if (motion.is_moving) {
                motion.begin_step(instance->timeline);
            }
        } else if (motion.is_moving) {
            motion.previous_target = motion.target;
        }
    }
    for (InstanceState* instance : std::span(due).first(group_->effect.has_inputs ? count : 0)) {
        for (const SystemState& system : instance->systems) {
            if (system.inputs != nullptr) {
                system.inputs->begin_step();
            }
        }
    }
    return std::span(due).first(count);
}

void StepWorker::simulate_particles(Instances instances, std::size_t system_index) {
    const Layout& layout = group_->systems[system_index]->program.layout;
    const Prefetch prefetch = prefetch_for(*group_, world_bytes_);
    for (std::size_t index = 0; index < instances.size(); ++index) {
        SystemState& system = instances[index]->systems[system_index];
        if (layout.trail != 0) {
            count_trail_samples(system);
            if (system.detached_trail_count() != 0) {
                step_detached_trails(system);
            }
        }
        if (system.gpu != nullptr && system.instance.gpu->simulate(system)) {
            continue;
        }
        const std::span<Page> pages = system.pages.all();
        if (helpers_ != nullptr && pages.size() >= 2 * pages_per_task && layout.emitter_slot == 0 &&
            !system.compiled().keeps_detached_trails()) {
            simulate_with_helpers(system, prefetch);
            continue;
        }
        // A tile holds one full page, or about four small instances.
        const std::size_t ahead = index + (pages.size() > 1 ? 1 : 4);
        const SystemState& next =
            ahead < instances.size() || system_index + 1 == group_->systems.size()
                ? instances[std::min(ahead, instances.size() - 1)]->systems[system_index]
                : instances[std::min(ahead - instances.size(), instances.size() - 1)]
                      ->systems[system_index + 1];
        const Page& upcoming = next.pages.all().front();
        for (Page& page : pages) {
            tiles_.queue(system, page, system.pages.after(page, upcoming), prefetch);
        }
    }
    tiles_.flush();
}

void StepWorker::simulate_with_helpers(SystemState& system, Prefetch prefetch) {
    tiles_.flush();
    const std::span<Page> pages = system.pages.all();
    const bool reports_to_host = log_.reports_to_host;
    const std::size_t tasks = (pages.size() + pages_per_task - 1) / pages_per_task;
    helpers_->share(tasks, [&](StepWorker& helper, std::size_t task) {
        const std::span<Page> rest = pages.subspan(task * pages_per_task);
        helper.log_.reports_to_host = reports_to_host;
        helper.tiles_.shares_system = true;
        for (Page& page : rest.first(std::min(pages_per_task, rest.size()))) {
            helper.tiles_.queue(system, page, system.pages.after(page, page), prefetch);
        }
        helper.tiles_.flush();
        helper.tiles_.shares_system = false;
    });
    for (StepWorker* helper : helpers_->all()) {
        log_.take_spawns_from(helper->log_);
    }
    const std::uint32_t live = system.pages.count();
    counters_.died += std::exchange(system.live, live) - live;
}

void StepWorker::spawn_particles(Instances instances, std::size_t system_index) {
    const bool emits_emitters = group_->systems[system_index]->compiled.most_emitted_emitters != 0;
    for (InstanceState* instance : instances) {
        SystemState& system = instance->systems[system_index];
        assert(system.gpu != nullptr || system.live == system.pages.count());
        emission_.plan(system);
        if (emits_emitters) {
            spawn_all_generations(system);
        } else if (emission_.batches().size() >= most_instances) {
            spawn_planned();
        }
    }
    spawn_planned();
}

/// Sub-emitters' particles play only the rest of the step. They may trigger more, but
/// `SubEmitter::loops` limits each cycle, so this ends.
void StepWorker::run_sub_emitters(Instances instances) {
    while (spawn_gpu_offspring(instances) || !log_.queued_spawns.empty()) {
        due_spawns_.swap(log_.queued_spawns);
        due_values_.swap(log_.spawn_values);
        std::ranges::sort(due_spawns_, {}, &QueuedSpawn::sort_key);
        for (std::span<const QueuedSpawn> rest = due_spawns_; !rest.empty();) {
            SystemState& target = *rest.front().target;
            const auto is_for_it = [&](const QueuedSpawn& spawn) {
                return spawn.target == &target;
            };
            const std::span own(rest.begin(), std::ranges::find_if_not(rest, is_for_it));
            rest = rest.subspan(own.size());
            emission_.plan(own, due_values_);
            if (target.compiled().most_emitted_emitters != 0) {
                spawn_all_generations(target);
            } else if (rest.empty() || &rest.front().target->bound != &target.bound) {
                spawn_planned();
            }
        }
        due_spawns_.clear();
        due_values_.clear();
    }
    for (InstanceState* instance : group_->effect.has_offspring ? instances : Instances()) {
        std::ranges::for_each(instance->systems, end_emitted_emitters_step);
    }
}

/// One generation of them. Returns whether there may have been any.
bool StepWorker::spawn_gpu_offspring(Instances instances) const {
    bool has_spawned = false;
    for (const InstanceState* instance : group_->uses_gpu ? instances : Instances()) {
        has_spawned = (instance->gpu && instance->gpu->spawn_offspring()) || has_spawned;
    }
    return has_spawned;
}

void StepWorker::exchange_reports(Instances instances) {
    for (const InstanceState* instance : group_->uses_gpu ? instances : Instances()) {
        if (instance->gpu) {
            instance->gpu->exchange_reports(Reports::due, log_, counters_);
        }
    }
}

void StepWorker::mark_finished(Instances instances) {
    for (InstanceState* instance : instances) {
        instance->is_finished =
            instance->gpu ? instance->gpu->finish(true) : instance->has_nothing_left();
        counters_.finished += instance->is_finished ? 1U : 0U;
    }
}

/// An emitter that is emitted in this step fires for the rest of it, and may emit more emitters.
void StepWorker::spawn_all_generations(SystemState& system) {
    while (!emission_.batches().empty()) {
        spawn_planned();
        emission_.plan_emitted_emitters(system);
    }
}

void StepWorker::spawn_planned() {
    if (!emission_.batches().empty()) {
        spawner_.spawn(emission_.batches());
        emission_.clear();
    }
}

} // namespace mote::detail
