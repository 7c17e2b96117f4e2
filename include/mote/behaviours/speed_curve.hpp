#pragma once

#include <mote/behaviours/detail/over_life.hpp>

namespace mote {

struct SpeedCurve {
    static constexpr std::string_view name = "SpeedCurve";
    static constexpr std::string_view help =
        "Multiplies a particle's speed by a curve over its lifetime. A particle that the curve "
        "stops can move on again later.";
    using Needs = Parts<Pace, Life, Lifespan>;

    Curve<float> keys{};
    Interpolation interpolation = Interpolation::linear;

    void declare(Parameters& list) {
        detail::declare_keys(list, keys, interpolation,
                             {.help = "The factor by which to multiply the speed.", .lowest = 0});
    }

    void update(auto& p, auto dt) const {
        if (!keys.empty()) {
            get<Pace>(p) = keys.at(detail::life_fraction_midway(p, dt), interpolation);
        }
    }
};

} // namespace mote
