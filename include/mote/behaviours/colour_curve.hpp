#pragma once

#include <mote/behaviours/detail/over_life.hpp>

namespace mote {

struct BirthColour : Part<Rgba> {};

struct ColourCurve {
    static constexpr std::string_view name = "ColourCurve";
    static constexpr std::string_view help =
        "Multiplies a particle's initial colour by a curve over its lifetime.";
    using Needs = Parts<Colour, BirthColour, Life, Lifespan>;
    static constexpr bool keeps_birth_value = true;

    Curve<Rgba> keys{};
    Interpolation interpolation = Interpolation::linear;

    void declare(Parameters& list) {
        detail::declare_keys(list, keys, interpolation,
                             {.help = "The factor for each channel, which may be above 1. Alpha is "
                                      "left unchanged unless some key has an alpha other than 1.",
                              .lowest = 0});
    }

    struct Prepared {
        const ColourCurve* curve;
        bool sets_alpha;

        void initialise(auto& p, auto& /*random*/) const {
            get<BirthColour>(p) = get<Colour>(p);
            update(p, 0.0F);
        }

        void update(auto& p, auto /*dt*/) const {
            if (!curve->keys.empty()) {
                auto colour = get<const BirthColour>(p) *
                              curve->keys.at(life_fraction(p), curve->interpolation);
                colour.a = sets_alpha ? colour.a : get<Colour>(p).a;
                get<Colour>(p) = colour;
            }
        }
    };

    [[nodiscard]] Prepared prepare() const {
        return {this, std::ranges::any_of(keys.keys(),
                                          [](const Key<Rgba>& key) { return key.value.a != 1; })};
    }
};

} // namespace mote
