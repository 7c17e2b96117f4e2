// Encoding looping animations from opaque frames of one size.
#pragma once

#include <mote/image/codec.hpp>

#include <memory>

namespace mote::detail {

class Animation {
public:
    virtual ~Animation() = default;

    /// The frame shows from the end of the one before until `end` seconds.
    virtual void add(const Image& frame, double end) = 0;
    /// The bytes of the file.
    virtual Result<std::string> finish() = 0;
};

// Browsers show a frame of 10 ms or less for 100 ms. These are the shortest frames that they play
// at the right speed, in each format's own unit.
inline constexpr int shortest_gif_hundredths = 2;
inline constexpr int shortest_webp_milliseconds = 11;
// The same, in frames a second.
inline constexpr double fastest_gif_rate = 100.0 / shortest_gif_hundredths;
inline constexpr double fastest_webp_rate = 1000.0 / shortest_webp_milliseconds;

std::unique_ptr<Animation> start_gif(std::size_t width, std::size_t height);
std::unique_ptr<Animation> start_webp(std::size_t width, std::size_t height);

} // namespace mote::detail
