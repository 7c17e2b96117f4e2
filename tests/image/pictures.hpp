// What the tests of the picture formats share.
#pragma once

#include "support/play.hpp"

#include <mote/image/codec.hpp>

namespace mote::test {

inline constexpr std::size_t plenty = 1'000'000;

using Bytes = std::vector<std::uint8_t>;

/// Little-endian.
inline std::string bytes_of(const std::vector<std::uint32_t>& words) {
    std::string bytes;
    for (const std::uint32_t word : words) {
        for (const unsigned shift : {0U, 8U, 16U, 24U}) {
            bytes.push_back(static_cast<char>(word >> shift));
        }
    }
    return bytes;
}

inline Bytes pixels_of(std::string_view file) {
    const Result<Image> image = decode_image(file, plenty);
    EXPECT_EQ(image.reason(), "");
    return image->rgba;
}

/// Wherever the file is cut, it gives a reason or all of its pixels.
inline void expect_no_partial_picture(const std::string& file) {
    const Bytes whole = pixels_of(file);
    for (std::size_t size = 0; size < file.size(); ++size) {
        const Result<Image> part = decode_image(file.substr(0, size), plenty);
        ASSERT_TRUE(part ? part->rgba == whole : !part.reason().empty()) << "cut at " << size;
    }
}

} // namespace mote::test
