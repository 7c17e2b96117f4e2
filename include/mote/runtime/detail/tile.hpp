// What a compiled stage of an effect works on. Stages compiled for different instruction sets, the
// library's and a user's, meet here, so nothing in it depends on the width of a batch.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace mote::detail {

/// Particles are stored in blocks of this many: for each column, their values side by side.
inline constexpr std::size_t block_lanes = 8;
inline constexpr std::size_t most_needs = 16;
inline constexpr std::uint32_t all_components = 0xF;

/// Where the columns that every effect has start in a block, in floats.
namespace column {
inline constexpr std::size_t position = 0;
inline constexpr std::size_t velocity = 3 * block_lanes;
/// `Life` is stored as age, since a long life counted down in floats loses its short steps.
inline constexpr std::size_t age = 6 * block_lanes;
inline constexpr std::size_t lifespan = 7 * block_lanes;
inline constexpr std::size_t id = 8 * block_lanes;
inline constexpr std::size_t first_optional = 9 * block_lanes;
} // namespace column

struct Block {
    float* data;
    /// Where its lanes' times start in the tile's.
    std::uint32_t time_index;
    /// Bit i: lane i holds a particle. Those come first; the other lanes hold leftovers.
    std::uint32_t live;
};

/// Blocks of one effect, from any of its instances, that fit the cache together.
struct Tile {
    const Block* blocks;
    std::size_t size;
    const float* times;
    /// The random keys, block after block.
    const std::uint32_t* keys;
};

/// A block in which some particle may hit a constraint.
struct alignas(32) Sweep {
    /// The earliest hit so far: fraction, position and velocity.
    std::array<float, 7 * block_lanes> hit;
    float* data;
    /// Of each lane's move.
    float* time_left;
    std::uint32_t live;
};

struct Stage {
    /// The behaviour, prepared.
    const void* state;
    /// Tells its random numbers from those of other stages.
    std::uint32_t purpose;
    /// Where each part that it needs starts in a block.
    std::array<std::uint16_t, most_needs> offsets;
    /// Bit i: its update can change component i of its one part.
    std::uint32_t changes;
};

/// One behaviour's code for one instruction set. What it does not do is null.
struct StageKernels {
    void (*initialise)(const Stage&, const Tile&);
    void (*update)(const Stage&, const Tile&);
    /// Sets `suspects[i]` to non-zero for each block that may hit.
    void (*screen)(const Stage&, const Tile&, std::uint8_t* suspects);
    void (*sweep)(const Stage&, Sweep* const* sweeps, std::size_t count);
};

} // namespace mote::detail
