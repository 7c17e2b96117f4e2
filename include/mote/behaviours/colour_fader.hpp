#pragma once

#include <mote/core/detail/piece.hpp>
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

/// Fades the channels whose bits are set in `channels`.
MOTE_FUSE void fade(auto& p, const auto& rate, auto dt, std::uint32_t channels) {
    for_components<Rgba>([&](auto i) {
        auto& channel = component<i>(get<Colour>(p));
        if ((channels >> i & 1U) != 0) {
            channel = clamp(channel + component<i>(rate) * dt, 0.0F, 1.0F);
        }
    });
}

/// Clamps the colour to between 0 and 1. OGRE's first step does this even to channels that do not
/// fade.
MOTE_INLINE void hold_to_unit_range(auto& p) {
    get<Colour>(p) = clamp(get<Colour>(p), 0.0F, 1.0F);
}

} // namespace detail

struct ColourFader {
    static constexpr std::string_view name = "ColourFader";
    static constexpr std::string_view help =
        "Changes colour at a steady rate, keeping each channel between 0 and 1.";
    using Needs = Parts<Colour>;

    Rgba rate{0, 0, 0, 0};

    void declare(Parameters& list) {
        detail::declare_fade(list, rate, "", "How much is added to this channel each second.");
    }

    struct Prepared {
        Rgba rate;
        std::uint32_t channels;

        [[nodiscard]] std::uint32_t changed_components() const { return channels; }
        [[nodiscard]] std::optional<float> constant_alpha_fade() const {
            return channels == detail::alpha_alone ? std::optional(rate.a) : std::nullopt;
        }

        void initialise(auto& p, auto& /*random*/) const { detail::hold_to_unit_range(p); }
        void update(auto& p, auto dt) const { detail::fade(p, rate, dt, channels); }
    };

    [[nodiscard]] Prepared prepare() const { return {rate, detail::nonzero_components(rate)}; }
};

} // namespace mote
