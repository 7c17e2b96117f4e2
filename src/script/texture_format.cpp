#include "script/texture_format.hpp"

#include "core/text.hpp"

#include <array>

namespace mote::detail::script {

namespace {

bool is_opaque_grey(const Image& image) {
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        const std::uint8_t* pixel = &image.rgba[at];
        if (pixel[0] != pixel[1] || pixel[0] != pixel[2] || pixel[3] != 255) {
            return false;
        }
    }
    return true;
}

} // namespace

void TextureFormat::read(std::string_view option) {
    using enum Channels;
    constexpr std::array<std::pair<std::string_view, Channels>, 14> formats{
        {{"pf_a8", alpha},
         {"pf_byte_a", alpha},
         {"pf_l8", grey},
         {"pf_byte_l", grey},
         {"pf_l16", grey},
         {"pf_byte_la", grey_alpha},
         {"pf_r8g8b8", rgb},
         {"pf_b8g8r8", rgb},
         {"pf_byte_rgb", rgb},
         {"pf_byte_bgr", rgb},
         {"pf_x8r8g8b8", rgb},
         {"pf_x8b8g8r8", rgb},
         {"pf_r5g6b5", rgb},
         {"pf_b5g6r5", rgb}}};
    const std::string word = lower_case(option);
    for (const auto& [name, kept] : formats) {
        channels = name == word ? kept : channels;
    }
    grey_is_alpha = grey_is_alpha || word == "alpha" || channels == alpha;
}

Image TextureFormat::applied_to(Image image) const {
    using enum Channels;
    if (*this == TextureFormat()) {
        return image;
    }
    const bool moves_grey = grey_is_alpha && is_opaque_grey(image);
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        std::uint8_t* pixel = &image.rgba[at];
        if (moves_grey) {
            pixel[3] = pixel[0];
        }
        if (moves_grey || channels == alpha) {
            pixel[0] = pixel[1] = pixel[2] = 0;
        }
        if (channels == grey || channels == grey_alpha) {
            pixel[1] = pixel[2] = pixel[0];
        }
        if (channels == grey || channels == rgb) {
            pixel[3] = 255;
        }
    }
    return image;
}

} // namespace mote::detail::script
