#pragma once

#include <mote/core/vector.hpp>

namespace mote {

/// A handle to a playing effect; null by default. Once the instance is gone the handle is stale:
/// calls with it change nothing, and return false, zero or an empty result.
struct Instance {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    bool operator==(const Instance&) const = default;
};

/// A particle's death or collision, in world space.
struct Event {
    /// Stale if it freed itself in the same update.
    Instance instance;
    /// As in `ParticleState`.
    std::uint32_t system = 0;
    std::uint32_t id = 0;
    /// Seconds that the instance had played at that moment.
    double time = 0;
    Vec3 position{};
    /// Of the surface; zero for a death.
    Vec3 normal{};
    /// As it arrived, in units a second.
    Vec3 velocity{};

    bool operator==(const Event&) const = default;
};

} // namespace mote
