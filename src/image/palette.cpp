// Splits the box of colours with the greatest error, again and again. cgif chooses no palette,
// giflib's is coarse, and libimagequant's licence does not suit an MIT project.
#include "image/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <unordered_map>

namespace mote::detail {

namespace {

struct Shade {
    std::array<std::uint8_t, 3> rgb;
    std::uint32_t pixels;
    /// Its place in the order first seen.
    std::uint32_t number;
};

struct Box {
    std::span<Shade> shades;
    std::array<double, 3> mean{};
    std::size_t widest = 0;
    double error = 0;

    explicit Box(std::span<Shade> within) : shades(within) {
        double total = 0;
        std::array<double, 3> squares{};
        for (const Shade& shade : shades) {
            // The root keeps a large dim glow from taking every colour from small bright sparks.
            const double weight = std::sqrt(shade.pixels);
            total += weight;
            for (std::size_t channel = 0; channel < 3; ++channel) {
                mean[channel] += weight * shade.rgb[channel];
                squares[channel] += weight * shade.rgb[channel] * shade.rgb[channel];
            }
        }
        for (std::size_t channel = 0; channel < 3; ++channel) {
            mean[channel] /= total;
            const double spread = squares[channel] - total * mean[channel] * mean[channel];
            if (shades.size() > 1 && spread > error) {
                error = spread;
                widest = channel;
            }
        }
    }
};

std::vector<Box> split_into_boxes(std::span<Shade> shades) {
    std::ranges::swap(shades.front(), *std::ranges::max_element(shades, {}, &Shade::pixels));
    std::vector<Box> boxes{Box(shades.first(1))};
    if (shades.size() > 1) {
        boxes.emplace_back(shades.subspan(1));
    }
    while (boxes.size() < 256) {
        Box& worst = *std::ranges::max_element(boxes, {}, &Box::error);
        if (worst.error < 1e-3) {
            break;
        }
        const std::span<Shade> all = worst.shades;
        const std::span<Shade> upper = std::ranges::partition(all, [&](const Shade& shade) {
            return shade.rgb[worst.widest] <= worst.mean[worst.widest];
        });
        worst = Box(all.first(all.size() - upper.size()));
        boxes.emplace_back(upper);
    }
    return boxes;
}

} // namespace

Paletted to_palette(const Image& image) {
    std::vector<Shade> shades;
    std::vector<std::uint32_t> numbers(image.width * image.height);
    std::unordered_map<std::uint32_t, std::uint32_t> seen;
    std::uint32_t last_key = ~0U;
    std::uint32_t number = 0;
    for (std::size_t pixel = 0; pixel < numbers.size(); ++pixel) {
        const std::array rgb{image.rgba[4 * pixel], image.rgba[4 * pixel + 1],
                             image.rgba[4 * pixel + 2]};
        if (const auto key = static_cast<std::uint32_t>(rgb[0] << 16U | rgb[1] << 8U | rgb[2]);
            key != last_key) {
            last_key = key;
            number = seen.try_emplace(key, shades.size()).first->second;
            if (number == shades.size()) {
                shades.push_back({rgb, 0, number});
            }
        }
        ++shades[number].pixels;
        numbers[pixel] = number;
    }

    Paletted result;
    std::vector<std::uint8_t> index_of(shades.size());
    for (const Box& box : split_into_boxes(shades)) {
        for (const Shade& shade : box.shades) {
            index_of[shade.number] = static_cast<std::uint8_t>(result.palette.size() / 3);
        }
        for (const double channel : box.mean) {
            result.palette.push_back(static_cast<std::uint8_t>(std::lround(channel)));
        }
    }
    result.indices.resize(numbers.size());
    std::ranges::transform(numbers, result.indices.begin(),
                           [&](std::uint32_t shade) { return index_of[shade]; });
    return result;
}

} // namespace mote::detail
