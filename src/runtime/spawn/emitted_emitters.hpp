// OGRE's `emit_emitter`: particles that each carry a copy of an emitter, its prototype. A step
// takes them through these functions in this order.
#pragma once

#include "runtime/spawn/spawn_batch.hpp"

namespace mote::detail {

/// Once particles have moved: notes where those that carry an emitter are, or where they died.
void follow_emitted_emitters(SystemState& system, const Page& page);
void follow_emitted_emitter(SystemState& system, const float* particle);

/// What is left of the step for an emitted emitter that is due.
Interval emitted_interval(const SystemState& system, EmittedEmitter& emitter);

/// Runs the clocks of those that have yet to fire in this step, and calls `add(SpawnBatch)`.
void run_emitted_emitters(SystemState& system, double& skipped_time, const auto& add) {
    for (std::uint32_t slot = 0; slot < system.emitted_emitters.size(); ++slot) {
        EmittedEmitter& emitter = system.emitted_emitters[slot];
        if (emitter.status != EmittedEmitter::Status::due) {
            continue;
        }
        emitter.status = EmittedEmitter::Status::done;
        EmitterClock& clock = emitter.state.clock;
        skipped_time += clock.run(system.plan_of(emitter.prototype).schedule,
                                  emitted_interval(system, emitter), [&](const Births& births) {
                                      add({&system, births, births.count, emitter.prototype,
                                           slot + 1, nullptr, clock.run_id()});
                                  });
    }
}

/// Gives a newborn a copy of the prototype. The search for a vacant slot goes on from `slot`; the
/// quota limiter has made room. `key` seeds its clock.
void attach_emitter(SystemState& system, std::size_t prototype, float* particle, std::uint32_t key,
                    float time_left, std::size_t& slot);

/// For a newborn whose affectors may have moved it since it got its emitter.
void place_emitted_emitter(SystemState& system, const float* particle);

/// Frees the slots of those that died in the step.
void end_emitted_emitters_step(SystemState& system);

} // namespace mote::detail
