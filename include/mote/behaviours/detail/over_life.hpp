// What the curves over a particle's life share.
#pragma once

#include <mote/behaviours/lifetime.hpp>
#include <mote/core/parameters.hpp>

namespace mote::detail {

inline void declare_interpolation(Parameters& list, const std::string& name, Interpolation& how) {
    list.add_choice(name, how, {"linear", "smooth"},
                    {.help = "How values between keys are found. `smooth` has no corners, and "
                             "never overshoots a key."});
}

template <class T>
void declare_keys(Parameters& list, Curve<T>& keys, Interpolation& how, ParameterInfo info) {
    info.key_times = {0, 1};
    info.highest = 1e6;
    info.lowest = maximum(info.lowest, -1e6);
    list.add("key", keys, info);
    declare_interpolation(list, "interpolation", how);
}

inline void declare_scale_range(Parameters& list, Range& scale, std::string_view help) {
    list.add_computed("scale_range", Vec2{scale.min, scale.max},
                      {.help = help, .lowest = -1e4, .highest = 1e4},
                      [&scale](Vec2 ends) { scale = {ends.x, ends.y}; });
}

/// A rate that is taken halfway through each step adds up alike at any frame rate.
MOTE_INLINE auto life_fraction_midway(const auto& p, auto dt) {
    return clamp(1.0F - (get<Life>(p) + dt * 0.5F) / get<Lifespan>(p), 0.0F, 1.0F);
}

} // namespace mote::detail
