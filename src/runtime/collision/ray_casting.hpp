// Collision with the host's `RayCaster`.
#pragma once

#include <mote/runtime/detail/tile.hpp>

namespace mote::detail {

/// The other half of a `SceneCollider`: with its state, these hand every path to the ray caster.
extern const StageKernels ray_kernels;

} // namespace mote::detail
