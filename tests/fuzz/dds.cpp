#include <mote/image/codec.hpp>

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const mote::Result<mote::Image> image =
        mote::decode_image(std::string("DDS ").append(data, data + size), 1 << 16);
    if (image ? image->rgba.size() != 4 * image->width * image->height : image.reason().empty()) {
        std::abort();
    }
    return 0;
}
