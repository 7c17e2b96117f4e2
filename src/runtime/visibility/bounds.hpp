#pragma once

#include "runtime/instance/instance_state.hpp"

namespace mote::detail {

/// A box in world space that holds all that it draws, for any camera.
Bounds bounds_of(const SystemState& system);
Bounds bounds_of(const InstanceState& instance);

} // namespace mote::detail
