// Shares the room under a world's cap among its instances, before an update.
#pragma once

#include "runtime/world/pool.hpp"
#include "runtime/world/share.hpp"

namespace mote::detail {

/// Sets every active instance's allowance for the next `dt` seconds; together they are at most
/// `room`. `claims` is scratch memory with room for all of them.
void allot_births(std::span<Pool* const> pools, std::uint64_t room, double dt,
                  Buffer<Claim>& claims);

} // namespace mote::detail
