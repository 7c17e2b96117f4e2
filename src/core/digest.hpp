#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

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

inline std::uint64_t digest_of(std::string_view text) {
    Digest digest;
    for (const char byte : text) {
        digest.add(byte);
    }
    return digest.value();
}

} // namespace mote::detail
