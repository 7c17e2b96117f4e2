#include "core/text.hpp"
#include "image/formats.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace {

/// stb grows a PNG's buffer for as long as the data unpacks, whatever the picture's size.
thread_local std::size_t most_stb_bytes = 0;

[[maybe_unused]] void* grow_within_limit(void* memory, std::size_t bytes) {
    return bytes <= most_stb_bytes ? std::realloc(memory, bytes) : nullptr;
}

} // namespace

// A private copy, so that it cannot clash with a host's, and so that bad input cannot assert.
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#define STBI_ASSERT(condition) static_cast<void>(0)
#define STBI_MALLOC std::malloc
#define STBI_REALLOC grow_within_limit
#define STBI_FREE std::free
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

namespace mote::detail {

namespace {

/// stb fills in zeros past the end of a file and says nothing, so its reads are watched.
struct Reader {
    std::string_view rest;
    /// stb's look-ahead, where a short read is normal.
    const char* own_buffer = nullptr;
    bool ran_out = false;

    static int read(void* user, char* to, int size) {
        Reader& reader = *static_cast<Reader*>(user);
        reader.own_buffer = reader.own_buffer != nullptr ? reader.own_buffer : to;
        const auto count = static_cast<int>(reader.rest.copy(to, static_cast<std::size_t>(size)));
        reader.rest.remove_prefix(static_cast<std::size_t>(count));
        reader.ran_out =
            reader.ran_out || (count < size && (count == 0 || to != reader.own_buffer));
        return count;
    }

    static void skip(void* user, int count) {
        std::string_view& rest = static_cast<Reader*>(user)->rest;
        rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(count)));
    }

    static int is_at_end(void* user) { return static_cast<Reader*>(user)->rest.empty() ? 1 : 0; }
};

/// stb honours a TGA's origin at the top or the bottom, but not one at the right. Of the formats
/// that it reads here, only TGA has 0 or 1 as its second byte.
bool is_right_to_left_tga(std::string_view bytes) {
    constexpr std::size_t descriptor_at = 17;
    constexpr std::uint32_t right_to_left = 0x10;
    return bytes.size() > descriptor_at && little_endian(bytes, 1, 1) <= 1 &&
           (little_endian(bytes, descriptor_at, 1) & right_to_left) != 0;
}

void mirror_rows(Image& image) {
    for (std::size_t y = 0; y < image.height; ++y) {
        std::uint8_t* left = &image.rgba[4 * y * image.width];
        for (std::uint8_t* right = left + 4 * (image.width - 1); left < right;
             left += 4, right -= 4) {
            std::swap_ranges(left, left + 4, right);
        }
    }
}

} // namespace

Result<Image> decode_with_stb(std::string_view bytes, std::size_t most_pixels) {
    const auto* data = static_cast<const stbi_uc*>(static_cast<const void*>(bytes.data()));
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(data,
                              static_cast<int>(std::min<std::size_t>(bytes.size(), 1U << 30U)),
                              &width, &height, nullptr) == 0) {
        return Failure{bytes.starts_with("\x89PNG")
                           ? "the PNG's header is damaged, or its size is past the limit"
                           : "it is not a PNG, JPEG, BMP, TGA or DDS picture"};
    }
    // A BMP that runs from the top has a negative height.
    if (std::string problem =
            check_size(static_cast<std::uint64_t>(std::llabs(width)),
                       static_cast<std::uint64_t>(std::llabs(height)), most_pixels);
        !problem.empty()) {
        return Failure{problem};
    }
    // Twice the file or its 16-bit pixels, since stb doubles a buffer that is too small.
    most_stb_bytes = static_cast<std::size_t>(std::min<std::uint64_t>(
        2 * (bytes.size() + 9 * static_cast<std::uint64_t>(std::llabs(1LL * width * height))) +
            65536,
        SIZE_MAX));
    Reader reader{bytes};
    const stbi_io_callbacks callbacks{Reader::read, Reader::skip, Reader::is_at_end};
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_callbacks(&callbacks, &reader, &width, &height, nullptr, 4),
        stbi_image_free);
    if (reader.ran_out) {
        return Failure{"the picture is cut short"};
    }
    if (!pixels) {
        const char* reason = stbi_failure_reason();
        return Failure{concat("the picture is damaged: ",
                              reason != nullptr ? reason : "its data is not valid")};
    }
    Image image{static_cast<std::size_t>(width), static_cast<std::size_t>(height)};
    image.rgba.assign(pixels.get(), pixels.get() + 4 * image.width * image.height);
    if (is_right_to_left_tga(bytes)) {
        mirror_rows(image);
    }
    return image;
}

} // namespace mote::detail
