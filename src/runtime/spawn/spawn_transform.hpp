// Takes newborns from their emitter's own space to where, and how, it was at each birth.
#pragma once

#include "runtime/spawn/spawn_batch.hpp"

namespace mote::detail {

class SpawnTransform {
public:
    explicit SpawnTransform(const SpawnBatch& batch);

    /// Whether `apply` would only scale the position and add the instance's.
    static bool is_simple(const SpawnBatch& batch) {
        const Motion& motion = batch.system->instance.motion;
        return batch.emitter_slot == 0 && batch.request == nullptr && motion.is_upright &&
               !motion.is_moving && !moves_by_itself(batch);
    }
    /// Whether the births are spread along a path that an expression gives the emitter.
    static bool moves_by_itself(const SpawnBatch& batch) {
        return batch.system->inputs != nullptr && batch.emitter_slot == 0 &&
               batch.births.spacing != 0 && batch.plan().travel != Vec3{0, 0, 0};
    }

    /// For a newborn that plays for `time_left`.
    void apply(float* particle, double time_left) const;
    /// How its source was turned at that moment, as a quaternion in the particles' space.
    [[nodiscard]] Vec4 rotation(double time_left) const;
    /// Where the batch's emitted emitter was at that moment, in the instance's own space.
    [[nodiscard]] Vec3 emitter_in_instance(double time_left) const;

    // What holds for the whole batch, in the particles' space. The first three replace the
    // source's.
    [[nodiscard]] std::optional<Vec3> origin() const { return origin_; }
    [[nodiscard]] std::optional<Basis> orientation() const { return orientation_; }
    [[nodiscard]] std::optional<Vec4> inherited_rotation() const { return inherited_rotation_; }
    [[nodiscard]] Vec3 inherited_velocity() const { return inherited_velocity_; }
    [[nodiscard]] Vec3 own_travel() const { return own_travel_; }

private:
    void inherit_from_parent(const SpawnBatch& batch, const Transform& pose, bool converts);
    /// From the world's axes and units to the instance's.
    [[nodiscard]] Vec3 into_instance(Vec3 vector, const Transform& pose) const;

    const InstanceState& instance_;
    const EmittedEmitter* emitted_;
    bool is_local_;
    /// The instance's orientation at the end of the step.
    Basis last_orientation_;
    /// What a request says, in the particles' space.
    std::optional<Vec3> origin_;
    std::optional<Basis> orientation_;
    Vec3 inherited_velocity_{0, 0, 0};
    std::optional<Vec4> inherited_rotation_;
    /// In the instance's space, and over the whole step.
    Vec3 own_travel_{0, 0, 0};
};

} // namespace mote::detail
