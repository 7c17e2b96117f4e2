#include "image/blocks.hpp"
#include "image/formats.hpp"

namespace mote::detail {

PixelBlock decode_dxt_colours(std::string_view block, bool is_dxt1) {
    const std::array ends{little_endian(block, 0, 2), little_endian(block, 2, 2)};
    const bool has_clear = is_dxt1 && ends[0] <= ends[1];
    PixelBlock pixels{};
    for (std::size_t channel = 0; channel < 4; ++channel) {
        // The colours are 5:6:5 bits, and are widened by repeating their top bits.
        const auto widened = [&](std::uint32_t end) {
            const std::uint32_t bits = channel == 1 ? 6 : 5;
            const std::uint32_t value =
                end >> std::array{11, 5, 0, 0}[channel] & ((1U << bits) - 1);
            return channel == 3 ? 255 : value << (8 - bits) | value >> (2 * bits - 8);
        };
        const std::uint32_t a = widened(ends[0]);
        const std::uint32_t b = widened(ends[1]);
        const std::array ramp{a, b, has_clear ? (a + b) / 2 : (2 * a + b) / 3,
                              has_clear ? 0 : (a + 2 * b) / 3};
        for (std::size_t pixel = 0; pixel < 16; ++pixel) {
            pixels[4 * pixel + channel] =
                static_cast<std::uint8_t>(ramp[little_endian(block, 4) >> (2 * pixel) & 3U]);
        }
    }
    return pixels;
}

void decode_listed_channel(std::string_view block, std::size_t channel, PixelBlock& pixels) {
    const auto values = little_endian<std::uint64_t>(block, 0);
    for (std::size_t pixel = 0; pixel < 16; ++pixel) {
        pixels[4 * pixel + channel] = static_cast<std::uint8_t>((values >> (4 * pixel) & 15U) * 17);
    }
}

void decode_ramped_channel(std::string_view block, bool is_signed, std::size_t channel,
                           PixelBlock& pixels) {
    const std::uint32_t shift = is_signed ? 0x80 : 0; // from −128…127 to 0…255
    const std::uint32_t a = little_endian(block, 0, 1) ^ shift;
    const std::uint32_t b = little_endian(block, 1, 1) ^ shift;
    std::array<std::uint32_t, 8> ramp{a, b, 0, 0, 0, 0, 0, 255};
    const std::uint32_t steps = a > b ? 7 : 5;
    for (std::uint32_t step = 1; step < steps; ++step) {
        ramp[step + 1] = ((steps - step) * a + step * b) / steps;
    }
    const auto indices = little_endian<std::uint64_t>(block, 2, 6);
    for (std::size_t pixel = 0; pixel < 16; ++pixel) {
        pixels[4 * pixel + channel] = static_cast<std::uint8_t>(ramp[indices >> (3 * pixel) & 7U]);
    }
}

} // namespace mote::detail
