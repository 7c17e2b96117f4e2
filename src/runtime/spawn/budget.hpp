// Shares the room under a world's cap on particles among its instances, before they play.
#pragma once

#include "runtime/instance/effect_group.hpp"
#include "runtime/spawn/fair_share.hpp"

namespace mote::detail {

/// Forecasts the births of every active instance in the next `dt` seconds, and lists them in
/// `demands`, which has room for all. It grants `room` to the highest priorities that fit in it
/// whole, and returns the highest that does not fit, if there is one.
std::optional<int> allot_births(std::span<EffectGroup* const> groups,
                                std::span<const Viewpoint> viewers, std::uint64_t room, double dt,
                                Buffer<Demand>& demands);

/// Once those have played: shares what they left among the demands from `priority` down.
void allot_rest(std::span<Demand> demands, int priority, std::uint64_t room);

} // namespace mote::detail
