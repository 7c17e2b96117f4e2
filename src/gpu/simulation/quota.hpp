// The rules of the CPU's `QuotaLimiter` and `share_out`, for one thread of a shader.
#pragma once

#include "gpu/simulation/job.hpp"

namespace mote::detail::gpu {

/// The most records that `limit_births` takes.
inline constexpr Word most_demands = 64;

/// Grants the births of `count` records, from the entry `first` on. `room` is what the quota has
/// left, and `most` is the limit for any other reason. It returns how many it granted, and uses the
/// shared memory from `scratch` on.
Bits limit_births(const Job& job, const BirthList& list, Bits first, Bits count, Bits room,
                  Bits most, Word scratch);

/// How many words of that it uses.
inline constexpr Word limiter_words = 4 * most_demands;

} // namespace mote::detail::gpu
