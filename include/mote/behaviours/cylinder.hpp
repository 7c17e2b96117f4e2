#pragma once

#include <mote/behaviours/detail/extents.hpp>
#include <mote/core/maths.hpp>
#include <mote/core/parts.hpp>

namespace mote {

struct Cylinder {
    static constexpr std::string_view name = "Cylinder";
    static constexpr std::string_view help =
        "Emits evenly throughout a cylinder whose axis is `direction`.";
    using Needs = Parts<Position>;

    Vec3 size = detail::default_extents;

    void declare(Parameters& list) { detail::declare_extents(list, size); }

    void initialise(auto& p, auto& random) const {
        const auto radius = square_root(random.unit());
        const auto disc = unit_circle(random.unit()) * radius;
        get<Position>(p) = Vector3{disc.x, disc.y, random.between(-1, 1)} * (size * 0.5F);
    }
};

} // namespace mote
