#pragma once

#include <mote/core/move.hpp>
#include <mote/core/parameters.hpp>

namespace mote {

namespace detail {

template <class Normal>
struct PlaneWith {
    Normal normal{};
    /// A point's height above the plane is normal · point − offset.
    float offset = 0;
    float bounce = 0;
    bool retraces = false;
    /// Whether the move multiplies velocities by the effect's scale. Only `retrace` uses this.
    bool scales_travel = false;

    [[nodiscard]] bool is_constraint() const { return !retraces; }
    [[nodiscard]] bool reads_surroundings() const { return scales_travel; }
    [[nodiscard]] bool keeps_particles_moving() const { return bounce != 0; }

    [[nodiscard]] auto may_hit(const auto& path) const { return height(path.end()) < 0.0F; }

    template <class N>
    void sweep(const Path<N>& path, Hit<N>& hit) const {
        if (const auto happens = crosses(path); any(happens)) {
            hit.offer(happens, contact(path));
        }
    }

    template <class N>
    [[nodiscard]] auto crosses(const Path<N>& path) const {
        // Rounding can leave a particle that is on the plane a little behind it.
        const N slack = (dot(absolute(path.start), Vec3{1, 1, 1}) + absolute(offset)) * -0x1p-19F;
        return may_hit(path) && height(path.start) >= slack;
    }

    /// Returns the hit of a path that crosses the plane. It lies in front of the plane by the
    /// largest possible rounding error.
    template <class N>
    [[nodiscard]] Hit<N> contact(const Path<N>& path) const {
        const Vector3<N> end = path.end();
        const N before = height(path.start);
        const N skin =
            (dot(absolute(path.start) + absolute(end), absolute(normal)) + absolute(offset)) *
            0x1p-22F;
        const N fraction = select(before > skin, (before - skin) / (before - height(end)), 0.0F);
        const N closing_speed = -dot(path.velocity, normal);
        const auto approaches = closing_speed > 0.0F;
        const N lift = select(approaches && before >= 0.0F, 0.0F, maximum(skin - before, 0.0F));
        return {fraction, path.start + path.velocity * (path.time * fraction) + normal * lift,
                select(approaches, rebound(path.velocity), path.velocity), normal, closing_speed};
    }

    /// This is exactly OGRE's arithmetic.
    void update(auto& p, auto dt) const {
        if (!retraces) {
            return;
        }
        auto& position = get<Position>(p);
        auto& velocity = get<Velocity>(p);
        const auto travel = velocity * (scales_travel ? dt * p.surroundings().effect_scale : dt);
        const auto before = height(position);
        const auto passes = height(position + travel) <= 0.0F && before > 0.0F;
        const auto to_plane = travel * (-before / dot(travel, normal));
        const auto retraced = position + to_plane + (to_plane - travel) * bounce;
        position = select(passes, clamp(retraced, -largest_magnitude, largest_magnitude), position);
        velocity = select(passes, rebound(velocity), velocity);
    }

private:
    template <class N>
    [[nodiscard]] N height(const Vector3<N>& point) const {
        return dot(point, normal) - offset;
    }

    template <class N>
    [[nodiscard]] Vector3<N> rebound(const Vector3<N>& velocity) const {
        const Vector3<N> reflected = velocity - normal * (2.0F * dot(velocity, normal));
        // A particle that rests on the plane bounces in every step, which would shrink its speed
        // along the plane to a denormal number. Those are slow, so tiny speeds are rounded to zero
        // first.
        constexpr float coarse = 0x1p-60F;
        return clamp(reflected * bounce + coarse - coarse, -largest_magnitude, largest_magnitude);
    }
};

using PreparedPlane = PlaneWith<Vec3>;

} // namespace detail

struct DeflectorPlane {
    static constexpr std::string_view name = "DeflectorPlane";
    static constexpr std::string_view help = "Bounces particles off the front of an endless plane.";
    using Needs = Parts<Position, Velocity>;

    enum class Rebound : std::uint8_t {
        /// The collision is handled while the particle moves. A particle that is on or in front of
        /// the plane never ends up behind it.
        reflect,
        /// This uses OGRE's formula, at the plane's place in the list of affectors. It sends a
        /// glancing particle backwards, adds energy and lets particles through.
        retrace
    };

    Vec3 point{0, 0, 0};
    Vec3 normal{0, 1, 0};
    float bounce = 1;
    Rebound rebound = Rebound::reflect;

    void declare(Parameters& list) {
        list.add("plane_point", point,
                 {.help = "Any point on the plane.", .unit = "units", .is_place = true});
        list.add("plane_normal", normal,
                 {.help = "The direction that the plane's front faces. It may have any length."});
        list.add(
            "bounce", bounce,
            {.help = "The fraction of its whole speed that a particle keeps when it bounces."});
        list.add_choice("rebound", rebound, {"reflect", "retrace"},
                        {.help = "`reflect` never lets a particle through. `retrace` gives exactly "
                                 "OGRE's paths, which sometimes pass through the plane."});
    }

    [[nodiscard]] MOTE_INLINE detail::PreparedPlane prepare(const Staging& staging) const {
        const Vec3 place = staging.shifted(point, staging.particles.value_or(Space::world));
        // Dividing by the largest component first stops a tiny normal's square from underflowing.
        const Vec3 size = absolute(normal);
        const float longest = maximum(maximum(size.x, size.y), size.z);
        if (longest == 0) {
            return {normal, 0, bounce, false};
        }
        const Vec3 unit = normalise(normal / longest);
        if (rebound == Rebound::retrace) {
            const float offset =
                dot(normal, point) / maximum(length(normal), 1e-18F) + dot(normal, place - point);
            return {normal, offset, bounce, true, staging.particles == Space::world};
        }
        return {unit, dot(unit, place), bounce, false};
    }
};

} // namespace mote
