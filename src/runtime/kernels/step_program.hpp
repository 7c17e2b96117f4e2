// The plain data that the kernels of a step work on.
#pragma once

#include "runtime/kernels/layout.hpp"

#include <mote/runtime/detail/traits.hpp>

#include <span>

namespace mote::detail {

/// A behaviour's state, with its kernels for one instruction set.
struct BoundStage {
    Stage stage;
    StageKernels kernels;
};

/// A pass over a tile costs more than most stages' arithmetic. So where a tile's particles all
/// travel alike, the move takes over the commonest work. The bits are the same either way.
struct FastPath {
    bool is_usable = false;
    /// Those that are left to run before it.
    std::span<const BoundStage> affectors{};
    /// A constant acceleration along Y after which nothing reads the velocity; adding −0 changes
    /// nothing.
    float gravity = -0.0F;
    /// `Layout::alpha` if the move fades it, and what it adds to that each second.
    std::size_t faded_column = 0;
    float fade = 0;
    /// The only constraint, if there is one.
    const PlaneWith<Vec3>* plane = nullptr;
    /// No stage reads the age.
    bool ages = false;
};

/// A system's step, for one instruction set.
struct StepProgram {
    Layout layout;
    std::span<const BoundStage> affectors;
    std::span<const BoundStage> constraints;
    bool needs_keys = false;
    bool needs_kick = false;
    FastPath fast_path{};
};

/// How much of an upcoming page to ask for. From the last cache the processor keeps up by itself
/// once it has a start, and from memory it does not.
enum class Prefetch : std::uint8_t { nothing, start, all };

/// One of the pages that a tile steps.
struct PageStep {
    Page* page;
    std::uint32_t seed;
    std::uint32_t step;
    float dt;
    /// dt times the instance's scale: velocities are stored unscaled, so forces need not know it.
    float travel;
    /// The address of a page of the next tile, to fetch while this one is moved.
    std::uintptr_t upcoming;
    Prefetch prefetch;
};

/// Consecutive lanes of a tile of newborns, which one emitter fills.
struct SpawnRun {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    /// How many of these births were in tiles before this one.
    std::uint32_t earlier = 0;
    /// Of the first of all these births, and how long it plays for. Each later one has `spacing`
    /// less.
    std::uint32_t first_id = 0;
    float first_time = 0;
    float spacing = 0;
    float longest_time = 0;
    float travel_scale = 0;
    Stream stream;
    /// Positions are multiplied by w, and then the rest is added.
    Vec4 place{};
};

/// Consecutive newborns, and the consecutive slots that they go to.
struct PageAppend {
    Page* page;
    std::uint16_t slot;
    std::uint16_t lane;
    std::uint16_t count;
};

/// A hit that counts as a collision event, in the particles' space.
struct Impact {
    /// In the tile.
    std::uint16_t lane;
    /// Of the particle's hits in this step.
    std::uint16_t order;
    /// Until the step ends.
    float time_left;
    Vec3 position;
    Vec3 normal;
    Vec3 arriving;
    Vec3 leaving;
};

/// One thread's memory for one tile.
struct alignas(64) Workspace {
    /// A value for each lane of a tile, and room for a batch that starts at the last.
    template <class T>
    using Row = std::array<T, tile_lanes + block_lanes>;

    Row<float> times;
    /// The second half is for blocks whose lanes go their own ways.
    std::array<float, 2 * tile_lanes> travels;
    Row<std::uint32_t> keys;
    /// Of newborns: their ids, and the components of their runs' `place`.
    Row<std::uint32_t> ids;
    std::array<Row<float>, 4> places;
    /// With room to write four from the last on.
    std::array<Block, tile_blocks + 3> blocks;
    std::array<Sweep, tile_blocks> sweeps;
    /// For each block of the tile, the lanes that died. Eight spare bytes allow wide reads.
    std::array<std::uint8_t, tile_blocks + 8> dead;

    /// Whether to list impacts, and to stop each dying particle where it dies.
    bool records_events;
    const CollisionScene* scene;
    std::size_t impact_count;
    alignas(64) std::array<float, 3 * tile_lanes> first_velocities;
    std::array<float, surrounding_rows * tile_lanes> surroundings;
    std::array<Impact, most_hits * tile_lanes> impacts;
    std::array<float, 4 * tile_lanes> birth_orders;
    std::array<const StageInputs*, tile_blocks> inputs;
    /// The worker owns it, and has it only if some effect has code.
    std::byte* scratch;

    [[nodiscard]] MOTE_INLINE Tile tile(std::size_t size) const {
        return {blocks.data(),       size,  times.data(),        travels.data(), keys.data(),
                surroundings.data(), scene, birth_orders.data(), inputs.data(),  scratch};
    }
};

} // namespace mote::detail
