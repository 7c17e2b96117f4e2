// Gathers the handles that the viewport shows, and ties each to what it changes.
#pragma once

#include "tool/view/commands.hpp"
#include "tool/view/viewport.hpp"

namespace mote::tool {

/// Those of the selected block, the source, the light and the vector parameters, and a dot that
/// selects each other block that has a place.
std::vector<LiveHandle> scene_handles(Commands& commands, Timeline& timeline, Viewport& viewport);

} // namespace mote::tool
