#include "image/dds_header.hpp"

#include "core/text.hpp"
#include "image/formats.hpp"

#include <algorithm>

namespace mote::detail {

namespace {

/// Byte offsets in the file.
namespace dds {
constexpr std::size_t height = 12;
constexpr std::size_t width = 16;
constexpr std::size_t depth = 24;
constexpr std::size_t format_flags = 80;
constexpr std::size_t four_cc = 84;
constexpr std::size_t bit_count = 88;
constexpr std::size_t masks = 92;
constexpr std::size_t caps2 = 112;
constexpr std::size_t header_end = 128;
constexpr std::size_t dxgi_format = 128;
constexpr std::size_t dimension = 132;
constexpr std::size_t alpha_mode = 144;
constexpr std::size_t dx10_header_end = 148;
} // namespace dds

// The format's flags.
constexpr std::uint32_t has_alpha = 0x1 | 0x2;
constexpr std::uint32_t has_four_cc = 0x4;
constexpr std::uint32_t has_palette = 0x20;
constexpr std::uint32_t has_premultiplied_alpha = 0x8000;
constexpr std::uint32_t is_luminance = 0x20000;

struct KnownFormat {
    /// Its DXGI_FORMAT numbers: typeless, plain and sRGB, where it has them. Zero is unused.
    std::array<std::uint32_t, 3> dxgi{};
    /// Its FourCCs, or as one byte its Direct3D 9 number.
    std::array<std::string_view, 2> four_ccs{};
    DdsFormat format{};
};

using enum DdsFormat::Encoding;

constexpr std::array<KnownFormat, 28> known_formats{{
    {{70, 71, 72}, {"DXT1"}, {bc1, 8}},
    {{73, 74, 75}, {"DXT3", "DXT2"}, {bc2, 16}},
    {{76, 77, 78}, {"DXT5", "DXT4"}, {bc3, 16}},
    {{79, 80}, {"ATI1", "BC4U"}, {bc4, 8}},
    {{81}, {"BC4S"}, {bc4, 8, {}, true}},
    {{82, 83}, {"ATI2", "BC5U"}, {bc5, 16}},
    {{84}, {"BC5S"}, {bc5, 16, {}, true}},
    {{97, 98, 99}, {}, {bc7, 16}},
    {{54}, {"\x6F"}, {halves, 2}},
    {{34}, {"\x70"}, {halves, 4}},
    {{10}, {"\x71"}, {halves, 8}},
    {{41}, {"\x72"}, {floats, 4}},
    {{16}, {"\x73"}, {floats, 8}},
    {{6}, {}, {floats, 12}},
    {{2}, {"\x74"}, {floats, 16}},
    {{27, 28, 29}, {}, {masks, 4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}}, // RGBA8
    {{90, 87, 91}, {}, {masks, 4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}}, // BGRA8
    {{92, 88, 93}, {}, {masks, 4, {0xFF0000, 0xFF00, 0xFF, 0}}},          // BGRX8
    {{60, 61}, {}, {masks, 1, {0xFF, 0xFF, 0xFF, 0}}},                    // R8
    {{65}, {}, {masks, 1, {0, 0, 0, 0xFF}}},                              // A8
    {{48, 49},
     {},
     {masks, 2, {0xFF, 0xFF00, 0xFF0000, 0}}}, // RG8; blue lies past the pixel, so it is 0
    {{56}, {}, {masks, 2, {0xFFFF, 0xFFFF, 0xFFFF, 0}}},             // R16
    {{35}, {}, {masks, 4, {0xFFFF, 0xFFFF0000, 0xFFFF00000000, 0}}}, // RG16, likewise
    {{11},
     {"\x24"},
     {masks, 8, {0xFFFF, 0xFFFF0000, 0xFFFF00000000, 0xFFFF000000000000}}}, // RGBA16
    {{23, 24}, {}, {masks, 4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}}},   // RGB10A2
    {{85}, {}, {masks, 2, {0xF800, 0x7E0, 0x1F, 0}}},                       // B5G6R5
    {{86}, {}, {masks, 2, {0x7C00, 0x3E0, 0x1F, 0x8000}}},                  // BGR5A1
    {{115}, {}, {masks, 2, {0xF00, 0xF0, 0xF, 0xF000}}},                    // BGRA4
}};

Failure unknown_format(const std::string& name) {
    return {concat("the DDS file has ", name,
                   ", which is not read; save it as DXT1, DXT5, BC7 or uncompressed RGBA")};
}

Result<DdsFormat> dx10_format(std::string_view bytes) {
    const std::uint32_t code = little_endian(bytes, dds::dxgi_format);
    for (const KnownFormat& known : known_formats) {
        if (code != 0 && std::ranges::count(known.dxgi, code) != 0) {
            constexpr std::uint32_t premultiplied = 2;
            DdsFormat format = known.format;
            format.is_premultiplied = (little_endian(bytes, dds::alpha_mode) & 7U) == premultiplied;
            return format;
        }
    }
    const bool is_bc6h = code >= 94 && code <= 96;
    return unknown_format(concat("DXGI format ", code, is_bc6h ? " (BC6H)" : ""));
}

Result<DdsFormat> four_cc_format(std::string_view bytes) {
    const std::uint32_t code = little_endian(bytes, dds::four_cc);
    const bool is_number = code < 256;
    const std::string_view name = bytes.substr(dds::four_cc, is_number ? 1 : 4);
    for (const KnownFormat& known : known_formats) {
        if (std::ranges::count(known.four_ccs, name) != 0) {
            DdsFormat format = known.format;
            format.is_premultiplied = name == "DXT2" || name == "DXT4";
            return format;
        }
    }
    return unknown_format(is_number ? concat("Direct3D format ", code)
                                    : concat("format ", quote(printable(name))));
}

Result<DdsFormat> masked_format(std::string_view bytes, std::uint32_t flags) {
    const std::uint32_t bits = little_endian(bytes, dds::bit_count);
    if (bits == 0 || bits > 32 || bits % 8 != 0 || (flags & has_palette) != 0) {
        return Failure{concat("the DDS file has ", bits,
                              " bits a pixel; only 8, 16, 24 and 32 with no palette are read")};
    }
    DdsFormat format{.size = bits / 8};
    auto& [red, green, blue, alpha] = format.masks;
    red = little_endian(bytes, dds::masks);
    green = little_endian(bytes, dds::masks + 4);
    blue = little_endian(bytes, dds::masks + 8);
    alpha = (flags & has_alpha) != 0 ? little_endian(bytes, dds::masks + 12) : 0;
    // Some tools write a grey picture as red alone, without the luminance flag.
    if ((flags & is_luminance) != 0 || (green == 0 && blue == 0)) {
        green = blue = red;
    }
    return format;
}

bool is_volume(std::string_view bytes, bool is_dx10) {
    constexpr std::uint32_t volume = 0x200000;
    constexpr std::uint32_t texture_3d = 4;
    return little_endian(bytes, dds::depth) > 1 &&
           (is_dx10 ? little_endian(bytes, dds::dimension) == texture_3d
                    : (little_endian(bytes, dds::caps2) & volume) != 0);
}

} // namespace

Result<DdsHeader> read_dds_header(std::string_view bytes) {
    if (bytes.size() < dds::header_end) {
        return Failure{dds_is_cut_short};
    }
    const std::uint32_t flags = little_endian(bytes, dds::format_flags);
    const bool is_named = (flags & has_four_cc) != 0;
    const bool is_dx10 = is_named && bytes.substr(dds::four_cc, 4) == "DX10";
    const std::size_t data_at = is_dx10 ? dds::dx10_header_end : dds::header_end;
    if (bytes.size() < data_at) {
        return Failure{dds_is_cut_short};
    }
    if (is_volume(bytes, is_dx10)) {
        return Failure{concat("the DDS file is a volume texture of ",
                              little_endian(bytes, dds::depth),
                              " slices, and only 2D textures are drawn; lay the slices out as a "
                              "flipbook, or save one of them")};
    }
    Result<DdsFormat> format = is_dx10    ? dx10_format(bytes)
                               : is_named ? four_cc_format(bytes)
                                          : masked_format(bytes, flags);
    if (!format) {
        return Failure{format.reason()};
    }
    format->is_premultiplied = format->is_premultiplied || (flags & has_premultiplied_alpha) != 0;
    return DdsHeader{little_endian(bytes, dds::width), little_endian(bytes, dds::height), *format,
                     bytes.substr(data_at)};
}

} // namespace mote::detail
