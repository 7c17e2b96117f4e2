// Between the space that a system's particles are kept in and the world's.
#pragma once

#include "runtime/instance/instance_state.hpp"

namespace mote::detail {

/// From the space of a system's particles to the world.
struct ToWorld {
    Basis basis;
    Vec3 origin{0, 0, 0};

    [[nodiscard]] Vec3 point(Vec3 own) const { return basis(own) + origin; }
};

/// For a system whose instance is at `pose`.
ToWorld to_world_of(const SystemState& system, const Transform& pose);

/// A stored velocity in the world's units a second.
Vec3 world_velocity(const SystemState& system, const ToWorld& to_world, Vec3 stored);

/// The world's units in one of the system's. A node's scale counts only in local space.
float effect_scale_of(const SystemState& system, const Transform& pose);

/// Of the step under way.
StepSurroundings<float> surroundings_of(const SystemState& system);

/// Writes the `Surroundings` of the step under way into the lanes from `first` to `end`.
void write_surroundings(const SystemState& system, float* rows, std::size_t first, std::size_t end);

} // namespace mote::detail
