// What a behaviour declares about itself, and the runtime may therefore assume. Stock behaviours
// and a user's own declare it in the same way; docs/behaviours.md explains each member.
#pragma once

#include <mote/runtime/detail/tile.hpp>

namespace mote {
struct SubEmitter;
}

namespace mote::detail {

template <class Normal>
struct PlaneWith;
struct PreparedSceneCollider;
struct SurfaceSampler;

struct Traits {
    bool is_constraint = false;
    bool always_updates = false;
    bool reads_surroundings = false;
    bool reads_kick = false;
    bool is_in_other_space = false;
    bool keeps_particles_moving = false;
    bool reads_birth_order = false;
    bool keeps_birth_value = false;
    /// What it prepares is that of a `DeflectorPlane`, a `SceneCollider`, a `MeshSurface` or a
    /// `SubEmitter`.
    bool is_plane = false;
    bool is_scene_collider = false;
    bool is_mesh_surface = false;
    bool is_sub_emitter = false;
    /// For an emitter shape.
    bool aims = true;
    bool keeps_its_axes = false;
    /// It emits only on the side that `direction` points to.
    bool is_half = false;
    std::uint32_t changed_components = all_components;
    std::optional<Vec3> constant_acceleration{};
    std::optional<float> constant_alpha_fade{};
    std::optional<Vector2<int>> cell_range{};
    /// It moves particles by whole multiples of this, which their trails must follow.
    std::optional<Vec3> wrap_size{};
};

template <class T>
concept AlwaysUpdates = requires { requires T::always_updates; };
template <class T>
concept ReadsKick = requires { requires T::reads_kick; };
template <class T>
concept KeepsItsAxes = requires { requires T::keeps_its_axes; };
template <class T>
concept KeepsBirthValue = requires { requires T::keeps_birth_value; };

/// `state` is what the behaviour prepares.
template <class Behaviour, class State>
Traits traits_of([[maybe_unused]] const Behaviour& behaviour, const State& state) {
    Traits traits{.is_constraint = is_constraint(state),
                  .always_updates = AlwaysUpdates<State>,
                  .reads_kick = ReadsKick<State>,
                  .keeps_birth_value = KeepsBirthValue<Behaviour>,
                  .is_plane = std::is_same_v<State, PlaneWith<Vec3>>,
                  .is_scene_collider = std::is_same_v<State, PreparedSceneCollider>,
                  .is_mesh_surface = std::is_same_v<State, SurfaceSampler>,
                  .is_sub_emitter = std::is_same_v<State, SubEmitter>,
                  .keeps_its_axes = KeepsItsAxes<Behaviour>};
#define MOTE_ASK(object, member)                                                                   \
    if constexpr (requires { object.member(); }) {                                                 \
        traits.member = object.member();                                                           \
    }
    MOTE_ASK(behaviour, aims)
    MOTE_ASK(behaviour, is_half)
    MOTE_ASK(state, reads_surroundings)
    MOTE_ASK(state, is_in_other_space)
    MOTE_ASK(state, keeps_particles_moving)
    MOTE_ASK(state, reads_birth_order)
    MOTE_ASK(state, changed_components)
    MOTE_ASK(state, constant_acceleration)
    MOTE_ASK(state, constant_alpha_fade)
    MOTE_ASK(state, cell_range)
    MOTE_ASK(state, wrap_size)
#undef MOTE_ASK
    return traits;
}

} // namespace mote::detail
