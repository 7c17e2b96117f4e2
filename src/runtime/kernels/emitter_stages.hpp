// The stages that an emitter's common attributes become, before and after its shape.
#pragma once

#include "runtime/common/geometry.hpp"

#include <mote/behaviours/cone.hpp>
#include <mote/behaviours/emission_order.hpp>
#include <mote/behaviours/lifetime.hpp>
#include <mote/behaviours/speed.hpp>
#include <mote/core/table.hpp>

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

/// Multiplies a newborn's colour by one from a ramp, or from a palette if there is one.
struct PickColour {
    using Needs = Parts<Colour>;

    Curve<Rgba> ramp;
    std::vector<Rgba> palette;
    EmissionOrder order;

    [[nodiscard]] bool reads_birth_order() const { return order.is_ordered(); }

    void initialise(auto& p, auto& random) const {
        const auto place = order.place(p, random, !palette.empty());
        if (palette.empty()) {
            get<Colour>(p) *= ramp.at(place);
        } else {
            const float margin = order.is_ordered() ? 0.5F : 0;
            get<Colour>(p) *=
                look_up(palette, to_int(place * static_cast<float>(palette.size()) + margin));
        }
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
    /// For `flat`: the most that a particle strays from its aim, in turns.
    std::optional<float> flat_spread{};
    /// For `flat`: what is behind the centre is turned to the front.
    bool folds = false;

    void initialise(auto& p, auto& random) const {
        auto& position = get<Position>(p);
        auto& velocity = get<Velocity>(p);
        position.z = flat_spread ? 0.0F : position.z;
        if (folds) {
            const Vec3 front = cone.axis.x == 0 && cone.axis.y == 0 ? Vec3{0, 1, 0} : cone.axis;
            const auto sign = select(dot(position, front) < 0.0F, -1.0F, 1.0F);
            position *= sign;
            velocity *= aim == Aim::as_shape_says ? sign : 1.0F;
        }
        position = axes(position) + origin;
        if (flat_spread) {
            using Vector = std::remove_cvref_t<decltype(velocity)>;
            const Vector way = aim == Aim::along_direction  ? Vector(cone.axis)
                               : aim == Aim::from_reference ? position + velocity - reference
                                                            : velocity;
            auto along = normalise(Vector2{way.x, way.y});
            along.y = select(along.x == 0.0F && along.y == 0.0F, 1.0F, along.y);
            const auto turn = unit_circle(random.between(-*flat_spread, *flat_spread));
            velocity = {along.x * turn.x - along.y * turn.y, along.x * turn.y + along.y * turn.x,
                        0.0F};
        } else if (aim == Aim::along_direction) {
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
