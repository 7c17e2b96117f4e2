// What a sub-emitter's newborns inherit from their parent, beyond its place, velocity and colour.
#pragma once

#include "runtime/instance/instance_state.hpp"

namespace mote::detail {

/// A particle at the event that triggers a sub-emitter.
struct Parent {
    const SystemState& system;
    const float* particle;
    /// In the instance's own space if `is_local`, and otherwise in the world.
    const Impact& event;
    bool is_local;
};

inline bool hands_down_values(const SubEmitter& rule, const CompiledSystem& from,
                              const CompiledSystem& to) {
    return rule.inherit_size || rule.inherit_direction || rule.inherit_rotation ||
           (rule.inherit_attributes && !from.attributes.empty() && !to.attributes.empty());
}

/// How much larger a parent is than its system's `usual` size.
template <class N>
Vector2<N> size_factor_of(const Vector2<N>& size, Vec2 usual) {
    return assemble<Vec2>([&](auto i) {
        return component<i>(usual) != 0 ? clamp(component<i>(size) / component<i>(usual),
                                                -largest_magnitude, largest_magnitude)
                                        : N(1.0F);
    });
}

/// Fills in blank `values`, for newborns of `target`.
void hand_down(const Parent& parent, const SubEmitter& rule, const CompiledSystem& target,
               SpawnValues values);

} // namespace mote::detail
