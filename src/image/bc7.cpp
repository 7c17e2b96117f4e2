// BC7, which OpenGL calls BPTC. The terms and the tables are those of the format's specification.
#include "image/blocks.hpp"

#include <bit>
#include <utility>

namespace mote::detail {

namespace {

/// All but `subsets` are the widths of fields, in bits.
struct Bc7Mode {
    unsigned subsets, partition, rotation, index_selection, colour, alpha;
    unsigned endpoint_p_bit, shared_p_bit, index, second_index;
};

constexpr std::array<Bc7Mode, 8> bc7_modes{{{3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
                                            {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                                            {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
                                            {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                                            {1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
                                            {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                                            {1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
                                            {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}}};

// For each partition, the subset of each pixel, starting from the lowest bits.
constexpr std::array<std::uint16_t, 64> two_subsets{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80,
    0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310,
    0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA,
    0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC,
    0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6,
    0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
constexpr std::array<std::uint32_t, 64> three_subsets{
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};

// For each partition, a subset's anchor: the pixel whose index is stored without its highest bit.
// The first subset's is always pixel 0.
constexpr std::array<std::uint8_t, 64> anchor_second_of_two{
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15};
constexpr std::array<std::uint8_t, 64> anchor_second_of_three{
    3,  3,  15, 15, 8, 3,  15, 15, 8,  8,  6, 6,  6, 5,  3, 3,  3,  3,  8,  15, 3,  3,
    6,  10, 5,  8,  8, 6,  8,  5,  15, 15, 8, 15, 3, 5,  6, 10, 8,  15, 15, 3,  15, 5,
    15, 15, 15, 15, 3, 15, 5,  5,  5,  8,  5, 10, 5, 10, 8, 13, 15, 12, 3,  3};
constexpr std::array<std::uint8_t, 64> anchor_third_of_three{
    15, 8, 8, 3,  15, 15, 3,  8,  15, 15, 15, 15, 15, 15, 15, 8,  15, 8,  15, 3,  15, 8,
    15, 8, 3, 15, 6,  10, 15, 15, 10, 8,  15, 3,  15, 10, 10, 8,  9,  10, 6,  15, 8,  15,
    3,  6, 6, 8,  15, 3,  15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 3,  15, 15, 8};

struct Partition {
    unsigned subsets;
    unsigned number;

    [[nodiscard]] std::size_t subset_of(unsigned pixel) const {
        return subsets == 3   ? three_subsets[number] >> (2 * pixel) & 3U
               : subsets == 2 ? unsigned{two_subsets[number]} >> pixel & 1U
                              : 0;
    }

    [[nodiscard]] bool is_anchor(unsigned pixel) const {
        return pixel == 0 || (subsets == 2 && pixel == anchor_second_of_two[number]) ||
               (subsets == 3 && (pixel == anchor_second_of_three[number] ||
                                 pixel == anchor_third_of_three[number]));
    }
};

struct BitReader {
    std::string_view bytes;
    unsigned position;

    unsigned take(unsigned count) {
        unsigned value = 0;
        for (unsigned bit = 0; bit < count; ++bit, ++position) {
            const unsigned byte = static_cast<unsigned char>(bytes[position / 8]);
            value |= (byte >> position % 8 & 1U) << bit;
        }
        return value;
    }
};

/// Two colours for each subset, widened to eight bits a channel.
std::array<std::array<unsigned, 4>, 6> read_endpoints(BitReader& bits, const Bc7Mode& mode) {
    const std::array widths{mode.colour, mode.colour, mode.colour, mode.alpha};
    std::array<std::array<unsigned, 4>, 6> endpoints{};
    for (std::size_t channel = 0; channel < 4; ++channel) {
        for (unsigned end = 0; end < 2 * mode.subsets; ++end) {
            endpoints[end][channel] = bits.take(widths[channel]);
        }
    }
    const unsigned p_width = mode.endpoint_p_bit + mode.shared_p_bit;
    for (unsigned end = 0, p_bit = 0; end < 2 * mode.subsets; ++end) {
        if (mode.shared_p_bit == 0 || end % 2 == 0) {
            p_bit = bits.take(p_width);
        }
        for (std::size_t channel = 0; channel < 4; ++channel) {
            const unsigned width = widths[channel] + p_width;
            const unsigned high = (endpoints[end][channel] << p_width | p_bit) << (8 - width);
            endpoints[end][channel] = widths[channel] == 0 ? 255 : high | high >> width;
        }
    }
    return endpoints;
}

/// For each pixel, how far it lies from its first endpoint to its second, from 0 to 64.
std::array<unsigned, 16> read_weights(BitReader& bits, unsigned width, Partition partition) {
    const unsigned highest = (1U << width) - 1;
    std::array<unsigned, 16> weights{};
    for (unsigned pixel = 0; pixel < weights.size(); ++pixel) {
        const unsigned index = bits.take(partition.is_anchor(pixel) ? width - 1 : width);
        weights[pixel] = (64 * index + highest / 2) / highest;
    }
    return weights;
}

} // namespace

PixelBlock decode_bc7(std::string_view block) {
    PixelBlock pixels{};
    const auto number =
        static_cast<unsigned>(std::countr_zero(static_cast<std::uint8_t>(block[0])));
    if (number >= bc7_modes.size()) {
        return pixels;
    }
    const Bc7Mode& mode = bc7_modes[number];
    BitReader bits{block, number + 1};
    const Partition partition{mode.subsets, bits.take(mode.partition)};
    const unsigned rotation = bits.take(mode.rotation);
    const bool swaps_indices = bits.take(mode.index_selection) != 0;
    const auto endpoints = read_endpoints(bits, mode);
    auto colour_weights = read_weights(bits, mode.index, partition);
    auto alpha_weights =
        mode.second_index == 0 ? colour_weights : read_weights(bits, mode.second_index, partition);
    if (swaps_indices) {
        std::swap(colour_weights, alpha_weights);
    }
    for (unsigned pixel = 0; pixel < 16; ++pixel) {
        const std::size_t first = 2 * partition.subset_of(pixel);
        std::uint8_t* rgba = &pixels[std::size_t{4} * pixel];
        for (std::size_t channel = 0; channel < 4; ++channel) {
            const unsigned weight = (channel < 3 ? colour_weights : alpha_weights)[pixel];
            rgba[channel] =
                static_cast<std::uint8_t>(((64 - weight) * endpoints[first][channel] +
                                           weight * endpoints[first + 1][channel] + 32) /
                                          64);
        }
        if (rotation != 0) {
            std::swap(rgba[3], rgba[rotation - 1]);
        }
    }
    return pixels;
}

} // namespace mote::detail
