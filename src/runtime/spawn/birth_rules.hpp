// What a batch means for each of its newborns, on the CPU and on a GPU alike.
#pragma once

#include "runtime/instance/effect_group.hpp"
#include "runtime/spawn/spawn_batch.hpp"

namespace mote::detail {

/// Whether some of a burst would be born and die in this step, and may be delayed instead.
inline bool is_short_burst(const SpawnBatch& batch) {
    const InstanceState& instance = batch.system->instance;
    return batch.births.spacing == 0 && may_delay_burst(*batch.system, batch.request) &&
           lives_of(*batch.system, batch.emitter).min <= instance.timeline.dt &&
           (instance.group.effect.interval > 0 || instance.timeline.is_frame(instance.timeline.dt));
}

/// Whether the quota has room for just as many particles as the batch's emitter keeps alive.
inline bool fills_quota(const SpawnBatch& batch, Range lives) {
    const CompiledSystem& compiled = batch.system->compiled();
    const double quota = batch.compiled_emitter().role.target
                             ? static_cast<double>(compiled.copies_per_prototype)
                             : compiled.description.quota;
    return batch.births.spacing > 0 && lives.min == lives.max &&
           (batch.compiled_emitter().fills_quota ||
            std::abs(lives.max / batch.births.spacing / quota - 1) < 1e-5);
}

/// When the quota is exactly rate × lifetime, rounding can make a particle die just after the birth
/// that needs its slot. So newborns start older, by a bound on that rounding.
inline float rounding_margin_of(const SpawnBatch& batch) {
    const Range lives = lives_of(*batch.system, batch.emitter);
    if (!fills_quota(batch, lives)) {
        return 0;
    }
    const Timeline& timeline = batch.system->instance.timeline;
    const double life = lives.max;
    const double steps =
        batch.system->layout().age_error != 0 ? 0 : life / std::clamp(timeline.dt, 1e-4, 1.0 / 240);
    const double margin = (life * (steps / 2 + 4) + timeline.dt * 4) * 0x1p-24 +
                          rounding_allowance(2 * (timeline.time + life), batch.births.spacing);
    return static_cast<float>(std::min(margin, life / 32));
}

/// Whether that margin can be other than 0 for an emitter's births.
inline bool may_need_margin(const CompiledSystem& system, const CompiledEmitter& emitter) {
    return emitter.fills_quota || emitter.role.target || !system.has_steady_rates;
}

/// What the named parameters, the request and the parent multiply newborns by.
template <class N>
struct BirthFactors {
    N speed;
    Vector2<N> size;
    N life;
    Channels<N> colour;
};

inline BirthFactors<float> factors_of(const SpawnBatch& batch) {
    const auto factor = [&](auto curve) {
        return parameter_factor(*batch.system, curve,
                                &batch.system->description().emitters[batch.emitter].name);
    };
    return {factor(&NamedParameter::speed),
            (batch.values ? batch.values.inheritance() : Inheritance{}).size_factor *
                factor(&NamedParameter::size),
            factor(&NamedParameter::life),
            factor(&NamedParameter::colour) *
                (batch.request != nullptr ? batch.request->colour : SpawnRequest{}.colour)};
}

/// `BirthOrder::count` in steady emission.
inline double births_in_a_second(const EmitterPlan& plan) {
    return std::max(std::round(plan.schedule.rate), 1.0);
}

} // namespace mote::detail
