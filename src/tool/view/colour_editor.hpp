#pragma once

#include <mote/core/vector.hpp>

namespace mote::tool {

/// What the colour must be divided by to fit on a screen: its brightest channel, or at least 1.
float intensity_of(Rgba colour);

/// Four fields, and a swatch that opens a picker. Channels may be above 1. Says whether the colour
/// changed.
bool edit_colour(const char* label, Rgba& colour);

} // namespace mote::tool
