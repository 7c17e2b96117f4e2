// What the header of a DDS file says of its first picture.
#pragma once

#include <mote/core/result.hpp>

#include <array>
#include <cstdint>
#include <string_view>

namespace mote::detail {

struct DdsFormat {
    enum class Encoding : std::uint8_t { masks, halves, floats, bc1, bc2, bc3, bc4, bc5, bc7 };

    Encoding encoding = Encoding::masks;
    /// Bytes in a pixel, or in a compressed block of 4 × 4 pixels.
    std::size_t size = 0;
    /// The bits of red, green, blue and alpha in a pixel. A channel with none is at its highest.
    std::array<std::uint64_t, 4> masks{};
    /// For BC4 and BC5: the values run from −1 to 1.
    bool is_signed = false;
    bool is_premultiplied = false;

    [[nodiscard]] bool is_compressed() const { return encoding >= Encoding::bc1; }
};

struct DdsHeader {
    std::size_t width = 0;
    std::size_t height = 0;
    DdsFormat format;
    /// The rest of the file.
    std::string_view data;
};

inline constexpr const char* dds_is_cut_short = "the DDS file is cut short";

Result<DdsHeader> read_dds_header(std::string_view bytes);

} // namespace mote::detail
