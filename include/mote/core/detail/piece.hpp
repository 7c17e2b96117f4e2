// How a piece of a policy is called, whichever of the allowed forms it has.
#pragma once

#include <mote/core/detail/lanes.hpp>
#include <mote/core/random.hpp>

namespace mote::detail {

template <class Piece>
concept NamesNeeds = requires { typename Piece::Needs; };

/// A piece may say which components of the first part that it needs, the one that it writes, can
/// change: bit i for the i-th. Its `update` must leave the others bit for bit as they were.
template <class Piece>
concept NamesChanges = requires(const Piece& piece) { piece.changed_components(); };

/// Most forces pull along Y alone, and most fades change alpha or leave it. A loop of their own
/// loses all the work on the other components.
inline constexpr std::uint32_t y_alone = 0b0010;
inline constexpr std::uint32_t alpha_alone = 0b1000;
inline constexpr std::uint32_t first_three = 0b0111;

/// A bit for each component that is not zero.
template <Compound T>
MOTE_INLINE std::uint32_t nonzero_components(const T& value) {
    std::uint32_t bits = 0;
    for_components<T>([&](auto i) { bits |= component<i>(value) != 0 ? 1U << i : 0U; });
    return bits;
}

template <class Piece>
concept IsStaged = requires(const Piece& piece, const Staging& staging) { piece.prepare(staging); };

template <class Piece>
concept ReadsSurroundings = requires(const Piece& piece) { piece.reads_surroundings(); };

/// A constant, because with -Og GCC warns that a temporary one may be uninitialised.
inline constexpr Staging no_staging{};

/// What runs for a piece: the result of its `prepare`, or the piece itself.
template <class Piece>
MOTE_INLINE decltype(auto) prepared(Piece& piece,
                                    [[maybe_unused]] const Staging& staging = no_staging) {
    if constexpr (IsStaged<Piece>) {
        return piece.prepare(staging);
    } else if constexpr (requires { piece.prepare(); }) {
        return piece.prepare();
    } else {
        return piece;
    }
}

template <class Piece>
using Prepared = decltype(prepared(std::declval<Piece&>()));

/// A piece with both `update` and `sweep` says which of them applies. With `static constexpr bool
/// always_updates = true`, its `update` does anyway.
template <class Piece>
MOTE_INLINE bool is_constraint(const Piece& piece) {
    if constexpr (requires { piece.is_constraint(); }) {
        return piece.is_constraint();
    } else {
        return true;
    }
}

// A form whose dt or random parameter is a plain type does not accept a batch, and that is how a
// scalar piece is recognised. A form with neither parameter is always scalar.

template <class Piece, class P, class N>
concept UpdatesAtRandom = requires(Piece& piece, P& p, N dt, BasicRandom<N>& random) {
    piece.update(p, dt, random);
} || requires(Piece& piece, P& p, N dt, BasicRandom<N>& random) { piece(p, dt, random); };

template <class Piece, class P, class N>
concept Updates =
    UpdatesAtRandom<Piece, P, N> || requires(Piece& piece, P& p, N dt) { piece.update(p, dt); } ||
    requires(Piece& piece, P& p, N dt) { piece(p, dt); } ||
    (Plain<N> && requires(Piece& piece, P& p) { piece(p); });

template <class Piece, class P, class N>
concept HasBirthRule = requires(Piece& piece, P& p, BasicRandom<N>& random) {
    piece.initialise(p, random);
} || (Plain<N> && requires(Piece& piece, P& p) { piece.initialise(p); });

template <class Piece, class P, class N>
concept Initialises = HasBirthRule<Piece, P, N> ||
                      requires(Piece& piece, P& p, BasicRandom<N>& random) { piece(p, random); } ||
                      (Plain<N> && requires(Piece& piece, P& p) { piece(p); });

template <class Piece, class P, class N>
MOTE_FUSE void call_update(Piece& piece, P& p, N dt, BasicRandom<N> random) {
    if constexpr (requires { piece.update(p, dt, random); }) {
        piece.update(p, dt, random);
    } else if constexpr (requires { piece.update(p, dt); }) {
        piece.update(p, dt);
    } else if constexpr (requires { piece(p, dt, random); }) {
        piece(p, dt, random);
    } else if constexpr (requires { piece(p, dt); }) {
        piece(p, dt);
    } else {
        piece(p);
    }
}

template <class Piece, class P, class N>
MOTE_FUSE void call_initialise(Piece& piece, P& p, BasicRandom<N> random) {
    if constexpr (requires { piece.initialise(p, random); }) {
        piece.initialise(p, random);
    } else if constexpr (requires { piece.initialise(p); }) {
        piece.initialise(p);
    } else if constexpr (requires { piece(p, random); }) {
        piece(p, random);
    } else {
        piece(p);
    }
}

} // namespace mote::detail
