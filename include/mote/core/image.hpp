#pragma once

#include <cstdint>
#include <vector>

namespace mote {

/// A picture: rows from the top, four bytes a pixel (red, green, blue, straight alpha).
struct Image {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<std::uint8_t> rgba{};
};

} // namespace mote
