#pragma once

#include <mote/behaviours/detail/over_life.hpp>

namespace mote {

struct BirthAlpha : Part<float> {};

struct AlphaCurve {
    static constexpr std::string_view name = "AlphaCurve";
    static constexpr std::string_view help =
        "Multiplies a particle's initial alpha by a curve over its lifetime.";
    using Needs = Parts<Colour, BirthAlpha, Life, Lifespan>;
    static constexpr bool keeps_birth_value = true;

    Curve<float> keys{};
    Interpolation interpolation = Interpolation::linear;

    void declare(Parameters& list) {
        detail::declare_keys(list, keys, interpolation,
                             {.help = "The factor by which to multiply the alpha.", .lowest = 0});
    }

    [[nodiscard]] static std::uint32_t changed_components() { return 0b1000; }

    void initialise(auto& p, auto& /*random*/) const {
        get<BirthAlpha>(p) = get<Colour>(p).a;
        update(p, 0.0F);
    }

    void update(auto& p, auto /*dt*/) const {
        if (!keys.empty()) {
            get<Colour>(p).a = get<const BirthAlpha>(p) * keys.at(life_fraction(p), interpolation);
        }
    }
};

} // namespace mote
