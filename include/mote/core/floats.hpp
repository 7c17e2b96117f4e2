#pragma once

#include <mote/core/vector.hpp>

#include <array>

namespace mote {

/// Up to four numbers: the value of a named parameter, or of a particle's attribute. A number, a
/// vector, a colour and a braced list all convert to it.
class Floats {
public:
    /// It has no numbers.
    constexpr Floats() = default;
    constexpr Floats(float x) : values_{x}, size_(1) {}
    constexpr Floats(float x, float y) : values_{x, y}, size_(2) {}
    constexpr Floats(float x, float y, float z) : values_{x, y, z}, size_(3) {}
    constexpr Floats(float x, float y, float z, float w) : values_{x, y, z, w}, size_(4) {}
    constexpr Floats(Vec2 vector) : Floats(vector.x, vector.y) {}
    constexpr Floats(Vec3 vector) : Floats(vector.x, vector.y, vector.z) {}
    constexpr Floats(Vec4 vector) : Floats(vector.x, vector.y, vector.z, vector.w) {}
    constexpr Floats(Rgba colour) : Floats(colour.r, colour.g, colour.b, colour.a) {}

    /// Copies `count` numbers, or the first four of them.
    static constexpr Floats from(const float* numbers, std::size_t count) {
        Floats floats;
        for (; floats.size_ < count && floats.size_ < 4; ++floats.size_) {
            floats.values_[floats.size_] = numbers[floats.size_];
        }
        return floats;
    }

    [[nodiscard]] constexpr std::size_t size() const { return size_; }
    [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
    [[nodiscard]] constexpr const float* begin() const { return values_.data(); }
    [[nodiscard]] constexpr const float* end() const { return values_.data() + size_; }
    /// Returns 0 for a number that it does not have.
    constexpr float operator[](std::size_t index) const {
        return index < size_ ? values_[index] : 0;
    }

    bool operator==(const Floats&) const = default;

private:
    std::array<float, 4> values_{};
    std::uint32_t size_ = 0;
};

} // namespace mote
