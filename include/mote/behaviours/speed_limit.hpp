#pragma once

#include <mote/core/parameters.hpp>
#include <mote/core/parts.hpp>

namespace mote {

struct SpeedLimit {
    static constexpr std::string_view name = "SpeedLimit";
    static constexpr std::string_view help =
        "Limits the speed of particles. List it after the forces.";
    using Needs = Parts<Velocity>;

    float speed = 100;

    void declare(Parameters& list) {
        list.add("speed", speed, {.help = "The greatest speed.", .unit = "units/s", .lowest = 0});
    }

    void update(auto& p, auto /*dt*/) const {
        auto& velocity = get<Velocity>(p);
        velocity *= minimum(speed / length(velocity), 1.0F);
    }
};

} // namespace mote
