#include "core/text.hpp"
#include "image/formats.hpp"

#include <spng.h>

#include <memory>

namespace mote {

namespace {

using Context = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

Failure damaged(int error) {
    return {detail::concat("the PNG is damaged: ", spng_strerror(error))};
}

} // namespace

Result<Image> detail::decode_png(std::string_view bytes, std::size_t most_pixels) {
    constexpr std::size_t most_chunk_bytes = std::size_t{16} << 20U;
    const Context context(spng_ctx_new(0), spng_ctx_free);
    spng_set_chunk_limits(context.get(), most_chunk_bytes, most_chunk_bytes);
    spng_set_png_buffer(context.get(), bytes.data(), bytes.size());
    spng_ihdr header{};
    if (const int error = spng_get_ihdr(context.get(), &header); error != 0) {
        return damaged(error);
    }
    if (std::string problem = check_size(header.width, header.height, most_pixels);
        !problem.empty()) {
        return Failure{problem};
    }
    Image image{header.width, header.height};
    image.rgba.resize(4 * image.width * image.height);
    if (const int error = spng_decode_image(context.get(), image.rgba.data(), image.rgba.size(),
                                            SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
        error != 0) {
        return damaged(error);
    }
    return image;
}

Result<std::string> encode_png(const Image& image) {
    const Context context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    std::string bytes;
    const auto append = [](spng_ctx* /*context*/, void* to, void* data, std::size_t size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
        return 0;
    };
    spng_set_png_stream(context.get(), append, &bytes);
    spng_ihdr header{};
    header.width = static_cast<std::uint32_t>(image.width);
    header.height = static_cast<std::uint32_t>(image.height);
    header.bit_depth = 8;
    header.color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    int error = spng_set_ihdr(context.get(), &header);
    if (error == 0) {
        error = spng_encode_image(context.get(), image.rgba.data(), image.rgba.size(), SPNG_FMT_PNG,
                                  SPNG_ENCODE_FINALIZE);
    }
    if (error != 0) {
        return Failure{detail::concat("cannot encode the PNG: ", spng_strerror(error))};
    }
    return bytes;
}

} // namespace mote
