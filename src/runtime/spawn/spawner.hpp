// Makes the particles of planned births. Newborns of many instances fill one tile, so that the
// stages run on full batches. Each then plays the rest of its step, and joins its system's pages.
#pragma once

#include "runtime/events/event_log.hpp"
#include "runtime/instance/effect_group.hpp"
#include "runtime/spawn/spawn_batch.hpp"

namespace mote::detail {

class Spawner {
public:
    Spawner(const Kernels& kernels, Workspace& work, Memory& memory, EventLog& log,
            StepCounters& counters)
        : kernels_(kernels), work_(work), log_(log), counters_(counters), storage_(memory) {}

    /// Makes room for a tile of the layout. False if memory is short.
    [[nodiscard]] bool reserve(const Layout& layout);

    /// There is at least one, and all are of the same system of one effect.
    void spawn(std::span<const SpawnBatch> batches);

private:
    void add_to_tile(const SpawnBatch& batch);
    void flush_tile();

    // The parts of `flush_tile`, in order.
    void open_tile();
    void run_emitter_stages(const CompiledEmitter& emitter, const Tile& tile);
    void apply_parameters(const SpawnBatch& batch, const SpawnRun& run);
    void apply_values(const SpawnBatch& batch, const SpawnRun& run);
    void delay_short_burst(const SpawnBatch& batch, const SpawnRun& run);
    void apply_transform(const SpawnBatch& batch, const SpawnRun& run);
    void add_rounding_margin(const SpawnBatch& batch, const SpawnRun& run);
    void add_parent_rotation(const SpawnBatch& batch, const SpawnRun& run);
    void before_first_step(const SpawnBatch& batch, const SpawnRun& run);
    void after_first_step(const SpawnBatch& batch, const SpawnRun& run);
    void append_to_pages();

    // The parts of `open_tile`, each for the systems that need it.
    void write_birth_order(const SpawnBatch& batch, const SpawnRun& run);
    void write_stage_inputs(const SpawnBatch& batch, const SpawnRun& run);

    /// Calls one of those for each run of the tile.
    template <auto Visit>
    void for_runs() {
        for (std::size_t index = 0; index < run_count_; ++index) {
            (this->*Visit)(*batches_[index], runs_[index]);
        }
    }

    [[nodiscard]] const CompiledSystem& compiled() const { return bound_->compiled; }
    [[nodiscard]] const Layout& layout() const { return bound_->program.layout; }
    [[nodiscard]] float* particle(std::size_t lane) const {
        return layout().particle(storage_.begin() + padding_floats, lane);
    }

    const Kernels& kernels_;
    Workspace& work_;
    EventLog& log_;
    StepCounters& counters_;
    Buffer<float> storage_;

    // The tile that is being filled.
    const BoundSystem* bound_ = nullptr;
    EventKinds watched_ = 0;
    bool has_only_simple_transforms_ = true;
    bool has_short_burst_ = false;
    bool has_values_ = false;
    std::uint32_t lanes_ = 0;
    std::size_t run_count_ = 0;
    std::array<SpawnRun, tile_lanes> runs_{};
    /// For each of the runs.
    std::array<const SpawnBatch*, tile_lanes> batches_{};
    std::array<PageAppend, tile_lanes> appends_{};
};

} // namespace mote::detail
