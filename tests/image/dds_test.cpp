#include "core/digest.hpp"
#include "image/pictures.hpp"

#include <random>

namespace mote::test {
namespace {

/// `format` is flags, FourCC, bits a pixel and four masks.
std::string dds(std::uint32_t width, std::uint32_t height, const std::vector<std::uint32_t>& format,
                const Bytes& data) {
    std::vector<std::uint32_t> header{0x20534444, 124, 0x1007, height, width};
    header.resize(32);
    std::ranges::copy(format, header.begin() + 20);
    return bytes_of(header).append(data.begin(), data.end());
}

std::uint32_t four_cc(const char* name) {
    return std::bit_cast<std::uint32_t>(std::array{name[0], name[1], name[2], name[3]});
}

std::string dx10(std::uint32_t width, std::uint32_t height, std::uint32_t format, const Bytes& data,
                 std::uint32_t alpha_mode = 0) {
    return (dds(width, height, {4, four_cc("DX10")}, {}) + bytes_of({format, 3, 0, 1, alpha_mode}))
        .append(data.begin(), data.end());
}

TEST(Dds, ReadsDxt1Dxt3AndDxt5) {
    // Red and blue as the two colours; the first four pixels pick each of the four blends.
    const std::vector<std::uint8_t> colours{0x00, 0xF8, 0x1F, 0x00, 0b11100100, 0, 0, 0};
    EXPECT_THAT(decode_image(dds(4, 1, {4, four_cc("DXT1")}, colours), plenty)->rgba,
                ElementsAre(255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255));
    const auto after = [&](std::vector<std::uint8_t> alphas) {
        std::ranges::copy(colours, std::back_inserter(alphas));
        return alphas;
    };
    EXPECT_THAT(
        decode_image(dds(2, 1, {4, four_cc("DXT3")}, after({0x3C, 0, 0, 0, 0, 0, 0, 0})), plenty)
            ->rgba,
        ElementsAre(255, 0, 0, 0xCC, 0, 0, 255, 0x33));
    EXPECT_THAT(
        decode_image(dds(2, 1, {4, four_cc("DXT5")}, after({200, 10, 0b001000, 0, 0, 0, 0, 0})),
                     plenty)
            ->rgba,
        ElementsAre(255, 0, 0, 200, 0, 0, 255, 10));
}

TEST(Dds, ReadsUncompressedPixelsByTheirMasks) {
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

TEST(Dds, ReadsBc4AsGreyAndBc5AsRedAndGreen) {
    // The pixels pick the first end, the second, and the blend that is 1/7 of the way between.
    const Bytes one{210, 70, 0b10001000, 0, 0, 0, 0, 0};
    const Bytes two{210, 70, 0b10001000, 0, 0, 0, 0, 0, 9, 9, 0, 0, 0, 0, 0, 0};
    for (const std::string& file : {dds(3, 1, {4, four_cc("ATI1")}, one),
                                    dds(3, 1, {4, four_cc("BC4U")}, one), dx10(3, 1, 80, one)}) {
        EXPECT_EQ(pixels_of(file),
                  (Bytes{210, 210, 210, 255, 70, 70, 70, 255, 190, 190, 190, 255}));
    }
    for (const std::string& file : {dds(3, 1, {4, four_cc("ATI2")}, two),
                                    dds(3, 1, {4, four_cc("BC5U")}, two), dx10(3, 1, 83, two)}) {
        EXPECT_EQ(pixels_of(file), (Bytes{210, 9, 0, 255, 70, 9, 0, 255, 190, 9, 0, 255}));
    }
    EXPECT_EQ(pixels_of(dx10(2, 1, 81, {127, 0, 0b1000, 0, 0, 0, 0, 0})),
              (Bytes{255, 255, 255, 255, 128, 128, 128, 255}));
}

TEST(Dds, ReadsEveryModeAndPartitionOfBc7) {
    std::mt19937 random(7);
    Bytes data;
    for (unsigned block = 0; block < 4096; ++block) {
        const unsigned mode = block % 8;
        const unsigned start = ((block / 8) << 1U | 1U) << mode;
        data.insert(data.end(),
                    {static_cast<std::uint8_t>(start), static_cast<std::uint8_t>(start >> 8U)});
        std::generate_n(std::back_inserter(data), 14,
                        [&] { return static_cast<std::uint8_t>(random()); });
    }
    detail::Digest digest;
    for (const std::uint8_t byte : pixels_of(dx10(256, 256, 98, data))) {
        digest.add(byte);
    }
    // This is the hash of what OpenImageIO 2.4.7 decodes from the same file.
    EXPECT_EQ(digest.value(), 0xD2F4A3D57910BEF1U);
    EXPECT_EQ(pixels_of(dx10(1, 1, 98, Bytes(16))), (Bytes{0, 0, 0, 0}));
}

TEST(Dds, ReadsFloatsClampedFromZeroToOne) {
    // 0.25, 2, −1 and 0.5; then NaN, infinity, the smallest half, and 1.
    const Bytes halves{0, 0x34, 0, 0x40, 0, 0xBC, 0, 0x38, 0, 0x7E, 0, 0x7C, 1, 0, 0, 0x3C};
    for (const std::string& file : {dds(2, 1, {4, 113}, halves), dx10(2, 1, 10, halves)}) {
        EXPECT_EQ(pixels_of(file), (Bytes{64, 255, 0, 128, 0, 255, 0, 255}));
    }
    EXPECT_EQ(pixels_of(dds(1, 1, {4, 111}, halves)), (Bytes{64, 64, 64, 255}));
    EXPECT_EQ(pixels_of(dds(1, 1, {4, 112}, halves)), (Bytes{64, 255, 0, 255}));
    EXPECT_EQ(
        pixels_of(dds(1, 1, {4, 116}, {}) + bytes_of({0x3E800000, 0x3F800000, 0, 0x3F000000})),
        (Bytes{64, 255, 0, 128}));
}

TEST(Dds, ReadsIntegerDxgiFormats) {
    for (const auto& [format, data, pixel] : std::vector<std::tuple<std::uint32_t, Bytes, Bytes>>{
             {28, {1, 2, 3, 4}, {1, 2, 3, 4}},
             {87, {1, 2, 3, 4}, {3, 2, 1, 4}},
             {88, {1, 2, 3, 0}, {3, 2, 1, 255}},
             {61, {7}, {7, 7, 7, 255}},
             {65, {7}, {255, 255, 255, 7}},
             {49, {7, 8}, {7, 8, 0, 255}},
             {56, {7, 7}, {7, 7, 7, 255}},
             {35, {7, 7, 8, 8}, {7, 8, 0, 255}},
             {11, {1, 1, 2, 2, 3, 3, 254, 254}, {1, 2, 3, 254}},
             {24, {0xFF, 0x03, 0, 0x60}, {255, 0, 128, 85}},
             {85, {0x1F, 0}, {0, 0, 255, 255}},
             {86, {0, 0x7C}, {255, 0, 0, 0}},
             {115, {0x21, 0x43}, {0x33, 0x22, 0x11, 0x44}}}) {
        EXPECT_EQ(pixels_of(dx10(1, 1, format, data)), pixel) << format;
        expect_no_partial_picture(dx10(1, 1, format, data));
    }
    EXPECT_EQ(pixels_of(dds(1, 1, {0x40, 0, 8, 0xFF}, {7})), (Bytes{7, 7, 7, 255}));
}

TEST(Dds, PremultipliedAlphaIsMadeStraight) {
    const Bytes veiled{85, 17, 0, 85};
    const Bytes straight{255, 51, 0, 85};
    EXPECT_EQ(pixels_of(dx10(1, 1, 28, veiled, 2)), straight);
    EXPECT_EQ(pixels_of(dx10(1, 1, 28, veiled, 1)), veiled);
    EXPECT_EQ(pixels_of(dds(1, 1, {0x8041, 0, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000}, veiled)),
              straight);
    EXPECT_EQ(pixels_of(dx10(2, 1, 28, {200, 0, 0, 100, 0, 0, 0, 0}, 2)),
              (Bytes{255, 0, 0, 100, 0, 0, 0, 0}));
    EXPECT_EQ(decode_image(dx10(1, 1, 28, {200, 0, 0, 100}, 2), 9)->premultiplied->rgba,
              (Bytes{200, 0, 0, 100}));
    // A green of 85, after an alpha of 85.
    EXPECT_EQ(pixels_of(dds(1, 1, {4, four_cc("DXT2")},
                            {5, 0, 0, 0, 0, 0, 0, 0, 0xA0, 2, 0, 0, 0, 0, 0, 0})),
              (Bytes{0, 255, 0, 85}));
    EXPECT_EQ(pixels_of(dds(1, 1, {4, four_cc("DXT4")},
                            {85, 0, 0, 0, 0, 0, 0, 0, 0xA0, 2, 0, 0, 0, 0, 0, 0})),
              (Bytes{0, 255, 0, 85}));
}

TEST(Dds, AVolumeIsRefusedUnlessItHasOneSlice) {
    std::string legacy = dds(1, 1, {0x20000, 0, 8, 0xFF, 0, 0, 0, 0x1008, 0x200000}, {1, 2, 3});
    std::string extended = dx10(1, 1, 61, {1, 2, 3});
    extended[132] = 4;
    for (std::string file : {legacy, extended}) {
        file[24] = 3;
        EXPECT_THAT(decode_image(file, plenty).reason(), HasSubstr("volume texture of 3 slices"));
        file[24] = 1;
        EXPECT_EQ(pixels_of(file), (Bytes{1, 1, 1, 255}));
    }
}

TEST(Dds, RefusesWhatIsTooLargeCutShortOrUnknown) {
    for (const auto& [format, size] :
         {std::pair(71U, 32U), {80U, 32U}, {83U, 64U}, {98U, 64U}, {10U, 200U}}) {
        const std::string file = dx10(5, 5, format, Bytes(size, 0x35));
        expect_no_partial_picture(file);
        EXPECT_THAT(decode_image(file.substr(0, file.size() - 1), plenty).reason(),
                    HasSubstr("cut short"));
        EXPECT_THAT(decode_image(file, 24).reason(), HasSubstr("5 × 5, past the limit"));
    }
    EXPECT_THAT(decode_image(dx10(~0U, ~0U, 71, {}), plenty).reason(), HasSubstr("past the limit"));
    EXPECT_THAT(decode_image(dds(4, 4, {4, four_cc("DXT9")}, {}), plenty).reason(),
                HasSubstr("'DXT9'"));
    EXPECT_THAT(decode_image(dds(4, 4, {4, 117}, {}), plenty).reason(),
                HasSubstr("Direct3D format 117"));
    EXPECT_THAT(decode_image(dx10(4, 4, 95, {}), plenty).reason(), HasSubstr("BC6H"));
    EXPECT_THAT(decode_image(dx10(4, 4, 0, {}), plenty).reason(), HasSubstr("DXGI format 0"));
}

} // namespace
} // namespace mote::test
