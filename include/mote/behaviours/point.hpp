#pragma once

#include <mote/core/parameters.hpp>
#include <mote/core/parts.hpp>

namespace mote {

struct Point {
    static constexpr std::string_view name = "Point";
    static constexpr std::string_view help = "Emits from one place.";
    using Needs = Parts<Position>;

    void initialise(auto& p, auto& /*random*/) const { get<Position>(p) = Vec3{0, 0, 0}; }
};

} // namespace mote
