#include "runtime/instance/motion.hpp"

namespace mote::detail {

namespace {

bool only_translates(const Transform& transform) {
    return transform.rotation == Quat{} && transform.scale == Vec3{1, 1, 1};
}

float share_before_end(double time_left, double span) {
    return static_cast<float>(std::clamp(1 - time_left / span, 0.0, 1.0));
}

} // namespace

void Motion::put_at(const Transform& transform) {
    pose = previous_pose = target = previous_target = transform;
    is_moving = false;
    is_upright = only_translates(transform);
}

void Motion::move_to(const Transform& transform) {
    target = transform;
    is_moving = is_moving || transform != pose;
}

void Motion::jump_to_target() {
    teleports += target != pose ? 1U : 0U;
    put_at(target);
}

void Motion::begin_step(const Timeline& timeline) {
    const float share = share_before_end(timeline.unplayed, timeline.update_dt);
    const bool has_arrived = share == 1 || previous_target == target;
    previous_pose =
        std::exchange(pose, has_arrived ? target : between(previous_target, target, share));
    is_moving = previous_pose != pose || pose != target;
    is_upright = only_translates(previous_pose) && only_translates(pose);
    previous_target = is_moving ? previous_target : target;
}

Transform Motion::pose_before_end(double time_left, double dt) const {
    return is_moving ? between(previous_pose, pose, share_before_end(time_left, dt)) : pose;
}

Vec3 Motion::travel_of(Vec3 point) const {
    const auto offset = [&](const Transform& at) {
        return basis_of(at.rotation)(point * at.scale * scale);
    };
    return is_moving
               ? pose.position - previous_pose.position + (offset(pose) - offset(previous_pose))
               : Vec3{0, 0, 0};
}

} // namespace mote::detail
