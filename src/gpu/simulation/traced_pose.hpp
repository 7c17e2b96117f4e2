// An instance's pose at a moment that differs from particle to particle.
#pragma once

#include "gpu/device/numbers.hpp"
#include "runtime/instance/instance_state.hpp"

namespace mote::detail::gpu {

using Axes = BasisOf<Real>;

inline Axes select_axes(Truth condition, const Axes& yes, const Axes& no) {
    return {select(condition, yes.x, no.x), select(condition, yes.y, no.y),
            select(condition, yes.z, no.z)};
}

/// As `InstanceState::pose_before_end`.
struct TracedPose {
    TracedPose(const InstanceState& instance, Real time_left) {
        const Motion& motion = instance.motion;
        const Transform& from = motion.is_moving ? motion.previous_pose : motion.pose;
        const Transform& to = motion.pose;
        const Real share =
            clamp(1.0F - time_left / static_cast<float>(instance.timeline.dt), 0.0F, 1.0F);
        position = mix(from.position, to.position, share);
        scale = mix(from.scale, to.scale, share);
        rotation = numbers_of(to.rotation);
        const auto turn = [&] {
            const Vector4<Real> first = numbers_of(from.rotation);
            const Settings settings;
            rotation = turn_between(first, rotation, share);
        };
        when(from.rotation != to.rotation, turn, rotation);
    }

    /// Its rotation and mirroring, without its size.
    [[nodiscard]] Axes orientation() const {
        const Settings settings;
        return basis_of(rotation).scaled(signs_of(scale));
    }

    Vector position{};
    Vector4<Real> rotation{};
    Vector scale{};
};

} // namespace mote::detail::gpu
