// Arithmetic that reads the same for a plain number and for a SIMD batch of them, and gives the
// same bits for both. A behaviour written with these functions is its own scalar reference.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>

// The MOTE_ macros are not part of the interface. Inlining keeps a copy compiled with other flags
// from standing in for ours at link time.
#if defined(__GNUC__)
#define MOTE_INLINE [[gnu::always_inline]] inline
#define MOTE_FLATTEN [[gnu::flatten]]
#else
#define MOTE_INLINE inline
#define MOTE_FLATTEN
#endif

// For the functions between a flattened loop and a behaviour. GCC's flatten stops at a function
// that is always inlined, and Clang's reaches one call deep.
#if defined(__clang__)
#define MOTE_FUSE [[gnu::always_inline, gnu::flatten]] inline
#else
#define MOTE_FUSE inline
#endif

namespace mote {

namespace detail {

template <class T>
concept Plain = std::is_arithmetic_v<T>;

template <class T>
concept Batched = requires { T::lane_count; };

template <class N, class Lane>
struct Relane {
    using Type = Lane;
};
template <Batched N, class Lane>
struct Relane<N, Lane> {
    using Type = typename N::template Of<Lane>;
};

/// As many `Lane`s as `N` has lanes.
template <class N, class Lane>
using LanesOf = typename Relane<N, Lane>::Type;

template <class N>
inline constexpr std::size_t lane_count = 1;
template <Batched N>
inline constexpr std::size_t lane_count<N> = N::lane_count;

/// Where a behaviour could grow a value without end, it stops here: squares and products of such
/// values are still finite.
inline constexpr float largest_magnitude = 1e15F;

template <class Lane, class N>
MOTE_INLINE auto reinterpret(N value) {
    return std::bit_cast<LanesOf<N, Lane>>(value);
}

} // namespace detail

/// A plain number, or a batch that holds one for each of several particles.
template <class T>
concept Number = detail::Plain<T> || detail::Batched<T>;

/// `condition ? a : b` for each lane. Both sides are always evaluated.
template <class Condition, Number A, Number B>
MOTE_INLINE auto select(Condition condition, A a, B b) {
    using Result = decltype(a + b);
    if constexpr (std::is_same_v<Condition, bool>) {
        return condition ? static_cast<Result>(a) : static_cast<Result>(b);
    } else {
        return condition.choose(a, b);
    }
}

/// Whether the condition holds in some lane. Use it to skip work, never to change a result.
template <class Condition>
MOTE_INLINE bool any(Condition condition) {
    if constexpr (std::is_same_v<Condition, bool>) {
        return condition;
    } else {
        return condition.bits() != 0;
    }
}

/// `a < b ? a : b`, so a NaN in `a` gives `b`.
template <Number A, Number B>
MOTE_INLINE auto minimum(A a, B b) {
    if constexpr (detail::Plain<decltype(a + b)>) {
        return select(a < b, a, b);
    } else {
        return decltype(a + b)::lesser(a, b);
    }
}

/// `a > b ? a : b`, so a NaN in `a` gives `b`.
template <Number A, Number B>
MOTE_INLINE auto maximum(A a, B b) {
    if constexpr (detail::Plain<decltype(a + b)>) {
        return select(a > b, a, b);
    } else {
        return decltype(a + b)::greater(a, b);
    }
}

/// NaN gives `lowest`.
MOTE_INLINE auto clamp(Number auto value, Number auto lowest, Number auto highest) {
    return minimum(maximum(value, lowest), highest);
}

template <Number N>
MOTE_INLINE N absolute(N value) {
    if constexpr (detail::Plain<N>) {
        return std::abs(value);
    } else {
        return detail::reinterpret<float>(detail::reinterpret<std::uint32_t>(value) & 0x7FFFFFFFU);
    }
}

/// Correctly rounded on every instruction set.
template <Number N>
MOTE_INLINE N square_root(N value) {
    if constexpr (detail::Plain<N>) {
        return std::sqrt(value);
    } else {
        return value.square_root();
    }
}

/// From a signed 32-bit integer.
template <Number N>
MOTE_INLINE auto to_float(N whole) {
    if constexpr (detail::Plain<N>) {
        return static_cast<float>(whole);
    } else {
        return whole.to_float();
    }
}

/// Rounds toward zero and saturates at ±2³⁰, where instruction sets would otherwise disagree.
template <Number N>
MOTE_INLINE auto to_int(N value) {
    const N bounded = clamp(value, -0x1p30F, 0x1p30F);
    if constexpr (detail::Plain<N>) {
        return static_cast<std::int32_t>(bounded);
    } else {
        return bounded.to_int();
    }
}

/// The floor, saturating like `to_int`.
template <Number N>
MOTE_INLINE N round_down(N value) {
    const N truncated = to_float(to_int(value));
    return select(truncated > value, truncated - 1.0F, truncated);
}

/// `from` at 0 and `to` at 1, for numbers, vectors and colours.
MOTE_INLINE auto mix(const auto& from, const auto& to, Number auto fraction) {
    return from + (to - from) * fraction;
}

} // namespace mote
