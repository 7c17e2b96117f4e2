#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

namespace mote::detail {

/// A sort key above an index.
using Entry = std::uint64_t;

inline Entry entry_of(std::uint32_t key, std::size_t index) {
    return Entry{key} << 32U | index;
}
inline std::uint32_t key_of(Entry entry) {
    return static_cast<std::uint32_t>(entry >> 32U);
}
inline std::uint32_t index_of(Entry entry) {
    return static_cast<std::uint32_t>(entry);
}

/// Keys that ascend as the depths descend.
inline std::uint32_t farthest_first(float depth) {
    const auto bits = std::bit_cast<std::uint32_t>(depth + 0.0F);
    return (bits & 0x80000000U) != 0 ? bits : ~bits & 0x7FFFFFFFU;
}

/// Sorts entries, whose indices must ascend, by key. The result lies in one of the two spans, which
/// are equally long. It takes only as many passes as the spread of the keys needs.
inline std::span<Entry> sort_by_key(std::span<Entry> entries, std::span<Entry> spare) {
    if (entries.size() < 32) {
        std::ranges::sort(entries);
        return entries;
    }
    std::uint32_t lowest = ~0U;
    std::uint32_t highest = 0;
    for (const Entry entry : entries) {
        lowest = std::min(lowest, key_of(entry));
        highest = std::max(highest, key_of(entry));
    }
    constexpr unsigned widest_digit = 11;
    const auto bits = static_cast<unsigned>(std::bit_width(highest - lowest));
    const unsigned digit_limit = entries.size() < 1024 ? 8 : widest_digit;
    const unsigned passes = (bits + digit_limit - 1) / digit_limit;

    for (unsigned pass = 0; pass < passes; ++pass) {
        const unsigned digit_bits = (bits + passes - 1) / passes;
        const std::uint32_t buckets = 1U << digit_bits;
        const auto digit = [&](Entry entry) {
            return (key_of(entry) - lowest) >> (pass * digit_bits) & (buckets - 1);
        };
        std::array<std::uint32_t, 1U << widest_digit>
            starts; // NOLINT(*-member-init): as far as it is read
        std::fill_n(starts.begin(), buckets, 0U);
        for (const Entry entry : entries) {
            ++starts[digit(entry)];
        }
        std::uint32_t total = 0;
        for (std::uint32_t& start : std::span(starts).first(buckets)) {
            total += std::exchange(start, total);
        }
        for (const Entry entry : entries) {
            spare[starts[digit(entry)]++] = entry;
        }
        std::swap(entries, spare);
    }
    return entries;
}

} // namespace mote::detail
