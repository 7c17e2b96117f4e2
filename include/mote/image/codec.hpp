// Functions that read and write picture files. To use them, link `mote::image`.
#pragma once

#include <mote/core/image.hpp>
#include <mote/core/result.hpp>

#include <string_view>

namespace mote {

/// Decodes the bytes of a PNG, JPEG, BMP, TGA or DDS file. The format is recognised from the bytes,
/// so the file's name does not matter. A picture with more than `most_pixels` pixels is refused
/// before any memory is allocated for it. Pass this function as `LoadOptions::decode_image`.
///
/// A DDS file may be DXT1 to DXT5, BC4, BC5, BC7, or uncompressed with integer, half-float or float
/// channels. Only its first picture is read, without mipmaps, and a volume texture is refused.
/// A single colour channel is read as grey, and floats are clamped to the range from 0 to 1. If the
/// file says that its alpha is premultiplied, the colours are divided by alpha, because an `Image`
/// always has straight alpha.
Result<Image> decode_image(std::string_view bytes, std::size_t most_pixels);

/// Encodes a picture, and returns the bytes of a PNG file.
Result<std::string> encode_png(const Image& image);

} // namespace mote
