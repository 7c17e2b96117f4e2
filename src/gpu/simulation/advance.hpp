// What a step does to one particle, whether it is newborn or not.
#pragma once

#include "gpu/simulation/stages.hpp"

namespace mote::detail::gpu {

/// The step measures each page in shared memory, from this word on. Newborns are few, and are
/// measured straight into the state.
inline constexpr Word shared_extremes_word = 16;

/// Runs the affectors, takes the hits and moves it, as `StepKernel` does. It must have been aged.
void advance(const Job& job, const Stages& stages, TracedParticle& particle, Real dt, Bits key);

/// After `advance`: logs its death if it has died, and measures it if it is still drawn. Returns
/// whether it is, as it may be for its trail's sake. `start` is where it began the step.
Truth finish_step(const Job& job, TracedParticle& particle, Bits slot, const Vector& start, Real dt,
                  bool is_newborn);

/// For a particle that died in an earlier step. Returns whether its trail still shows.
Truth step_detached_trail(const Job& job, const TracedParticle& particle, Bits slot);

} // namespace mote::detail::gpu
