// Hot reloading: instances move to a new version of their effect.
#include "runtime/world/world_state.hpp"

namespace mote {

namespace detail {

namespace {

/// It keeps what the host has set, and takes what the host left alone from the new effect.
void start_with_host_settings(InstanceState& instance, const InstanceState& old) {
    const auto scripted_timeout = [](const InstanceState& one) {
        return one.systems.front().description().nonvisible_update_timeout;
    };
    instance.start(old.systems.front().seed, old.reported, old.motion.target);
    instance.frees_itself = old.frees_itself;
    instance.tint = old.tint;
    instance.motion.scale = old.motion.scale;
    instance.timeline.time_scale = old.timeline.time_scale;
    instance.timeline.is_paused = old.timeline.is_paused;
    instance.budget.priority = old.budget.priority;
    instance.lod.fade_distance = old.lod.fade_distance;
    instance.lod.sleep_after = old.lod.sleep_after == scripted_timeout(old)
                                   ? scripted_timeout(instance)
                                   : old.lod.sleep_after;
    bool had_emitters = false;
    for (const SystemState& system : old.systems) {
        had_emitters = had_emitters || !system.emitters.empty();
        for (std::size_t index = 0; index < system.parameters.size(); ++index) {
            const NamedParameter& declared = system.description().parameters[index];
            if (system.parameters[index] != declared.initial_value()) {
                set_parameters(instance, declared.name, system.parameters[index]);
            }
        }
        if (system.inputs != nullptr) {
            system.inputs->for_meshes([&](const HostMesh& given, std::string_view name) {
                for_host_meshes(instance, name, [&](HostMesh& mesh) {
                    if (mesh.reserve(given.running_areas.size())) {
                        mesh.assign(given.corners, {});
                    }
                });
            });
        }
    }
    instance.follow_parameters();
    if (had_emitters && old.has_stopped()) {
        instance.stop_emitters();
    }
}

} // namespace

} // namespace detail

bool World::replace(const Effect& before, const Effect& after) {
    const detail::StandardFloatMode mode;
    if (!before || !after || before == after) {
        return before && after;
    }
    // Copies, since the world may hold the last one of either.
    const std::array effects{before, after};
    detail::InstanceTable& instances = state_->instances;
    bool has_room = true;
    instances.for_each([&](detail::InstanceState& old) {
        if (old.group.handle != effects[0]) {
            return;
        }
        detail::InstanceState* fresh = instances.add_in_place_of(old, effects[1]);
        if (fresh != nullptr) {
            detail::start_with_host_settings(*fresh, old);
            state_->offer_to_gpu(*fresh);
            state_->count_as_dead(old);
            instances.destroy(old);
        }
        has_room = has_room && fresh != nullptr;
    });
    instances.drop_unused_groups();
    return has_room;
}

} // namespace mote
