#pragma once

#include <mote/behaviours/detail/over_life.hpp>

namespace mote {

struct SpeedCurve {
    static constexpr std::string_view name = "SpeedCurve";
    static constexpr std::string_view help =
        "Multiplies a particle's speed over its life. It can stop and then go on.";
    using Needs = Parts<Pace, Life, Lifespan>;

    Curve<float> keys{};
    Interpolation interpolation = Interpolation::linear;

    void declare(Parameters& list) {
        detail::declare_keys(list, keys, interpolation, {.help = "The factor.", .lowest = 0});
    }

    void update(auto& p, auto dt) const {
        if (!keys.empty()) {
            get<Pace>(p) = keys.at(detail::life_fraction_midway(p, dt), interpolation);
        }
    }
};

} // namespace mote
