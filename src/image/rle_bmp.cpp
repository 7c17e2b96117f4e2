// BMP files with run-length encoding (RLE4 and RLE8), which stb_image does not read.
#include "image/formats.hpp"

#include <algorithm>
#include <cstdlib>

namespace mote::detail {

namespace {

/// Byte offsets in the file.
namespace bmp {
constexpr std::size_t data_offset = 10;
constexpr std::size_t info_header = 14;
constexpr std::size_t width = 18;
constexpr std::size_t height = 22;
constexpr std::size_t compression = 30;
constexpr std::size_t headers_end = 54;
} // namespace bmp

constexpr std::uint32_t rle8 = 1;
constexpr std::uint32_t rle4 = 2;

/// Writes a palette index for each pixel that the data sets, in the file's order of rows. Returns
/// false if the data ends early. Pixels outside the picture are dropped, as some encoders pad rows.
bool expand_runs(std::string_view data, bool has_nibbles, std::size_t width, std::size_t height,
                 std::vector<std::uint8_t>& indices) {
    constexpr std::size_t end_of_row = 0;
    constexpr std::size_t end_of_picture = 1;
    constexpr std::size_t jump = 2;
    std::size_t x = 0;
    std::size_t y = 0;
    const auto put = [&](std::size_t byte, std::size_t place) {
        if (x < width) {
            indices[y * width + x++] = static_cast<std::uint8_t>(
                has_nibbles ? byte >> (place % 2 == 0 ? 4U : 0U) & 15U : byte);
        }
    };
    while (y < height && data.size() >= 2) {
        const std::size_t repeats = little_endian(data, 0, 1);
        const std::size_t code = little_endian(data, 1, 1);
        data.remove_prefix(2);
        if (repeats != 0) {
            for (std::size_t place = 0; place < repeats; ++place) {
                put(code, place);
            }
        } else if (code == end_of_row || code == end_of_picture) {
            x = 0;
            y = code == end_of_row ? y + 1 : height;
        } else {
            // A jump, or `code` literal pixels, padded to an even number of bytes.
            const std::size_t size = code == jump  ? 2
                                     : has_nibbles ? (code + 3) / 4 * 2
                                                   : (code + 1) / 2 * 2;
            if (data.size() < size) {
                return false;
            }
            if (code == jump) {
                x += little_endian(data, 0, 1);
                y += little_endian(data, 1, 1);
            } else {
                for (std::size_t place = 0; place < code; ++place) {
                    put(little_endian(data, has_nibbles ? place / 2 : place, 1), place);
                }
            }
            data.remove_prefix(size);
        }
    }
    return y >= height || (y + 1 == height && x >= width);
}

} // namespace

bool is_rle_bmp(std::string_view bytes) {
    if (!bytes.starts_with("BM") || bytes.size() < bmp::headers_end ||
        little_endian(bytes, bmp::info_header) < bmp::headers_end - bmp::info_header) {
        return false;
    }
    const std::uint32_t compression = little_endian(bytes, bmp::compression);
    return compression == rle8 || compression == rle4;
}

Result<Image> decode_rle_bmp(std::string_view bytes, std::size_t most_pixels) {
    // The rows run from the bottom, unless the height is negative.
    const auto signed_height = static_cast<std::int32_t>(little_endian(bytes, bmp::height));
    Image image{little_endian(bytes, bmp::width),
                static_cast<std::size_t>(std::llabs(signed_height))};
    if (std::string problem = check_size(image.width, image.height, most_pixels);
        !problem.empty()) {
        return Failure{problem};
    }
    const std::size_t info_size = little_endian(bytes, bmp::info_header);
    const std::size_t data_at = little_endian(bytes, bmp::data_offset);
    if (data_at < bmp::headers_end + 4 || data_at - bmp::info_header - 4 < info_size) {
        return Failure{"the BMP is damaged: it has no palette"};
    }
    std::vector<std::uint8_t> indices(image.width * image.height);
    if (data_at > bytes.size() ||
        !expand_runs(bytes.substr(data_at), little_endian(bytes, bmp::compression) == rle4,
                     image.width, image.height, indices)) {
        return Failure{"the picture is cut short"};
    }
    const std::string_view palette = bytes.substr(0, data_at).substr(bmp::info_header + info_size);
    if (std::ranges::max(indices) >= palette.size() / 4) {
        return Failure{"the BMP is damaged: a pixel's colour is not in its palette"};
    }
    image.rgba.resize(4 * indices.size(), 255);
    for (std::size_t y = 0; y < image.height; ++y) {
        const std::size_t row = signed_height < 0 ? y : image.height - 1 - y;
        for (std::size_t x = 0; x < image.width; ++x) {
            const std::string_view bgr =
                palette.substr(std::size_t{4} * indices[row * image.width + x], 3);
            std::ranges::reverse_copy(bgr, &image.rgba[4 * (y * image.width + x)]);
        }
    }
    return image;
}

} // namespace mote::detail
