// The table of each system's particles, time and draw calls.
#pragma once

#include "tool/view/viewport.hpp"

namespace mote::tool {

class CostTable {
public:
    /// Into the current ImGui window.
    void show(const Timeline& timeline, const Viewport& viewport, double step);
    /// The pixels that it needs for so many systems.
    [[nodiscard]] static float height_for(std::size_t systems);

private:
    /// What each system takes alone. They take turns to be timed.
    std::map<std::string, double> times_;
    std::size_t turn_ = 0;
    double next_timing_ = 0;
    /// Milliseconds.
    double step_time_ = 0;
    double list_time_ = 0;
};

} // namespace mote::tool
