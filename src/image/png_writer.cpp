#include <mote/image/codec.hpp>

#include <zlib.h>

#include <cstdlib>

namespace {

/// stb's own compressor makes much larger files.
unsigned char* compress_with_zlib(unsigned char* bytes, int size, int* packed_size, int /*level*/) {
    uLongf room = compressBound(static_cast<uLong>(size));
    auto* packed = static_cast<unsigned char*>(std::malloc(room));
    if (packed == nullptr || compress(packed, &room, bytes, static_cast<uLong>(size)) != Z_OK) {
        std::free(packed);
        return nullptr;
    }
    *packed_size = static_cast<int>(room);
    return packed;
}

} // namespace

// A private copy, so that it cannot clash with a host's.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compress_with_zlib
#include <stb_image_write.h>

mote::Result<std::string> mote::encode_png(const Image& image) {
    constexpr std::size_t most_bytes = std::size_t{1} << 30U;
    if (image.rgba.empty() || image.rgba.size() != 4 * image.width * image.height ||
        image.rgba.size() > most_bytes) {
        return Failure{
            "cannot encode the PNG: it must have from 1 to 2^28 pixels, of four bytes each"};
    }
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data),
                                              static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(append, &bytes, static_cast<int>(image.width),
                               static_cast<int>(image.height), 4, image.rgba.data(), 0) == 0) {
        return Failure{"cannot encode the PNG: out of memory"};
    }
    return bytes;
}
