// What a compiled stage of an effect works on. Stages compiled for different instruction sets, the
// library's and a user's, meet here, so nothing in it depends on the width of a batch.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace mote::detail {

struct Scenery;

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

/// Where a block's `Surroundings` start among theirs, in floats.
namespace around {
inline constexpr std::size_t axes = 0;
inline constexpr std::size_t origin = 9 * block_lanes;
inline constexpr std::size_t scale = 12 * block_lanes;
inline constexpr std::size_t time = 13 * block_lanes;
inline constexpr std::size_t lag = 14 * block_lanes;
/// The host's seconds in one of the instance's.
inline constexpr std::size_t slowness = 15 * block_lanes;
inline constexpr std::size_t drift = 16 * block_lanes;
inline constexpr std::size_t stretch = 19 * block_lanes;
inline constexpr std::size_t effect_scale = 22 * block_lanes;
inline constexpr std::size_t rows = 23;
} // namespace around

struct Block {
    float* data;
    /// Where its lanes' times and travels start in the tile's. The blocks of a page share them.
    std::uint16_t time_index;
    std::uint16_t travel_index;
    /// Bit i: lane i holds a particle. Those come first; the other lanes hold leftovers.
    std::uint32_t live;
};

/// Blocks of one effect, from any of its instances, that fit the cache together.
struct Tile {
    const Block* blocks;
    std::size_t size;
    const float* times;
    /// What the move multiplies each velocity by.
    const float* travels;
    /// The random keys, block after block.
    const std::uint32_t* keys;
    /// `around::rows` floats for each of `times`; filled only if some stage reads them.
    const float* surroundings;
    const Scenery* scenery;
};

/// A block in which some particle may hit a constraint.
struct alignas(32) Sweep {
    /// The earliest hit so far, in the order of `Hit`'s members.
    std::array<float, 14 * block_lanes> hit;
    /// Likewise the path's.
    std::array<float, 10 * block_lanes> touches;
    std::array<float, 3 * block_lanes> kick;
    /// What is left of each lane's move, in the instance's seconds and as a travel.
    std::array<float, block_lanes> seconds;
    float* travel;
    float* data;
    const float* surroundings;
    /// The lanes that may still hit.
    std::uint32_t live;
    std::uint32_t block;
    bool is_last_round;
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
    void (*sweep)(const Stage&, const Tile&, Sweep* const* sweeps, std::size_t count);
};

} // namespace mote::detail
