// Holds the births that a system asks for to its quotas, the budget and the memory there is.
#pragma once

#include "runtime/instance/effect_group.hpp"
#include "runtime/spawn/fair_share.hpp"
#include "runtime/spawn/spawn_batch.hpp"

namespace mote::detail {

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
