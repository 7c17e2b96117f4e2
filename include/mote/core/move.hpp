// The move of a step, and the constraints that act within it.
#pragma once

#include <mote/core/detail/piece.hpp>

namespace mote {

/// The updater that moves a particle by its velocity. Every constraint in the same list of updaters
/// acts within this move, wherever it is listed: the earliest hit first, up to four hits, and then
/// the particle stays at the contact.
struct Move {
    using Needs = Parts<Position, Velocity>;
};

/// What is left of a particle's move. A constraint is a behaviour with these two members:
///
///     auto may_hit(const Path<N>& path) const;            // cheap; true wherever sweep could hit
///     void sweep(const Path<N>& path, Hit<N>& hit) const; // calls hit.offer(…)
template <class N>
struct Path {
    Vector3<N> start;
    Vector3<N> velocity;
    N time;

    /// Bit for bit where the particle ends if nothing is hit.
    [[nodiscard]] MOTE_INLINE Vector3<N> end() const { return start + velocity * time; }
};

/// The earliest hit along a path so far.
template <class N>
struct Hit {
    /// Of the path's time; above 1 while nothing is hit.
    N fraction = 2.0F;
    Vector3<N> position{0.0F, 0.0F, 0.0F};
    /// On leaving.
    Vector3<N> velocity{0.0F, 0.0F, 0.0F};

    [[nodiscard]] MOTE_INLINE auto found() const { return fraction <= 1.0F; }

    /// Keeps `other` in the lanes where it `happens`, unless there is an earlier hit.
    MOTE_INLINE void offer(auto happens, const Hit& other) {
        const auto earlier = happens && other.fraction < fraction;
        fraction = select(earlier, other.fraction, fraction);
        position = select(earlier, other.position, position);
        velocity = select(earlier, other.velocity, velocity);
    }
};

namespace detail {

inline constexpr int most_hits = 4;

template <class Piece>
concept Constraint = requires(const Piece& piece, const Path<float>& path, Hit<float>& hit) {
    piece.sweep(path, hit);
};

/// The path that is left after the hit, in the lanes that have one.
template <class N>
MOTE_INLINE Path<N> after_hit(const Path<N>& path, const Hit<N>& hit, bool is_last) {
    const auto found = hit.found();
    const N time_left = is_last ? N(0.0F) : path.time * (1.0F - hit.fraction);
    return {select(found, hit.position, path.start), select(found, hit.velocity, path.velocity),
            select(found, time_left, path.time)};
}

template <class Piece, class N>
MOTE_FUSE bool may_hit(const Piece& piece, const Path<N>& path) {
    if constexpr (Constraint<Piece>) {
        return is_constraint(piece) && any(piece.may_hit(path));
    } else {
        return false;
    }
}

template <class Piece, class N>
MOTE_FUSE void sweep(const Piece& piece, const Path<N>& path, Hit<N>& hit) {
    if constexpr (Constraint<Piece>) {
        if (is_constraint(piece)) {
            piece.sweep(path, hit);
        }
    }
}

/// Moves `p` within the constraints that are among `pieces`.
template <class N, class... Pieces>
MOTE_FUSE void move_within(auto& p, N dt, const Pieces&... pieces) {
    Path<N> path{get<const Position>(p), get<const Velocity>(p), dt};
    if constexpr ((Constraint<Pieces> || ...)) {
        if ((may_hit(pieces, path) || ...)) {
            for (int hits = 1; hits <= most_hits; ++hits) {
                Hit<N> hit;
                (sweep(pieces, path, hit), ...);
                if (!any(hit.found())) {
                    break;
                }
                path = after_hit(path, hit, hits == most_hits);
            }
        }
        get<Velocity>(p) = path.velocity;
    }
    get<Position>(p) = path.end();
}

} // namespace detail

} // namespace mote
