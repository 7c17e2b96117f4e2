// The lines that the viewer draws with an effect, into ImGui's background.
#pragma once

#include "tool/view/orbit.hpp"

#include <mote/runtime/description.hpp>
#include <mote/runtime/transform.hpp>

namespace mote::tool {

void outline_bounds(const Orbit& orbit, const Bounds& bounds);
/// The emitter or the affector whose index is `selected` is drawn brighter.
void outline_emitters(const Orbit& orbit, const Description& system, Vec3 source,
                      std::optional<std::size_t> selected);
/// Colliders, deflector planes, and the fields that have a place.
void outline_affectors(const Orbit& orbit, const Description& system, Vec3 source,
                       std::optional<std::size_t> selected);

} // namespace mote::tool
