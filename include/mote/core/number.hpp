// Arithmetic that works both on a plain number and on a SIMD batch, and gives exactly the same
// results for both. A batch holds one number for each of several particles, and each of its slots
// is called a lane. A behaviour that uses these functions needs no separate scalar version.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>

// The MOTE_ macros are not part of the public interface. Functions are always inlined so that the
// linker cannot substitute a copy that was compiled with different flags.
#if defined(__GNUC__) || defined(__clang__)
#define MOTE_INLINE [[gnu::always_inline]] inline
#define MOTE_FLATTEN [[gnu::flatten]]
#elif defined(_MSC_VER)
#define MOTE_INLINE __forceinline
#define MOTE_FLATTEN [[msvc::flatten]]
#else
#define MOTE_INLINE inline
#define MOTE_FLATTEN
#endif

// This marks the functions that lie between a flattened loop and a behaviour. It differs by
// compiler, because GCC's `flatten` stops at a function that is always inlined, and Clang's reaches
// only one call deep.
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

/// It records what is done with it, for a GPU.
template <class T>
concept Recording = requires { T::is_traced; };

template <class N, class Lane>
struct Relane {
    using Type = Lane;
};
template <Batched N, class Lane>
struct Relane<N, Lane> {
    using Type = typename N::template Of<Lane>;
};

/// The type that has as many lanes as `N`, each of type `Lane`.
template <class N, class Lane>
using LanesOf = typename Relane<N, Lane>::Type;

template <class N>
inline constexpr std::size_t lane_count = 1;
template <Batched N>
inline constexpr std::size_t lane_count<N> = N::lane_count;

/// A value that a behaviour could increase without limit is clamped to this, so that squares and
/// products of such values stay finite.
inline constexpr float largest_magnitude = 1e15F;

template <class Lane, class N>
MOTE_INLINE auto reinterpret(N value) {
    return std::bit_cast<LanesOf<N, Lane>>(value);
}

/// Rounds toward zero. The value must be within ±2³⁰.
template <class N>
MOTE_INLINE auto truncated(N value) {
    if constexpr (Plain<N>) {
        return static_cast<std::int32_t>(value);
    } else {
        return value.to_int();
    }
}

} // namespace detail

/// A plain number, or a batch that holds one for each of several particles.
template <class T>
concept Number = detail::Plain<T> || detail::Batched<T>;

/// Returns `condition ? a : b` for each lane. Both `a` and `b` are always evaluated.
template <class Condition, Number A, Number B>
MOTE_INLINE auto select(Condition condition, A a, B b) {
    using Result = decltype(a + b);
    if constexpr (std::is_same_v<Condition, bool>) {
        return condition ? static_cast<Result>(a) : static_cast<Result>(b);
    } else {
        return condition.choose(a, b);
    }
}

/// Returns whether the condition is true in any lane. Use it only to skip work. A result that
/// depended on it would depend on the other particles in the batch.
template <class Condition>
MOTE_INLINE bool any(Condition condition) {
    if constexpr (std::is_same_v<Condition, bool>) {
        return condition;
    } else {
        return condition.bits() != 0;
    }
}

namespace detail {

/// Calls `body` at most so many times, while `goes_on` is true in any lane. The body must leave the
/// other lanes as they are, and may change only `goes_on` and `state`.
template <class Condition>
MOTE_FUSE void repeat_while(int most, Condition& goes_on, const auto& body,
                            [[maybe_unused]] auto&... state) {
    if constexpr (Recording<Condition>) {
        Condition::repeat(most, goes_on, body, state...);
    } else {
        for (int round = 0; round < most && any(goes_on); ++round) {
            body();
        }
    }
}

} // namespace detail

/// Returns `a < b ? a : b`, so a NaN in `a` gives `b`.
template <Number A, Number B>
MOTE_INLINE auto minimum(A a, B b) {
    if constexpr (detail::Plain<decltype(a + b)>) {
        return select(a < b, a, b);
    } else {
        return decltype(a + b)::lesser(a, b);
    }
}

/// Returns `a > b ? a : b`, so a NaN in `a` gives `b`.
template <Number A, Number B>
MOTE_INLINE auto maximum(A a, B b) {
    if constexpr (detail::Plain<decltype(a + b)>) {
        return select(a > b, a, b);
    } else {
        return decltype(a + b)::greater(a, b);
    }
}

/// If `value` is NaN, this returns `lowest`.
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

/// The result is correctly rounded on every instruction set.
template <Number N>
MOTE_INLINE N square_root(N value) {
    if constexpr (detail::Plain<N>) {
        return std::sqrt(value);
    } else {
        return value.square_root();
    }
}

/// Converts a signed 32-bit integer to a float.
template <Number N>
MOTE_INLINE auto to_float(N whole) {
    if constexpr (detail::Plain<N>) {
        return static_cast<float>(whole);
    } else {
        return whole.to_float();
    }
}

/// Rounds toward zero. The result is clamped to ±2³⁰, because instruction sets disagree on
/// overflow.
template <Number N>
MOTE_INLINE auto to_int(N value) {
    return detail::truncated(N(clamp(value, -0x1p30F, 0x1p30F)));
}

/// Returns the floor of the value, clamped as in `to_int`.
template <Number N>
MOTE_INLINE N round_down(N value) {
    const N truncated = to_float(to_int(value));
    return select(truncated > value, truncated - 1.0F, truncated);
}

/// Interpolates numbers, vectors or colours linearly, from `from` at 0 to `to` at 1.
MOTE_INLINE auto mix(const auto& from, const auto& to, Number auto fraction) {
    return from + (to - from) * fraction;
}

} // namespace mote
