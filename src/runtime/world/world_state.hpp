// A world's life: spawning, updating, and the settings that apply to all of it.
#pragma once

#include "runtime/world/roster.hpp"
#include "runtime/world/scenery.hpp"

namespace mote::detail {

struct SavedWorld;

/// What a world has of its own that a snapshot can copy as it is.
struct Ledger {
    std::uint32_t seed = 0;
    std::uint32_t spawned = 0;
    std::optional<std::uint64_t> budget{};
    WorldStats stats{};
};

class WorldState {
public:
    explicit WorldState(const WorldOptions& options);

    Instance spawn(const Effect& effect, const Transform& at, const SpawnOptions& options);
    void destroy(InstanceState& root);
    bool replace(const Effect& before, const Effect& after);
    /// Makes an instance that has finished, or is asleep, play again.
    static void wake(InstanceState& root);
    /// Takes it back to before its first step.
    void rewind(InstanceState& root);
    /// Null for a stale handle.
    [[nodiscard]] InstanceState* find(Instance handle) const { return roster_.find(handle); }

    void update(double dt);
    /// One step for one instance. False once it has finished, and may be gone.
    bool play_alone(InstanceState& root, double dt);

    void set_budget(std::optional<std::uint64_t> particles);
    bool set_viewers(std::span<const Camera> cameras);
    bool set_obstacles(std::span<const Obstacle> obstacles) { return scenery_.set(obstacles); }
    /// In origin.cpp.
    void shift_origin(Vec3 new_origin);
    /// In snapshot.cpp.
    bool save(SavedWorld& saved) const;
    bool restore(const SavedWorld& saved);

    [[nodiscard]] WorldStats stats() const;
    [[nodiscard]] const EventLists& events() const { return events_; }
    [[nodiscard]] Isa isa() const { return isa_; }
    [[nodiscard]] JobSystem* jobs() const { return crew_.jobs(); }
    [[nodiscard]] std::span<Pool* const> pools() const { return roster_.pools; }

private:
    /// Instances that one thread plays in one go.
    struct Task {
        Pool* pool;
        std::span<InstanceState* const> instances;
        Tally tally;
    };

    [[nodiscard]] bool reserve_scratch(std::size_t instances);
    void retire(InstanceState& root);
    void plan_tasks();
    /// Returns how many births there were.
    std::uint64_t play_tasks(const Turn& turn);
    void record(Pool& pool, const Tally& tally);
    [[nodiscard]] std::uint64_t room_in_budget() const;
    bool make_room_for(const SavedWorld& saved);

    Memory memory_;
    Isa isa_;
    Ledger ledger_;
    SceneryStore scenery_;
    Crew crew_;
    Roster roster_;
    Buffer<Viewpoint> viewers_;
    EventLists events_;

    // Scratch for an update. Spawning reserves it, so that an update cannot fail for want of it.
    Buffer<Task> tasks_;
    /// The first so many tasks are one large instance each, which the whole crew shares.
    std::size_t shared_tasks_ = 0;
    Buffer<Claim> claims_;
    /// While restoring: what each slot will hold.
    Buffer<InstanceState*> successors_;
};

} // namespace mote::detail
