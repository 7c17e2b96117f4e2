#pragma once

#include <mote/core/parameters.hpp>
#include <mote/core/parts.hpp>

namespace mote {

namespace detail {

inline void declare_fade(Parameters& list, Rgba& rate, const std::string& suffix,
                         std::string_view help) {
    const ParameterInfo info{.help = help, .unit = "1/s"};
    list.add("red" + suffix, rate.r, info);
    list.add("green" + suffix, rate.g, info);
    list.add("blue" + suffix, rate.b, info);
    list.add("alpha" + suffix, rate.a, info);
}

MOTE_INLINE void fade(auto& p, const auto& rate, auto dt) {
    get<Colour>(p) = clamp(get<Colour>(p) + rate * dt, 0.0F, 1.0F);
}

} // namespace detail

struct ColourFader {
    static constexpr std::string_view name = "ColourFader";
    static constexpr std::string_view help = "Changes colour at a steady rate, within 0 to 1.";
    using Needs = Parts<Colour>;

    Rgba rate{0, 0, 0, 0};

    void declare(Parameters& list) {
        detail::declare_fade(list, rate, "", "The channel's change.");
    }

    void update(auto& p, auto dt) const { detail::fade(p, rate, dt); }
};

} // namespace mote
