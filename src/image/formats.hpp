#pragma once

#include <mote/image/codec.hpp>

namespace mote::detail {

Result<Image> decode_png(std::string_view bytes, std::size_t most_pixels);
Result<Image> decode_dds(std::string_view bytes, std::size_t most_pixels);
/// JPEG, BMP and TGA.
Result<Image> decode_with_stb(std::string_view bytes, std::size_t most_pixels);

/// Why a picture of that size is refused; empty if it is not.
std::string check_size(std::uint64_t width, std::uint64_t height, std::size_t most_pixels);

} // namespace mote::detail
