#pragma once

#include <mote/behaviours/detail/over_life.hpp>

namespace mote {

struct SpinFactor : Part<float> {};

struct SpinCurve {
    static constexpr std::string_view name = "SpinCurve";
    static constexpr std::string_view help =
        "Spins a particle at a speed that changes over its lifetime. This adds to any `Rotator`.";
    using Needs = Parts<Rotation, SpinFactor, Life, Lifespan>;

    Curve<float> keys{};
    Interpolation interpolation = Interpolation::linear;
    Range scale{1, 1};

    void declare(Parameters& list) {
        detail::declare_keys(list, keys, interpolation,
                             {.help = "The speed of rotation.", .unit = "degrees/s"});
        detail::declare_scale_range(list, scale,
                                    "Each particle's spin is multiplied by a random number between "
                                    "these two, chosen at birth.");
    }

    void initialise(auto& p, auto& random) const { get<SpinFactor>(p) = random.within(scale); }

    void update(auto& p, auto dt) const {
        if (!keys.empty()) {
            get<Rotation>(p) += keys.at(detail::life_fraction_midway(p, dt), interpolation) *
                                get<const SpinFactor>(p) * dt;
        }
    }
};

} // namespace mote
