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

/// Viewers slow down a GIF that has more frames than this in a second.
inline constexpr double fastest_gif_rate = 50;

std::unique_ptr<Animation> start_gif(std::size_t width, std::size_t height);
std::unique_ptr<Animation> start_webp(std::size_t width, std::size_t height);

} // namespace mote::detail
