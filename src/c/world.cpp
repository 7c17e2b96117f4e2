#include "c/instances.hpp"

namespace mote::c {

namespace {

Transform transform_from(const mote_transform& given) {
    const auto scale = from_floats<Vec3>(given.scale);
    return {from_floats<Vec3>(given.position), rotation_from(given.rotation),
            scale == Vec3{0, 0, 0} ? Vec3{1, 1, 1} : scale};
}

mote_status list_events(std::span<const Event> events, std::vector<mote_event>& kept,
                        const mote_event** first, std::size_t* count) {
    kept.resize(events.size());
    for (std::size_t index = 0; index < events.size(); ++index) {
        const Event& event = events[index];
        kept[index] = {handle_of(event.instance), event.system, event.id, event.time, {}, {}, {}};
        to_floats(event.position, kept[index].position);
        to_floats(event.normal, kept[index].normal);
        to_floats(event.velocity, kept[index].velocity);
    }
    return hand_out(kept, first, count);
}

} // namespace

mote_status create_world(const mote_world_options* options, std::shared_ptr<Gpu> gpu,
                         std::optional<Simulation> simulation, mote_world** world) {
    return guarded({world}, [&] {
        const auto given = options_from(options);
        if (!given ||
            (given->allocator.allocate == nullptr) != (given->allocator.deallocate == nullptr)) {
            return given ? MOTE_NULL_POINTER : MOTE_BAD_ARGUMENT;
        }
        *world = new mote_world(*given, std::move(gpu), simulation);
        return MOTE_OK;
    });
}

std::optional<SpawnOptions> spawn_options_from(const mote_spawn_options* options) {
    const auto given = options_from(options);
    if (!given) {
        return std::nullopt;
    }
    const auto [nearest, farthest] = given->fade_distance;
    return SpawnOptions{
        given->seed != 0 || given->has_seed != 0 ? std::optional(given->seed) : std::nullopt,
        given->free_when_finished != 0,
        given->priority,
        nearest != 0 || farthest != 0 ? std::optional(Range{nearest, farthest}) : std::nullopt,
        given->sleep_after != 0 ? std::optional(given->sleep_after) : std::nullopt,
        given->report_deaths != 0,
        given->report_collisions != 0};
}

} // namespace mote::c

using namespace mote;
using namespace mote::c;

struct mote_snapshot {
    Snapshot snapshot;
};

mote_status mote_world_create(const mote_world_options* options, mote_world** world) {
    return create_world(options, nullptr, std::nullopt, world);
}

void mote_world_destroy(mote_world* world) {
    delete world;
}

mote_status mote_world_update(mote_world* world, double dt) {
    return guarded({world}, [&] { return ok_if(world->changed(world->world.update(dt))); });
}

mote_status mote_world_set_budget(mote_world* world, uint64_t particles) {
    return guarded({world}, [&] {
        world->world.set_budget(particles != UINT64_MAX ? std::optional(particles) : std::nullopt);
        return MOTE_OK;
    });
}

mote_status mote_world_set_viewers(mote_world* world, const mote_camera* cameras, size_t count) {
    return guarded({world, unless_empty(cameras, count)}, [&] {
        world->viewers.resize(count);
        std::transform(cameras, cameras + count, world->viewers.begin(), camera_from);
        return status_of(world->world, [&] { return world->world.set_viewers(world->viewers); });
    });
}

mote_status mote_world_shift_origin(mote_world* world, const float new_origin[3]) {
    return guarded({world, new_origin},
                   [&] { return ok_if(world->world.shift_origin(from_floats<Vec3>(new_origin))); });
}

mote_status mote_world_get_stats(const mote_world* world, mote_world_stats* stats) {
    return guarded({world, stats}, [&] {
        const WorldStats own = world->world.stats();
        *stats = {own.particles.live,    own.particles.emitted,  own.particles.died,
                  own.particles.dropped, own.instances,          own.active_instances,
                  own.allocated_bytes,   own.failed_allocations, own.lost_events,
                  own.skipped_time,      own.update_time};
        return MOTE_OK;
    });
}

mote_status mote_world_deaths(mote_world* world, const mote_event** events, size_t* count) {
    return guarded({world, events, count}, [&] {
        return list_events(world->world.deaths(), world->deaths, events, count);
    });
}

mote_status mote_world_collisions(mote_world* world, const mote_event** events, size_t* count) {
    return guarded({world, events, count}, [&] {
        return list_events(world->world.collisions(), world->collisions, events, count);
    });
}

mote_status mote_spawn(mote_world* world, const mote_library* library, const char* system,
                       const mote_transform* at, const mote_spawn_options* options,
                       mote_instance* instance) {
    return guarded({world, library, system, instance}, [&] {
        const std::optional<SpawnOptions> chosen = spawn_options_from(options);
        const Effect effect = library->effect(system);
        if (!chosen || !effect) {
            return chosen ? MOTE_NOT_FOUND : MOTE_BAD_ARGUMENT;
        }
        return status_of(world->world, [&] {
            const Instance made = world->world.spawn(
                effect, at != nullptr ? transform_from(*at) : Transform{}, *chosen);
            if (made) {
                *instance = handle_of(made);
            }
            return static_cast<bool>(made);
        });
    });
}

mote_status mote_destroy(mote_world* world, mote_instance instance) {
    return with_instance(world, instance, world, [&](World& own, Instance one) {
        return world->changed(own.destroy(one));
    });
}

mote_status mote_move(mote_world* world, mote_instance instance, const mote_transform* to) {
    return with_instance(world, instance, to, [&](World& own, Instance one) {
        return own.move(one, transform_from(*to));
    });
}

mote_status mote_teleport(mote_world* world, mote_instance instance, const mote_transform* to) {
    return with_instance(world, instance, to, [&](World& own, Instance one) {
        return own.teleport(one, transform_from(*to));
    });
}

mote_status mote_stop(mote_world* world, mote_instance instance) {
    return with_instance(world, instance, world,
                         [](World& own, Instance one) { return own.stop(one); });
}

mote_status mote_restart(mote_world* world, mote_instance instance) {
    return with_instance(world, instance, world,
                         [](World& own, Instance one) { return own.restart(one); });
}

mote_status mote_seek(mote_world* world, mote_instance instance, double time, double step) {
    return with_instance(world, instance, world, [&](World& own, Instance one) {
        return world->changed(own.seek(one, time, step));
    });
}

mote_status mote_prewarm(mote_world* world, mote_instance instance, double seconds, double step) {
    return with_instance(world, instance, world, [&](World& own, Instance one) {
        return world->changed(own.prewarm(one, seconds, step));
    });
}

mote_status mote_set_tint(mote_world* world, mote_instance instance, const float rgba[4]) {
    return with_instance(world, instance, rgba, [&](World& own, Instance one) {
        return own.set_tint(one, from_floats<Rgba>(rgba));
    });
}

mote_status mote_set_scale(mote_world* world, mote_instance instance, float scale) {
    return with_instance(world, instance, world,
                         [&](World& own, Instance one) { return own.set_scale(one, scale); });
}

mote_status mote_set_time_scale(mote_world* world, mote_instance instance, float scale) {
    return with_instance(world, instance, world,
                         [&](World& own, Instance one) { return own.set_time_scale(one, scale); });
}

mote_status mote_set_paused(mote_world* world, mote_instance instance, int paused) {
    return with_instance(world, instance, world, [&](World& own, Instance one) {
        return own.set_paused(one, paused != 0);
    });
}

mote_status mote_get_info(const mote_world* world, mote_instance instance,
                          mote_instance_info* info) {
    return with_instance(world, instance, info, [&](const World& own, Instance one) {
        const Counts counts = own.counts(one);
        const Bounds bounds = own.bounds(one);
        *info = {counts.live, counts.emitted,           counts.dropped, own.time(one), {},
                 {},          own.finished(one) ? 1 : 0};
        to_floats(bounds.min, info->bounds_min);
        to_floats(bounds.max, info->bounds_max);
        return MOTE_OK;
    });
}

mote_status mote_snapshot_create(mote_snapshot** snapshot) {
    return guarded({snapshot}, [&] {
        *snapshot = new mote_snapshot;
        return MOTE_OK;
    });
}

void mote_snapshot_destroy(mote_snapshot* snapshot) {
    delete snapshot;
}

mote_status mote_world_save(const mote_world* world, mote_snapshot* snapshot) {
    return guarded({world, snapshot}, [&] {
        return ok_if(world->world.save(snapshot->snapshot), MOTE_OUT_OF_MEMORY);
    });
}

mote_status mote_world_restore(mote_world* world, const mote_snapshot* snapshot) {
    return guarded({world, snapshot}, [&] {
        return status_of(world->world,
                         [&] { return world->changed(world->world.restore(snapshot->snapshot)); });
    });
}
