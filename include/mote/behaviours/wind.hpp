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

        template <class N>
        void update(auto& p, N dt) const {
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
            get<Velocity>(p) = air + detail::shrunk(get<Velocity>(p) - air, decay(rate, dt));
        }
    };

    [[nodiscard]] Prepared prepare(const Staging& staging) const {
        return {velocity, rate, gust, 1 / gust_period, staging.crosses_to(space)};
    }
};

} // namespace mote
