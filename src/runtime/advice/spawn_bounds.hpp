#pragma once

#include "runtime/description/types.hpp"

namespace mote::detail {

struct BoundingSphere {
    Vec3 centre;
    float radius;
};

/// Holds every place, in the instance's space, at which an emitter's particles are born. It is
/// empty for a shape that a host has added.
std::optional<BoundingSphere> spawn_bounds(const Emitter& emitter);

} // namespace mote::detail
