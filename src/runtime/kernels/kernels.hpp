// The kernels: the inner loops, which are compiled once for each instruction set.
#pragma once

#include "runtime/kernels/draw_program.hpp"
#include "runtime/kernels/step_program.hpp"

namespace mote::detail {

struct Kernels {
    /// Ages, affects and moves at most a tile of pages. It leaves each page's extent, and the dead
    /// still in place but marked in the workspace.
    void (*step_pages)(const StepProgram&, std::span<const PageStep>, Workspace&);
    /// Fills the slots marked in `dead` with the page's last particles.
    void (*remove_dead)(const Layout&, Page&, const std::uint8_t* dead);
    /// Makes `storage` the workspace's tile, with each column as `initial` has it.
    void (*initialise_newborn)(std::span<const SpawnRun>, std::span<const float> initial,
                               float* storage, Workspace&);
    /// Applies their runs' `place`.
    void (*place_newborn)(std::size_t blocks, Workspace&);
    /// Ages, affects and moves them, and marks the dead.
    void (*step_newborn)(const StepProgram&, std::size_t blocks, Workspace&);
    /// Copies them to their pages, and widens those pages' extents.
    void (*append_newborn)(const Layout&, const float* storage, std::span<const PageAppend>);
    /// Copies whole blocks, and meanwhile fetches as many bytes from `upcoming` on: the processor
    /// cannot foresee the jump from one instance's particles to another's.
    void (*copy_blocks)(float* to, const float* from, std::size_t floats, std::uintptr_t upcoming);
    /// The i-th particle goes to `sprites[places[i]]`, or with no places to `sprites[i]`.
    void (*write_sprites)(const SpriteProgram&, const Page&, Sprite* sprites,
                          const std::uint32_t* places, Upcoming);
    /// What ordering needs: an id for each particle, and a depth unless `depths` is null. Returns
    /// the least and the greatest depth.
    Range (*write_keys)(const SpriteProgram&, const Page&, std::uint32_t* ids, float* depths,
                        Upcoming);
    /// Placed like sprites, `vertices_each` at a time.
    void (*write_trails)(const SpriteProgram&, const TrailProgram&, const Page&, Vertex* vertices,
                         const std::uint32_t* places, Upcoming);
    /// Widens the extent to hold the particles' trails.
    void (*include_trails)(const Layout&, std::span<const Page>, Extent&);
    /// Of the stored velocities, times any `Pace`.
    float (*greatest_speed)(const Layout&, std::span<const Page>);
    /// The interpreter, whose state is a `CodeStage`.
    StageKernels code;
    /// In the order of `StockStages`.
    const StageKernels* stock;
};

/// Null if the build has none for it.
const Kernels* kernels_for(Isa isa);

// Data, not functions: nothing compiled for an instruction set may run before it is chosen.
extern const Kernels scalar_kernels;
extern const Kernels sse2_kernels;
extern const Kernels avx2_kernels;
extern const Kernels neon_kernels;
extern const Kernels wasm_kernels;

} // namespace mote::detail
