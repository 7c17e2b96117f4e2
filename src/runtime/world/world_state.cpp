#include "runtime/world/world_state.hpp"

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
