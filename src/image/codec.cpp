#include "core/text.hpp"
#include "image/formats.hpp"

namespace mote {

std::string detail::check_size(std::uint64_t width, std::uint64_t height, std::size_t most_pixels) {
    if (width == 0 || height == 0) {
        return "the picture has no pixels";
    }
    if (width > most_pixels / height) {
        return concat("the picture is ", width, " × ", height, ", past the limit of ", most_pixels,
                      " pixels");
    }
    return {};
}

Result<Image> decode_image(std::string_view bytes, std::size_t most_pixels) {
    if (bytes.starts_with("\x89PNG")) {
        return detail::decode_png(bytes, most_pixels);
    }
    if (bytes.starts_with("DDS ")) {
        return detail::decode_dds(bytes, most_pixels);
    }
    if (detail::is_rle_bmp(bytes)) {
        return detail::decode_rle_bmp(bytes, most_pixels);
    }
    return detail::decode_with_stb(bytes, most_pixels);
}

} // namespace mote
