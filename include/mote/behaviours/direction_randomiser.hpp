#pragma once

#include <mote/behaviours/detail/reference_rate.hpp>
#include <mote/core/parameters.hpp>
#include <mote/core/parts.hpp>

namespace mote {

struct DirectionRandomiser {
    static constexpr std::string_view name = "DirectionRandomiser";
    static constexpr std::string_view help = "Nudges moving particles at random.";
    using Needs = Parts<Velocity>;

    float randomness = 1;
    float scope = 1;
    bool keep_velocity = false;
    bool flat = false;

    void declare(Parameters& list) {
        list.add("randomness", randomness,
                 {.help = "The strongest push along each axis.", .unit = "units/s²"});
        list.add(
            "scope", scope,
            {.help = "The fraction of the particles that are nudged in each step, from 0 to 1."});
        list.add("keep_velocity", keep_velocity,
                 {.help = "Change the direction only, not the speed."});
        list.add("flat", flat, {.help = "For 2D: push along X and Y only."});
    }

    [[nodiscard]] static bool keeps_particles_moving() { return true; }

    void update(auto& p, auto dt, auto& random) const {
        auto& velocity = get<Velocity>(p);
        // A random walk spreads with the square root of time, so this gives the same spread at any
        // frame rate.
        const auto reach = randomness * square_root(dt * (1 / detail::reference_rate));
        const auto speed_squared = dot(velocity, velocity);

        auto nudged = velocity + random.in_cube() * reach;
        nudged.z = flat ? velocity.z : nudged.z;
        if (keep_velocity) {
            nudged =
                normalise(nudged) * minimum(square_root(speed_squared), detail::largest_magnitude);
        }
        auto chosen = speed_squared >= 1e-12F;
        if (scope < 1) {
            chosen = random.unit() < scope && chosen;
        }
        velocity = select(chosen, nudged, velocity);
    }
};

} // namespace mote
