// The pixels of the first, largest picture of a DDS file.
#include "image/blocks.hpp"
#include "image/dds_header.hpp"
#include "image/formats.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace mote::detail {

namespace {

using Encoding = DdsFormat::Encoding;
using Pixel = std::array<std::uint8_t, 4>;

Pixel masked_pixel(std::string_view bytes, const DdsFormat& format) {
    const auto bits = little_endian<std::uint64_t>(bytes, 0, format.size);
    Pixel pixel{255, 255, 255, 255};
    for (std::size_t channel = 0; channel < 4; ++channel) {
        if (const std::uint64_t mask = format.masks[channel]; mask != 0) {
            const int shift = std::countr_zero(mask);
            const std::uint64_t highest = mask >> shift;
            pixel[channel] =
                static_cast<std::uint8_t>((((bits & mask) >> shift) * 255 + highest / 2) / highest);
        }
    }
    return pixel;
}

float from_half(std::uint32_t bits) {
    const std::uint32_t magnitude = bits & 0x7FFFU;
    // The factor corrects the exponent's bias. Infinity comes out as 65536.
    const float value =
        magnitude > 0x7C00U ? NAN : std::bit_cast<float>(magnitude << 13U) * 0x1p112F;
    return bits == magnitude ? value : -value;
}

/// Values are clamped to the range from 0 to 1, and NaN is 0.
Pixel float_pixel(std::string_view bytes, const DdsFormat& format) {
    const std::size_t width = format.encoding == Encoding::halves ? 2 : 4;
    const std::size_t channels = format.size / width;
    Pixel pixel{0, 0, 0, 255};
    for (std::size_t channel = 0; channel < channels; ++channel) {
        const std::uint32_t bits = little_endian(bytes, channel * width, width);
        const float value = width == 2 ? from_half(bits) : std::bit_cast<float>(bits);
        pixel[channel] =
            static_cast<std::uint8_t>(value > 0 ? std::lround(255 * std::min(value, 1.0F)) : 0);
    }
    return channels == 1 ? Pixel{pixel[0], pixel[0], pixel[0], 255} : pixel;
}

/// BC4 is grey, and BC5 is red and green.
PixelBlock channel_block(std::string_view block, const DdsFormat& format) {
    const bool is_grey = format.encoding == Encoding::bc4;
    PixelBlock pixels{};
    for (std::size_t channel = 0; channel < (is_grey ? 3U : 2U); ++channel) {
        decode_ramped_channel(block.substr(is_grey ? 0 : 8 * channel), format.is_signed, channel,
                              pixels);
    }
    for (std::size_t at = 3; at < pixels.size(); at += 4) {
        pixels[at] = 255;
    }
    return pixels;
}

PixelBlock decompress(std::string_view block, const DdsFormat& format) {
    switch (format.encoding) {
    case Encoding::bc1:
        return decode_dxt_colours(block, true);
    case Encoding::bc2:
    case Encoding::bc3: {
        PixelBlock pixels = decode_dxt_colours(block.substr(8), false);
        format.encoding == Encoding::bc2 ? decode_listed_channel(block, 3, pixels)
                                         : decode_ramped_channel(block, false, 3, pixels);
        return pixels;
    }
    case Encoding::bc7:
        return decode_bc7(block);
    default:
        return channel_block(block, format);
    }
}

void unpack_blocks(std::string_view data, const DdsFormat& format, Image& image) {
    for (std::size_t top = 0; top < image.height; top += 4) {
        for (std::size_t left = 0; left < image.width; left += 4, data.remove_prefix(format.size)) {
            const PixelBlock block = decompress(data, format);
            for (std::size_t row = 0; row < std::min<std::size_t>(4, image.height - top); ++row) {
                std::copy_n(&block[16 * row], 4 * std::min<std::size_t>(4, image.width - left),
                            &image.rgba[4 * ((top + row) * image.width + left)]);
            }
        }
    }
}

void unpack_pixels(std::string_view data, const DdsFormat& format, Image& image) {
    for (std::size_t at = 0; at < image.rgba.size(); at += 4, data.remove_prefix(format.size)) {
        std::ranges::copy(format.encoding == Encoding::masks ? masked_pixel(data, format)
                                                             : float_pixel(data, format),
                          &image.rgba[at]);
    }
}

void unpremultiply(Image& image) {
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        const int alpha = image.rgba[at + 3];
        for (std::size_t channel = 0; channel < 3 && alpha != 0; ++channel) {
            std::uint8_t& value = image.rgba[at + channel];
            value = static_cast<std::uint8_t>(std::min(255, (255 * value + alpha / 2) / alpha));
        }
    }
}

} // namespace

Result<Image> decode_dds(std::string_view bytes, std::size_t most_pixels) {
    const Result<DdsHeader> header = read_dds_header(bytes);
    if (!header) {
        return Failure{header.reason()};
    }
    const auto& [width, height, format, data] = *header;
    if (std::string problem = check_size(width, height, most_pixels); !problem.empty()) {
        return Failure{problem};
    }
    if (data.size() / format.size <
        (format.is_compressed() ? (width + 3) / 4 * ((height + 3) / 4) : width * height)) {
        return Failure{dds_is_cut_short};
    }
    Image image{width, height, std::vector<std::uint8_t>(4 * width * height)};
    (format.is_compressed() ? unpack_blocks : unpack_pixels)(data, format, image);
    if (format.is_premultiplied) {
        image.premultiplied = std::make_shared<const Image>(image);
        unpremultiply(image);
    }
    return image;
}

} // namespace mote::detail
