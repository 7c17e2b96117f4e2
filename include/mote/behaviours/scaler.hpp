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
        list.add("rate", rate,
                 {.help = "How much is added to the width and the height each second.",
                  .unit = "units/s"});
        detail::declare_scale_range(
            list, scale,
            "Each new particle's size is multiplied by a random number between these two.");
    }

    void initialise(auto& p, auto& random) const { get<Size>(p) *= random.within(scale); }

    void update(auto& p, auto dt) const {
        get<Size>(p) = clamp(get<Size>(p) + rate * dt, 0.0F, detail::largest_magnitude);
    }
};

} // namespace mote
