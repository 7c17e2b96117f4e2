// Decides a step's births: runs the emitters' clocks, and holds what they ask for to the quota.
#pragma once

#include "runtime/world/rationing.hpp"

namespace mote::detail {

/// The step that ends at `time`, for one of an instance's emitters, which goes `distance` in it.
inline Interval interval_of(const InstanceState& instance, std::size_t emitter, double dt,
                            double time, float distance) {
    const CompiledSystem& system = instance.system();
    Interval span{0, dt, time, instance.root->emission_scale, system.most_steps};
    if (system.emitters[emitter].schedule.keyed != nullptr) {
        span.system_time = time - dt - instance.started - system.delay;
    }
    if (distance > 0) {
        span.speed = std::min(distance / dt, 1e10);
    }
    if (!system.description.parameters.empty()) {
        span.emission_scale *=
            driven(instance, &NamedParameter::rate, &system.description.emitters[emitter].name);
    }
    return span;
}

/// How far an emitter goes between two poses, in the system's units.
inline float distance_of(const InstanceState& instance, std::size_t emitter, const Transform& from,
                         const Transform& to) {
    const Vec3 position = instance.system().description.emitters[emitter].position;
    const float scale = instance.effect_scale(to);
    return scale > 0 ? length(instance.travel_of(position, from, to)) / scale : 0;
}

/// Each `plan` makes room for its litters, so they must be born before that instance's next.
class Emission {
public:
    Emission(Memory& memory, Tally& tally)
        : tally_(tally), litters_(memory), rationing_(memory, tally) {}

    [[nodiscard]] bool reserve(std::size_t litters) {
        return litters_.reserve(litters) && rationing_.reserve(litters);
    }

    /// The births of an instance's own emitters, the host's bursts, and its carriers.
    void plan(InstanceState& instance);
    /// Those of its carriers that have just been born.
    void plan_carriers(InstanceState& instance);
    /// They are all for one instance, and must stay where they are until the litters are born.
    void plan(std::span<const Summons> summonses);

    [[nodiscard]] std::span<Litter> litters() const { return litters_; }
    void clear() { litters_.clear(); }

private:
    void run_clock(InstanceState& instance, std::uint32_t emitter);
    void ask(const Litter& litter);
    void ask(InstanceState& instance, std::uint32_t emitter, const Births& births,
             std::uint64_t asked);
    void ask(InstanceState& instance, const Order& order);
    void ask_carriers(InstanceState& instance);
    void grant_from(std::size_t first, InstanceState& instance);

    Tally& tally_;
    Buffer<Litter> litters_;
    Rationing rationing_;
};

} // namespace mote::detail
