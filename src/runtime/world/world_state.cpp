#include "runtime/world/world_state.hpp"

#include "runtime/common/float_mode.hpp"

namespace mote::detail {

WorldState::WorldState(const WorldOptions& options)
    : memory(options.allocator),
      isa(options.isa && is_available(*options.isa) ? *options.isa : fastest_isa()),
      gpu(options.gpu), simulation(options.simulation), data{options.seed},
      obstacles(options.rays, memory), workers(*kernels_for(isa), options.jobs, memory),
      instances(isa, obstacles.scene(), workers, memory), viewers(memory), events(memory),
      tasks(memory), demands(memory), restored(memory) {}

std::uint64_t WorldState::room_in_budget() const {
    const std::uint64_t cap = data.budget.value_or(unlimited);
    std::uint64_t taken = data.stats.particles.live;
    for_gpu_instances(
        [&](const InstanceState& instance) { taken += instance.gpu->unreported_births(); });
    return cap - std::min(cap, taken);
}

void WorldState::offer_to_gpu(InstanceState& instance) {
    if (gpu != nullptr) {
        gpu->adopt(instance, simulation, memory);
    }
}

void WorldState::take_reports(InstanceState& instance, Reports wanted) {
    StepCounters counters;
    instance.gpu->exchange_reports(wanted, workers.first().log(), counters);
    instance.is_finished = instance.gpu->finish(false);
    counters.finished = instance.is_finished ? 1 : 0;
    count(instance.group, counters);
}

InstanceState* WorldState::find_to_wake(Instance handle) {
    InstanceState* instance = instances.find(handle);
    if (instance == nullptr || !instance->gpu || !instance->gpu->may_have_finished()) {
        return instance;
    }
    const StandardFloatMode mode;
    const GpuScope scope(gpu);
    take_reports(*instance, Reports::overdue);
    if (std::exchange(instance->group.just_finished, 0) != 0) {
        retire(*instance);
    }
    return instances.find(handle);
}

void WorldState::count(EffectGroup& group, const StepCounters& counters) {
    assert(group.live + counters.emitted >= counters.died);
    group.live += counters.emitted - counters.died;
    group.just_finished += counters.finished;
    Counts& particles = data.stats.particles;
    particles.live += counters.emitted - counters.died;
    particles.emitted += counters.emitted;
    particles.died += counters.died;
    particles.dropped += counters.dropped;
    data.stats.skipped_time += counters.skipped_time;
}

void WorldState::retire(InstanceState& instance) {
    assert(instance.is_finished && instance.has_nothing_left());
    instances.deactivate(instance);
    if (instance.frees_itself) {
        instances.remove(instance);
    }
}

} // namespace mote::detail
