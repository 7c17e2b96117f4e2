#include "runtime/spawn/spawn_transform.hpp"

#include <mote/behaviours/cone.hpp>
#include <mote/behaviours/detail/quaternion.hpp>

namespace mote::detail {

namespace {

/// Axes whose Y is `normal`, mirrored as `signs` say; none for a zero normal.
std::optional<Basis> axes_along(Vec3 normal, Vec3 signs) {
    const Vec3 up = normalise(normal * signs);
    if (up == Vec3{0, 0, 0}) {
        return std::nullopt;
    }
    return axes_around(up, signs);
}

} // namespace

SpawnTransform::SpawnTransform(const SpawnBatch& batch)
    : instance_(batch.system->instance), emitted_(batch.emitted_emitter()),
      is_local_(batch.system->description().local_space),
      last_orientation_(orientation_of(instance_.motion.pose)) {
    const Emitter& emitter = *batch.plan().settings;
    own_travel_ = moves_by_itself(batch) ? batch.plan().travel : Vec3{0, 0, 0};
    const float scale = is_local_ ? 1 : instance_.motion.scale;
    const double dt = instance_.timeline.dt;
    const auto inherit = [&](Vec3 travel, double time) {
        return travel * static_cast<float>(emitter.inherit_velocity / std::max(time, 1e-9) / scale);
    };
    Vec3 velocity{0, 0, 0};
    if (const SpawnRequest* request = batch.request) {
        const Transform pose = instance_.pose_before_end(request->time_left);
        const bool converts = is_local_ && !request->is_local;
        velocity = converts ? into_instance(request->velocity, pose) : request->velocity / scale;
        if (request->has_position) {
            origin_ = converts ? into_instance(request->position - pose.position, pose)
                               : request->position;
            orientation_ =
                axes_along(converts ? into_instance(request->normal, pose) : request->normal,
                           is_local_ ? Vec3{1, 1, 1} : signs_of(pose.scale));
        }
        if (batch.values) {
            inherit_from_parent(batch, pose, converts);
        }
    }
    if (emitter.inherit_velocity != 0 && emitted_ != nullptr) {
        velocity = inherit(emitted_->to - emitted_->from, emitted_->flight(dt));
    } else if (emitter.inherit_velocity != 0 && !is_local_ && !origin_) {
        velocity += inherit(emitter_travel(*batch.system, batch.emitter, instance_.motion), dt);
    } else if (emitter.inherit_velocity != 0 && own_travel_ != Vec3{0, 0, 0}) {
        velocity += inherit(own_travel_, dt);
    }
    inherited_velocity_ = clamp(velocity, -largest_magnitude, largest_magnitude);
}

void SpawnTransform::inherit_from_parent(const SpawnBatch& batch, const Transform& pose,
                                         bool converts) {
    const Inheritance inheritance = batch.values.inheritance();
    const Basis axes = orientation_.value_or(is_local_ ? Basis{} : orientation_of(pose));
    const Vec3 aim = normalise(axes(batch.plan().settings->direction));
    const Vec3 heading =
        normalise(converts ? into_instance(inheritance.heading, pose) : inheritance.heading);
    if (aim != Vec3{0, 0, 0} && heading != Vec3{0, 0, 0}) {
        const Basis turn = basis_of(rotation_between(aim, heading));
        orientation_ = {turn(axes.x), turn(axes.y), turn(axes.z)};
    }
    if (inheritance.mesh_rotation != Vec4{0, 0, 0, 0}) {
        inherited_rotation_ = converts ? composed(numbers_of(pose.rotation) * Vec4{-1, -1, -1, 1},
                                                  inheritance.mesh_rotation)
                                       : inheritance.mesh_rotation;
    }
}

Vec4 SpawnTransform::rotation(double time_left) const {
    return inherited_rotation_.value_or(
        orientation_
            ? rotation_of(*orientation_)
            : numbers_of(is_local_ ? Quat{} : instance_.pose_before_end(time_left).rotation));
}

void SpawnTransform::apply(float* particle, double time_left) const {
    const Motion& motion = instance_.motion;
    auto offset = read_columns<Vec3>(particle + column::position);
    auto velocity = read_columns<Vec3>(particle + column::velocity);
    if (own_travel_ != Vec3{0, 0, 0}) {
        offset -= own_travel_ * static_cast<float>(time_left / instance_.timeline.dt);
    }
    Vec3 origin{0, 0, 0};
    std::optional<Basis> orientation = orientation_;

    if (!is_local_) {
        const Transform pose = instance_.pose_before_end(time_left);
        offset *= absolute(pose.scale) * motion.scale;
        origin = pose.position;
        if (!orientation && !motion.is_upright) {
            const bool is_as_last =
                pose.rotation == motion.pose.rotation && pose.scale == motion.pose.scale;
            orientation = is_as_last ? last_orientation_ : orientation_of(pose);
        }
    }
    if (orientation) {
        offset = (*orientation)(offset);
        velocity = (*orientation)(velocity);
    }
    origin = emitted_ != nullptr ? emitted_->position_before_end(time_left, instance_.timeline.dt)
                                 : origin_.value_or(origin);
    write_columns(particle + column::position, origin + offset);
    write_columns(particle + column::velocity, velocity + inherited_velocity_);
}

Vec3 SpawnTransform::emitter_in_instance(double time_left) const {
    const Transform& pose = instance_.motion.pose;
    const Vec3 place = emitted_->position_before_end(time_left, instance_.timeline.dt);
    return is_local_ ? place : into_instance(place - pose.position, pose);
}

Vec3 SpawnTransform::into_instance(Vec3 vector, const Transform& pose) const {
    // The scale as the step ends: on its way from 1 to −1 it passes through 0.
    const Vec3 scale = instance_.motion.pose.scale * instance_.motion.scale;
    return clamp(divided(basis_of(pose.rotation).transposed(vector), scale), -largest_magnitude,
                 largest_magnitude);
}

} // namespace mote::detail
