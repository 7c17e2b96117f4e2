#pragma once

#include <mote/behaviours/detail/space.hpp>

namespace mote {

struct Vortex {
    static constexpr std::string_view name = "Vortex";
    static constexpr std::string_view help = "Drags particles into a flow that circles an axis.";
    using Needs = Parts<Position, Velocity>;

    Vec3 position{0, 0, 0};
    Vec3 axis{0, 1, 0};
    float spin = 180;
    float radius = 0;
    float pull = 0;
    float lift = 0;
    float rate = 5;
    Space space = Space::instance;

    void declare(Parameters& list) {
        list.add("position", position,
                 {.help = "A point on the axis.", .unit = "units", .is_place = true});
        list.add("axis", axis, {.help = "The direction of the axis. It may have any length."});
        list.add("spin", spin,
                 {.help = "How fast the flow circles. It turns anticlockwise when the axis points "
                          "at the viewer.",
                  .unit = "degrees/s",
                  .lowest = -1e6,
                  .highest = 1e6});
        list.add("radius", radius,
                 {.help = "Beyond this distance from the axis, the flow slows down with distance. "
                          "With 0, it never does.",
                  .unit = "units",
                  .lowest = 0});
        list.add("pull", pull,
                 {.help = "How fast the flow spirals inwards. Its distance from the axis decays as "
                          "exp(−pull · t), so a negative value spirals outwards.",
                  .unit = "1/s",
                  .lowest = -100,
                  .highest = 100});
        list.add("lift", lift,
                 {.help = "The speed of the flow along the axis.", .unit = "units/s"});
        list.add("rate", rate,
                 {.help = "How quickly particles take on the flow's velocity. The difference "
                          "decays as exp(−rate · t).",
                  .unit = "1/s",
                  .lowest = 0});
        detail::declare_space(list, space);
    }

    [[nodiscard]] std::string problem() const {
        return normalise(axis) == Vec3{0, 0, 0} ? "'axis' is zero, so it has no direction" : "";
    }

    struct Prepared : detail::Placed {
        Vec3 position{};
        Vec3 axis{};
        float spin = 0;
        float radius = 0;
        float pull = 0;
        float lift = 0;
        float rate = 0;
        bool is_in_world = false;

        [[nodiscard]] bool reads_surroundings() const { return crosses || is_in_world; }

        /// What a step leaves of the distance from the axis, and of the difference from the flow.
        template <class N>
        [[nodiscard]] Vector2<N> step_values(const auto& /*p*/, N dt) const {
            return {minimum(decay(pull, maximum(dt, 1e-4F)), 1e3F), decay(rate, dt)};
        }

        template <class N>
        void update(auto& p, N dt) const {
            update_with(p, dt, step_values(p, dt));
        }

        template <class N>
        void update_with(auto& p, N dt, const Vector2<N>& left) const {
            const Vector3<N> offset = position_of(p) - position;
            Vector3<N> out = offset - axis * dot(offset, axis);
            N turns_a_second = spin / 360;
            if (radius > 0) {
                turns_a_second *= minimum(radius * radius / dot(out, out), 1.0F);
            }
            if (is_in_world) {
                out /= p.surroundings().effect_scale; // velocities are in the effect's units
            }
            // The flow follows the chord of this step's arc, so that an orbit does not widen,
            // however long the step is.
            const N step = maximum(dt, 1e-4F);
            const Vector2<N> half = unit_circle(turns_a_second * step * 0.5F);
            const N drop = 2.0F * half.y * half.y;

            const N narrowed = left.x;
            const Vector3<N> chord = out * (narrowed - 1.0F - narrowed * drop) +
                                     cross(axis, out) * (narrowed * 2.0F * half.x * half.y);
            const Vector3<N> flow = chord / step + axis * lift;
            const Vector3<N> velocity = velocity_of(p);
            // The velocity is rotated by the angle that the particle travels around the axis, so
            // that the particle is not flung outwards.
            const N own = dot(cross(out, velocity), axis) * step / maximum(dot(out, out), 1e-12F);
            const Vector2<N> turn =
                unit_circle(clamp(own * (0.5F / std::numbers::pi_v<float>), -0.25F, 0.25F));
            const Vector3<N> gap = detail::turned(velocity, axis, turn) - flow;
            add_velocity(p, flow + gap * left.y - velocity);
        }
    };

    [[nodiscard]] Prepared prepare(const Staging& staging) const {
        return {{staging.crosses_to(space)},
                staging.shifted(position, space),
                normalise(axis),
                spin,
                radius,
                pull,
                lift,
                rate,
                space == Space::world};
    }
};

} // namespace mote
