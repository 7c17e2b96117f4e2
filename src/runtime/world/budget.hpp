// Shares the room under a world's cap among its instances, before they play.
#pragma once

#include "runtime/world/pool.hpp"
#include "runtime/world/share.hpp"

namespace mote::detail {

/// Forecasts the births of every active instance in the next `dt` seconds, and lists them in
/// `claims`, which has room for all. It grants `room` to the highest priorities that fit in it
/// whole, and returns the highest that does not fit, if there is one.
std::optional<int> allot_births(std::span<Pool* const> pools, std::span<const Viewpoint> viewers,
                                std::uint64_t room, double dt, Buffer<Claim>& claims);

/// Once those have played: shares what they left among the claims from `priority` down.
void allot_rest(std::span<Claim> claims, int priority, std::uint64_t room);

} // namespace mote::detail
