// Reading and writing pictures. Link `mote::image`.
#pragma once

#include <mote/core/image.hpp>
#include <mote/core/result.hpp>

#include <string_view>

namespace mote {

/// PNG, JPEG, BMP, TGA or DDS (DXT1, DXT3, DXT5 or uncompressed), whatever the file is called.
/// This is the stock `LoadOptions::decode_image`.
Result<Image> decode_image(std::string_view bytes, std::size_t most_pixels);

/// The bytes of a PNG file.
Result<std::string> encode_png(const Image& image);

} // namespace mote
