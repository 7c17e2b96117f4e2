#pragma once

#include <mote/behaviours/detail/extents.hpp>
#include <mote/behaviours/emission_order.hpp>
#include <mote/core/maths.hpp>
#include <mote/core/parts.hpp>

namespace mote {

struct Ring {
    static constexpr std::string_view name = "Ring";
    static constexpr std::string_view help = "Emits from a ring around `direction`.";
    using Needs = Parts<Position>;

    Vec3 size = detail::default_extents;
    Vec2 inner{0.5F, 0.5F};
    EmissionOrder order{};

    void declare(Parameters& list) {
        detail::declare_extents(list, size);
        detail::declare_hole(list, inner.x, inner.y);
        order.declare(list);
    }

    [[nodiscard]] bool reads_birth_order() const { return order.is_ordered(); }

    void initialise(auto& p, auto& random) const {
        // As in OGRE, each axis gets its own random radius.
        const auto around = unit_circle(order.place(p, random, true));
        const Vector3 reach{random.between(inner.x, 1), random.between(inner.y, 1),
                            random.between(-1, 1)};
        get<Position>(p) = Vector3{reach.x * around.y, reach.y * around.x, reach.z} * (size * 0.5F);
    }
};

} // namespace mote
