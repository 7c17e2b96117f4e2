#pragma once

#include <mote/core/image.hpp>

namespace mote::detail {

struct Paletted {
    /// Red, green and blue of up to 256 colours.
    std::vector<std::uint8_t> palette;
    std::vector<std::uint8_t> indices;
};

/// Alpha is ignored. The commonest colour, which is the background, is kept exactly.
Paletted to_palette(const Image& image);

} // namespace mote::detail
