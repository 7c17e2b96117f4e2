#pragma once

#include <mote/behaviours/lifetime.hpp>
#include <mote/core/parameters.hpp>
#include <mote/core/table.hpp>

namespace mote {

struct ColourImage {
    static constexpr std::string_view name = "ColourImage";
    static constexpr std::string_view help =
        "Takes colour from a picture's top row, from left to right over a particle's lifetime.";
    using Needs = Parts<Colour, Life, Lifespan>;

    /// If this has no pixels, the particles keep their colours.
    ImageRow image{};

    void declare(Parameters& list) {
        list.add("image", image, {.help = "The picture's file name."});
    }

    void initialise(auto& p, auto& /*random*/) const { paint(p); }
    void update(auto& p, auto /*dt*/) const { paint(p); }

private:
    void paint(auto& p) const {
        if (image.pixels.empty()) {
            return;
        }
        const auto column = life_fraction(p) * static_cast<float>(image.pixels.size() - 1);
        const auto left = to_int(column);
        get<Colour>(p) = mix(look_up(image.pixels, left), look_up(image.pixels, left + 1),
                             column - to_float(left));
    }
};

} // namespace mote
