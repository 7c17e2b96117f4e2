// Plans a step's births: runs the emitters' clocks, and has the quota limiter cut the result down.
#pragma once

#include "runtime/events/event_log.hpp"
#include "runtime/spawn/quota_limiter.hpp"

namespace mote::detail {

/// How far an emitter goes in the step that `motion` has under way, in the system's units.
float emitter_distance(const SystemState& system, std::size_t emitter, const Motion& motion);

/// Each `plan` makes room for its batches, so they must be spawned before that system's next.
class Emission {
public:
    Emission(Memory& memory, StepCounters& counters)
        : counters_(counters), batches_(memory), limiter_(memory, counters) {}

    [[nodiscard]] bool reserve(std::size_t batches) {
        return batches_.reserve(batches) && limiter_.reserve(batches);
    }

    /// The births of a system's own emitters, of the host's bursts, and of its emitted emitters.
    void plan(SystemState& system);
    /// Those of its emitted emitters that have just been born.
    void plan_emitted_emitters(SystemState& system);
    /// They are all for one system, and must stay where they are until they are spawned. `pool` has
    /// their values.
    void plan(std::span<const QueuedSpawn> spawns, const Buffer<float>& pool);

    [[nodiscard]] std::span<SpawnBatch> batches() const { return batches_; }
    void clear() { batches_.clear(); }

private:
    void run_clock(SystemState& system, std::uint32_t emitter);
    void add(const SpawnBatch& batch);
    void add(SystemState& system, std::uint32_t emitter, const Births& births, std::uint64_t asked);
    void add(SystemState& system, const SpawnRequest& request, SpawnValues values);
    void add_requests(SystemState& system);
    void add_emitted_emitters(SystemState& system);
    void limit_from(std::size_t first, SystemState& system);
    void send_to_gpu(std::size_t first, const SystemState& system);

    StepCounters& counters_;
    Buffer<SpawnBatch> batches_;
    QuotaLimiter limiter_;
};

} // namespace mote::detail
