// Decoders for the compressed blocks of DDS files.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mote::detail {

/// 4 × 4 pixels: rows from the top, four bytes a pixel.
using PixelBlock = std::array<std::uint8_t, 64>;

/// The 8 bytes of colour in DXT1 to DXT5. Only DXT1 can mark pixels as transparent.
PixelBlock decode_dxt_colours(std::string_view block, bool is_dxt1);
/// The 8 bytes of DXT3's alpha, written to that channel of `pixels`.
void decode_listed_channel(std::string_view block, std::size_t channel, PixelBlock& pixels);
/// The same for DXT5's alpha, or for a channel of BC4 or BC5.
void decode_ramped_channel(std::string_view block, bool is_signed, std::size_t channel,
                           PixelBlock& pixels);

/// `block` has 16 bytes. One in the reserved mode is transparent black, as on a GPU.
PixelBlock decode_bc7(std::string_view block);

} // namespace mote::detail
