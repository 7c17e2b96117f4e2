// Moves the origin: everything that a world holds in world space is shifted back by as much.
#include "runtime/world/world_state.hpp"

namespace mote::detail {

namespace {

void shift_particles(InstanceState& instance, Vec3 by) {
    const Layout& layout = instance.system().layout;
    const auto shift = [by](float* at) { write_columns(at, read_columns<Vec3>(at) + by); };
    instance.pages.for_each(layout, [&](float* particle) {
        shift(particle + column::position);
        for (std::size_t slot = layout.trail; slot != 0 && slot < layout.block_floats;
             slot += 3 * block_lanes) {
            shift(particle + slot);
        }
    });
    for (Page& page : instance.pages.all()) {
        for_components<Vec3>([&](auto i) {
            page.extent[i] -= component<i>(by);
            page.extent[3 + i] += component<i>(by);
        });
    }
    for (Carrier& carrier : instance.carriers) {
        carrier.from += by;
        carrier.to += by;
    }
}

void shift_instance(InstanceState& instance, Vec3 by) {
    for (Transform* place :
         {&instance.pose, &instance.previous_pose, &instance.target, &instance.previous_target}) {
        place->position += by;
    }
    for (Order& order : instance.orders) {
        order.position += by;
    }
    if (!instance.system().description.local_space) {
        shift_particles(instance, by);
    }
}

} // namespace

void WorldState::shift_origin(Vec3 new_origin) {
    for (const Roster::Slot& slot : roster_.slots) {
        if (slot.root != nullptr) {
            for_systems(*slot.root,
                        [&](InstanceState& instance) { shift_instance(instance, -new_origin); });
        }
    }
    for (Viewpoint& viewer : viewers_) {
        viewer.position -= new_origin;
        for (Vec4& side : viewer.sides) {
            side.w += dot(Vec3{side.x, side.y, side.z}, new_origin);
        }
    }
    for (const std::span<Event> events :
         {std::span(events_.deaths), std::span(events_.collisions)}) {
        for (Event& event : events) {
            event.position -= new_origin;
        }
    }
    scenery_.shift(new_origin);
    roster_.set_shift(roster_.shift() + new_origin);
}

} // namespace mote::detail
