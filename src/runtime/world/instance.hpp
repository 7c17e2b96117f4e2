#pragma once

#include "runtime/world/clock.hpp"
#include "runtime/world/pages.hpp"

#include <mote/runtime/world.hpp>

namespace mote::detail {

struct Pool;

/// An emitter's state within one instance.
struct Source {
    Clock clock;
    /// Its claim on the next short supply: see `share_out`.
    float credit = 0;
    /// If it is a pattern, how many copies live.
    std::uint32_t copies : 30 = 0;
    /// Refused births that it may still make up, if it has rivals for the quota. Without them a
    /// slow emitter starves whenever slots come free in the steps between its births.
    std::uint32_t arrears : 2 = 0;
};

/// The emitter that a particle carries.
struct Carrier {
    enum class State : std::uint8_t { vacant, due, done };

    Source source;
    /// Its path from `start` to the end of the step.
    Vec3 from;
    Vec3 to;
    double start;
    /// At the end of the step; 0 or less if it died so long before.
    float life_left;
    std::uint32_t pattern;
    State state;
};

inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// What every step touches comes first. The instance's sources follow it in memory.
struct alignas(64) InstanceState {
    InstanceState(Pool& owner, std::size_t emitters, Memory& memory)
        : pages(memory), source_count(static_cast<std::uint32_t>(emitters)), pool(&owner),
          carriers(memory) {}

    Pages pages;
    /// Seconds played.
    double time = 0;
    std::uint32_t live = 0;
    std::uint32_t seed = 0;
    std::uint32_t steps = 0;
    float scale = 1;
    float emission_scale = 1;
    std::uint32_t source_count;
    /// `pose` differs from `previous_pose`, or from `target`.
    bool is_moving = false;
    /// Neither turned nor stretched, at either end of the step.
    bool is_upright = true;
    bool is_finished = false;
    bool frees_itself = false;

    /// Births that the budget grants for this update.
    std::uint64_t allowance = unlimited;
    std::uint64_t emitted = 0;
    std::uint64_t dropped = 0;
    /// At the end of the step under way, and at its start.
    Transform pose;
    Transform previous_pose;
    /// As the host last gave it, and as it stood when the last update ended.
    Transform target;
    Transform previous_target;

    /// Host time not yet played, with a fixed interval.
    double unplayed = 0;
    Pool* pool;
    Buffer<Carrier> carriers;
    Rgba tint{1, 1, 1, 1};
    std::optional<Range> fade_distance;
    float sleep_after = 0;
    float unseen_for = 0;
    int priority = 0;
    float budget_credit = 0;
    std::uint32_t restarts = 0;
    std::uint32_t slot = 0;
    /// In its pool's list, while it has not finished.
    std::uint32_t active_index = 0;

    static std::size_t bytes_for(std::size_t emitters) {
        return sizeof(InstanceState) + emitters * sizeof(Source);
    }

    std::span<Source> sources() {
        return {static_cast<Source*>(static_cast<void*>(this + 1)), source_count};
    }

    [[nodiscard]] Counts counts() const { return {live, emitted, emitted - live, dropped}; }

    bool has_nothing_left() {
        return live == 0 && std::ranges::all_of(sources(), [](const Source& source) {
                   return source.clock.is_spent();
               });
    }

    void start_emitters(const CompiledEffect& effect);
    void put_at(const Transform& transform);
    /// Starts a step that ends with the source at `end`.
    void head_for(const Transform& end);
};

/// From the space of an instance's particles to the world.
struct Placement {
    Basis basis;
    Vec3 origin{0, 0, 0};
};

Placement placement_of(const InstanceState& instance, const CompiledEffect& effect);
Bounds bounds_of(const InstanceState& instance, const CompiledEffect& effect);
std::vector<ParticleState> particles_of(const InstanceState& instance,
                                        const CompiledEffect& effect);

} // namespace mote::detail
