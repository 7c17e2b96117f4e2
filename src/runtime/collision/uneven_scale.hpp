// Lets a constraint in the world's space meet a `local_space` effect whose node scale is uneven.
// Angles and distances in the particles' space are then not the world's, so each path is stretched
// as the node stretches it, swept, and its hit brought back.
#pragma once

#include "runtime/kernels/step_program.hpp"

namespace mote::detail {

/// Their state is the `BoundStage` of the constraint, to which they pass everything on.
extern const StageKernels uneven_scale_kernels;

} // namespace mote::detail
