#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace mote::detail {

/// 64-bit FNV-1a over the bits of plain values, which must have no padding.
class Digest {
public:
    template <class T>
    void add(const T& value) {
        for (const std::uint8_t byte : std::bit_cast<std::array<std::uint8_t, sizeof(T)>>(value)) {
            hash_ = (hash_ ^ byte) * 0x100000001B3;
        }
    }

    [[nodiscard]] std::uint64_t value() const { return hash_; }

private:
    std::uint64_t hash_ = 0xCBF29CE484222325;
};

} // namespace mote::detail
