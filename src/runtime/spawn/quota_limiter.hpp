// Holds the births that a system asks for to its quotas, the budget and the memory there is.
#pragma once

#include "runtime/instance/effect_group.hpp"
#include "runtime/spawn/fair_share.hpp"
#include "runtime/spawn/spawn_batch.hpp"

namespace mote::detail {

/// With this many free slots, emitters no longer compete for the quota.
inline constexpr std::uint64_t ample_room = 8;

/// How often a slot may be handed on in one step. It keeps a very long update quick.
inline constexpr std::uint64_t most_reuses = 16;

inline constexpr std::uint64_t most_deferred = 3;

/// Whether an emitter's refused births may be retried.
inline bool can_defer(const SystemState& system, std::size_t emitter) {
    return system.emitters.size() > 1 && !system.plan_of(emitter).schedule.bursts;
}

inline bool can_defer(const SpawnBatch& batch) {
    return batch.emitter_slot == 0 && batch.request == nullptr &&
           can_defer(*batch.system, batch.emitter);
}

/// A batch's share of too little room goes by its count, or by this if that is less. One that can
/// defer asks in every step, so it weighs what it asks for in an average one.
inline double most_weight_of(const SpawnBatch& batch) {
    const Schedule& schedule = batch.plan().schedule;
    const bool is_steady = schedule.rate_over_distance == 0 && schedule.keyed == nullptr;
    return can_defer(batch) && is_steady ? schedule.rate * batch.system->instance.timeline.dt
                                         : never;
}

class QuotaLimiter {
public:
    QuotaLimiter(Memory& memory, StepCounters& counters)
        : memory_(memory), counters_(counters), demands_(memory) {}

    [[nodiscard]] bool reserve(std::size_t batches) { return demands_.reserve(batches); }

    /// Cuts one system's batches down to what it may have, and makes room in its pages for that.
    void limit(SystemState& system, std::span<SpawnBatch> batches);

    void drop(SystemState& system, std::uint64_t count) {
        system.dropped += count;
        counters_.dropped += count;
    }

private:
    void apply_all_limits(SystemState& system, std::span<SpawnBatch> batches);
    std::uint64_t limit_emitted_emitters(SystemState& system, std::span<SpawnBatch> batches);
    void count_refusals(SystemState& system, std::span<const SpawnBatch> batches, bool is_ample);
    std::uint64_t cut_to(std::uint64_t room, std::span<SpawnBatch> batches, const auto& includes);

    Memory& memory_;
    StepCounters& counters_;
    Buffer<Demand> demands_;
};

} // namespace mote::detail
