// The frames of a flipbook: playing an effect once or as a loop, and lifting it off its background.
#pragma once

#include "tool/canvas.hpp"
#include "tool/playback.hpp"

#include <functional>

namespace mote::tool {

struct Take {
    /// Seconds before the first frame's stretch of time begins, and that the frames cover.
    double start;
    double duration;
    std::size_t frames;
    bool loops;
};

/// Calls `visit(world, frame)` at the end of each frame's stretch. For a loop the effect emits for
/// one period and is begun again, with the same seed, in every period; what outlives one is then in
/// the next, so there is no seam and nothing is cross-faded. False if particles lived too long for
/// that.
bool play_take(const Effect& effect, const Options& options, const Take& take, Gpu* gpu,
               const std::function<void(const World&, std::size_t)>& visit);

/// From one picture drawn over black and over white. It is exact over black, over anything if it
/// only covers, and if it only adds light, over anything when added by its alpha.
Image straight_alpha(const Image& over_black, const Image& over_white);

} // namespace mote::tool
