// The shaders of a step, in the order in which they run. Each function queues one. For a store that
// has no pages yet, it only compiles it.
#pragma once

#include "gpu/simulation/job.hpp"

namespace mote::detail::gpu {

/// Plays the particles that are alive, and closes the gaps that the dead leave in each page.
void queue_step(const Job& job);

/// The records of a list whose keys start with a number from `first_key` up to `end_key`.
struct BirthRange {
    BirthList list;
    std::size_t first_key;
    std::size_t end_key;
};

/// Holds the births to the quota, to `allowance` and to the free slots, and gives them their ids.
/// It must follow each `queue_step`, since it also counts the slots for drawing.
void queue_allot(const Job& job, const BirthRange& births, std::uint64_t allowance,
                 bool are_offspring);

/// Makes at most `most` of the newborns that were allotted, all of one emitter, and plays them for
/// the rest of the step. The n-th birth takes the n-th free slot.
void queue_spawn(const Job& job, const BirthRange& births, std::size_t emitter, std::size_t most);

/// For `World::shift_origin`.
void queue_shift(Launcher& launcher, const SystemState& system, const ParticleStore& store,
                 Vec3 by);

} // namespace mote::detail::gpu
