// A world's bookkeeping: handles, pools, and who steps what.
#pragma once

#include "runtime/world/crew.hpp"

namespace mote::detail {

class WorldState {
public:
    explicit WorldState(const WorldOptions& options);
    ~WorldState();
    WorldState(const WorldState&) = delete;
    WorldState& operator=(const WorldState&) = delete;

    Instance spawn(const Effect& effect, const Transform& at, const SpawnOptions& options);
    void destroy(InstanceState& instance);
    void restart(InstanceState& instance);
    /// Null for a stale handle.
    [[nodiscard]] InstanceState* find(Instance handle) const;

    void update(double dt);
    /// One step for one instance. False once it has finished, and may be gone.
    bool play_alone(InstanceState& instance, double dt);

    void set_budget(std::optional<std::uint64_t> particles);
    bool set_viewers(std::span<const Camera> cameras);

    [[nodiscard]] WorldStats stats() const;
    [[nodiscard]] Isa isa() const { return isa_; }
    [[nodiscard]] JobSystem* jobs() const { return crew_.jobs(); }
    [[nodiscard]] std::span<Pool* const> pools() const { return pools_; }

private:
    struct Slot {
        InstanceState* instance;
        std::uint32_t generation;
        /// While vacant: one more than the next vacant slot, or 0.
        std::uint32_t next_vacant;
    };

    /// Instances that one thread plays in one go.
    struct Task {
        Pool* pool;
        std::span<InstanceState* const> instances;
        Tally tally;
    };

    Pool* pool_for(const Effect& effect);
    void drop_if_unused(Pool& pool);
    static void activate(InstanceState& instance);
    void deactivate(InstanceState& instance);
    void retire(InstanceState& instance);
    void plan_tasks();
    void record(Pool& pool, const Tally& tally);
    [[nodiscard]] std::uint64_t room_in_budget() const;

    Memory memory_;
    Isa isa_;
    std::uint32_t seed_;
    Crew crew_;
    Buffer<Slot> slots_;
    std::uint32_t first_vacant_ = 0;
    std::uint32_t spawned_ = 0;
    Buffer<Pool*> pools_;
    Buffer<Viewpoint> viewers_;
    std::optional<std::uint64_t> budget_;
    WorldStats stats_;

    // Scratch for an update. Spawning reserves it, so that an update cannot fail for want of it.
    Buffer<Task> tasks_;
    /// The first so many tasks are one large instance each, which the whole crew shares.
    std::size_t shared_tasks_ = 0;
    Buffer<Claim> claims_;
};

} // namespace mote::detail
