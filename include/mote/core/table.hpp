#pragma once

#include <mote/core/vector.hpp>

#include <array>

namespace mote {

/// Returns `table[index]`, or the entry for each index in a SIMD batch. The table holds floats,
/// vectors or colours, and must not be empty. An index outside it gives the entry at the nearer
/// end.
template <class Table, Number Index>
MOTE_INLINE auto look_up(const Table& table, Index index) {
    using Entry = typename Table::value_type;
    constexpr std::size_t lanes = detail::lane_count<Index>;
    const Index bounded = clamp(index, 0, static_cast<std::int32_t>(table.size() - 1));
    if constexpr (detail::Recording<Index>) {
        return bounded.template look_up<Entry>(table);
    } else {
        const auto rows = std::bit_cast<std::array<std::uint32_t, lanes>>(bounded);
        return detail::assemble<Entry>([&](auto i) {
            std::array<float, lanes> values{};
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                values[lane] = detail::component<i>(table[rows[lane]]);
            }
            return std::bit_cast<detail::LanesOf<Index, float>>(values);
        });
    }
}

} // namespace mote
