// What meeting a surface does to a particle.
#pragma once

#include <mote/core/move.hpp>
#include <mote/core/parameters.hpp>

namespace mote::detail {

inline void declare_response(Parameters& list, auto& collider) {
    list.add(
        "bounce", collider.bounce,
        {.help =
             "The fraction of its speed into the surface that a particle keeps when it bounces.",
         .lowest = 0,
         .highest = 10});
    list.add(
        "friction", collider.friction,
        {.help = "The coefficient of friction. At 1, a particle can rest on a slope of 45 degrees.",
         .lowest = 0,
         .highest = 1e4});
    list.add("kill", collider.kill, {.help = "Particles die where they hit."});
    list.add("particle_radius", collider.particle_radius,
             {.help = "Keeps particles this far from the surface. For a height field, the distance "
                      "is measured vertically.",
              .unit = "units",
              .lowest = 0});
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

/// A velocity in the host's seconds, as the path's own velocity would have to be to keep up.
template <class N>
MOTE_INLINE Vector3<N> as_path_counts(const Path<N>& path, const Vector3<N>& velocity) {
    return velocity * select(path.time > 0.0F, minimum(path.seconds / path.time, 1e12F), 0.0F);
}

/// The squared sine of the angle below which two surfaces make no crease: about two degrees.
inline constexpr float least_opening = 1e-3F;

template <class N>
struct Contact {
    /// Of the path.
    N fraction;
    Vector3<N> position;
    /// What takes the particle from there to a skin off the surface.
    Vector3<N> lift;
    Vector3<N> normal;
    Vector3<N> surface_velocity;
    /// The closing speed that the surface's own spin can bring about in a step or two.
    N spin_speed = 0.0F;
};

struct Response {
    float bounce = 0;
    float friction = 0;
    bool kill = false;
    float particle_radius = 0;
    /// The solid is in the world's units, so the radius must be scaled as the effect is.
    bool scales_radius = false;

    template <class N>
    [[nodiscard]] N radius_for(const Path<N>& path) const {
        return scales_radius ? path.surroundings.effect_scale * particle_radius : particle_radius;
    }

    template <class N>
    [[nodiscard]] Hit<N> at(const Path<N>& path, Contact<N> contact) const {
        const Vector3<N> normal = contact.normal;
        const N travelled = length(contact.position - path.start);
        const N resting =
            resting_speed(path, gain_against(path, normal, travelled)) + contact.spin_speed;
        const Vector3<N> relative = path.velocity - contact.surface_velocity;
        const N closing = maximum(-dot(relative, normal), 0.0F);
        // The velocity is that of the middle of the step, and it is that at the contact which
        // rebounds. Without this each bounce would gain or lose up to a step's travel in height.
        const N rebound = closing * bounce +
                          pressing_speed(path, normal) * (contact.fraction - 0.5F) * (1 + bounce);
        const N leaving =
            select(closing > resting, clamp(rebound, 0.0F, closing * (2 * bounce)), 0.0F);
        Vector3<N> velocity =
            after_friction(relative + normal * closing, closing + leaving) + normal * leaving;
        if (any(travelled < path.touches[0].reach)) {
            velocity = kept_in_crease(path, contact, velocity, travelled, leaving == 0.0F);
        }
        return {contact.fraction,
                clamp(contact.position + contact.lift, -largest_magnitude, largest_magnitude),
                clamp(contact.surface_velocity + velocity, -largest_magnitude, largest_magnitude),
                normal,
                select(closing > resting, closing, 0.0F),
                kill ? 1.0F : 0.0F,
                {dot(contact.surface_velocity, normal),
                 select(leaving == 0.0F, largest_magnitude, a_few_skins(path))}};
    }

private:
    template <class N>
    [[nodiscard]] static N a_few_skins(const Path<N>& path) {
        return 16.0F * skin_for(path);
    }

    /// What this step's forces give towards a surface, by themselves or as those that the particle
    /// still touches turn them.
    template <class N>
    [[nodiscard]] static N gain_against(const Path<N>& path, const Vector3<N>& normal,
                                        N travelled) {
        const Vector3<N> other = path.touches[0].normal;
        const N turned = -dot(path.kick + other * pressing_speed(path, other), normal);
        const N gain = select(travelled < path.touches[1].reach, length(path.kick), turned);
        return maximum(select(travelled < path.touches[0].reach, gain, 0.0F),
                       pressing_speed(path, normal));
    }

    /// A particle that meets a surface no faster than this is lying on it: what two steps give, or
    /// a fall through the skin.
    template <class N>
    [[nodiscard]] static N resting_speed(const Path<N>& path, N gain) {
        const N squared_fall = 0.5F * a_few_skins(path) * gain / maximum(path.time, 1e-12F);
        return 2.0F * maximum(square_root(squared_fall), gain);
    }

    /// A sliding velocity, after the surface has changed the speed across it by `push`.
    template <class N>
    [[nodiscard]] Vector3<N> after_friction(const Vector3<N>& along, N push) const {
        return friction > 0 ? along * maximum(1.0F - friction * push / length(along), 0.0F) : along;
    }

    /// Keeps the velocity, and the contact, out of the surfaces that the particle already
    /// touches. Otherwise it would spend its hits going from one to the other, and never get on.
    template <class N>
    [[nodiscard]] Vector3<N> kept_in_crease(const Path<N>& path, Contact<N>& contact,
                                            Vector3<N> velocity, N travelled, auto rests) const {
        const auto is_touching = travelled < path.touches[0].reach;
        const Vector3<N> normal = contact.normal;
        const Vector3<N> drive = path.kick + normal * pressing_speed(path, normal);
        const N resting = resting_speed(path, length(path.kick));
        const N slow = resting * resting;
        decltype(rests) is_creased = false;
        decltype(rests) is_held = false;
        for (const Touched<N>& touch : path.touches) {
            // Along this surface and away from that one; its squared length is `opening`.
            const N cosine = dot(normal, touch.normal);
            const Vector3<N> away = touch.normal - normal * cosine;
            const N opening = dot(away, away);
            const auto meets = is_touching && travelled < touch.reach && opening > least_opening;
            const N parting = dot(contact.surface_velocity + velocity, touch.normal) - touch.speed;
            const auto enters = meets && parting < -16.0F * rounding_of(velocity);
            const auto falls_back = meets && rests && dot(drive, touch.normal) < 0.0F &&
                                    parting * parting <= slow * opening;
            const auto joins = (enters || falls_back) && !is_creased;
            const N push = parting / -opening;
            const Vector3<N> along = velocity + away * push;
            const N grip = select(rests, maximum(push, 0.0F) * (1.0F - cosine), 0.0F);
            // Rubbed on one surface after the other it would creep where both together hold it.
            const N pull = dot(path.kick, cross(normal, touch.normal));
            const N hold =
                maximum(-dot(path.kick, normal + touch.normal), 0.0F) * friction / (1.0F + cosine);
            is_held = is_held || (is_creased && enters) ||
                      (joins && pull * pull < hold * hold * opening && dot(along, along) <= slow);
            velocity =
                select(joins, select(grip > 0.0F, after_friction(along, grip), along), velocity);
            is_creased = is_creased || joins;

            const N sink = dot(contact.lift, touch.normal);
            contact.lift =
                select(meets && sink < 0.0F, contact.lift - away * (sink / opening), contact.lift);
        }
        const auto stops = rests && (is_held || is_in_pit(path, velocity, travelled, slow));
        // Crossing the skin between the two in every step would be a creep too.
        const auto stays = stops && contact.fraction > 1e-20F && travelled < a_few_skins(path);
        contact.position = select(stays, path.start, contact.position);
        contact.lift = select(stays, Vec3{0, 0, 0}, contact.lift);
        return select(stops, Vec3{0, 0, 0}, velocity);
    }

    /// It touches three surfaces, and is slow and going against its forces. `slow` is squared.
    template <class N>
    [[nodiscard]] static auto is_in_pit(const Path<N>& path, const Vector3<N>& velocity,
                                        N travelled, N slow) {
        return travelled < path.touches[0].reach && travelled < path.touches[1].reach &&
               dot(velocity, path.kick) <= -0.01F * length(velocity) * length(path.kick) &&
               dot(velocity, velocity) <= slow;
    }
};

} // namespace mote::detail
