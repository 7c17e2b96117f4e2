#include "image/formats.hpp"

#include <cstdlib>

// The same bytes are tried as each format of which Mote reads some part itself.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string body(data, data + size);
    std::vector<std::string> files{"DDS " + body, "\x89PNG\r\n\x1A\n" + body};
    if (std::string bmp = "BM" + body; bmp.size() >= 54) {
        // The header's size and the compression are set, to make it RLE8 or RLE4.
        bmp.replace(14, 4, {40, 0, 0, 0})
            .replace(30, 4, {static_cast<char>(1 + data[0] % 2), 0, 0, 0});
        files.push_back(bmp);
    }
    // Few changed PNGs get past their checksums, so the decoder behind those is called by itself
    // too. It is never given an empty IDAT chunk.
    if (body.find(std::string_view("\0\0\0\0IDAT", 8)) == std::string::npos) {
        static_cast<void>(mote::detail::decode_with_stb(body, 1 << 16));
    }
    for (const std::string& file : files) {
        const mote::Result<mote::Image> image = mote::decode_image(file, 1 << 16);
        if (image ? image->rgba.size() != 4 * image->width * image->height
                  : image.reason().empty()) {
            std::abort();
        }
    }
    return 0;
}
