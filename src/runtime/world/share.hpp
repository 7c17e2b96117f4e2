// Dividing too little room among those who want it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>

namespace mote::detail {

struct Claim {
    /// What is wanted; afterwards, what is granted.
    std::uint64_t* count;
    /// The fraction that earlier rounds left owing. Claims may share one.
    float* credit;
    /// Breaks ties; unique.
    std::size_t order;
    /// Its share of the room goes by this.
    double weight;
    int priority = 0;

    std::uint64_t wanted = 0;
    double remainder = 0;
};

inline std::uint64_t total_of(std::span<const Claim> claims) {
    std::uint64_t total = 0;
    for (const Claim& claim : claims) {
        total += *claim.count;
    }
    return total;
}

/// Grants exactly `room` in proportion to the claims' weights, or all of them if they fit.
/// Remainders carry over as credit, so that even the smallest claim gets its share in time.
/// Reorders the claims. Returns how much it granted.
inline std::uint64_t share_out(std::span<Claim> claims, std::uint64_t room) {
    room = std::min(room, total_of(claims));
    if (claims.size() == 1) {
        claims.front().wanted = std::exchange(*claims.front().count, room);
        return room;
    }
    double weights = 0;
    for (const Claim& claim : claims) {
        weights += claim.weight;
    }
    std::uint64_t granted = 0;
    for (Claim& claim : claims) {
        claim.wanted = *claim.count;
        const auto wanted = static_cast<double>(claim.wanted);
        const double share =
            (weights > 0 ? claim.weight / weights : 0) * static_cast<double>(room) + *claim.credit;
        *claim.credit = 0;
        *claim.count = static_cast<std::uint64_t>(std::clamp(share, 0.0, wanted));
        claim.remainder = share - static_cast<double>(*claim.count);
        granted += *claim.count;
    }
    std::ranges::sort(claims, [](const Claim& a, const Claim& b) {
        return a.remainder != b.remainder ? a.remainder > b.remainder : a.order < b.order;
    });
    for (std::size_t turn = 0; granted != room; turn = (turn + 1) % claims.size()) {
        const bool gives = granted < room;
        Claim& claim = claims[gives ? turn : claims.size() - 1 - turn];
        if (*claim.count != (gives ? claim.wanted : 0)) {
            *claim.count = gives ? *claim.count + 1 : *claim.count - 1;
            claim.remainder += gives ? -1 : 1;
            granted = gives ? granted + 1 : granted - 1;
        }
    }
    for (const Claim& claim : claims) {
        *claim.credit =
            std::clamp(*claim.credit + static_cast<float>(claim.remainder), -2.0F, 2.0F);
    }
    return room;
}

} // namespace mote::detail
