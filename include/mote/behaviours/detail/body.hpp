// A solid with a place and a motion, and what meeting it does to a particle.
#pragma once

#include <mote/behaviours/detail/solid.hpp>
#include <mote/core/move.hpp>
#include <mote/core/parameters.hpp>

namespace mote::detail {

inline void declare_response(Parameters& list, auto& collider) {
    list.add("bounce", collider.bounce,
             {.help = "The share of its speed along the normal that a particle keeps.",
              .lowest = 0,
              .highest = 10});
    list.add("friction", collider.friction,
             {.help = "Coulomb's coefficient: 1 holds a particle on a slope of 45 degrees.",
              .lowest = 0,
              .highest = 1e4});
    list.add("kill", collider.kill, {.help = "Particles die where they hit."});
    list.add("particle_radius", collider.particle_radius,
             {.help = "Keeps particles this far from the surface.", .unit = "units", .lowest = 0});
}

/// A bound on what rounding does in a few operations on a vector.
template <class N>
MOTE_INLINE N rounding_of(const Vector3<N>& vector) {
    return (absolute(vector.x) + absolute(vector.y) + absolute(vector.z)) * 0x1p-20F;
}

/// How far off a surface a contact is kept. Within twice that a particle is lying on it.
template <class N>
MOTE_INLINE N skin_for(const Path<N>& path) {
    return rounding_of(path.start) + rounding_of(path.velocity * path.time) + 1e-9F;
}

struct Response {
    float bounce;
    float friction;
    bool kill;
    float particle_radius;

    /// `surface` is the velocity of what is hit.
    template <class N>
    [[nodiscard]] Hit<N> at(const Path<N>& path, N fraction, const Vector3<N>& position,
                            const Vector3<N>& normal, const Vector3<N>& surface) const {
        const Vector3<N> relative = path.velocity - surface;
        const N closing = maximum(-dot(relative, normal), 0.0F);
        const N pressing = pressing_speed(path, normal);
        // The velocity is that of the middle of the step, and it is that at the contact which
        // rebounds. Without this each bounce would gain or lose up to a step's travel in height.
        const N rebound = closing * bounce + pressing * (fraction - 0.5F) * (1 + bounce);
        const N leaving =
            select(closing > 2.0F * pressing, clamp(rebound, 0.0F, closing * (2 * bounce)), 0.0F);
        Vector3<N> along = relative + normal * closing;
        if (friction > 0) {
            along *= maximum(1.0F - friction * (closing + leaving) / length(along), 0.0F);
        }
        return {fraction,
                position,
                clamp(surface + along + normal * leaving, -largest_magnitude, largest_magnitude),
                normal,
                closing,
                kill ? 1.0F : 0.0F};
    }
};

struct Body {
    Solid solid;
    /// When the update ends.
    Frame<float> frame;
    /// In the host's seconds.
    Vec3 velocity{0, 0, 0};
    Vec3 axis{0, 0, 0};
    float turns_a_second = 0;
    bool moves = false;

    /// `crosses`: it is in the path's other space.
    template <class N>
    [[nodiscard]] auto may_hit(const Path<N>& path, bool crosses, float particle_radius) const {
        const Vector3<N> a = own(path, path.start, path.seconds, crosses);
        return solid.is_near(a, own(path, path.end(), N(0.0F), crosses),
                             particle_radius + 2.0F * skin_at(path, a, crosses));
    }

    template <class N>
    void sweep(const Path<N>& path, bool crosses, const Response& response, Hit<N>& hit) const {
        const float radius = response.particle_radius;
        const Vector3<N> a = own(path, path.start, path.seconds, crosses);
        const Vector3<N> b = own(path, path.end(), N(0.0F), crosses);
        const N skin = skin_at(path, a, crosses);
        const auto is_near = solid.is_near(a, b, radius + 2.0F * skin);
        if (!any(is_near)) {
            return;
        }
        const Frame<N>& other = path.surroundings.other_space;
        const N scale = crosses ? other.scale : N(1.0F);

        // What starts inside is put out, and what lies on the surface stays just where it is.
        Nearest<N> near = solid.nearest(a);
        const N gap = near.distance - radius;
        const Vector3<N> way = turns_a_second != 0 ? b - a : own_way(path, crosses);
        const N approach = -dot(way, near.normal);
        const auto is_stuck =
            gap < 0.0F || (gap <= 2.0F * skin &&
                           approach > (turns_a_second != 0
                                           ? gap
                                           : rounding_of(way) + rounding_of(velocity) * path.time));
        const N fraction =
            select(is_stuck, 0.0F,
                   solid.cast(a, b, radius + minimum(skin, gap * 0.5F), is_near && !is_stuck));
        const auto happens = is_near && fraction <= 1.0F;
        if (!any(happens)) {
            return;
        }
        const Vector3<N> contact = mix(a, b, fraction);
        near = solid.nearest(contact);
        const N shortfall = skin + radius - near.distance;
        const N lift = select(shortfall > skin * 0.5F, shortfall, 0.0F);

        Vector3<N> normal = frame.direction_out(near.normal);
        Vector3<N> position{0.0F, 0.0F, 0.0F};
        Vector3<N> surface{0.0F, 0.0F, 0.0F};
        if (moves) {
            const N ago = path.seconds * (1.0F - fraction) + path.surroundings.lag;
            const Vector2<N> angle = unit_circle(ago * -turns_a_second);
            const Vector3<N> arm = turned(frame.direction_out(contact), axis, angle);
            normal = turned(normal, axis, angle);
            position = frame.origin - velocity * ago + arm;
            surface =
                velocity + cross(axis, arm) * (turns_a_second * 2 * std::numbers::pi_v<float>);
            surface *= select(path.time > 0.0F, minimum(path.seconds / path.time, 1e12F), 0.0F);
        }
        if (crosses) {
            normal = other.direction_out(normal);
            position = other.point_out(position);
            surface = other.direction_out(surface) * scale;
        }
        if (!moves) {
            position = path.start + path.velocity * (path.time * fraction);
        }
        position = clamp(position + normal * (lift * scale), -largest_magnitude, largest_magnitude);
        hit.offer(happens, response.at(path, fraction, position, normal, surface));
    }

private:
    /// A point in the solid's own space, so many seconds before the step ends.
    template <class N>
    [[nodiscard]] Vector3<N> own(const Path<N>& path, Vector3<N> point, N before,
                                 bool crosses) const {
        if (crosses) {
            point = path.surroundings.other_space.point_in(point);
        }
        point -= frame.origin;
        if (moves) {
            const N ago = before + path.surroundings.lag;
            point = turned(point + velocity * ago, axis, unit_circle(ago * turns_a_second));
        }
        return is_turned() ? frame.direction_in(point) : point;
    }

    /// The move, seen from a solid that does not spin. Far from the origin it can be much less than
    /// the rounding of its two ends.
    template <class N>
    [[nodiscard]] Vector3<N> own_way(const Path<N>& path, bool crosses) const {
        const Frame<N>& other = path.surroundings.other_space;
        Vector3<N> way = path.velocity * path.time;
        way = crosses ? other.direction_in(way) / other.scale : way;
        return frame.direction_in(moves ? way - velocity * path.seconds : way);
    }

    /// In the solid's units, for a path that starts at `a` in them.
    template <class N>
    [[nodiscard]] N skin_at(const Path<N>& path, const Vector3<N>& a, bool crosses) const {
        const N outer = skin_for(path);
        return (crosses ? outer / path.surroundings.other_space.scale : outer) + rounding_of(a) +
               rounding_of(frame.origin);
    }

    [[nodiscard]] bool is_turned() const {
        return frame.x != Vec3{1, 0, 0} || frame.y != Vec3{0, 1, 0};
    }
};

} // namespace mote::detail
