// What a behaviour declares about itself, and the runtime may therefore assume. Stock behaviours
// and a user's own declare it in the same way; docs/behaviours.md explains each member.
#pragma once

#include <mote/runtime/detail/tile.hpp>

namespace mote::detail {

template <class Normal>
struct PlaneWith;
struct PreparedSceneCollider;

struct Traits {
    bool is_constraint = false;
    bool always_updates = false;
    bool reads_surroundings = false;
    bool reads_kick = false;
    bool is_in_other_space = false;
    bool keeps_particles_moving = false;
    /// What it prepares is that of a `DeflectorPlane`, or of a `SceneCollider`.
    bool is_plane = false;
    bool is_scene_collider = false;
    /// For an emitter shape.
    bool aims = true;
    bool keeps_its_axes = false;
    std::uint32_t changed_components = all_components;
    std::optional<Vec3> constant_acceleration{};
    std::optional<Vector2<int>> cell_range{};
};

/// `state` is what the behaviour prepares.
template <class Behaviour, class State>
Traits traits_of([[maybe_unused]] const Behaviour& behaviour, const State& state) {
    Traits traits{.is_constraint = is_constraint(state),
                  .always_updates = requires {requires State::always_updates;
}
, .reads_kick = requires { requires State::reads_kick; },
    .is_plane = std::is_same_v<State, PlaneWith<Vec3>>,
    .is_scene_collider = std::is_same_v<State, PreparedSceneCollider>,
    .keeps_its_axes = requires { requires Behaviour::keeps_its_axes; }
}; // namespace mote::detail
#define MOTE_ASK(object, member)                                                                   \
    if constexpr (requires { object.member(); }) {                                                 \
        traits.member = object.member();                                                           \
    }
MOTE_ASK(behaviour, aims)
MOTE_ASK(state, reads_surroundings)
MOTE_ASK(state, is_in_other_space)
MOTE_ASK(state, keeps_particles_moving)
MOTE_ASK(state, changed_components)
MOTE_ASK(state, constant_acceleration)
MOTE_ASK(state, cell_range)
#undef MOTE_ASK
return traits;
}

} // namespace mote::detail
