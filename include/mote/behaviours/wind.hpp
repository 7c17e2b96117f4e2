#pragma once

#include <mote/behaviours/detail/space.hpp>

namespace mote {

struct Wind {
    static constexpr std::string_view name = "Wind";
    static constexpr std::string_view help = "Drags particles towards the velocity of the air.";
    using Needs = Parts<Velocity>;

    Vec3 velocity{100, 0, 0};
    float rate = 1;
    float gust = 0;
    float gust_period = 3;
    Space space = Space::world;

    void declare(Parameters& list) {
        list.add("velocity", velocity, {.help = "The velocity of the air.", .unit = "units/s"});
        list.add("rate", rate,
                 {.help = "How quickly particles take on the air's velocity. The difference decays "
                          "as exp(−rate · t).",
                  .unit = "1/s",
                  .lowest = 0});
        list.add("gust", gust,
                 {.help = "The most by which gusts raise or lower the wind's speed, as a fraction "
                          "of that speed.",
                  .lowest = 0,
                  .highest = 100});
        list.add("gust_period", gust_period,
                 {.help = "The approximate time from one gust to the next.",
                  .unit = "s",
                  .lowest = 0.01});
        detail::declare_space(list, space);
    }

    struct Prepared {
        Vec3 velocity;
        float rate;
        float gust;
        float gusts_a_second;
        bool crosses;

        [[nodiscard]] bool reads_surroundings() const { return crosses || gust != 0; }

        /// The air's velocity, and in W the fraction of the difference from it that a particle
        /// keeps.
        template <class N>
        [[nodiscard]] Vector4<N> step_values(const auto& p, N dt) const {
            Vector3<N> air = velocity;
            if (crosses) {
                air = p.surroundings().other_space.vector_out(air);
            }
            if (gust != 0) {
                // Gusts are the sum of two waves whose periods never line up.
                const N turns = (p.surroundings().time - dt * 0.5F) * gusts_a_second;
                air *= 1.0F + gust * (0.65F * unit_circle(turns).y +
                                      0.35F * unit_circle(turns * 2.618F).y);
            }
            return {air.x, air.y, air.z, decay(rate, dt)};
        }

        template <class N>
        static void update_with(auto& p, N /*dt*/, const Vector4<N>& step) {
            const Vector3<N> air{step.x, step.y, step.z};
            get<Velocity>(p) = air + detail::shrunk(get<Velocity>(p) - air, step.w);
        }

        template <class N>
        void update(auto& p, N dt) const {
            update_with(p, dt, step_values(p, dt));
        }
    };

    [[nodiscard]] Prepared prepare(const Staging& staging) const {
        return {velocity, rate, gust, 1 / gust_period, staging.crosses_to(space)};
    }
};

} // namespace mote
