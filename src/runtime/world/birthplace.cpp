#include "runtime/world/birthplace.hpp"

#include <mote/behaviours/cone.hpp>

namespace mote::detail {

namespace {

/// Axes whose Y is `normal`, mirrored as `signs` say; none for a zero normal.
std::optional<Basis> axes_along(Vec3 normal, Vec3 signs) {
    const Vec3 up = normalise(normal * signs);
    if (up == Vec3{0, 0, 0}) {
        return std::nullopt;
    }
    const Vec3 across = derived_up(up);
    return Basis{cross(up, across) * signs, up * signs, across * signs};
}

} // namespace

Birthplace::Birthplace(const Litter& litter)
    : litter_(litter), instance_(*litter.instance),
      is_local_(instance_.system().description.local_space),
      still_(orientation_of(instance_.pose)) {
    const Emitter& emitter = instance_.system().description.emitters[litter.emitter];
    const float scale = is_local_ ? 1 : instance_.scale;
    const auto over = [&](Vec3 travel, double time) {
        return travel * static_cast<float>(emitter.inherit_velocity / std::max(time, 1e-9) / scale);
    };
    if (const Order* order = litter.order) {
        const Transform pose = instance_.pose_before_end(order->time_left);
        const bool converts = is_local_ && !order->is_local;
        inherited_ = converts ? into_instance(order->velocity, pose) : order->velocity / scale;
        if (order->has_position) {
            origin_ =
                converts ? into_instance(order->position - pose.position, pose) : order->position;
            turn_ = axes_along(converts ? into_instance(order->normal, pose) : order->normal,
                               is_local_ ? Vec3{1, 1, 1} : signs_of(pose.scale));
        }
    }
    if (emitter.inherit_velocity != 0 && litter.carrier != 0) {
        const Carrier& carrier = instance_.carriers[litter.carrier - 1];
        inherited_ = over(carrier.to - carrier.from, carrier.flight(instance_.dt));
    } else if (emitter.inherit_velocity != 0 && !is_local_ && !origin_) {
        inherited_ += over(instance_.travel_of(emitter.position), instance_.dt);
    }
    inherited_ = clamp(inherited_, -largest_magnitude, largest_magnitude);
}

void Birthplace::place(float* particle, double time_left) const {
    auto offset = read_columns<Vec3>(particle + column::position);
    auto velocity = read_columns<Vec3>(particle + column::velocity);
    Vec3 origin{0, 0, 0};
    std::optional<Basis> turn = turn_;

    if (!is_local_) {
        const Transform pose = instance_.pose_before_end(time_left);
        offset *= absolute(pose.scale) * instance_.scale;
        origin = pose.position;
        if (!turn && !instance_.is_upright) {
            const bool is_still =
                pose.rotation == instance_.pose.rotation && pose.scale == instance_.pose.scale;
            turn = is_still ? still_ : orientation_of(pose);
        }
    }
    if (turn) {
        offset = (*turn)(offset);
        velocity = (*turn)(velocity);
    }
    origin = litter_.carrier != 0 ? carriers_place(time_left) : origin_.value_or(origin);
    write_columns(particle + column::position, origin + offset);
    write_columns(particle + column::velocity, velocity + inherited_);
}

Vec3 Birthplace::carriers_own_place(double time_left) const {
    const Vec3 place = carriers_place(time_left);
    return is_local_ ? place : into_instance(place - instance_.pose.position, instance_.pose);
}

Vec3 Birthplace::carriers_place(double time_left) const {
    const Carrier& carrier = instance_.carriers[litter_.carrier - 1];
    const double flight = carrier.flight(instance_.dt);
    const double flown =
        flight > 0 ? std::clamp((instance_.dt - time_left - carrier.start) / flight, 0.0, 1.0) : 0;
    return mix(carrier.from, carrier.to, static_cast<float>(flown));
}

Vec3 Birthplace::into_instance(Vec3 vector, const Transform& pose) const {
    const Vec3 scale = pose.scale * instance_.scale;
    return clamp(divided(basis_of(pose.rotation).transposed(vector), scale), -largest_magnitude,
                 largest_magnitude);
}

} // namespace mote::detail
