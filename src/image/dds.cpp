// The first, largest picture of a DDS file.
#include "core/text.hpp"
#include "image/formats.hpp"

#include <squish.h>

#include <array>
#include <bit>
#include <cstring>

namespace mote::detail {

namespace {

// Where the header's fields are, in bytes.
constexpr std::size_t height_at = 12;
constexpr std::size_t width_at = 16;
constexpr std::size_t format_flags_at = 80;
constexpr std::size_t four_cc_at = 84;
constexpr std::size_t bit_count_at = 88;
constexpr std::size_t masks_at = 92;
constexpr std::size_t header_size = 128;
constexpr std::size_t dx10_header_size = 148;

constexpr std::uint32_t has_alpha = 0x1 | 0x2;
constexpr std::uint32_t has_four_cc = 0x4;
constexpr std::uint32_t has_palette = 0x20;
constexpr std::uint32_t is_luminance = 0x20000;

constexpr std::string_view cut_short = "the DDS file is cut short";

std::uint32_t little_endian(std::string_view bytes, std::size_t at, std::size_t size = 4) {
    std::uint32_t value = 0;
    for (std::size_t byte = size; byte-- > 0;) {
        value = value << 8U | static_cast<unsigned char>(bytes[at + byte]);
    }
    return value;
}

struct Format {
    /// libsquish's flag; 0 for plain pixels.
    int compression = 0;
    std::size_t pixel_bytes = 0;
    /// Of red, green, blue and alpha.
    std::array<std::uint32_t, 4> masks{};
    std::size_t data_at = header_size;
};

/// By its DXGI_FORMAT, plain or sRGB.
Result<Format> dx10_format(std::uint32_t code) {
    switch (code) {
    case 28:
    case 29:
        return Format{0, 4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}, dx10_header_size};
    case 87:
    case 91:
        return Format{0, 4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}, dx10_header_size};
    case 71:
    case 72:
        return Format{squish::kDxt1, 0, {}, dx10_header_size};
    case 74:
    case 75:
        return Format{squish::kDxt3, 0, {}, dx10_header_size};
    case 77:
    case 78:
        return Format{squish::kDxt5, 0, {}, dx10_header_size};
    default:
        return Failure{concat("the DDS file has DXGI format ", code,
                              "; save it as DXT1, DXT3, DXT5 or uncompressed")};
    }
}

Result<Format> format_of(std::string_view bytes) {
    const std::uint32_t flags = little_endian(bytes, format_flags_at);
    if ((flags & has_four_cc) != 0) {
        const std::string_view name = bytes.substr(four_cc_at, 4);
        if (name == "DX10") {
            return bytes.size() < dx10_header_size ? Failure{std::string(cut_short)}
                                                   : dx10_format(little_endian(bytes, header_size));
        }
        if (name == "DXT1" || name == "DXT3" || name == "DXT5") {
            return Format{name == "DXT1"   ? squish::kDxt1
                          : name == "DXT3" ? squish::kDxt3
                                           : squish::kDxt5};
        }
        return Failure{concat("the DDS file has format ", quote(printable(name)),
                              "; save it as DXT1, DXT3, DXT5 or uncompressed")};
    }
    const std::uint32_t bits = little_endian(bytes, bit_count_at);
    if (bits == 0 || bits > 32 || bits % 8 != 0 || (flags & has_palette) != 0) {
        return Failure{concat("the DDS file has ", bits,
                              " bits a pixel; only 8, 16, 24 and 32 with no palette are read")};
    }
    Format format{.pixel_bytes = bits / 8};
    for (std::size_t channel = 0; channel < 4; ++channel) {
        const bool shares_red = channel < 3 && (flags & is_luminance) != 0;
        format.masks[channel] = little_endian(bytes, masks_at + (shares_red ? 0 : 4 * channel));
    }
    format.masks[3] = (flags & has_alpha) != 0 ? format.masks[3] : 0;
    return format;
}

void unpack_pixels(std::string_view data, const Format& format, Image& image) {
    for (std::size_t channel = 0; channel < 4; ++channel) {
        const std::uint64_t mask = format.masks[channel];
        for (std::size_t pixel = 0; pixel < image.width * image.height; ++pixel) {
            const std::uint64_t value =
                little_endian(data, pixel * format.pixel_bytes, format.pixel_bytes) & mask;
            image.rgba[4 * pixel + channel] =
                static_cast<std::uint8_t>(mask == 0 ? 255 : (value * 255 + mask / 2) / mask);
        }
    }
}

void unpack_blocks(std::string_view data, int compression, std::size_t block_bytes, Image& image) {
    for (std::size_t top = 0; top < image.height; top += 4) {
        for (std::size_t left = 0; left < image.width; left += 4, data.remove_prefix(block_bytes)) {
            std::array<std::uint8_t, 64> block{};
            squish::Decompress(block.data(), data.data(), compression);
            for (std::size_t row = 0; row < std::min<std::size_t>(4, image.height - top); ++row) {
                std::memcpy(&image.rgba[4 * ((top + row) * image.width + left)], &block[16 * row],
                            4 * std::min<std::size_t>(4, image.width - left));
            }
        }
    }
}

} // namespace

Result<Image> decode_dds(std::string_view bytes, std::size_t most_pixels) {
    if (bytes.size() < header_size) {
        return Failure{std::string(cut_short)};
    }
    Image image{little_endian(bytes, width_at), little_endian(bytes, height_at)};
    if (std::string problem = check_size(image.width, image.height, most_pixels);
        !problem.empty()) {
        return Failure{problem};
    }
    const Result<Format> format = format_of(bytes);
    if (!format) {
        return Failure{format.reason()};
    }
    const std::string_view data = bytes.substr(format->data_at);
    const std::size_t block_bytes = format->compression == squish::kDxt1 ? 8 : 16;
    const std::size_t blocks = (image.width + 3) / 4 * ((image.height + 3) / 4);
    if (data.size() < (format->compression != 0
                           ? blocks * block_bytes
                           : image.width * image.height * format->pixel_bytes)) {
        return Failure{std::string(cut_short)};
    }
    image.rgba.resize(4 * image.width * image.height);
    if (format->compression != 0) {
        unpack_blocks(data, format->compression, block_bytes, image);
    } else {
        unpack_pixels(data, *format, image);
    }
    return image;
}

} // namespace mote::detail
