#pragma once

#include <mote/behaviours/detail/over_life.hpp>

namespace mote {

struct BirthSize : Part<Vec2> {};

struct SizeCurve {
    static constexpr std::string_view name = "SizeCurve";
    static constexpr std::string_view help =
        "Multiplies a particle's initial size by a curve over its lifetime.";
    using Needs = Parts<Size, BirthSize, Life, Lifespan>;
    static constexpr bool keeps_birth_value = true;

    Curve<Vec2> keys{};
    Interpolation interpolation = Interpolation::linear;
    Range scale{1, 1};

    void declare(Parameters& list) {
        detail::declare_keys(
            list, keys, interpolation,
            {.help = "The factors for the width and the height. A single number applies to both.",
             .lowest = 0});
        detail::declare_scale_range(
            list, scale,
            "Each new particle's size is multiplied by a random number between these two.");
    }

    void initialise(auto& p, auto& random) const {
        get<Size>(p) *= random.within(scale);
        get<BirthSize>(p) = get<Size>(p);
        update(p, 0.0F);
    }

    void update(auto& p, auto /*dt*/) const {
        if (!keys.empty()) {
            get<Size>(p) = get<const BirthSize>(p) * keys.at(life_fraction(p), interpolation);
        }
    }
};

} // namespace mote
