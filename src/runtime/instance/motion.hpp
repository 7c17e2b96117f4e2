// Where an instance is, and how it moves through an update.
#pragma once

#include "runtime/common/geometry.hpp"
#include "runtime/instance/timeline.hpp"

namespace mote::detail {

struct Motion {
    /// As the host last gave it, and as it stood when the last update ended.
    Transform target;
    Transform previous_target;
    /// At the start of the step under way, and at its end.
    Transform previous_pose;
    Transform pose;
    /// What `World::set_scale` sets.
    float scale = 1;
    /// Ribbons break where this changes.
    std::uint32_t teleports = 0;
    /// `pose` differs from `previous_pose`, or from `target`.
    bool is_moving = false;
    /// It is neither rotated nor scaled by its node, at either end of the step.
    bool is_upright = true;

    void put_at(const Transform& transform);
    void move_to(const Transform& transform);
    /// Skips the way there.
    void jump_to_target();
    /// Follows `Timeline::begin_step`. It need only be called while `is_moving`.
    void begin_step(const Timeline& timeline);

    /// Where it is so long before the end of a step of `dt` seconds.
    [[nodiscard]] Transform pose_before_end(double time_left, double dt) const;
    /// How far a point of the instance goes in the step under way.
    [[nodiscard]] Vec3 travel_of(Vec3 point) const;
};

} // namespace mote::detail
