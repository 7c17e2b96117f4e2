#pragma once

#include <mote/core/parameters.hpp>
#include <mote/core/parts.hpp>

namespace mote {

/// Its C++ name is not `Rectangle`, because <windows.h> declares a function of that name.
struct RectangleShape {
    static constexpr std::string_view name = "Rectangle";
    static constexpr std::string_view help = "Emits evenly over a rectangle in the XY plane. The "
                                             "emitter's `direction` does not rotate it.";
    using Needs = Parts<Position>;
    static constexpr bool keeps_its_axes = true;

    Vec2 size{100, 100};
    bool edge = false;

    void declare(Parameters& list) {
        list.add("width", size.x, {.help = "The full size along X.", .unit = "units", .lowest = 0});
        list.add("height", size.y,
                 {.help = "The full size along Y.", .unit = "units", .lowest = 0});
        list.add("edge", edge, {.help = "If true, it emits only from the outline."});
    }

    void initialise(auto& p, auto& random) const {
        Vector2 unit{random.unit() - 0.5F, random.unit() - 0.5F};
        if (edge) {
            const auto is_level = random.between(0, size.x + size.y) < size.x;
            unit = {select(is_level, unit.x, select(unit.x < 0.0F, -0.5F, 0.5F)),
                    select(is_level, select(unit.y < 0.0F, -0.5F, 0.5F), unit.y)};
        }
        get<Position>(p) = Vec3{size.x, 0, 0} * unit.x + Vec3{0, size.y, 0} * unit.y;
    }
};

} // namespace mote
