#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace mote {

/// A picture: rows from the top, four bytes a pixel (red, green, blue, straight alpha).
struct Image {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<std::uint8_t> rgba{};
    /// If the file's colours were multiplied by their alpha, the picture as it was stored. A
    /// material that expects such colours gets this one.
    std::shared_ptr<const Image> premultiplied{};
};

} // namespace mote
