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

void InstanceState::start_emitters() {
    const Stream stream(seed, ~restarts++);
    started = time;
    for (std::uint32_t index = 0; index < sources().size(); ++index) {
        const auto& [schedule, role, longest_life, stages] = system().emitters[index];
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
    emission_scale = root->emission_scale;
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

Vec3 InstanceState::travel_of(Vec3 point) const {
    const auto offset = [&](const Transform& at) {
        return basis_of(at.rotation)(point * at.scale * scale);
    };
    return is_moving
               ? pose.position - previous_pose.position + (offset(pose) - offset(previous_pose))
               : Vec3{0, 0, 0};
}

} // namespace mote::detail
