#pragma once

#include <mote/behaviours/detail/space.hpp>

namespace mote {

struct Drag {
    static constexpr std::string_view name = "Drag";
    static constexpr std::string_view help =
        "Slows particles down, like air resistance. Speed decays as exp(−rate · t).";
    using Needs = Parts<Velocity>;

    float rate = 1;

    void declare(Parameters& list) {
        list.add("rate", rate,
                 {.help = "How quickly particles slow down. At 1, they keep 37% of their speed "
                          "after a second.",
                  .unit = "1/s",
                  .lowest = 0});
    }

    /// The fraction of its speed that a particle keeps.
    [[nodiscard]] auto step_values(const auto& /*p*/, auto dt) const { return decay(rate, dt); }

    static void update_with(auto& p, auto /*dt*/, auto kept) {
        get<Velocity>(p) = detail::shrunk(get<Velocity>(p), kept);
    }

    void update(auto& p, auto dt) const { update_with(p, dt, step_values(p, dt)); }
};

} // namespace mote
