#pragma once

#include <mote/behaviours/detail/extents.hpp>
#include <mote/core/parts.hpp>

namespace mote {

struct Box {
    static constexpr std::string_view name = "Box";
    static constexpr std::string_view help = "Emits evenly throughout a box.";
    using Needs = Parts<Position>;

    Vec3 size = detail::default_extents;

    void declare(Parameters& list) { detail::declare_extents(list, size); }

    void initialise(auto& p, auto& random) const {
        const Vector3 unit{random.unit(), random.unit(), random.unit()};
        get<Position>(p) = (unit - 0.5F) * size;
    }
};

} // namespace mote
