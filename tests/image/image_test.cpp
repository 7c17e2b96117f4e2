#include "image/palette.hpp"
#include "image/pictures.hpp"

#define STB_IMAGE_WRITE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>
#include <zlib.h>

namespace mote::test {
namespace {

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

/// Entry n of its palette has red n, green 100 and blue 200.
std::string rle_bmp(std::int32_t width, std::int32_t height, std::uint32_t bits,
                    const Bytes& data) {
    std::vector<std::uint32_t> words{0,
                                     0,
                                     54 + 4 * 8,
                                     40,
                                     static_cast<std::uint32_t>(width),
                                     static_cast<std::uint32_t>(height),
                                     bits << 16U | 1U,
                                     bits == 8 ? 1U : 2U,
                                     0,
                                     0,
                                     0,
                                     8,
                                     0};
    for (std::uint32_t entry = 0; entry < 8; ++entry) {
        words.push_back(entry << 16U | 100U << 8U | 200U);
    }
    return ("BM" + bytes_of(words)).append(data.begin(), data.end());
}

Bytes from_palette(const Bytes& indices) {
    Bytes pixels;
    for (const std::uint8_t index : indices) {
        pixels.insert(pixels.end(), {index, 100, 200, 255});
    }
    return pixels;
}

std::string png_chunk(const std::string& type_and_data) {
    std::uint32_t crc = ~0U;
    for (const char byte : type_and_data) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            crc = crc >> 1U ^ (crc & 1U) * 0xEDB88320U;
        }
    }
    std::string ends = bytes_of({~crc, static_cast<std::uint32_t>(type_and_data.size() - 4)});
    std::ranges::reverse(ends);
    return ends.insert(4, type_and_data);
}

TEST(Decode, ReadsEachFormatTheRightWayUp) {
    const Image image = gradient(21, 13);
    for (const auto& [format, bytes] : files_of(image)) {
        EXPECT_LE(largest_difference(*decode_image(bytes, plenty), image), format == "jpg" ? 8 : 0)
            << format;
    }
}

TEST(Decode, ReadsRunLengthEncodedBmp) {
    // A run and three literal pixels; a run that is too long; a jump; and the end, with no row's
    // end.
    const Bytes rle8{2, 1, 0, 3, 2, 3, 4, 0, 0, 0, 6, 5, 0, 0, 0, 2, 3, 1, 1, 7, 0, 1};
    EXPECT_EQ(pixels_of(rle_bmp(5, 4, 8, rle8)),
              from_palette({0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 5, 5, 5, 5, 5, 1, 1, 2, 3, 4}));
    const Bytes rle4{5, 0x12, 0, 0, 0, 5, 0x34, 0x56, 0x70, 0, 0, 1};
    EXPECT_EQ(pixels_of(rle_bmp(5, 2, 4, rle4)), from_palette({3, 4, 5, 6, 7, 1, 2, 1, 2, 1}));
    EXPECT_EQ(pixels_of(rle_bmp(5, -2, 4, rle4)), from_palette({1, 2, 1, 2, 1, 3, 4, 5, 6, 7}));

    expect_no_partial_picture(rle_bmp(5, 4, 8, rle8));
    expect_no_partial_picture(rle_bmp(5, 2, 4, rle4));
    EXPECT_THAT(decode_image(rle_bmp(1, 1, 8, {1, 8, 0, 1}), plenty).reason(),
                HasSubstr("not in its palette"));
    EXPECT_THAT(decode_image(rle_bmp(1 << 30, 1 << 30, 8, {0, 1}), plenty).reason(),
                HasSubstr("past the limit"));
}

TEST(Decode, ReadsTgaFromEachCorner) {
    for (const auto& [origin, order] : {std::pair<int, Bytes>(0x00, {4, 5, 6, 1, 2, 3}),
                                        {0x10, {6, 5, 4, 3, 2, 1}},
                                        {0x20, {1, 2, 3, 4, 5, 6}},
                                        {0x30, {3, 2, 1, 6, 5, 4}}}) {
        for (const bool has_runs : {false, true}) {
            std::string file = bytes_of({(has_runs ? 10U : 2U) << 16U, 0, 0, 2U << 16U | 3U});
            file += {24, static_cast<char>(origin)};
            file += has_runs ? "\5" : "";
            for (char red = 1; red <= 6; ++red) {
                file += {static_cast<char>(200), 100, red};
            }
            EXPECT_EQ(pixels_of(file), from_palette(order)) << origin;
        }
    }
}

TEST(Decode, IgnoresPngMetadataOfAnyAmount) {
    using namespace std::string_literals;
    constexpr std::size_t after_header = 33;
    const Image image = gradient(21, 13);
    std::string many;
    for (int note = 0; note < 5000; ++note) {
        many += png_chunk("tEXtComment\0edit"s);
    }
    for (const std::string& notes :
         {many, png_chunk("tEXtHistory\0"s + std::string(17U << 20U, 'x'))}) {
        EXPECT_EQ(pixels_of(encode_png(image)->insert(after_header, notes)), image.rgba);
    }
}

TEST(Decode, PassesOverAPngsEmptyChunkOfPixels) {
    constexpr std::size_t after_header = 33;
    const Image image = gradient(21, 13);
    std::string file = encode_png(image)->insert(after_header, png_chunk("IDAT"));
    EXPECT_EQ(pixels_of(file), image.rgba);
    file = file.substr(0, after_header) + png_chunk("IDAT") + png_chunk("IEND");
    EXPECT_THAT(decode_image(file, plenty).reason(), HasSubstr("cut short"));
}

/// One row of `width` pixels, from the palette if it has one.
std::string png_of(char width, const std::string& palette, const std::string& row) {
    using namespace std::string_literals;
    std::string packed(compressBound(row.size()), '\0');
    uLongf size = packed.size();
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(row.data()), row.size());
    return "\x89PNG\r\n\x1A\n" +
           png_chunk("IHDR\0\0\0"s + width + "\0\0\0\1\10"s + (palette.empty() ? '\0' : '\3') +
                     "\0\0\0"s) +
           (palette.empty() ? "" : png_chunk("PLTE" + palette)) +
           png_chunk("IDAT" + packed.substr(0, size)) + png_chunk("IEND");
}

TEST(Decode, RefusesAPngWithAnyByteOfItsPixelsChanged) {
    const std::string file = *encode_png(gradient(5, 3));
    constexpr std::size_t end_chunk_size = 12;
    for (std::size_t at = 0; at < file.size() - end_chunk_size; ++at) {
        std::string changed = file;
        changed[at] ^= 4;
        EXPECT_FALSE(decode_image(changed, plenty)) << at;
    }
}

TEST(Decode, DoesNotUnpackFarMoreThanAPngsPixels) {
    EXPECT_EQ(pixels_of(png_of(1, "", std::string(2, '\0'))), (Bytes{0, 0, 0, 255}));
    EXPECT_THAT(decode_image(png_of(1, "", std::string(8U << 20U, '\0')), plenty).reason(),
                HasSubstr("damaged"));
}

TEST(Decode, ReadsAnIndexPastAPngsPaletteAsBlack) {
    EXPECT_EQ(pixels_of(png_of(2, "\1\2\3", {0, 0, 99})), (Bytes{1, 2, 3, 255, 0, 0, 0, 255}));
}

TEST(Decode, KeepsThePngTransparentColour) {
    using namespace std::string_literals;
    // Two grey pixels, 7 and 9, in a stored zlib block.
    const std::string file = "\x89PNG\r\n\x1A\n" + png_chunk("IHDR\0\0\0\2\0\0\0\1\10\0\0\0\0"s) +
                             png_chunk("tRNS\0\7"s) +
                             png_chunk("IDAT\x78\1\1\3\0\xFC\xFF\0\7\11\0\x1A\0\x11"s) +
                             png_chunk("IEND");
    EXPECT_EQ(pixels_of(file), (Bytes{7, 7, 7, 0, 9, 9, 9, 255}));
}

TEST(Decode, RefusesWhatIsTooLargeCutShortOrUnknown) {
    for (const auto& [format, bytes] : files_of(gradient(21, 13))) {
        SCOPED_TRACE(format);
        EXPECT_THAT(decode_image(bytes, 21 * 13 - 1).reason(),
                    HasSubstr("21 × 13, past the limit"));
        expect_no_partial_picture(bytes);
    }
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
