// stb_image decodes a PNG's pixels, but trusts the file. This checks the chunks first.
#include "core/text.hpp"
#include "image/formats.hpp"

#include <array>

namespace mote::detail {

namespace {

constexpr std::size_t png_signature_size = 8;
/// A chunk's length, its type and its checksum.
constexpr std::size_t empty_chunk_size = 12;
constexpr std::size_t full_palette_size = 768;

std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(0, 4)) {
        value = value << 8U | static_cast<unsigned char>(byte);
    }
    return value;
}

std::uint32_t crc_of(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> all{};
        for (std::uint32_t byte = 0; byte < all.size(); ++byte) {
            all[byte] = byte;
            for (int bit = 0; bit < 8; ++bit) {
                all[byte] = all[byte] >> 1U ^ (all[byte] & 1U) * 0xEDB88320U;
            }
        }
        return all;
    }();
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) {
        crc = crc >> 8U ^ table[(crc ^ static_cast<unsigned char>(byte)) & 255U];
    }
    return ~crc;
}

/// stb leaves the entries past a short palette unset, so they are made black here.
std::string full_palette(std::string_view entries) {
    std::string chunk = std::string("\0\0\3\0PLTE", 8).append(entries);
    chunk.resize(empty_chunk_size + full_palette_size);
    return chunk;
}

} // namespace

Result<Image> decode_png(std::string_view bytes, std::size_t most_pixels) {
    std::string kept(bytes.substr(0, png_signature_size));
    bytes.remove_prefix(kept.size());
    bool has_pixels = false;
    while (bytes.size() >= empty_chunk_size &&
           big_endian(bytes) <= bytes.size() - empty_chunk_size && bytes.substr(4, 4) != "IEND") {
        const std::string_view chunk = bytes.substr(0, empty_chunk_size + big_endian(bytes));
        const std::string_view type = chunk.substr(4, 4);
        const std::string_view data = chunk.substr(8, chunk.size() - empty_chunk_size);
        bytes.remove_prefix(chunk.size());
        if (type[0] >= 'a' && type[0] <= 'z' && type != "tRNS") {
            continue; // metadata
        }
        if (crc_of(chunk.substr(4, chunk.size() - 8)) !=
            big_endian(chunk.substr(chunk.size() - 4))) {
            return Failure{
                concat("the PNG is damaged: the chunk ", quote(type), " has a wrong checksum")};
        }
        if (type == "IDAT" && data.empty()) {
            continue; // it is allowed, but stb would copy it to a null pointer
        }
        has_pixels = has_pixels || type == "IDAT";
        kept += type == "PLTE" && data.size() < full_palette_size ? full_palette(data)
                                                                  : std::string(chunk);
    }
    if (!has_pixels || (bytes.size() >= 8 && bytes.substr(4, 4) == "IDAT")) {
        return Failure{"the PNG is damaged: it is cut short"};
    }
    return decode_with_stb(kept.append("\0\0\0\0IEND\0\0\0\0", empty_chunk_size), most_pixels);
}

} // namespace mote::detail
