// The lines that the viewer draws with an effect, into ImGui's background.
#pragma once

#include "tool/view/orbit.hpp"

#include <mote/runtime/description.hpp>
#include <mote/runtime/transform.hpp>

namespace mote::tool {

void draw_grid(const Orbit& orbit);
void outline_bounds(const Orbit& orbit, const Bounds& bounds);
void outline_emitters(const Orbit& orbit, const Description& system, Vec3 source);
/// Colliders, deflector planes, and the fields that have a place.
void outline_affectors(const Orbit& orbit, const Description& system, Vec3 source);

} // namespace mote::tool
