#pragma once

#include <mote/behaviours/detail/over_life.hpp>

namespace mote {

struct Scaler {
    static constexpr std::string_view name = "Scaler";
    static constexpr std::string_view help = "Grows or shrinks particles, never below size 0.";
    using Needs = Parts<Size>;

    float rate = 0;
    Range scale{1, 1};

    void declare(Parameters& list) {
        list.add("rate", rate, {.help = "Added to both width and height.", .unit = "units/s"});
        detail::declare_scale_range(list, scale,
                                    "A newborn's size is multiplied by a draw between these.");
    }

    void initialise(auto& p, auto& random) const { get<Size>(p) *= random.within(scale); }

    void update(auto& p, auto dt) const {
        get<Size>(p) = clamp(get<Size>(p) + rate * dt, 0.0F, detail::largest_magnitude);
    }
};

} // namespace mote
