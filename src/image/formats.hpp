// The decoder of each picture format, and what they share.
#pragma once

#include <mote/image/codec.hpp>

namespace mote::detail {

Result<Image> decode_png(std::string_view bytes, std::size_t most_pixels);
Result<Image> decode_dds(std::string_view bytes, std::size_t most_pixels);
bool is_rle_bmp(std::string_view bytes);
Result<Image> decode_rle_bmp(std::string_view bytes, std::size_t most_pixels);
/// JPEG, TGA, BMP without run-length encoding, and a PNG that has been checked.
Result<Image> decode_with_stb(std::string_view bytes, std::size_t most_pixels);

/// Why a picture of that size is refused; empty if it is not.
std::string check_size(std::uint64_t width, std::uint64_t height, std::size_t most_pixels);

/// The caller checks that the `size` bytes exist.
template <class Unsigned = std::uint32_t>
Unsigned little_endian(std::string_view bytes, std::size_t at,
                       std::size_t size = sizeof(Unsigned)) {
    Unsigned value = 0;
    for (std::size_t byte = size; byte-- > 0;) {
        value = value << 8U | static_cast<unsigned char>(bytes[at + byte]);
    }
    return value;
}

} // namespace mote::detail
