#pragma once

#include "runtime/instance/parameters.hpp"

namespace mote::detail {

/// The births of one emitter in one step. Emission plans them, the quota limiter cuts them down,
/// and the spawner makes their particles.
struct SpawnBatch {
    SystemState* system = nullptr;
    Births births{};
    /// How many were asked for; 0 for a deferred birth, which was counted before.
    std::uint64_t asked = 0;
    /// Its index in the description.
    std::uint32_t emitter = 0;
    /// If an emitted copy of that emitter fires them: one more than the copy's slot.
    std::uint32_t emitter_slot = 0;
    /// Null if a clock fired them.
    const SpawnRequest* request = nullptr;
    /// The same for all the particles of one unbroken ribbon.
    std::uint32_t ribbon_id = 0;
    /// How many births its emitter had before; set only if some stage reads that.
    std::uint32_t serial = 0;
    SpawnValues values{};

    /// Null if it is the system's own emitter that fires them.
    [[nodiscard]] EmittedEmitter* emitted_emitter() const {
        return emitter_slot != 0 ? &system->emitted_emitters[emitter_slot - 1] : nullptr;
    }
    [[nodiscard]] EmitterState& emitter_state() const {
        return emitter_slot != 0 ? emitted_emitter()->state : system->emitters[emitter];
    }
    [[nodiscard]] const CompiledEmitter& compiled_emitter() const {
        return system->compiled().emitters[emitter];
    }
    [[nodiscard]] const EmitterPlan& plan() const { return system->plan_of(emitter); }
};

/// The shortest and the longest life of an emitter's newborns, as the parameters now make them.
inline Range lives_of(const SystemState& system, std::size_t emitter) {
    const Range lives = system.plan_of(emitter).lives;
    if (system.parameters.empty()) {
        return lives;
    }
    const float factor = parameter_factor(system, &NamedParameter::life,
                                          &system.description().emitters[emitter].name);
    return {lives.min * factor, lives.max * factor};
}

/// How far an emitter goes in the world, in the step that `motion` has under way.
inline Vec3 emitter_travel(const SystemState& system, std::size_t emitter, const Motion& motion) {
    const EmitterPlan& plan = system.plan_of(emitter);
    const Vec3 carried = motion.travel_of(plan.settings->position);
    return plan.travel == Vec3{0, 0, 0}
               ? carried
               : carried +
                     basis_of(motion.pose.rotation)(plan.travel * motion.pose.scale * motion.scale);
}

/// Whether a burst may be born later than it was asked for, so that it is drawn at least once. One
/// in the middle of a chain of sub-emitters may not, since the delays would add up.
inline bool may_delay_burst(const SystemState& system, const SpawnRequest* request) {
    const bool is_link =
        request != nullptr && request->is_from_sub_emitter && !system.compiled().edges.empty();
    return system.compiled().is_drawn() && !is_link;
}

/// For an emitter's clock: the `dt` seconds that end at `time`, in which it goes `distance`.
inline Interval interval_of(const SystemState& system, std::size_t emitter, double dt, double time,
                            float distance) {
    const CompiledSystem& compiled = system.compiled();
    Interval span{0, dt, time, system.instance.lod.emission_scale, compiled.most_steps};
    if (compiled.emitters[emitter].plan.schedule.keyed != nullptr) {
        span.system_time = time - dt - system.instance.timeline.started - compiled.delay;
    }
    if (distance > 0) {
        span.speed = std::min(distance / dt, 1e10);
    }
    if (!system.parameters.empty()) {
        span.emission_scale *= parameter_factor(system, &NamedParameter::rate,
                                                &compiled.description.emitters[emitter].name);
    }
    return span;
}

} // namespace mote::detail
