// A playing effect, and the systems that it plays. The host's `Instance` is a handle to one.
#pragma once

#include "runtime/instance/bound_system.hpp"
#include "runtime/instance/emitter_state.hpp"
#include "runtime/instance/gpu_instance.hpp"
#include "runtime/instance/motion.hpp"
#include "runtime/instance/spawn_values.hpp"
#include "runtime/instance/system_inputs.hpp"
#include "runtime/storage/pages.hpp"

#include <mote/runtime/world.hpp>

namespace mote::detail {

struct EffectGroup;
struct InstanceState;

inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// A bit for each `SubEmitter::On`.
using EventKinds = std::uint8_t;

constexpr EventKinds kind_bit(SubEmitter::On kind) {
    return static_cast<EventKinds>(1U << static_cast<unsigned>(kind));
}

/// visibility/level_of_detail.hpp keeps it up to date.
struct LevelOfDetail {
    static constexpr Range never_fades{Bounds::endless, Bounds::endless};

    Range fade_distance = never_fades;
    float sleep_after = 0;
    float unseen_for = 0;
    /// Multiplies every emitter's rate.
    float emission_scale = 1;
};

/// spawn/budget.hpp keeps it up to date.
struct BudgetShare {
    /// The births that all its systems together may still have in this update.
    std::uint64_t allowance = unlimited;
    int priority = 0;
    /// The fraction of a birth that is carried over from earlier updates.
    float credit = 0;
};

/// The state of an instance that snapshots copy byte for byte. What every step reads comes last,
/// next to the systems. Hot reloading keeps only what world/reload.cpp copies, and seeking back
/// resets what `rewind` in world/seek.cpp resets.
struct InstanceData {
    Instance handle;
    /// Its place in its group's list, while it has not finished.
    std::uint32_t active_index = 0;
    Rgba tint{1, 1, 1, 1};
    Motion motion;
    /// The events that the host wants to hear of.
    EventKinds reported = 0;
    bool frees_itself = false;
    bool is_finished = false;
    LevelOfDetail lod;
    BudgetShare budget;
    Timeline timeline;
};

/// The state of one system that snapshots copy byte for byte.
struct SystemData {
    std::uint64_t dropped = 0;
    /// Births that sub-emitters have asked of it since the budget last looked.
    std::uint64_t sub_emitter_births = 0;
    /// The number of its trails' latest sample, and how many fall in the step under way.
    std::int64_t trail_sample = 0;
    std::uint32_t trail_samples_due = 0;
    std::uint32_t live = 0;
    std::uint64_t emitted = 0;
    std::uint32_t seed = 0;
    /// The events that the host, its sub-emitters or its trails want to hear of.
    EventKinds watched = 0;
};

/// One system of an instance: its particles and its emitters.
struct SystemState : SystemData {
    Pages pages;
    InstanceState& instance;
    const BoundSystem& bound;
    /// Null unless `CompiledSystem::has_inputs`.
    SystemInputs* inputs;
    /// One for each emitter of the description.
    std::span<EmitterState> emitters;
    /// The host's bursts, for the next step.
    Buffer<SpawnRequest> requests;
    /// The current value of each named parameter.
    std::span<Floats> parameters;
    Buffer<EmittedEmitter> emitted_emitters;
    /// Null unless its particles are on a GPU.
    const GpuReadings* gpu = nullptr;

    [[nodiscard]] const CompiledSystem& compiled() const { return bound.compiled; }
    [[nodiscard]] const Description& description() const { return bound.compiled.description; }
    [[nodiscard]] const Layout& layout() const { return bound.program.layout; }

    // These four take this instance's bound attributes into account.
    [[nodiscard]] const EmitterPlan& plan_of(std::size_t emitter) const {
        return inputs != nullptr ? inputs->plan_of(emitter) : compiled().emitters[emitter].plan;
    }
    [[nodiscard]] const SubEmitter& rule_of(const SystemEdge& edge) const;
    [[nodiscard]] const Traits& traits_of(std::size_t affector) const;
    /// The first and the last cell of the flipbook that it uses.
    [[nodiscard]] Vector2<int> cell_range() const;

    /// For one of its `requests`.
    [[nodiscard]] SpawnValues values_of(const SpawnRequest& request) const {
        return request.values != 0 ? SpawnValues(inputs->request_values, request.values)
                                   : SpawnValues();
    }
    /// Adds a request for the next step, with a copy of any values. False if memory is short.
    [[nodiscard]] bool add_request(SpawnRequest request, SpawnValues values);
    /// The same, with blank values for the caller to fill in. They are empty if memory is short.
    [[nodiscard]] SpawnValues add_request_with_values(SpawnRequest request, SpawnValues from = {});

    [[nodiscard]] std::uint32_t detached_trail_count() const {
        return inputs != nullptr ? inputs->detached_trail_count : 0;
    }
    /// It has no particles, and no trails that have outlived theirs.
    [[nodiscard]] bool is_empty() const {
        return live == 0 && detached_trail_count() == 0 && (gpu == nullptr || gpu->is_empty);
    }

    /// None of its own emitters will fire again.
    [[nodiscard]] bool has_stopped() const {
        return std::ranges::all_of(emitters, &EmitterClock::is_spent, &EmitterState::clock);
    }
};

struct InstanceState : InstanceData {
    EffectGroup& group;
    /// In the effect's order.
    std::span<SystemState> systems;
    /// Null unless some of them started on a GPU.
    std::unique_ptr<GpuInstance> gpu{};

    /// It has not started. Null if memory is short.
    static InstanceState* create(EffectGroup& group, Memory& memory);
    void destroy(Memory& memory);
    /// Gives back the memory of its particles and requests.
    void release(Memory& memory);

    /// Forgets any particles that are on a GPU. All its systems then play on the CPU.
    void leave_gpu();

    void start(std::uint32_t seed, EventKinds reported_events, const Transform& at);
    void start_emitters();
    void stop_emitters();
    /// Emitters that have just started, and have not played, start again with the new values.
    void follow_parameters();

    [[nodiscard]] bool has_stopped() const {
        return std::ranges::all_of(systems, &SystemState::has_stopped);
    }
    /// It has no particles, and will emit none.
    [[nodiscard]] bool has_nothing_left() const {
        return std::ranges::all_of(systems, [](const SystemState& system) {
            return system.is_empty() && system.requests.empty() && system.has_stopped();
        });
    }
    [[nodiscard]] Counts counts() const;
    /// Its pose `time_left` seconds before the step under way ends.
    [[nodiscard]] Transform pose_before_end(double time_left) const {
        return motion.pose_before_end(time_left, timeline.dt);
    }
};

} // namespace mote::detail
