#pragma once

#include <mote/behaviours/detail/extents.hpp>
#include <mote/core/maths.hpp>
#include <mote/core/parts.hpp>

namespace mote {

struct HollowEllipsoid {
    static constexpr std::string_view name = "HollowEllipsoid";
    static constexpr std::string_view help =
        "Emits from an ellipsoid's shell, more densely at its poles.";
    using Needs = Parts<Position>;

    Vec3 size = detail::default_extents;
    Vec3 inner{0.5F, 0.5F, 0.5F};

    void declare(Parameters& list) {
        detail::declare_extents(list, size);
        detail::declare_hole(list, inner.x, inner.y);
        list.add("inner_depth", inner.z, {.help = "The hole's depth, as a fraction of `depth`."});
    }

    void initialise(auto& p, auto& random) const {
        // As in OGRE, the latitude is uniform, and each axis gets its own random radius.
        const auto around = unit_circle(random.unit());
        const auto down = unit_circle(random.between(0, 0.5F));
        const Vector3 reach{random.between(inner.x, 1), random.between(inner.y, 1),
                            random.between(inner.z, 1)};
        const Vector3 direction{around.x * down.y, around.y * down.y, down.x};
        get<Position>(p) = reach * direction * (size * 0.5F);
    }
};

} // namespace mote
