// Works out where in the drawing order each particle of a system goes.
#pragma once

#include <mote/core/random.hpp>
#include <mote/runtime/material.hpp>

#include <span>
#include <vector>

namespace mote::detail {

/// Whether it makes no difference in which order such sprites are drawn.
bool is_order_free(const Material& material);

/// The first `count` of scratch memory, which grows with room to spare.
template <class T>
std::span<T> at_least(std::vector<T>& scratch, std::size_t count) {
    if (scratch.size() < count) {
        scratch.resize(count + count / 4 + 64);
    }
    return std::span(scratch).first(count);
}

/// Keys that ascend as the depths descend. A NaN has its place like any other.
template <class N>
auto farthest_first(N depth) {
    const auto bits = reinterpret<std::uint32_t>(depth + 0.0F);
    return select((bits & 0x80000000U) != 0U, bits, ~bits & 0x7FFFFFFFU);
}

/// Its results hold until the next call. Ids count from `next_id`, so that they may wrap round.
class DrawSorter {
public:
    std::span<std::uint32_t> oldest_first(std::span<const std::uint32_t> ids,
                                          std::uint32_t next_id);
    /// Among equals, oldest first. `range` holds the depths.
    std::span<std::uint32_t> far_to_near(std::span<const float> depths, Range range,
                                         std::span<const std::uint32_t> ids, std::uint32_t next_id);

private:
    struct Entry {
        std::uint32_t key;
        std::uint32_t index;
    };

    std::span<std::uint32_t> rank(std::size_t count, const auto& rough_key, const auto& exact_key);

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> counts_;
    std::vector<std::uint32_t> places_;
};

} // namespace mote::detail
