#include "core/text.hpp"
#include "image/formats.hpp"

#include <spng.h>

#include <algorithm>
#include <memory>

namespace mote {

namespace {

using Context = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

Failure damaged(int error) {
    return {detail::concat("the PNG is damaged: ", spng_strerror(error))};
}

/// Keeps only the chunks that affect pixels. libspng stores all the others, such as text, and fails
/// when there are too many or they are too large.
std::string without_metadata(std::string_view bytes) {
    constexpr std::size_t signature_size = 8;
    constexpr std::size_t empty_chunk_size = 12;
    std::string kept(bytes.substr(0, signature_size));
    bytes.remove_prefix(kept.size());
    while (bytes.size() >= empty_chunk_size) {
        std::uint64_t length = 0;
        for (const char byte : bytes.substr(0, 4)) {
            length = length << 8U | static_cast<unsigned char>(byte);
        }
        const std::string_view chunk =
            bytes.substr(0, std::min<std::uint64_t>(length + empty_chunk_size, bytes.size()));
        const std::string_view type = chunk.substr(4, 4);
        const bool is_ancillary = type[0] >= 'a' && type[0] <= 'z';
        if (!is_ancillary || type == "tRNS") {
            kept += chunk;
        }
        bytes.remove_prefix(chunk.size());
    }
    return kept.append(bytes);
}

} // namespace

Result<Image> detail::decode_png(std::string_view bytes, std::size_t most_pixels) {
    const std::string png = without_metadata(bytes);
    const Context context(spng_ctx_new(0), spng_ctx_free);
    spng_set_png_buffer(context.get(), png.data(), png.size());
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
