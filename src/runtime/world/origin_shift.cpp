// Moves the origin: everything that a world holds in world space is shifted back by as much.
#include "runtime/instance/detached_trails.hpp"
#include "runtime/world/world_state.hpp"

namespace mote {

namespace detail {

namespace {

void shift_particles(SystemState& system, Vec3 by) {
    const Layout& layout = system.layout();
    const auto shift = [by](float* at) { write_columns(at, read_columns<Vec3>(at) + by); };
    const auto shift_particle = [&](float* particle) {
        shift(particle + column::position);
        for (std::size_t slot = 0; slot < layout.trail_points; ++slot) {
            shift(particle + layout.trail_point(slot));
        }
        if (layout.previous != 0 && system.compiled().code_sets_position) {
            shift(particle + layout.previous);
        }
    };
    system.pages.for_each(layout, shift_particle);
    const Page detached = detached_trails_of(system);
    for_particles(layout, {&detached, 1}, shift_particle);
    for (Page& page : system.pages.all()) {
        page.extent.negated_low -= by;
        page.extent.high += by;
    }
    for (EmittedEmitter& emitter : system.emitted_emitters) {
        emitter.from += by;
        emitter.to += by;
    }
}

void shift_instance(InstanceState& instance, Vec3 by) {
    if (instance.gpu) {
        instance.gpu->shift(by);
    }
    Motion& motion = instance.motion;
    for (Transform* place :
         {&motion.pose, &motion.previous_pose, &motion.target, &motion.previous_target}) {
        place->position += by;
    }
    for (SystemState& system : instance.systems) {
        for (SpawnRequest& request : system.requests) {
            request.position += by;
        }
        if (!system.description().local_space) {
            shift_particles(system, by);
        }
    }
}

} // namespace

} // namespace detail

bool World::shift_origin(Vec3 new_origin) {
    const detail::StandardFloatMode mode;
    if (!detail::is_sane(new_origin)) {
        return false;
    }
    detail::WorldState& world = *state_;
    world.instances.for_each(
        [&](detail::InstanceState& instance) { detail::shift_instance(instance, -new_origin); });
    for (detail::Viewpoint& viewer : world.viewers) {
        viewer.position -= new_origin;
        for (Vec4& side : viewer.sides) {
            side.w += dot(Vec3{side.x, side.y, side.z}, new_origin);
        }
    }
    for (const auto* events : {&world.events.deaths, &world.events.collisions}) {
        for (Event& event : *events) {
            event.position -= new_origin;
        }
    }
    world.obstacles.shift(new_origin);
    world.instances.set_shift(world.instances.shift() + new_origin);
    return true;
}

} // namespace mote
