// A solid with a place and a motion, and where a particle meets it.
#pragma once

#include <mote/behaviours/detail/response.hpp>
#include <mote/behaviours/detail/solid.hpp>

namespace mote::detail {

/// `S` is float, or on a GPU a traced number, so that one piece of code serves many bodies.
template <class S>
struct BodyOf {
    SolidOf<S> solid;
    /// When the update ends.
    Frame<S> frame;
    /// In the host's seconds.
    Vector3<S> velocity{0.0F, 0.0F, 0.0F};
    Vector3<S> axis{0.0F, 0.0F, 0.0F};
    S turns_a_second = 0.0F;
    bool moves = false;
    /// It moves, and `turns_a_second` is not 0.
    bool spins = false;

    template <class N>
    struct Ball {
        Vector3<N> centre;
        N radius;
    };

    /// In the bodies' space. A still body that `may_hit` the path has a box that reaches into it.
    template <class N>
    [[nodiscard]] static Ball<N> ball_around(const Path<N>& path, bool crosses,
                                             const Response& response) {
        const Surroundings<N>& around = path.surroundings;
        const Vector3<N> from =
            crosses ? around.point_in_other_space(path.start, path.seconds) : path.start;
        const Vector3<N> to = crosses ? around.point_in_other_space(path.end(), 0.0F) : path.end();
        const N skin = in_own_units(path, skin_for(path), crosses) + 4.0F * rounding_of(from);
        // A box's margin reaches √3 times as far at its corners.
        return {(from + to) * 0.5F,
                length(to - from) * 0.501F + 1.75F * (response.radius_for(path) + 2.0F * skin)};
    }

    /// `crosses`: it is in the path's other space.
    template <class N>
    [[nodiscard]] auto may_hit(const Path<N>& path, bool crosses, const Response& response) const {
        const Vector3<N> a = own(path, path.start, path.seconds, crosses);
        return solid.is_near(a, own(path, path.end(), N(0.0F), crosses),
                             response.radius_for(path) + 2.0F * skin_at(path, a, crosses));
    }

    template <class N>
    void sweep(const Path<N>& path, bool crosses, const Response& response, Hit<N>& hit) const {
        const Vector3<N> from = own(path, path.start, path.seconds, crosses);
        Segment<N> segment{from, own(path, path.end(), N(0.0F), crosses), response.radius_for(path),
                           skin_at(path, from, crosses)};
        const auto is_near = solid.is_near(from, segment.to, segment.radius + 2.0F * segment.skin);
        if (!any(is_near)) {
            return;
        }
        segment.way = spins ? segment.to - from : own_way(path, crosses);
        const Approach<N> approach = first_touch(path, segment, is_near, crosses, response.kill);
        auto happens = is_near && approach.fraction <= 1.0F;
        if (!any(happens)) {
            return;
        }
        const Contact<N> contact = outside(path, contact_at(segment, approach), approach.rests,
                                           path.is_last_round && !response.kill, crosses);
        if (moves) {
            // A particle that is crushed stays on its side of the still surface.
            const Touched<N>& touch = path.touches[0];
            happens = happens && (dot(contact.normal, touch.normal) > least_opening / 2 - 1 ||
                                  touch.speed != 0.0F || !touch.is_resting() || response.kill);
        }
        hit.offer(happens, response.at(path, contact));
    }

private:
    static constexpr float full_turn = 2 * std::numbers::pi_v<float>;

    /// A path in the solid's own space.
    template <class N>
    struct Segment {
        Vector3<N> from;
        Vector3<N> to;
        /// The particle's.
        N radius;
        /// How far off the surface a contact is kept.
        N skin;
        /// `to` less `from`, without their rounding where that is possible.
        Vector3<N> way{0.0F, 0.0F, 0.0F};
    };

    template <class N>
    struct Approach {
        /// Of the path; above 1 for a miss.
        N fraction;
        /// It starts on the surface.
        decltype(N() < N()) rests;
        /// It starts there, and is not pressed into it.
        decltype(N() < N()) slides;
    };

    /// A particle that starts inside, or rests on the surface and is pressed into it, touches at
    /// once. Any other is cast along its path.
    template <class N>
    [[nodiscard]] Approach<N> first_touch(const Path<N>& path, const Segment<N>& segment,
                                          auto is_near, bool crosses, bool kills) const {
        const auto& [from, to, radius, skin, way] = segment;
        const auto [gap, normal] = solid.nearest(from, radius);
        const N least_approach = spins ? gap * 0.5F
                                       : rounding_of(way) + rounding_of(velocity) * path.time +
                                             in_own_units(path, N(0.0F), crosses);
        // What slides over from a neighbour must not catch on a box's skin, or on its rounding.
        const Vector3<N> up = own_direction(path, path.touches[0].normal, crosses);
        const Vector3<N> step_up =
            select(path.touches[0].is_resting(), (up - normal * dot(up, normal)) * (2.0F * skin),
                   Vec3{0, 0, 0});
        const N margin = radius + in_own_units(path, skin_for(path), crosses) * 0.25F;
        const Vector3<N> start = from + step_up;
        const auto rests =
            gap <= 2.0F * skin && solid.may_touch(start, start + normal * (-3.0F * skin), margin);
        const auto is_pressed = gap < 0.0F || (rests && -dot(way, normal) > least_approach);
        const auto flies = is_near && !is_pressed &&
                           (solid.may_touch(start, to + step_up, radius + skin) || kills);
        const N flight =
            any(flies) ? solid.cast(from, to, radius, minimum(skin, gap * 0.5F), flies) : miss;
        // Still surfaces come first, so that one that moves pushes particles along them.
        return {select(is_pressed, moves ? 1e-30F : 0.0F, select(flies, flight, miss)), rests,
                rests && flies};
    }

    /// In the solid's own space. What is inside is lifted out, and what rests stays where it is.
    template <class N>
    [[nodiscard]] Contact<N> contact_at(const Segment<N>& segment,
                                        const Approach<N>& approach) const {
        const Vector3<N> place = mix(segment.from, segment.to, approach.fraction);
        const auto [gap, normal] = solid.nearest(place, segment.radius);
        const N shortfall = segment.skin - gap;
        return {approach.fraction,
                place,
                solid.way_out(normal) * select(shortfall > segment.skin * 0.5F, shortfall, 0.0F),
                solid.normal_for_sliding(place, segment.way * (1.0F - approach.fraction),
                                         segment.radius, normal, approach.slides),
                {}};
    }

    /// From the solid's own space to the path's, with the surface's velocity. A particle that
    /// `stays` at the contact is carried along with it for the rest of the step.
    template <class N>
    [[nodiscard]] Contact<N> outside(const Path<N>& path, const Contact<N>& inside, auto rests,
                                     SharedTruth<N> stays, bool crosses) const {
        const Surroundings<N>& around = path.surroundings;
        const N rest = path.seconds * (1.0F - inside.fraction);
        const N left = select(stays, N(0.0F), rest);
        Vector3<N> normal = frame.direction_out(inside.normal);
        Vector3<N> lift = frame.direction_out(inside.lift);
        Vector3<N> position{0.0F, 0.0F, 0.0F};
        Vector3<N> surface{0.0F, 0.0F, 0.0F};
        N spin = 0.0F;
        if (moves) {
            const N ago = left + around.lag;
            const Vector2<N> angle = unit_circle(ago * -turns_a_second);
            const Vector3<N> arm = turned(frame.direction_out(inside.position), axis, angle);
            normal = turned(normal, axis, angle);
            lift = turned(lift, axis, angle);
            position = frame.origin - velocity * ago + arm;
            surface = cross(axis, arm) * (turns_a_second * full_turn);
            if (spins) {
                // A straight path keeps clear of a turning face by aiming at where that ends up.
                const Vector2<N> half = unit_circle(left * (turns_a_second / 2));
                const N radians = left * (turns_a_second * full_turn / 2);
                const Vector3<N> chord =
                    turned(surface, axis, half) * select(radians > 1e-3F, half.y / radians, 1.0F);
                surface = select(rests, chord, surface);
                normal =
                    select(rests, turned(normal, axis, unit_circle(left * turns_a_second)), normal);
                spin = select(rests, radians * 2.0F, 0.0F);
            }
            surface += velocity;
        }
        if (crosses) {
            const Frame<N>& other = around.other_space;
            normal = other.direction_out(normal);
            lift = other.direction_out(lift) * other.scale;
            position = other.point_out(position) - around.drift * left;
            surface = other.direction_out(surface) * other.scale + around.drift;
        }
        if (!moves) {
            position = path.start + path.velocity * (path.time * inside.fraction);
            if (crosses && any(stays)) {
                position = select(stays, position + around.drift * rest, position);
            }
        }
        surface = moves || crosses ? as_path_counts(path, surface) : surface;
        const N spin_speed =
            moves ? 3.0F * spin * (length(surface) + length(path.velocity - surface)) : N(0.0F);
        return {inside.fraction, position, lift, normal, surface, spin_speed};
    }

    /// A point in the solid's own space, so many seconds before the step ends.
    template <class N>
    [[nodiscard]] Vector3<N> own(const Path<N>& path, Vector3<N> point, N before,
                                 bool crosses) const {
        if (crosses) {
            point = path.surroundings.point_in_other_space(point, before);
        }
        point -= frame.origin;
        if (moves) {
            const N ago = before + path.surroundings.lag;
            point = turned(point + velocity * ago, axis, unit_circle(ago * turns_a_second));
        }
        return is_turned() ? frame.direction_in(point) : point;
    }

    /// Any spin aside.
    template <class N>
    [[nodiscard]] Vector3<N> own_direction(const Path<N>& path, Vector3<N> vector,
                                           bool crosses) const {
        vector = crosses ? path.surroundings.other_space.direction_in(vector) : vector;
        return is_turned() ? frame.direction_in(vector) : vector;
    }

    /// The move, seen from a solid that does not spin. Far from the origin it can be much less than
    /// the rounding of its two ends.
    template <class N>
    [[nodiscard]] Vector3<N> own_way(const Path<N>& path, bool crosses) const {
        const Frame<N>& other = path.surroundings.other_space;
        Vector3<N> way = path.velocity * path.time;
        way = crosses
                  ? other.direction_in(way - path.surroundings.drift * path.seconds) / other.scale
                  : way;
        return frame.direction_in(moves ? way - velocity * path.seconds : way);
    }

    /// In the solid's units, for a path that starts at `a` in them.
    template <class N>
    [[nodiscard]] N skin_at(const Path<N>& path, const Vector3<N>& a, bool crosses) const {
        return in_own_units(path, skin_for(path), crosses) + rounding_of(a) +
               rounding_of(frame.origin);
    }

    /// With the rounding that the other space's drift adds.
    template <class N>
    [[nodiscard]] static N in_own_units(const Path<N>& path, N distance, bool crosses) {
        const Surroundings<N>& around = path.surroundings;
        return crosses ? (distance + rounding_of(around.drift * path.seconds)) /
                             around.other_space.scale
                       : distance;
    }

    [[nodiscard]] bool is_turned() const {
        if constexpr (Plain<S>) {
            return frame.x != Vec3{1, 0, 0} || frame.y != Vec3{0, 1, 0};
        } else {
            return true;
        }
    }
};

using Body = BodyOf<float>;

} // namespace mote::detail
