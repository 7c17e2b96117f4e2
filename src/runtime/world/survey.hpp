// An instance as the world sees it: where its particles are, and what holds them.
#pragma once

#include "runtime/world/instance.hpp"

namespace mote::detail {

/// From the space of a system's particles to the world.
struct Placement {
    Basis basis;
    Vec3 origin{0, 0, 0};
};

Placement placement_of(const InstanceState& instance, const Transform& at);
inline Placement placement_of(const InstanceState& instance) {
    return placement_of(instance, instance.target);
}

/// A stored velocity in the world's units a second.
Vec3 world_velocity(const InstanceState& instance, const Placement& placement, Vec3 stored);

/// The host's tint and the parameters' together.
Rgba tint_of(const InstanceState& instance);

/// Writes what `Surroundings` holds for the step under way into the lanes from `first` to `end`.
void write_surroundings(const InstanceState& instance, float* rows, std::size_t first,
                        std::size_t end);

// These three take a root, and cover all its systems.
Bounds bounds_of(const InstanceState& root);
Counts counts_of(const InstanceState& root);
std::vector<ParticleState> particles_of(const InstanceState& root);

} // namespace mote::detail
