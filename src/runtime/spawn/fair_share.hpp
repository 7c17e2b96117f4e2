// Dividing too little room among those who want it.
#pragma once

#include <mote/core/number.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>

namespace mote::detail {

struct Demand {
    /// What is wanted; afterwards, what is granted.
    std::uint64_t* count;
    /// The fraction that earlier rounds left owing. Demands may share one.
    float* credit;
    /// Breaks ties; unique.
    std::size_t order;
    /// Its share of the room goes by this.
    double weight;
    int priority = 0;

    std::uint64_t wanted = 0;
    double remainder = 0;
};

inline std::uint64_t total_of(std::span<const Demand> demands) {
    std::uint64_t total = 0;
    for (const Demand& demand : demands) {
        total += *demand.count;
    }
    return total;
}

/// Remainders are compared by this. Equal emitters have remainders that differ only by rounding,
/// which must not decide between them, because a GPU rounds differently. The offset keeps simple
/// fractions away from the edges of the ranks.
template <class N>
N rank_of_remainder(N remainder) {
    return round_down(remainder * 64.0F + 1.0F / 128);
}

/// Grants exactly `room` in proportion to the demands' weights, or all of them if they fit.
/// Remainders carry over as credit, so that even the smallest demand gets its share in time.
/// Reorders the demands. Returns how much it granted.
inline std::uint64_t share_out(std::span<Demand> demands, std::uint64_t room) {
    room = std::min(room, total_of(demands));
    if (demands.size() == 1) {
        demands.front().wanted = std::exchange(*demands.front().count, room);
        return room;
    }
    double weights = 0;
    for (const Demand& demand : demands) {
        weights += demand.weight;
    }
    std::uint64_t granted = 0;
    for (Demand& demand : demands) {
        demand.wanted = *demand.count;
        const auto wanted = static_cast<double>(demand.wanted);
        const double share =
            (weights > 0 ? demand.weight / weights : 0) * static_cast<double>(room) +
            *demand.credit;
        *demand.credit = 0;
        *demand.count = static_cast<std::uint64_t>(std::clamp(share, 0.0, wanted));
        demand.remainder = share - static_cast<double>(*demand.count);
        granted += *demand.count;
    }
    std::ranges::sort(demands, [](const Demand& a, const Demand& b) {
        const float of_a = rank_of_remainder(static_cast<float>(a.remainder));
        const float of_b = rank_of_remainder(static_cast<float>(b.remainder));
        return of_a != of_b ? of_a > of_b : a.order < b.order;
    });
    for (std::size_t turn = 0; granted != room; turn = (turn + 1) % demands.size()) {
        const bool gives = granted < room;
        Demand& demand = demands[gives ? turn : demands.size() - 1 - turn];
        if (*demand.count != (gives ? demand.wanted : 0)) {
            *demand.count = gives ? *demand.count + 1 : *demand.count - 1;
            demand.remainder += gives ? -1 : 1;
            granted = gives ? granted + 1 : granted - 1;
        }
    }
    for (const Demand& demand : demands) {
        *demand.credit =
            std::clamp(*demand.credit + static_cast<float>(demand.remainder), -2.0F, 2.0F);
    }
    return room;
}

} // namespace mote::detail
