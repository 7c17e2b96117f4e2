// The move of a step, and the constraints that act within it.
#pragma once

#include <mote/core/detail/piece.hpp>

#include <array>

namespace mote {

/// The updater that moves a particle by its velocity. List forces before it. Constraints, such as
/// colliders, act during this move, wherever they are in the list of updaters. A particle takes the
/// earliest hit first; after four hits in one step it stays at the last contact. A hit that kills
/// sets the life part to 0.
struct Move {
    using Needs = Parts<Position, Velocity>;
};

namespace detail {

/// How a particle stands to a surface that it has met in this step.
template <class N>
struct Touch {
    /// Of the surface, along its normal.
    N speed = 0.0F;
    /// How much further the particle can go and still be on it.
    N reach = 0.0F;

    [[nodiscard]] MOTE_INLINE auto is_resting() const { return reach > largest_magnitude / 2; }
};

template <class N>
struct Touched : Touch<N> {
    Vector3<N> normal{0.0F, 0.0F, 0.0F};
};

/// The last two surfaces that a particle has met in this step. The latest comes first.
template <class N>
using Touches = std::array<Touched<N>, 2>;

/// A truth that is the same for all the particles of a batch. On a GPU each has its own.
template <class N>
using SharedTruth = std::conditional_t<Recording<N>, decltype(N() < N()), bool>;

} // namespace detail

/// The part of a particle's move that is still to come in this step. A constraint is a behaviour
/// that particles can hit. It tests a path with these two members:
///
///     auto may_hit(const Path<N>& path) const;            // cheap; true wherever sweep could hit
///     void sweep(const Path<N>& path, Hit<N>& hit) const; // calls hit.offer(…)
template <class N>
struct Path {
    Vector3<N> start;
    Vector3<N> velocity;
    /// The move is the velocity times this: the seconds left, times any scale and `Pace`.
    N time;
    /// The time left in the host's seconds. Use it for things that the host moves.
    N seconds = time;
    /// What this step's forces added to the velocity. It is 0 in `may_hit`. In a script, it is also
    /// 0 unless the constraint has `static constexpr bool reads_kick = true`.
    Vector3<N> kick{0.0F, 0.0F, 0.0F};
    Surroundings<N> surroundings{};
    detail::Touches<N> touches{};
    /// Its next hit is the last that it may take.
    detail::SharedTruth<N> is_last_round = false;

    /// Exactly where the particle ends if it hits nothing.
    [[nodiscard]] MOTE_INLINE Vector3<N> end() const { return start + velocity * time; }
};

/// The earliest hit along a path so far.
template <class N>
struct Hit {
    /// How far along the path it is, from 0 to 1. It is above 1 while nothing has been hit.
    N fraction = 2.0F;
    Vector3<N> position{0.0F, 0.0F, 0.0F};
    /// The velocity with which the particle leaves the surface.
    Vector3<N> velocity{0.0F, 0.0F, 0.0F};
    /// A unit vector that points away from the surface. If it is zero, no collision is reported.
    Vector3<N> normal{0.0F, 0.0F, 0.0F};
    /// How fast the particle and the surface met. If it is zero, no collision is reported.
    N closing_speed = 0.0F;
    /// 1 if the hit kills the particle, and otherwise 0.
    N kills = 0.0F;
    detail::Touch<N> touch{};

    [[nodiscard]] MOTE_INLINE auto found() const { return fraction <= 1.0F; }

    /// Becomes `other` for each particle for which `happens` is true, unless this hit is earlier.
    MOTE_INLINE void offer(auto happens, const Hit& other) {
        const auto earlier = happens && other.fraction < fraction;
        fraction = select(earlier, other.fraction, fraction);
        position = select(earlier, other.position, position);
        velocity = select(earlier, other.velocity, velocity);
        normal = select(earlier, other.normal, normal);
        closing_speed = select(earlier, other.closing_speed, closing_speed);
        kills = select(earlier, other.kills, kills);
        touch.speed = select(earlier, other.touch.speed, touch.speed);
        touch.reach = select(earlier, other.touch.reach, touch.reach);
    }
};

namespace detail {

inline constexpr int most_hits = 4;

template <class Piece>
concept Constraint = requires(const Piece& piece, const Path<float>& path, Hit<float>& hit) {
    piece.sweep(path, hit);
};

/// How fast this step's forces alone drive a particle into a surface. One that meets it at no more
/// than twice that speed is lying on it.
template <class N>
MOTE_INLINE N pressing_speed(const Path<N>& path, const Vector3<N>& normal) {
    return maximum(-dot(path.kick, normal), 0.0F);
}

/// The path that is left after the hit, in the lanes that have one. The killed keep their velocity.
template <class N>
MOTE_INLINE Path<N> after_hit(const Path<N>& path, const Hit<N>& hit, SharedTruth<N> is_last) {
    const auto found = hit.found();
    const auto goes_on = found && hit.kills == 0.0F;
    const auto touches = goes_on && hit.touch.reach > 0.0F;
    const N left = select(found, 1.0F - hit.fraction, 1.0F);
    const N played = select(found && (!goes_on || is_last), 0.0F, left);
    Path<N> rest{select(found, hit.position, path.start),
                 select(goes_on, hit.velocity, path.velocity),
                 path.time * played,
                 path.seconds * played,
                 path.kick * left,
                 path.surroundings};
    if (any(touches)) {
        const Touched<N>& latest = path.touches[0];
        const N reach = latest.reach - length(hit.position - path.start);
        rest.touches = {{{{hit.touch.speed, select(touches, hit.touch.reach, 0.0F)}, hit.normal},
                         {{latest.speed, select(touches, reach, 0.0F)}, latest.normal}}};
        if (any(is_last)) {
            // One that is held back must not gather speed meanwhile.
            const N kept = maximum(1.0F - length(rest.kick) / length(rest.velocity), 0.0F);
            rest.velocity *= select(touches && is_last, kept, 1.0F);
        }
    }
    return rest;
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

/// Leaves the path as what is left after its hits. Returns 1 in the lanes where one of them kills.
template <class N, class... Pieces>
MOTE_FUSE N take_hits(Path<N>& path, const Pieces&... pieces) {
    N killed = 0.0F;
    decltype(killed > 0.0F) goes_on = true;
    for (int hits = 1; hits <= most_hits; ++hits) {
        Hit<N> hit;
        (sweep(pieces, path, hit), ...);
        hit.fraction = select(goes_on, hit.fraction, Hit<N>{}.fraction);
        goes_on = hit.found() && hit.kills == 0.0F;
        if (!any(hit.found())) {
            break;
        }
        path = after_hit(path, hit, hits == most_hits);
        killed = maximum(hit.kills, killed);
        if (!(may_hit(pieces, path) || ...)) {
            break;
        }
    }
    return killed;
}

/// Moves `p` within the constraints that are among `pieces`. `before` is its velocity as the step
/// began. If some die of it, it calls `kill(lanes)`.
template <class N, class P, class... Pieces>
MOTE_FUSE void move_within(P& p, N dt, const Vector3<N>& before, [[maybe_unused]] const auto& kill,
                           const Pieces&... pieces) {
    Path<N> path{get<const Position>(p), get<const Velocity>(p), dt};
    if constexpr (has<Pace, P>) {
        path.time *= get<const Pace>(p);
    }
    if constexpr ((Constraint<Pieces> || ...)) {
        path.surroundings = p.surroundings();
        if ((may_hit(pieces, path) || ...)) [[unlikely]] {
            Path<N> rest = path;
            rest.kick = path.velocity - before;
            if (const auto dies = take_hits(rest, pieces...) > 0.0F; any(dies)) {
                kill(dies);
            }
            get<Velocity>(p) = rest.velocity;
            get<Position>(p) = rest.end();
            return;
        }
    }
    get<Position>(p) = path.end();
}

} // namespace detail

} // namespace mote
