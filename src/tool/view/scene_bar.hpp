// The controls of the test scene: the floor, the light, the swing, the burst, and what is shown.
#pragma once

#include "tool/view/viewport.hpp"

namespace mote::tool {

class SceneBar {
public:
    /// In a row of the current ImGui window. Says whether the burst button was pressed.
    bool show(Viewport& viewport);

    TestScene scene;
    int burst_count = 50;
};

} // namespace mote::tool
