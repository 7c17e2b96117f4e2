#include "runtime/spawn/emission.hpp"

#include "runtime/instance/spaces.hpp"
#include "runtime/spawn/emitted_emitters.hpp"

namespace mote::detail {

namespace {

/// With fixed steps, a burst could be born and die within one update. It then waits for the step
/// that leaves it about half its life when the update ends.
bool must_wait(const SystemState& system, const SpawnRequest& request) {
    const Timeline& timeline = system.instance.timeline;
    const double interval = system.instance.group.effect.interval;
    if (interval == 0 || !timeline.is_step_due(interval) ||
        !timeline.is_frame(timeline.update_dt) || !may_delay_burst(system, &request)) {
        return false;
    }
    const double time_left = std::min<double>(request.time_left, interval) +
                             interval * std::floor(timeline.unplayed / interval + 1.0 / 64);
    const double life = lives_of(system, request.emitter).max;
    return life * (request.is_postponed ? 0.5 : 1 - 1e-4) <= time_left;
}

/// False if it need not wait, or memory is short.
bool postpone(SystemState& system, SpawnRequest request, SpawnValues values = {}) {
    const bool waits = must_wait(system, request);
    request.time_left = Bounds::endless;
    request.is_postponed = true;
    return waits && system.add_request(request, values);
}

} // namespace

float emitter_distance(const SystemState& system, std::size_t emitter, const Motion& motion) {
    if (!system.compiled().depends_on_travel) {
        return 0;
    }
    const float scale = effect_scale_of(system, motion.pose);
    return scale > 0 ? length(emitter_travel(system, emitter, motion)) / scale : 0;
}

void Emission::plan(SystemState& system) {
    const CompiledSystem& compiled = system.compiled();
    const InstanceState& instance = system.instance;
    const std::size_t first = batches_.size();
    for (std::uint32_t index = 0; index < system.emitters.size(); ++index) {
        const std::size_t before = batches_.size();
        EmitterState& emitter = system.emitters[index];
        const double rate =
            compiled.emitters[index].plan.schedule.rate * instance.lod.emission_scale;
        const auto fire = [&](const Births& births) { add(system, index, births, births.count); };
        if (!compiled.has_steady_rates ||
            !emitter.clock.run_steadily(rate, instance.timeline.dt, instance.timeline.time, fire)) {
            run_clock(system, index);
        }
        // Only a GPU knows which of its emitters have deferred a birth.
        const bool may_retry =
            system.gpu != nullptr ? can_defer(system, index) : emitter.deferred_births != 0;
        if (may_retry && batches_.size() == before && emitter.clock.is_on()) {
            add(system, index, {1, instance.timeline.dt, 0}, 0);
        }
    }
    if (!system.requests.empty()) {
        add_requests(system);
    }
    if (compiled.most_emitted_emitters != 0) {
        add_emitted_emitters(system);
    }
    limit_from(first, system);
}

[[gnu::noinline]] void Emission::run_clock(SystemState& system, std::uint32_t emitter) {
    const InstanceState& instance = system.instance;
    counters_.skipped_time += system.emitters[emitter].clock.run(
        system.plan_of(emitter).schedule,
        interval_of(system, emitter, instance.timeline.dt, instance.timeline.time,
                    emitter_distance(system, emitter, instance.motion)),
        [&](const Births& births) { add(system, emitter, births, births.count); });
}

void Emission::plan_emitted_emitters(SystemState& system) {
    const std::size_t first = batches_.size();
    add_emitted_emitters(system);
    limit_from(first, system);
}

void Emission::plan(std::span<const QueuedSpawn> spawns, const Buffer<float>& pool) {
    const std::size_t first = batches_.size();
    SystemState& system = *spawns.front().target;
    for (const QueuedSpawn& spawn : spawns) {
        assert(spawn.target == &system);
        if (const SpawnValues values(pool, spawn.request.values);
            !postpone(system, spawn.request, values)) {
            add(system, spawn.request, values);
        }
        system.sub_emitter_births += spawn.request.count;
    }
    limit_from(first, system);
}

void Emission::add(const SpawnBatch& batch) {
    if (!batches_.push_back(batch)) {
        limiter_.drop(*batch.system, batch.asked);
    } else if (batch.system->compiled().needs_birth_order &&
               (batch.request == nullptr || !batch.request->is_from_sub_emitter)) {
        // Refused births count too, so that the others keep their places.
        batches_.back().serial = batch.emitter_state().clock.count_births(batch.asked);
    }
}

void Emission::add(SystemState& system, std::uint32_t emitter, const Births& births,
                   std::uint64_t asked) {
    const std::uint32_t ribbon_id =
        system.emitters[emitter].clock.run_id() + system.instance.motion.teleports * golden_ratio;
    if (births.spacing != 0 || asked == 0 ||
        !postpone(system, {.count = static_cast<std::uint32_t>(asked),
                           .emitter = emitter,
                           .ribbon_id = ribbon_id})) {
        add({&system, births, asked, emitter, 0, nullptr, ribbon_id});
    }
}

/// Those that wait stay in the list. The others stay just past its end until they are spawned.
void Emission::add_requests(SystemState& system) {
    const std::span<SpawnRequest> all = system.requests;
    std::size_t waiting = 0;
    for (SpawnRequest& request : all) {
        if (must_wait(system, request)) {
            request.is_postponed = true;
            std::swap(request, all[waiting++]);
        }
    }
    for (const SpawnRequest& request : all.subspan(waiting)) {
        add(system, request, system.values_of(request));
    }
    system.requests.truncate(waiting);
}

void Emission::add(SystemState& system, const SpawnRequest& request, SpawnValues values) {
    if (!system.compiled().emitters[request.emitter].role.is_dangling) {
        const double first = std::max(system.instance.timeline.dt - request.time_left, 0.0);
        add({&system,
             {request.count, first, 0},
             request.count,
             request.emitter,
             0,
             &request,
             request.ribbon_id,
             0,
             values});
    }
}

void Emission::add_emitted_emitters(SystemState& system) {
    run_emitted_emitters(system, counters_.skipped_time,
                         [&](const SpawnBatch& batch) { add(batch); });
}

void Emission::limit_from(std::size_t first, SystemState& system) {
    if (system.gpu != nullptr) {
        send_to_gpu(first, system);
    }
    if (batches_.size() != first) {
        limiter_.limit(system, batches().subspan(first));
    }
}

/// It leaves the batches only if the system has had to move to the CPU.
[[gnu::noinline]] void Emission::send_to_gpu(std::size_t first, const SystemState& system) {
    const std::span<SpawnBatch> own = batches().subspan(first);
    const bool is_sent = system.instance.gpu->spawn(system, own);
    const auto gone = std::ranges::remove_if(
        own, [&](const SpawnBatch& batch) { return is_sent || batch.asked == 0; });
    batches_.truncate(batches_.size() - gone.size());
}

} // namespace mote::detail
