#include "runtime/instance/own_stage.hpp"

#include "runtime/kernels/code_program.hpp"

namespace mote::detail {

namespace {

/// Calls `visit(kernels, stage, own, first, end)` for each stretch of items of one instance.
void for_own_stages(const Stage& outer, const Tile& tile, std::size_t count, const auto& block_of,
                    const auto& visit) {
    const auto& shared = *static_cast<const BoundStage*>(outer.state);
    const auto inputs_at = [&](std::size_t index) { return &inputs_of(tile, block_of(index)); };
    Stage stage = shared.stage;
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        for (++end; end < count && inputs_at(end) == inputs_at(first);) {
            ++end;
        }
        const OwnStage& own = inputs_at(first)->stages[outer.purpose];
        stage.state = own.state;
        stage.changes = own.changes;
        visit(shared.kernels, stage, own, first, end);
    }
}

/// Calls `visit(kernels, stage, own, part of the tile, its first block)`.
void for_parts(const Stage& outer, const Tile& tile, const auto& visit) {
    for_own_stages(
        outer, tile, tile.size,
        [&](std::size_t index) -> const Block& { return tile.blocks[index]; },
        [&](const StageKernels& kernels, const Stage& stage, const OwnStage& own, std::size_t first,
            std::size_t end) {
            Tile part = tile;
            part.blocks += first;
            part.keys += first * block_lanes;
            part.size = end - first;
            visit(kernels, stage, own, part, first);
        });
}

void initialise_each(const Stage& outer, const Tile& tile) {
    for_parts(outer, tile,
              [](const StageKernels& kernels, const Stage& stage, const OwnStage&, const Tile& part,
                 std::size_t) { kernels.initialise(stage, part); });
}

void update_each(const Stage& outer, const Tile& tile) {
    for_parts(outer, tile,
              [](const StageKernels& kernels, const Stage& stage, const OwnStage& own,
                 const Tile& part, std::size_t) {
                  if (own.updates) {
                      kernels.update(stage, part);
                  }
              });
}

void broad_phase_each(const Stage& outer, const Tile& tile, std::uint8_t* candidates) {
    for_parts(outer, tile,
              [&](const StageKernels& kernels, const Stage& stage, const OwnStage& own,
                  const Tile& part, std::size_t first) {
                  if (own.sweeps) {
                      kernels.broad_phase(stage, part, candidates + first);
                  }
              });
}

void sweep_each(const Stage& outer, const Tile& tile, Sweep* const* sweeps, std::size_t count) {
    for_own_stages(
        outer, tile, count,
        [&](std::size_t index) -> const Block& { return tile.blocks[sweeps[index]->block]; },
        [&](const StageKernels& kernels, const Stage& stage, const OwnStage& own, std::size_t first,
            std::size_t end) {
            if (own.sweeps) {
                kernels.sweep(stage, tile, sweeps + first, end - first);
            }
        });
}

} // namespace

BoundStage for_each_instance(const BoundStage& shared, std::uint32_t own) {
    // The outer stage draws no random numbers, so its `purpose` is free to hold the index.
    return {{&shared, own, {}, all_components},
            {initialise_each, update_each, broad_phase_each, sweep_each}};
}

} // namespace mote::detail
