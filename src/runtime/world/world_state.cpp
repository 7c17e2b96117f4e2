#include "runtime/world/world_state.hpp"

namespace mote::detail {

WorldState::WorldState(const WorldOptions& options)
    : memory(options.allocator),
      isa(options.isa && is_available(*options.isa) ? *options.isa : fastest_isa()),
      data{options.seed}, obstacles(options.rays, memory),
      workers(*kernels_for(isa), options.jobs, memory),
      instances(isa, obstacles.scene(), workers, memory), viewers(memory), events(memory),
      tasks(memory), demands(memory), restored(memory) {}

std::uint64_t WorldState::room_in_budget() const {
    const std::uint64_t cap = data.budget.value_or(unlimited);
    return cap - std::min(cap, data.stats.particles.live);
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
