#pragma once

#include "runtime/effect/types.hpp"

namespace mote::detail {

/// A distance from `point`, in the instance's space, within which all of an emitter's particles are
/// born. It is empty for a shape that a host has added.
std::optional<float> birth_reach(const Emitter& emitter, Vec3 point);

} // namespace mote::detail
