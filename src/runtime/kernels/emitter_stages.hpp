// The stages that an emitter's common attributes become, before and after its shape.
#pragma once

#include "runtime/common/geometry.hpp"

#include <mote/behaviours/cone.hpp>
#include <mote/behaviours/lifetime.hpp>
#include <mote/behaviours/speed.hpp>

namespace mote::detail {

struct GiveLife {
    using Needs = Parts<Life, Lifespan>;

    Lifetime lifetime;
    float shortest = 0;

    void initialise(auto& p, auto& random) const {
        lifetime.initialise(p, random);
        get<Lifespan>(p) = maximum(get<Lifespan>(p), shortest);
        get<Life>(p) = get<Lifespan>(p);
    }
};

/// Takes a newborn from its shape's axes to the instance's, and sets it going. Where a copy
/// of an emitter aims from a reference point, the velocity arrives holding the copy's place.
struct Launch {
    using Needs = Parts<Position, Velocity>;

    enum class Aim : std::uint8_t { along_direction, from_reference, as_shape_says };

    Basis axes;
    Vec3 origin{};
    Vec3 reference{};
    PreparedCone cone{};
    Speed speed;
    Aim aim{};

    void initialise(auto& p, auto& random) const {
        auto& position = get<Position>(p);
        auto& velocity = get<Velocity>(p);
        position = axes(position) + origin;
        if (aim == Aim::along_direction) {
            cone.initialise(p, random);
        } else {
            const auto axis = normalise(aim == Aim::from_reference ? position + velocity - reference
                                                                   : axes(velocity));
            velocity = scatter(axis, derived_up(axis), cone.cap_height, random);
        }
        speed.initialise(p, random);
    }
};

} // namespace mote::detail
