#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace mote {

/// A picture, stored in rows from the top. Each pixel is four bytes: red, green, blue and alpha.
/// The colours are not premultiplied by the alpha.
struct Image {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<std::uint8_t> rgba{};
    /// If the file had premultiplied alpha, this is the picture as the file stored it. It is used
    /// for materials that expect premultiplied colours.
    std::shared_ptr<const Image> premultiplied{};
};

} // namespace mote
