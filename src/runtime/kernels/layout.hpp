// How particles lie in memory: in blocks of eight, in pages of blocks.
#pragma once

#include <mote/runtime/detail/rows.hpp>
#include <mote/runtime/transform.hpp>

namespace mote::detail {

/// A full page is one tile. It sets where particles lie in storage, and so is part of "the same
/// bits".
inline constexpr std::size_t tile_blocks = 32;
inline constexpr std::size_t tile_lanes = tile_blocks * block_lanes;

MOTE_INLINE constexpr std::size_t blocks_in(std::size_t particles) {
    return (particles + block_lanes - 1) / block_lanes;
}

/// Floats that a kernel may read, and pass over, before a tile of newborns and after any blocks.
inline constexpr std::size_t padding_floats = block_lanes;

inline constexpr std::size_t line_bytes = 64;

/// Asks for the cache lines that so many bytes fill. It never faults, wherever it points.
MOTE_INLINE void prefetch([[maybe_unused]] std::uintptr_t address,
                          [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__) || defined(__clang__)
    for (std::size_t done = 0; done < bytes; done += line_bytes) {
        __builtin_prefetch(std::bit_cast<const void*>(address + done));
    }
#endif
}

/// Memory that will be read next: `count` pieces of `bytes`, which start `stride` apart. A kernel
/// asks for a share of it with each batch that it works on.
struct Upcoming {
    std::uintptr_t address = 0;
    std::uint32_t count = 0;
    std::uint32_t bytes = 0;
    std::uint32_t stride = 0;
    std::uint32_t share = 0;

    /// Makes `fetch_share` cover it all in so many calls.
    MOTE_INLINE void divide(std::size_t calls) {
        share = calls != 0 ? static_cast<std::uint32_t>((count + calls - 1) / calls) : 0;
    }
    MOTE_INLINE void fetch_share() {
        for (std::uint32_t left = minimum(share, count); left != 0;
             --left, --count, address += stride) {
            prefetch(address, bytes);
        }
    }
};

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

/// A box that holds some particles, and their largest width and height. The box's least corner is
/// negated, so that merging two is one maximum of all eight numbers.
template <class N>
struct ExtentOf {
    Vector3<N> negated_low = -Bounds{}.min;
    Vector3<N> high = Bounds{}.max;
    Vector2<N> size{0.0F, 0.0F};
};
using Extent = ExtentOf<float>;

/// A particle dies when its age reaches its lifespan.
template <class N>
MOTE_INLINE auto has_died(N age, N lifespan) {
    return age >= lifespan;
}

MOTE_INLINE bool is_alive(const float* particle) {
    return !has_died(particle[column::age], particle[column::lifespan]);
}

/// A part's column, or its one value if the effect has no such column.
template <class N, class Plain>
MOTE_FUSE auto column_or(const float* at, std::size_t offset, const Plain& otherwise) {
    return assemble<Plain>([&](auto i) {
        return offset != 0 ? load<N>(at + offset + i * block_lanes) : N(component<i>(otherwise));
    });
}

template <class T>
MOTE_FUSE void store_columns(float* at, const T& value) {
    for_components<T>([&](auto i) { store(at + i * block_lanes, component<i>(value)); });
}

/// Consecutive blocks of one system of an instance, filled from the start.
struct Page {
    Extent extent{};
    float* data = nullptr;
    std::uint32_t count = 0;
    std::uint32_t capacity = 0;
};

/// Where a system's optional columns start in a block; 0 for those that it lacks.
struct Layout {
    std::size_t block_floats = column::first_optional;
    /// A step mostly leaves the columns from here on alone.
    std::size_t stepped = column::first_optional;
    std::size_t colour = 0;
    /// In place of `colour`, where only alpha differs among the particles.
    std::size_t alpha = 0;
    std::size_t size = 0;
    std::size_t rotation = 0;
    std::size_t cell = 0;
    /// One more than the particle's slot among the emitted emitters; 0 for a plain particle.
    std::size_t emitter_slot = 0;
    std::size_t pace = 0;
    std::size_t heading = 0;
    std::size_t mesh_rotation = 0;
    std::size_t mesh_scale = 0;
    /// The numbers of the script's attributes, which follow one another.
    std::size_t attributes = 0;
    std::size_t attribute_numbers = 0;
    /// What rounding has left out of the age so far. Only long lives need it.
    std::size_t age_error = 0;
    /// How often its line of descent has gone round a cycle of sub-emitters.
    std::size_t loops = 0;
    /// A ribbon joins the particles that share one.
    std::size_t ribbon_id = 0;
    /// The axis that a ribbon's width lies along, as its source was turned at the birth.
    std::size_t ribbon_axis = 0;
    /// What each of `CompiledSystem::extrapolated` held before the last step. A newborn has NaN.
    std::size_t previous = 0;
    /// A ring of `trail_points` past positions.
    std::size_t trail = 0;
    std::size_t trail_points = 0;

    [[nodiscard]] MOTE_INLINE std::size_t trail_point(std::size_t slot) const {
        return trail + slot * 3 * block_lanes;
    }

    /// What drawing the page's sprites reads, or with `with_trails` what drawing its trails does.
    [[nodiscard]] MOTE_INLINE Upcoming memory_of(const Page& page, bool with_trails) const {
        const auto address = std::bit_cast<std::uintptr_t>(page.data);
        const auto blocks = static_cast<std::uint32_t>(blocks_in(page.count));
        const auto stride = static_cast<std::uint32_t>(block_floats * sizeof(float));
        if (constexpr std::uint32_t piece = 2 * line_bytes; with_trails) {
            return {address, blocks * stride / piece, piece, piece};
        }
        const std::size_t end =
            maximum(maximum(colour + 4 * block_lanes, size + 2 * block_lanes),
                    maximum(maximum(rotation, cell), maximum(alpha, column::id)) + block_lanes);
        return {address, blocks, static_cast<std::uint32_t>(end * sizeof(float) + line_bytes / 2),
                stride};
    }

    /// The particle's first column; the others follow every `block_lanes` floats.
    template <class Float>
    MOTE_INLINE Float* particle(Float* data, std::size_t index) const {
        return data + index / block_lanes * block_floats + index % block_lanes;
    }
};

} // namespace mote::detail
