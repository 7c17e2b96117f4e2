// What is compiled once for each instruction set, and the plain data that it works on.
#pragma once

#include "runtime/geometry.hpp"

#include <mote/runtime/description.hpp>
#include <mote/runtime/detail/tile.hpp>
#include <mote/runtime/isa.hpp>

#include <span>

namespace mote {
struct Sprite;
}

namespace mote::detail {

/// A full page is one tile. It sets where particles lie in storage, and so is part of "the same
/// bits".
inline constexpr std::size_t tile_blocks = 32;
inline constexpr std::size_t tile_lanes = tile_blocks * block_lanes;

/// The greatest −x, −y, −z, x, y, z, |width| and |height| of some particles.
using Extent = std::array<float, 8>;
inline constexpr float no_extent = -Bounds::endless;
inline constexpr Extent empty_extent{no_extent, no_extent, no_extent, no_extent,
                                     no_extent, no_extent, 0,         0};

/// Consecutive blocks of one instance, filled from the start.
struct Page {
    Extent extent = empty_extent;
    float* data = nullptr;
    std::uint32_t count = 0;
    std::uint32_t capacity = 0;
};

/// Where an effect's optional columns start in a block; 0 for those that it lacks.
struct Layout {
    std::size_t block_floats = column::first_optional;
    std::size_t colour = 0;
    std::size_t size = 0;
    std::size_t rotation = 0;
    std::size_t cell = 0;
    /// One more than the particle's slot among the emitted emitters; 0 for a plain particle.
    std::size_t carrier = 0;

    /// The particle's first column; the others follow every `block_lanes` floats.
    template <class Float>
    MOTE_INLINE Float* particle(Float* data, std::size_t index) const {
        return data + index / block_lanes * block_floats + index % block_lanes;
    }
};

struct BoundStage {
    Stage stage;
    StageKernels kernels;
};

/// An effect's step, for one instruction set.
struct Program {
    Layout layout;
    std::span<const BoundStage> affectors;
    std::span<const BoundStage> constraints;
    bool needs_keys = false;
};

/// A page's place in a tile.
struct PageStep {
    Page* page;
    std::uint32_t seed;
    std::uint32_t step;
    float dt;
    /// dt times the instance's scale: velocities are stored unscaled, so forces need not know it.
    float travel;
    /// The address of a page of the next tile, to fetch while this one is moved.
    std::uintptr_t upcoming;
};

/// One thread's memory for one tile.
struct alignas(64) Workspace {
    std::array<float, tile_lanes> times;
    /// The second half is for blocks that hit a constraint.
    std::array<float, 2 * tile_lanes> travels;
    std::array<std::uint32_t, tile_lanes> keys;
    std::array<Block, tile_blocks> blocks;
    std::array<Sweep, tile_blocks> sweeps;
    /// For each block of the tile, the lanes that died. Eight spare bytes allow wide reads.
    std::array<std::uint8_t, tile_blocks + 8> dead;
};

/// All that turns an instance's particles into sprites. Directions are in the particles' space.
struct SpriteProgram {
    Layout layout;
    Billboard billboard;
    /// For the columns that the effect lacks.
    Rgba colour;
    Vec2 size;

    Rgba tint;
    float size_scale;
    Vec3 camera_position;
    Vec3 camera_right;
    Vec3 camera_up;
    Vec3 camera_forward;

    bool is_local;
    Basis to_world;
    Vec3 world_origin;

    /// Far to near goes by distance from `eye`, or else by depth along `gaze`; both in world space.
    bool sorts_by_distance;
    Vec3 eye;
    Vec3 gaze;
};

struct Kernels {
    /// Ages, affects and moves at most a tile of pages. It leaves each page's extent, and the dead
    /// still in place but marked in the workspace.
    void (*step_pages)(const Program&, std::span<const PageStep>, Workspace&);
    /// The same for the workspace's first blocks, with its times, travels and keys as they stand.
    void (*step_newborn)(const Program&, std::size_t blocks, Workspace&);
    /// The i-th particle goes to `sprites[places[i]]`, or with no places to `sprites[i]`.
    void (*write_sprites)(const SpriteProgram&, const Page&, Sprite* sprites,
                          const std::uint32_t* places);
    /// What ordering needs: an id and a depth for each particle. Returns the least and the greatest
    /// depth.
    Range (*write_keys)(const SpriteProgram&, const Page&, std::uint32_t* ids, float* depths);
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

} // namespace mote::detail
