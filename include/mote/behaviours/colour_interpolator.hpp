#pragma once

#include <mote/behaviours/lifetime.hpp>
#include <mote/core/parameters.hpp>

#include <array>

namespace mote {

struct ColourInterpolator {
    static constexpr std::string_view name = "ColourInterpolator";
    static constexpr std::string_view help =
        "Blends through up to six colours over a particle's life.";
    using Needs = Parts<Colour, Life, Lifespan>;

    /// As in OGRE, stages left unset count: a ramp that ends before 1 fades on to clear grey.
    struct Stage {
        float time = 1;
        Rgba colour{0.5F, 0.5F, 0.5F, 0};
    };

    std::array<Stage, 6> stages{};

    void declare(Parameters& list) {
        for (std::size_t i = 0; i < stages.size(); ++i) {
            list.add("time" + std::to_string(i), stages[i].time,
                     {.help = "When the stage is reached: 0 is birth, 1 is death."});
            list.add("colour" + std::to_string(i), stages[i].colour,
                     {.help = "The stage's colour."});
        }
    }

    void initialise(auto& p, auto& /*random*/) const { paint(p); }
    void update(auto& p, auto /*dt*/) const { paint(p); }

private:
    void paint(auto& p) const {
        const auto time = life_fraction(p);
        auto& colour = get<Colour>(p);
        colour = stages.back().colour;
        // Backwards, so that of stages out of order the first interval wins.
        for (std::size_t i = stages.size() - 1; i-- > 0;) {
            const Stage& from = stages[i];
            const Stage& to = stages[i + 1];
            if (from.time < to.time) {
                const auto within =
                    time >= from.time && time < minimum(to.time, stages.back().time);
                const auto fraction = (time - from.time) / (to.time - from.time);
                colour = select(within, mix(from.colour, to.colour, fraction), colour);
            }
        }
        colour = select(time <= stages.front().time, stages.front().colour, colour);
    }
};

} // namespace mote
