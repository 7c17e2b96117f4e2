// What the behaviours that have a place share.
#pragma once

#include <mote/core/parameters.hpp>
#include <mote/core/parts.hpp>
#include <mote/core/surroundings.hpp>

namespace mote::detail {

inline void declare_space(Parameters& list, Space& space) {
    list.add_choice("space", space, {"instance", "world"},
                    {.help = "With `instance`, it moves, rotates and scales with the instance. "
                             "With `world`, it stays where it is in the scene."});
}

inline void declare_rotation(Parameters& list, Vec3& rotation) {
    list.add(
        "rotation", rotation,
        {.help = "The rotation around X, then around Y, and then around Z.", .unit = "degrees"});
}

/// A behaviour that works in a space of its own choosing.
struct Placed {
    bool crosses = false;

    [[nodiscard]] bool reads_surroundings() const { return crosses; }

    [[nodiscard]] auto position_of(const auto& p) const {
        const auto position = get<const Position>(p);
        return crosses ? clamp(p.surroundings().other_space.point_in(position), -largest_magnitude,
                               largest_magnitude)
                       : position;
    }
    [[nodiscard]] auto velocity_of(const auto& p) const {
        const auto velocity = get<const Velocity>(p);
        return crosses ? p.surroundings().other_space.vector_in(velocity) : velocity;
    }
    void add_velocity(auto& p, const auto& change) const {
        auto& velocity = get<Velocity>(p);
        velocity += crosses ? p.surroundings().other_space.vector_out(change) : change;
        velocity = clamp(velocity, -largest_magnitude, largest_magnitude);
    }
};

/// What is left of a gap between two velocities. A gap left to shrink for ever would reach denormal
/// numbers, which are slow.
MOTE_INLINE auto shrunk(const auto& gap, auto kept) {
    return gap * select(dot(gap, gap) > 1e-24F, kept, 0.0F);
}

} // namespace mote::detail
