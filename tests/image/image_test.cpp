#include "support/play.hpp"

#include <mote/image/codec.hpp>

#include "image/palette.hpp"

#define STB_IMAGE_WRITE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

namespace mote::test {
namespace {

constexpr std::size_t plenty = 1'000'000;

Image gradient(std::size_t width, std::size_t height) {
    Image image{width, height};
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            image.rgba.insert(image.rgba.end(),
                              {static_cast<std::uint8_t>(255 * x / width),
                               static_cast<std::uint8_t>(255 * y / height), 90, 255});
        }
    }
    return image;
}

int largest_difference(const Image& a, const Image& b) {
    int largest = a.width == b.width && a.height == b.height ? 0 : 256;
    for (std::size_t at = 0; largest < 256 && at < a.rgba.size(); ++at) {
        largest = std::max(largest, std::abs(a.rgba[at] - b.rgba[at]));
    }
    return largest;
}

std::map<std::string, std::string> files_of(const Image& image) {
    std::map<std::string, std::string> files{{"png", *encode_png(image)}};
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<char*>(data),
                                              static_cast<std::size_t>(size));
    };
    const auto width = static_cast<int>(image.width);
    const auto height = static_cast<int>(image.height);
    stbi_write_bmp_to_func(append, &files["bmp"], width, height, 4, image.rgba.data());
    stbi_write_tga_to_func(append, &files["tga"], width, height, 4, image.rgba.data());
    stbi_write_jpg_to_func(append, &files["jpg"], width, height, 4, image.rgba.data(), 98);
    return files;
}

/// `format` is flags, FourCC, bits a pixel and four masks.
std::string dds(std::uint32_t width, std::uint32_t height, const std::vector<std::uint32_t>& format,
                const std::vector<std::uint8_t>& data) {
    std::array<std::uint32_t, 32> header{0x20534444, 124, 0x1007, height, width};
    std::ranges::copy(format, header.begin() + 20);
    const auto bytes = std::bit_cast<std::array<char, 128>>(header);
    return std::string(bytes.begin(), bytes.end()).append(data.begin(), data.end());
}

constexpr std::uint32_t dxt(char digit) {
    return 0x00545844U | static_cast<std::uint32_t>(digit) << 24U;
}

TEST(Decode, ReadsEachFormatTheRightWayUp) {
    const Image image = gradient(21, 13);
    for (const auto& [format, bytes] : files_of(image)) {
        EXPECT_LE(largest_difference(*decode_image(bytes, plenty), image), format == "jpg" ? 8 : 0)
            << format;
    }
}

TEST(Decode, ReadsCompressedDds) {
    // Red and blue as the two colours; the first four pixels pick each of the four blends.
    const std::vector<std::uint8_t> colours{0x00, 0xF8, 0x1F, 0x00, 0b11100100, 0, 0, 0};
    EXPECT_THAT(decode_image(dds(4, 1, {4, dxt('1')}, colours), plenty)->rgba,
                ElementsAre(255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255));
    const auto after = [&](std::vector<std::uint8_t> alphas) {
        std::ranges::copy(colours, std::back_inserter(alphas));
        return alphas;
    };
    EXPECT_THAT(
        decode_image(dds(2, 1, {4, dxt('3')}, after({0x3C, 0, 0, 0, 0, 0, 0, 0})), plenty)->rgba,
        ElementsAre(255, 0, 0, 0xCC, 0, 0, 255, 0x33));
    EXPECT_THAT(
        decode_image(dds(2, 1, {4, dxt('5')}, after({200, 10, 0b001000, 0, 0, 0, 0, 0})), plenty)
            ->rgba,
        ElementsAre(255, 0, 0, 200, 0, 0, 255, 10));
}

TEST(Decode, ReadsUncompressedDdsByItsMasks) {
    EXPECT_THAT(
        decode_image(dds(1, 1, {0x41, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000}, {1, 2, 3, 4}),
                     plenty)
            ->rgba,
        ElementsAre(3, 2, 1, 4));
    EXPECT_THAT(
        decode_image(dds(1, 2, {0x40, 0, 24, 0xFF0000, 0xFF00, 0xFF}, {1, 2, 3, 4, 5, 6}), plenty)
            ->rgba,
        ElementsAre(3, 2, 1, 255, 6, 5, 4, 255));
    EXPECT_THAT(
        decode_image(dds(1, 1, {0x40, 0, 16, 0xF800, 0x7E0, 0x1F}, {0xE0, 0x07}), plenty)->rgba,
        ElementsAre(0, 255, 0, 255));
    EXPECT_THAT(decode_image(dds(1, 1, {0x20001, 0, 16, 0xFF, 0, 0, 0xFF00}, {9, 7}), plenty)->rgba,
                ElementsAre(9, 9, 9, 7));
}

TEST(Decode, RefusesWhatIsTooLargeCutShortOrUnknown) {
    const Image image = gradient(21, 13);
    std::map<std::string, std::string> files = files_of(image);
    files["dds"] = dds(21, 13, {4, dxt('1')}, std::vector<std::uint8_t>(std::size_t{6} * 4 * 8));
    for (const auto& [format, bytes] : files) {
        EXPECT_THAT(decode_image(bytes, 21 * 13 - 1).reason(), HasSubstr("21 × 13, past the limit"))
            << format;
        const Image whole = *decode_image(bytes, plenty);
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            const Result<Image> part = decode_image(bytes.substr(0, size), plenty);
            ASSERT_TRUE(part ? largest_difference(*part, whole) == 0 : !part.reason().empty())
                << format << " cut at " << size;
        }
    }
    EXPECT_THAT(decode_image(dds(~0U, ~0U, {4, dxt('1')}, {}), plenty).reason(),
                HasSubstr("past the limit"));
    EXPECT_THAT(decode_image(dds(4, 4, {4, dxt('9')}, {}), plenty).reason(), HasSubstr("'DXT9'"));
    EXPECT_THAT(decode_image("some text", plenty).reason(), HasSubstr("not a PNG"));
}

TEST(Palette, KeepsTheBackgroundExactAndTheRestClose) {
    for (const auto& [side, tolerance] :
         {std::pair(std::size_t{15}, 0), std::pair(std::size_t{128}, 16)}) {
        Image image = gradient(side, side);
        std::fill_n(image.rgba.begin(), 8 * side, 77);
        const detail::Paletted paletted = detail::to_palette(image);
        EXPECT_LE(paletted.palette.size(), 3U * 256);
        for (std::size_t at = 0; at < 3 * paletted.indices.size(); ++at) {
            ASSERT_NEAR(paletted.palette[std::size_t{3} * paletted.indices[at / 3] + at % 3],
                        image.rgba[at / 3 * 4 + at % 3], at < 6 * side ? 0 : tolerance);
        }
    }
}

} // namespace
} // namespace mote::test
