#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mote::detail {

/// 4 × 4 pixels: rows from the top, four bytes a pixel.
using PixelBlock = std::array<std::uint8_t, 64>;

/// `block` has 16 bytes. One in the reserved mode is transparent black, as on a GPU.
PixelBlock decode_bc7(std::string_view block);

} // namespace mote::detail
