// Plays the timeline in real time, and has the bar that pauses, steps and scrubs it.
#pragma once

#include "tool/view/timeline.hpp"

namespace mote::tool {

class Transport {
public:
    Transport(Timeline& timeline, double steps_each_second)
        : timeline_(timeline), rate_(steps_each_second) {}

    /// Takes the steps that are due in this frame.
    void play();
    /// It also pauses.
    void step_by(int steps);
    /// In a row of the current ImGui window.
    void show();

    bool is_playing = true;

private:
    Timeline& timeline_;
    double rate_;
    bool is_scrubbing_ = false;
    bool loops_ = true;
    float speed_ = 1;
    /// Steps.
    double owed_ = 0;
};

} // namespace mote::tool
