#include <mote/runtime/material.hpp>

#include <algorithm>
#include <cmath>

namespace mote {

Image soft_sprite(bool premultiplied) {
    constexpr std::size_t size = 128;
    Image image{size, size};
    const auto from_centre = [](std::size_t index) {
        return (2.0 * static_cast<double>(index) + 1 - size) / (size - 2);
    };
    for (std::size_t y = 0; y < size; ++y) {
        for (std::size_t x = 0; x < size; ++x) {
            const double inside = std::max(0.0, 1 - from_centre(x) * from_centre(x) -
                                                    from_centre(y) * from_centre(y));
            const auto level =
                static_cast<std::uint8_t>(std::lround(255 * inside * inside * inside));
            const std::uint8_t colour = premultiplied ? level : 255;
            image.rgba.insert(image.rgba.end(), {colour, colour, colour, level});
        }
    }
    return image;
}

} // namespace mote
