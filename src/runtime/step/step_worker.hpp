// Plays instances of one effect. Each thread has a worker, with all the memory that a step needs.
#pragma once

#include "runtime/spawn/emission.hpp"
#include "runtime/spawn/spawner.hpp"
#include "runtime/step/tile_stepper.hpp"

namespace mote::detail {

class Workers;

/// What to play.
struct StepRequest {
    double dt;
    std::span<const Viewpoint> viewers{};
    /// Only instances whose priority is in this range play.
    std::int64_t lowest_priority = std::numeric_limits<int>::min();
    std::int64_t highest_priority = std::numeric_limits<int>::max();
    /// For prewarming and seeking: `dt` is in the instance's own time, and the host hears no
    /// events.
    bool is_seeking = false;
    /// The memory of all the particles that the update steps. It decides how much to prefetch.
    std::uint64_t particle_bytes = 0;
};

class StepWorker {
public:
    static constexpr std::size_t most_instances = 128;
    using Instances = std::span<InstanceState* const>;

    StepWorker(const Kernels& kernels, Memory& memory)
        : log_(memory), tiles_(kernels, work_, log_, counters_), emission_(memory, counters_),
          spawner_(kernels, work_, memory, log_, counters_), due_spawns_(memory),
          due_values_(memory), scratch_(memory) {}

    /// Makes room to play an effect. False if memory is short.
    [[nodiscard]] bool reserve(const CompiledEffect& effect);

    /// Plays at most `most_instances` of a group. With `helpers`, which must be idle, the pages of
    /// a large system are shared among them.
    StepCounters play(const EffectGroup& group, Instances instances, const StepRequest& request,
                      Workers* helpers);

    EventLog& log() { return log_; }

private:
    /// Room for a choice of the instances.
    using Selection = std::array<InstanceState*, most_instances>;

    Instances choose_awake(Instances instances, const StepRequest& request, Selection& awake);
    Instances begin_step(Instances instances, Selection& due) const;
    void simulate_particles(Instances instances, std::size_t system_index);
    void simulate_with_helpers(SystemState& system, Prefetch prefetch);
    void spawn_particles(Instances instances, std::size_t system_index);
    void run_sub_emitters(Instances instances);
    void exchange_reports(Instances instances);
    void mark_finished(Instances instances);
    [[nodiscard]] bool spawn_gpu_offspring(Instances instances) const;
    void spawn_all_generations(SystemState& system);
    void spawn_planned();

    Workspace work_{};
    StepCounters counters_;
    EventLog log_;
    TileStepper tiles_;
    Emission emission_;
    Spawner spawner_;
    Buffer<QueuedSpawn> due_spawns_;
    Buffer<float> due_values_;
    /// For the interpreter of code.
    Buffer<std::byte> scratch_;
    const EffectGroup* group_ = nullptr;
    Workers* helpers_ = nullptr;
    std::uint64_t world_bytes_ = 0;
};

} // namespace mote::detail
