#include "runtime/world/instance.hpp"

namespace mote::detail {

namespace {

bool is_plain(const Transform& transform) {
    return transform.rotation == Quat{} && transform.scale == Vec3{1, 1, 1};
}

} // namespace

InstanceState::InstanceState(Pool& owner, const BoundSystem& played, InstanceState* first,
                             Memory& memory)
    : Holdings{Pages(memory), &played, first != nullptr ? first : this, nullptr,
               Buffer<Order>(memory)},
      pool(&owner), carriers(memory) {
    std::ranges::uninitialized_value_construct(sources());
    std::ranges::transform(system().description.parameters, parameters().begin(),
                           &NamedParameter::initial);
}

bool InstanceState::has_nothing_left() {
    for (InstanceState* instance = this; instance != nullptr; instance = instance->next) {
        if (instance->live != 0 || !instance->orders.empty() ||
            !std::ranges::all_of(instance->sources(), &Clock::is_spent, &Source::clock)) {
            return false;
        }
    }
    return true;
}

bool InstanceState::has_stopped() {
    bool is_spent = true;
    for_systems(*this, [&](InstanceState& one) {
        is_spent = is_spent && std::ranges::all_of(one.sources(), &Clock::is_spent, &Source::clock);
    });
    return is_spent;
}

void InstanceState::start_emitters() {
    const Stream stream(seed, ~restarts++);
    started = time;
    for (std::uint32_t index = 0; index < sources().size(); ++index) {
        const Schedule& schedule = system().emitters[index].schedule;
        const Role& role = system().emitters[index].role;
        if (!role.is_pattern && !role.is_dangling && !role.waits) {
            sources()[index].clock = Clock(schedule, stream.key(index), true, system().delay);
        }
    }
}

void InstanceState::put_at(const Transform& transform) {
    pose = previous_pose = target = previous_target = transform;
    is_moving = false;
    is_upright = is_plain(transform);
}

void InstanceState::jump_to_target() {
    for_systems(*this, [](InstanceState& one) {
        one.teleports += one.target != one.pose ? 1U : 0U;
        one.put_at(one.target);
    });
}

void InstanceState::head_for(const Transform& end) {
    previous_pose = std::exchange(pose, end);
    is_moving = previous_pose != pose || pose != target;
    is_upright = is_plain(previous_pose) && is_plain(pose);
}

void InstanceState::follow_root() {
    dt = root->dt;
    unplayed = root->unplayed;
    is_moving = root->is_moving;
    is_upright = root->is_upright;
    pose = root->pose;
    previous_pose = root->previous_pose;
}

void InstanceState::release(Memory& memory) {
    pages.release(system().layout, memory);
    carriers.release();
    orders.release();
}

Transform InstanceState::target_before_end(double time_left, double update_dt) const {
    const auto fraction = static_cast<float>(std::clamp(1 - time_left / update_dt, 0.0, 1.0));
    const bool has_arrived = fraction == 1 || previous_target == target;
    return has_arrived ? target : between(previous_target, target, fraction);
}

Vec3 InstanceState::travel_of(Vec3 point, const Transform& from, const Transform& to) const {
    const auto offset = [&](const Transform& at) {
        return basis_of(at.rotation)(point * at.scale * scale);
    };
    return to.position - from.position + (offset(to) - offset(from));
}

} // namespace mote::detail
