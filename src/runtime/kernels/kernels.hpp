// What is compiled once for each instruction set, and the plain data that it works on.
#pragma once

#include "runtime/geometry.hpp"

#include <mote/core/move.hpp>
#include <mote/runtime/description.hpp>
#include <mote/runtime/detail/tile.hpp>
#include <mote/runtime/isa.hpp>

#include <cstring>
#include <span>

namespace mote {
struct Sprite;
struct Vertex;
} // namespace mote

namespace mote::detail {

/// A full page is one tile. It sets where particles lie in storage, and so is part of "the same
/// bits".
inline constexpr std::size_t tile_blocks = 32;
inline constexpr std::size_t tile_lanes = tile_blocks * block_lanes;

MOTE_INLINE constexpr std::size_t blocks_in(std::size_t particles) {
    return (particles + block_lanes - 1) / block_lanes;
}

/// Floats that a kernel may read, and pass over, before a tile of newborns and after any blocks.
inline constexpr std::size_t overreach = block_lanes;

inline constexpr std::size_t line_bytes = 64;

/// Asks for the cache lines that so many bytes fill. It never faults, wherever it points.
MOTE_INLINE void prefetch([[maybe_unused]] std::uintptr_t address,
                          [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__)
    for (std::size_t done = 0; done < bytes; done += line_bytes) {
        __builtin_prefetch(std::bit_cast<const void*>(address + done));
    }
#endif
}

/// A bit for each of a block's first `count` lanes, or for all of them.
MOTE_INLINE std::uint32_t first_lanes(std::size_t count) {
    return (1U << minimum(count, block_lanes)) - 1;
}

/// A bit for each lane in use in the last block of so many particles, which are not none.
MOTE_INLINE std::uint32_t last_lanes(std::size_t count) {
    return first_lanes(block_lanes) >> ((0 - count) % block_lanes);
}

/// Bit i: particle 64 × `word` + i is marked in `dead`, and is one of the first `count`.
MOTE_INLINE std::uint64_t dead_among(const std::uint8_t* dead, std::size_t word,
                                     std::size_t count) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, dead + word * sizeof bits, sizeof bits);
    return count >= (word + 1) * 64 ? bits : bits & ((std::uint64_t{1} << count % 64) - 1);
}

/// Bit i: the byte for block i is not 0.
MOTE_INLINE std::uint32_t marks_in(const std::array<std::uint8_t, tile_blocks>& bytes) {
    static_assert(std::endian::native == std::endian::little && tile_blocks == 32);
    constexpr std::uint64_t low_bits = 0x7F7F7F7F7F7F7F7F;
    std::uint32_t marks = 0;
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 4>>(bytes)) {
        // The multiplication gathers each byte's top bit in the highest byte.
        const std::uint64_t tops = (((word & low_bits) + low_bits) | word) & ~low_bits;
        marks = marks >> 8U | static_cast<std::uint32_t>(tops * 0x0002040810204081 >> 56U) << 24U;
    }
    return marks;
}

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
    /// A step mostly leaves the columns from here on alone.
    std::size_t stepped = column::first_optional;
    std::size_t colour = 0;
    std::size_t size = 0;
    std::size_t rotation = 0;
    std::size_t cell = 0;
    /// One more than the particle's slot among the emitted emitters; 0 for a plain particle.
    std::size_t carrier = 0;
    std::size_t pace = 0;
    std::size_t heading = 0;
    /// What rounding has left out of the age so far. Only long lives need it.
    std::size_t age_error = 0;
    /// How often its line of descent has gone round a cycle of sub-emitters.
    std::size_t loops = 0;
    /// A ribbon joins the particles that share one.
    std::size_t strand = 0;
    /// A ring of past positions. It comes last, since a step touches little of it.
    std::size_t trail = 0;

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

template <class Normal>
struct PlaneWith;

/// A pass over a tile costs more than most stages' arithmetic. So where a tile's particles all
/// travel alike, the move takes over the commonest work. The bits are the same either way.
struct Shortcut {
    bool is_open = false;
    /// Those that are left to run before it.
    std::span<const BoundStage> affectors{};
    /// Of a `LinearForce` along Y after which nothing reads the velocity; adding −0 changes
    /// nothing.
    float gravity = -0.0F;
    /// The only constraint, if there is one.
    const PlaneWith<Vec3>* plane = nullptr;
    /// No stage reads the age.
    bool ages = false;
};

/// A system's step, for one instruction set.
struct Program {
    Layout layout;
    std::span<const BoundStage> affectors;
    std::span<const BoundStage> constraints;
    bool needs_keys = false;
    bool needs_kick = false;
    Shortcut shortcut{};
};

/// How much of an upcoming page to ask for. From the last cache the processor keeps up by itself
/// once it has a start, and from memory it does not.
enum class Fetch : std::uint8_t { nothing, start, all };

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
    Fetch fetch;
};

struct Litter;

/// Consecutive lanes of a tile of newborns, which one litter fills.
struct Brood {
    const Litter* litter = nullptr;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    /// Of the litter, in tiles before this one.
    std::uint32_t earlier = 0;
    /// Of the litter's first, and how long that plays for. Each later one has `spacing` less.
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
struct Arrival {
    Page* page;
    std::uint16_t slot;
    std::uint16_t lane;
    std::uint16_t count;
};

/// A hit that is news, in the particles' space.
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
    /// Of newborns: their ids, and the components of their broods' `place`.
    Row<std::uint32_t> ids;
    std::array<Row<float>, 4> places;
    /// With room to write four from the last on.
    std::array<Block, tile_blocks + 3> blocks;
    std::array<Sweep, tile_blocks> sweeps;
    /// For each block of the tile, the lanes that died. Eight spare bytes allow wide reads.
    std::array<std::uint8_t, tile_blocks + 8> dead;

    /// Whether to list impacts, and to stop each dying particle where it dies.
    bool is_watched;
    const Scenery* scenery;
    std::size_t impact_count;
    alignas(64) std::array<float, 3 * tile_lanes> first_velocities;
    std::array<float, around::rows * tile_lanes> surroundings;
    std::array<Impact, most_hits * tile_lanes> impacts;

    [[nodiscard]] MOTE_INLINE Tile tile(std::size_t size) const {
        return {blocks.data(),       size,   times.data(), travels.data(), keys.data(),
                surroundings.data(), scenery};
    }
};

template <class N>
MOTE_INLINE Channels<N> premultiplied(const Channels<N>& colour) {
    const N alpha = clamp(colour.a, 0.0F, 1.0F);
    return {colour.r * alpha, colour.g * alpha, colour.b * alpha, alpha};
}

/// All that turns an instance's particles into sprites. Directions are in the particles' space.
struct SpriteProgram {
    Layout layout;
    Billboard billboard;
    /// Where the billboard's origin puts the centre, in half widths and half heights.
    Vec2 centring{};
    bool is_mesh = false;
    MeshOrientation mesh_orientation{};
    bool premultiplies = false;
    /// For the columns that the effect lacks.
    Rgba colour{};
    Vec2 size{};

    Rgba tint{};
    float size_scale = 0;
    Vec3 camera_position{};
    Vec3 camera_right{};
    Vec3 camera_up{};
    Vec3 camera_forward{};

    bool is_local = false;
    bool is_mirrored = false;
    Basis to_world;
    Vec3 world_origin{};

    /// Far to near goes by distance from `eye`, or else by depth along `gaze`; both in world space.
    bool sorts_by_distance = false;
    Vec3 eye{};
    Vec3 gaze{};

    /// What multiplies the width of a strip that lies across the unit vector `side`.
    template <class N>
    [[nodiscard]] MOTE_INLINE N strip_scale(const Vector3<N>& side) const {
        return is_local ? length(Vector3<N>{dot(to_world.x, side), dot(to_world.y, side),
                                            dot(to_world.z, side)})
                        : size_scale;
    }
};

inline constexpr std::size_t most_trail_points = 64;

/// Where an instance's trails stand. All its particles are sampled at the same moments.
struct TrailProgram {
    std::size_t points;
    /// The ring's slot for the latest sample, and how long ago that was.
    std::size_t latest;
    float since_latest;
    float interval;
    float time;
    float width;
    float end_width;
    Rgba end_colour;
    /// In world space.
    Vec3 eye;

    /// A pair for the head and for each sample, and a repeat at either end to part it from the
    /// next.
    [[nodiscard]] MOTE_INLINE std::size_t vertices_each() const { return 2 * points + 4; }
};

struct Kernels {
    /// Ages, affects and moves at most a tile of pages. It leaves each page's extent, and the dead
    /// still in place but marked in the workspace.
    void (*step_pages)(const Program&, std::span<const PageStep>, Workspace&);
    /// Fills the slots marked in `dead` with the page's last particles.
    void (*remove_dead)(const Layout&, Page&, const std::uint8_t* dead);
    /// Makes `storage` the workspace's tile, with each column as `initial` has it.
    void (*open_newborn)(std::span<const Brood>, std::span<const float> initial, float* storage,
                         Workspace&);
    /// Applies their broods' `place`.
    void (*place_newborn)(std::size_t blocks, Workspace&);
    /// Ages, affects and moves them, and marks the dead.
    void (*step_newborn)(const Program&, std::size_t blocks, Workspace&);
    /// Copies them to their pages, and widens those pages' extents.
    void (*append_newborn)(const Layout&, const float* storage, std::span<const Arrival>);
    /// Copies whole blocks, and meanwhile fetches as many bytes from `upcoming` on: the processor
    /// cannot foresee the jump from one instance's particles to another's.
    void (*copy_blocks)(float* to, const float* from, std::size_t floats, std::uintptr_t upcoming);
    /// The i-th particle goes to `sprites[places[i]]`, or with no places to `sprites[i]`.
    void (*write_sprites)(const SpriteProgram&, const Page&, Sprite* sprites,
                          const std::uint32_t* places);
    /// What ordering needs: an id and a depth for each particle. Returns the least and the greatest
    /// depth.
    Range (*write_keys)(const SpriteProgram&, const Page&, std::uint32_t* ids, float* depths);
    /// Placed like sprites, `vertices_each` at a time.
    void (*write_trails)(const SpriteProgram&, const TrailProgram&, const Page&, Vertex* vertices,
                         const std::uint32_t* places);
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
