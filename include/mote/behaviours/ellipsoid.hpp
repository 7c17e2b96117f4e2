#pragma once

#include <mote/behaviours/detail/extents.hpp>
#include <mote/core/maths.hpp>
#include <mote/core/parts.hpp>

namespace mote {

struct Ellipsoid {
    static constexpr std::string_view name = "Ellipsoid";
    static constexpr std::string_view help = "Emits evenly throughout an ellipsoid.";
    using Needs = Parts<Position>;

    Vec3 size = detail::default_extents;

    void declare(Parameters& list) { detail::declare_extents(list, size); }

    void initialise(auto& p, auto& random) const {
        // The largest of three uniform random numbers has the same distribution as the cube root of
        // one.
        const Vector3 draws{random.unit(), random.unit(), random.unit()};
        const auto radius = maximum(maximum(draws.x, draws.y), draws.z);
        const auto z = random.between(-1, 1);
        const auto around = unit_circle(random.unit()) * square_root(1.0F - z * z);
        get<Position>(p) = Vector3{around.x, around.y, z} * radius * (size * 0.5F);
    }
};

} // namespace mote
