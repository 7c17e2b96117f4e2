#pragma once

#include <mote/behaviours/colour_fader.hpp>

namespace mote {

struct ColourFader2 {
    static constexpr std::string_view name = "ColourFader2";
    static constexpr std::string_view help = "Changes colour at one rate, and switches to a second "
                                             "rate near the end of a particle's lifetime.";
    using Needs = Parts<Colour, Life>;

    Rgba first_rate{0, 0, 0, 0};
    Rgba second_rate{0, 0, 0, 0};
    float state_change = 1;

    void declare(Parameters& list) {
        detail::declare_fade(
            list, first_rate, "1",
            "How much is added to this channel each second, until `state_change`.");
        detail::declare_fade(
            list, second_rate, "2",
            "How much is added to this channel each second, after `state_change`.");
        list.add("state_change", state_change,
                 {.help = "The second rates take over when a particle has this long left to live.",
                  .unit = "s"});
    }

    [[nodiscard]] std::uint32_t changed_components() const {
        return detail::nonzero_components(first_rate) | detail::nonzero_components(second_rate);
    }

    void initialise(auto& p, auto& /*random*/) const { detail::hold_to_unit_range(p); }

    void update(auto& p, auto dt) const {
        detail::fade(p, select(get<const Life>(p) > state_change, first_rate, second_rate), dt,
                     changed_components());
    }
};

} // namespace mote
