// Takes newborns from their emitter's own space to where, and how, their source was at each birth.
#pragma once

#include "runtime/world/rationing.hpp"

namespace mote::detail {

class Birthplace {
public:
    explicit Birthplace(const Litter& litter);

    /// Whether `place` would only scale the position and add the instance's.
    static bool is_plain(const Litter& litter) {
        const InstanceState& instance = *litter.instance;
        return litter.carrier == 0 && litter.order == nullptr && instance.is_upright &&
               !instance.is_moving;
    }

    /// For a newborn that plays for `time_left`.
    void place(float* particle, double time_left) const;
    /// Where the copy of an emitter that bears it was, in the instance's own space.
    [[nodiscard]] Vec3 carriers_own_place(double time_left) const;

private:
    [[nodiscard]] Vec3 carriers_place(double time_left) const;
    /// From the world's axes and units to the instance's.
    [[nodiscard]] Vec3 into_instance(Vec3 vector, const Transform& pose) const;

    const Litter& litter_;
    const InstanceState& instance_;
    bool is_local_;
    /// The instance's orientation at the end of the step.
    Basis still_;
    /// What an order says, in the particles' space.
    std::optional<Vec3> origin_;
    std::optional<Basis> turn_;
    Vec3 inherited_{0, 0, 0};
};

} // namespace mote::detail
