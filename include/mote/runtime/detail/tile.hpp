// What a compiled stage of an effect works on. Stages compiled for different instruction sets, the
// library's and a user's, meet here, so nothing in it depends on the width of a batch.
#pragma once

#include <mote/core/move.hpp>

#include <cstddef>

namespace mote::detail {

/// Particles are stored in blocks of this many: for each column, their values side by side.
inline constexpr std::size_t block_lanes = 8;
inline constexpr std::size_t most_needs = 16;
inline constexpr std::uint32_t all_components = 0xF;

/// The columns that every system has, in their order.
struct FixedColumns {
    Vec3 position;
    Vec3 velocity;
    /// `Life` is stored as age, since a long life counted down in floats loses its short steps.
    float age;
    float lifespan;
    std::uint32_t id;
};

/// Where each of those starts in a block, in floats.
namespace column {
inline constexpr std::size_t per_byte = block_lanes / sizeof(float);
inline constexpr std::size_t position = offsetof(FixedColumns, position) * per_byte;
inline constexpr std::size_t velocity = offsetof(FixedColumns, velocity) * per_byte;
inline constexpr std::size_t age = offsetof(FixedColumns, age) * per_byte;
inline constexpr std::size_t lifespan = offsetof(FixedColumns, lifespan) * per_byte;
inline constexpr std::size_t id = offsetof(FixedColumns, id) * per_byte;
inline constexpr std::size_t first_optional = sizeof(FixedColumns) * per_byte;
} // namespace column

/// Room for a struct of floats in each lane of a block. rows.hpp reads and writes it.
template <class T>
using Rows = std::array<float, sizeof(T) * column::per_byte>;

template <class N>
struct StepSurroundings : Surroundings<N> {
    /// The host's seconds in one of the instance's.
    N slowness = 1.0F;
};

inline constexpr std::size_t surrounding_rows = 23;

struct Block {
    float* data;
    /// Where its lanes' times and travels start in the tile's. The blocks of a page share them.
    std::uint16_t time_index;
    std::uint16_t travel_index;
    /// Bit i: lane i holds a particle. Those come first; the other lanes hold leftovers.
    std::uint32_t live;
};

/// Where a newborn stands among its emitter's births. All are whole numbers.
template <class N>
struct BirthOrder {
    /// How many the emitter had before it.
    N serial = 0.0F;
    /// How many of its own burst came before it. In steady emission it is −1.
    N rank = -1.0F;
    /// The size of its burst, or the births in one second of steady emission.
    N count = 1.0F;
    /// The same throughout a burst, and different for another burst or another instance. The first
    /// bursts of an instance's systems all have the same. It is 0 in steady emission.
    N burst_key = 0.0F;
};

struct StageInputs;

/// Blocks of one effect, from any of its instances, that fit the cache together.
struct Tile {
    const Block* blocks;
    std::size_t size;
    const float* times;
    /// What the move multiplies each velocity by.
    const float* travels;
    /// The random keys, block after block.
    const std::uint32_t* keys;
    /// `surrounding_rows` floats for each of `times`; filled only if some stage reads them.
    const float* surroundings;
    const CollisionScene* scene;
    /// For each block, the rows of a `BirthOrder`; filled only for newborns, if some stage reads
    /// them.
    const float* birth_orders;
    /// For each `block_lanes` of `times`, that instance's own values; filled only if there are any.
    const StageInputs* const* inputs;
    /// Memory for the interpreter of code.
    std::byte* scratch;

    [[nodiscard]] MOTE_INLINE const float* surroundings_of(const Block& block) const {
        return surroundings + block.time_index * surrounding_rows;
    }
};

/// A block in which some particle may hit a constraint.
struct alignas(32) Sweep {
    /// The earliest hit so far.
    Rows<Hit<float>> hit;
    Rows<Touches<float>> touches;
    Rows<Vec3> kick;
    /// What is left of each lane's move, in the instance's seconds and as a travel.
    Rows<float> seconds;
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
    /// Sets a bit in `candidates[i]` for each particle of block i that may hit.
    void (*broad_phase)(const Stage&, const Tile&, std::uint8_t* candidates);
    void (*sweep)(const Stage&, const Tile&, Sweep* const* sweeps, std::size_t count);
};

} // namespace mote::detail
