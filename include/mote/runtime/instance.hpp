#pragma once

#include <mote/core/vector.hpp>

namespace mote {

/// A handle to one playing copy of an effect. It is null by default. Once the instance has been
/// destroyed, the handle is stale: calls with it change nothing, and return false, zero or an empty
/// result.
struct Instance {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    bool operator==(const Instance&) const = default;
};

/// A particle's death or collision, in world space.
struct Event {
    /// This is stale if `free_when_finished` destroyed the instance in the same update.
    Instance instance;
    /// These two identify the particle, as in `ParticleState`.
    std::uint32_t system = 0;
    std::uint32_t id = 0;
    /// The seconds that the instance had played when the event happened.
    double time = 0;
    Vec3 position{};
    /// The normal of the surface that was hit. It is zero for a death.
    Vec3 normal{};
    /// The particle's velocity just before the event, in units a second.
    Vec3 velocity{};

    bool operator==(const Event&) const = default;
};

} // namespace mote
