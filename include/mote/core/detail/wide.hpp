// The wide number: the only file that knows xsimd or an instruction set.
#pragma once

#include <mote/core/detail/push_macros.hpp>

#include <mote/core/number.hpp>

#include <array>
#include <cstring>

#if defined(__SSE2__) || defined(_M_X64)
#define MOTE_X86 1
#elif defined(__aarch64__)
#define MOTE_ARM64 1
#elif defined(__wasm_simd128__)
#define MOTE_WASM 1
#endif

#if defined(MOTE_X86) || defined(MOTE_ARM64) || defined(MOTE_WASM)
#include <xsimd/xsimd.hpp>
#endif

namespace mote::detail {

#if defined(MOTE_X86) || defined(MOTE_ARM64) || defined(MOTE_WASM)

template <class Lane, class Arch>
class Wide;

/// The result of a comparison, one truth for each lane.
template <class Arch>
class Mask {
public:
    using Bits = xsimd::batch<std::uint32_t, Arch>;

    template <class Lane>
    MOTE_INLINE explicit Mask(xsimd::batch_bool<Lane, Arch> truths)
        : lanes_(std::bit_cast<Bits>(truths)) {}
    /// Implicit, so that a parameter's truth combines with the particles'.
    MOTE_INLINE Mask(bool truth) : lanes_(truth ? ~0U : 0U) {}

    MOTE_INLINE friend Mask operator&&(Mask a, Mask b) { return Mask(a.lanes_ & b.lanes_); }
    MOTE_INLINE friend Mask operator||(Mask a, Mask b) { return Mask(a.lanes_ | b.lanes_); }
    MOTE_INLINE friend Mask operator!(Mask a) { return Mask(~a.lanes_); }

    [[nodiscard]] MOTE_INLINE auto lanes() const { return Wide<std::uint32_t, Arch>(lanes_); }

    /// Lane i in bit i.
    [[nodiscard]] MOTE_INLINE std::uint32_t bits() const {
#if defined(MOTE_ARM64)
        const uint32x4_t weights{1, 2, 4, 8};
        return vaddvq_u32(vandq_u32(lanes_, weights));
#elif defined(MOTE_WASM)
        return wasm_i32x4_bitmask(lanes_);
#else
        if constexpr (Bits::size == 8) {
            return static_cast<std::uint32_t>(_mm256_movemask_ps(_mm256_castsi256_ps(lanes_)));
        } else {
            return static_cast<std::uint32_t>(_mm_movemask_ps(_mm_castsi128_ps(lanes_)));
        }
#endif
    }

    template <class A, class B>
    [[nodiscard]] MOTE_INLINE auto choose(A a, B b) const {
        using Sum = decltype(a + b);
        using Plainest = std::conditional_t<std::is_floating_point_v<Sum>, float, Sum>;
        using Result = std::conditional_t<Batched<Sum>, Sum, Wide<Plainest, Arch>>;
        using Floats = xsimd::batch<float, Arch>;
        return std::bit_cast<Result>(
            xsimd::select(std::bit_cast<xsimd::batch_bool<float, Arch>>(lanes_),
                          std::bit_cast<Floats>(Result(a)), std::bit_cast<Floats>(Result(b))));
    }

private:
    MOTE_INLINE explicit Mask(Bits lanes) : lanes_(lanes) {}

    Bits lanes_;
};

/// One float or 32-bit integer for each of several particles. It offers only the operations that
/// give the same bits as the plain number on every instruction set.
template <class Lane, class Arch>
class Wide {
public:
    using Batch = xsimd::batch<Lane, Arch>;
    using Truths = Mask<Arch>;
    using Bools = xsimd::batch_bool<Lane, Arch>;
    template <class Other>
    using Of = Wide<Other, Arch>;
    static constexpr std::size_t lane_count = Batch::size;

    Wide() = default;
    /// Implicit, so that plain numbers mix with wide ones.
    MOTE_INLINE Wide(Lane value) : batch_(value) {}
    MOTE_INLINE explicit Wide(Batch batch) : batch_(batch) {}

    MOTE_INLINE static Wide load(const Lane* from) { return Wide(Batch::load_unaligned(from)); }
    MOTE_INLINE void store(Lane* to) const { batch_.store_unaligned(to); }
    /// Goes past the caches where it can. `to` must be aligned to the batch's size.
    MOTE_INLINE void stream(float* to) const {
#if defined(MOTE_X86)
        if constexpr (lane_count == 8) {
            _mm256_stream_ps(to, batch_);
        } else {
            _mm_stream_ps(to, batch_);
        }
#else
        store(to);
#endif
    }

    MOTE_INLINE friend Wide operator+(Wide a, Wide b) { return Wide(a.batch_ + b.batch_); }
    MOTE_INLINE friend Wide operator-(Wide a, Wide b) { return Wide(a.batch_ - b.batch_); }
    MOTE_INLINE friend Wide operator*(Wide a, Wide b) { return Wide(a.batch_ * b.batch_); }
    MOTE_INLINE friend Wide operator/(Wide a, Wide b) {
#if defined(MOTE_ARM64)
        if constexpr (is_float) {
            return Wide(Batch(vdivq_f32(a.batch_, b.batch_))); // xsimd's is an estimate
        }
#endif
        return Wide(a.batch_ / b.batch_);
    }
    MOTE_INLINE friend Wide operator-(Wide a) { return Wide(-a.batch_); }
    MOTE_INLINE friend Wide operator~(Wide a) { return Wide(~a.batch_); }
    MOTE_INLINE friend Wide operator&(Wide a, Wide b) { return Wide(a.batch_ & b.batch_); }
    MOTE_INLINE friend Wide operator|(Wide a, Wide b) { return Wide(a.batch_ | b.batch_); }
    MOTE_INLINE friend Wide operator^(Wide a, Wide b) { return Wide(a.batch_ ^ b.batch_); }
    MOTE_INLINE friend Wide operator<<(Wide a, int bits) { return Wide(a.batch_ << bits); }
    MOTE_INLINE friend Wide operator>>(Wide a, int bits) { return Wide(a.batch_ >> bits); }

    MOTE_INLINE Wide& operator+=(Wide other) { return *this = *this + other; }
    MOTE_INLINE Wide& operator-=(Wide other) { return *this = *this - other; }
    MOTE_INLINE Wide& operator*=(Wide other) { return *this = *this * other; }
    MOTE_INLINE Wide& operator/=(Wide other) { return *this = *this / other; }

#if defined(__GNUC__) && defined(MOTE_X86)
    // With its own vector operators the compiler knows that a mask's lanes are all 0 or all 1, and
    // makes shorter selects of them.
    MOTE_INLINE friend Truths operator<(Wide a, Wide b) {
        if constexpr (is_float) {
            return Truths(std::bit_cast<Bools>(a.batch_.data < b.batch_.data));
        }
        return Truths(a.batch_ < b.batch_);
    }
    MOTE_INLINE friend Truths operator<=(Wide a, Wide b) {
        if constexpr (is_float) {
            return Truths(std::bit_cast<Bools>(a.batch_.data <= b.batch_.data));
        }
        return Truths(a.batch_ <= b.batch_);
    }
#else
    MOTE_INLINE friend Truths operator<(Wide a, Wide b) { return Truths(a.batch_ < b.batch_); }
    MOTE_INLINE friend Truths operator<=(Wide a, Wide b) { return Truths(a.batch_ <= b.batch_); }
#endif
    MOTE_INLINE friend Truths operator>(Wide a, Wide b) { return b < a; }
    MOTE_INLINE friend Truths operator>=(Wide a, Wide b) { return b <= a; }
    MOTE_INLINE friend Truths operator==(Wide a, Wide b) { return Truths(a.batch_ == b.batch_); }
    MOTE_INLINE friend Truths operator!=(Wide a, Wide b) { return !(a == b); }

    // These instructions are exactly these selects; xsimd's operand order varies by version.
    MOTE_INLINE static Wide lesser(Wide a, Wide b) {
#if defined(MOTE_X86)
        if constexpr (is_float && lane_count == 8) {
            return Wide(Batch(_mm256_min_ps(a.batch_, b.batch_)));
        } else if constexpr (is_float) {
            return Wide(Batch(_mm_min_ps(a.batch_, b.batch_)));
        }
#elif defined(MOTE_WASM)
        if constexpr (is_float) {
            return Wide(Batch(wasm_f32x4_pmin(b.batch_, a.batch_)));
        }
#endif
        return (a < b).choose(a, b);
    }
    MOTE_INLINE static Wide greater(Wide a, Wide b) {
#if defined(MOTE_X86)
        if constexpr (is_float && lane_count == 8) {
            return Wide(Batch(_mm256_max_ps(a.batch_, b.batch_)));
        } else if constexpr (is_float) {
            return Wide(Batch(_mm_max_ps(a.batch_, b.batch_)));
        }
#elif defined(MOTE_WASM)
        if constexpr (is_float) {
            return Wide(Batch(wasm_f32x4_pmax(b.batch_, a.batch_)));
        }
#endif
        return (a > b).choose(a, b);
    }

    [[nodiscard]] MOTE_INLINE Wide square_root() const {
#if defined(MOTE_ARM64)
        return Wide(Batch(vsqrtq_f32(batch_))); // xsimd's is an estimate
#else
        return Wide(xsimd::sqrt(batch_));
#endif
    }
    [[nodiscard]] MOTE_INLINE Of<float> to_float() const {
        return Of<float>(xsimd::batch_cast<float>(batch_));
    }
    [[nodiscard]] MOTE_INLINE Of<std::int32_t> to_int() const {
        return Of<std::int32_t>(xsimd::batch_cast<std::int32_t>(batch_));
    }

    /// Lane i of row j is `from[starts[i] + j]`. It is quicker than reading one float at a time.
    MOTE_INLINE static std::array<Wide, 4>
    load_fours(const float* from, const std::array<std::uint32_t, lane_count>& starts) {
        const auto row = [&](std::size_t lane) {
#if defined(MOTE_X86)
            if constexpr (lane_count == 8) {
                return Wide(Batch(
                    _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(from + starts[lane])),
                                         _mm_loadu_ps(from + starts[lane + 4]), 1)));
            }
#endif
            return load(from + starts[lane]);
        };
        std::array<Wide, 4> rows{row(0), row(1), row(2), row(3)};
        transpose_squares(rows.data());
        return rows;
    }

    MOTE_INLINE static void transpose(Wide* rows) {
        for (std::size_t first = 0; first < lane_count; first += 4) {
            transpose_squares(rows + first);
        }
#if defined(MOTE_X86)
        if constexpr (lane_count == 8) {
            for (std::size_t row = 0; row < 4; ++row) {
                const Batch upper = rows[row].batch_;
                const Batch lower = rows[row + 4].batch_;
                rows[row].batch_ = _mm256_permute2f128_ps(upper, lower, 0x20);
                rows[row + 4].batch_ = _mm256_permute2f128_ps(upper, lower, 0x31);
            }
        }
#endif
    }

    /// Lane i is the greatest of row i. There are as many rows as lanes.
    MOTE_INLINE static Wide greatest_lanes(const Wide* rows) {
        const auto halve = [](Wide a, Wide b) {
            const auto [low, high] = interleave(a, b);
            return greater(low, high);
        };
        const auto of_square = [&](const Wide* square) {
            return halve(halve(square[0], square[2]), halve(square[1], square[3]));
        };
#if defined(MOTE_X86)
        if constexpr (lane_count == 8) {
            const Batch upper = of_square(rows).batch_;
            const Batch lower = of_square(rows + 4).batch_;
            return greater(Wide(Batch(_mm256_permute2f128_ps(upper, lower, 0x20))),
                           Wide(Batch(_mm256_permute2f128_ps(upper, lower, 0x31))));
        }
#endif
        return of_square(rows);
    }

private:
    static constexpr bool is_float = std::is_same_v<Lane, float>;

    /// Transposes four rows within each group of four lanes, by twice interleaving rows that are
    /// two apart.
    MOTE_INLINE static void transpose_squares(Wide* rows) {
        for (int round = 0; round < 2; ++round) {
            const auto [even_low, even_high] = interleave(rows[0], rows[2]);
            const auto [odd_low, odd_high] = interleave(rows[1], rows[3]);
            rows[0] = even_low;
            rows[1] = even_high;
            rows[2] = odd_low;
            rows[3] = odd_high;
        }
    }

    /// Within each group of four lanes.
    MOTE_INLINE static std::array<Wide, 2> interleave(Wide a, Wide b) {
#if defined(MOTE_ARM64)
        return {Wide(Batch(vzip1q_f32(a.batch_, b.batch_))),
                Wide(Batch(vzip2q_f32(a.batch_, b.batch_)))};
#elif defined(MOTE_WASM)
        return {Wide(Batch(wasm_i32x4_shuffle(a.batch_, b.batch_, 0, 4, 1, 5))),
                Wide(Batch(wasm_i32x4_shuffle(a.batch_, b.batch_, 2, 6, 3, 7)))};
#else
        if constexpr (lane_count == 8) {
            return {Wide(Batch(_mm256_unpacklo_ps(a.batch_, b.batch_))),
                    Wide(Batch(_mm256_unpackhi_ps(a.batch_, b.batch_)))};
        } else {
            return {Wide(Batch(_mm_unpacklo_ps(a.batch_, b.batch_))),
                    Wide(Batch(_mm_unpackhi_ps(a.batch_, b.batch_)))};
        }
#endif
    }

    Batch batch_;
};

#endif

// The widest float that the including file's compiler flags allow.
#if defined(__AVX2__)
using NativeFloat = Wide<float, xsimd::avx2>;
#elif defined(MOTE_X86)
using NativeFloat = Wide<float, xsimd::sse2>;
#elif defined(MOTE_ARM64)
using NativeFloat = Wide<float, xsimd::neon64>;
#elif defined(MOTE_WASM)
using NativeFloat = Wide<float, xsimd::wasm>;
#else
using NativeFloat = float;
#endif

/// As many consecutive values as `N` has lanes.
template <class N, class Lane>
MOTE_INLINE LanesOf<N, Lane> load(const Lane* from) {
    if constexpr (Batched<N>) {
        return LanesOf<N, Lane>::load(from);
    } else {
        return *from;
    }
}

template <class Lane, class N>
MOTE_INLINE void store(Lane* to, const N& value) {
    if constexpr (Batched<N>) {
        value.store(to);
    } else {
        *to = value;
    }
}

/// Other threads are sure to see what this one has streamed only after it calls this.
MOTE_INLINE void end_streaming() {
#if defined(MOTE_X86)
    _mm_sfence();
#endif
}

/// Lane i in bit i.
template <class Condition>
MOTE_INLINE std::uint32_t lane_bits(Condition condition) {
    if constexpr (std::is_same_v<Condition, bool>) {
        return condition ? 1U : 0U;
    } else {
        return condition.bits();
    }
}

/// All bits set in the lanes where the condition holds, and none in the others.
template <class Condition>
MOTE_INLINE auto lane_mask(Condition condition) {
    if constexpr (std::is_same_v<Condition, bool>) {
        return condition ? ~0U : 0U;
    } else {
        return condition.lanes();
    }
}

/// Swaps the rows and lanes of as many rows as `N` has lanes.
template <class N>
MOTE_INLINE void transpose([[maybe_unused]] N* rows) {
    if constexpr (Batched<N>) {
        N::transpose(rows);
    }
}

template <class N>
MOTE_INLINE N greatest_lanes(const N* rows) {
    if constexpr (Batched<N>) {
        return N::greatest_lanes(rows);
    } else {
        return *rows;
    }
}

inline constexpr std::size_t most_lanes = 8;

/// Whether each lane, counted from `first`, has its bit in `lanes`.
template <class N>
MOTE_INLINE auto is_among(std::uint32_t lanes, std::size_t first) {
    constexpr std::array<std::uint32_t, most_lanes> bits{1, 2, 4, 8, 16, 32, 64, 128};
    return (load<N>(&bits[first]) & ~lanes) == 0U;
}

/// `first`, `first + 1`, … across the lanes.
template <class N>
MOTE_INLINE LanesOf<N, std::uint32_t> count_from(std::uint32_t first) {
    constexpr std::array<std::uint32_t, most_lanes> steps{0, 1, 2, 3, 4, 5, 6, 7};
    return load<N>(steps.data()) + first;
}

} // namespace mote::detail

#include <mote/core/detail/pop_macros.hpp>
