#pragma once

#include <mote/core/maths.hpp>
#include <mote/core/parameters.hpp>
#include <mote/core/parts.hpp>

namespace mote {

struct Sphere {
    static constexpr std::string_view name = "Sphere";
    static constexpr std::string_view help =
        "Emits evenly throughout a ball or a shell, or half of one.";
    using Needs = Parts<Position, Velocity>;

    float radius = 50;
    float inner_radius = 0;
    bool hemisphere = false;
    bool outward = true;

    void declare(Parameters& list) {
        list.add("radius", radius, {.help = "The outer radius.", .unit = "units", .lowest = 0});
        list.add("inner_radius", inner_radius,
                 {.help = "The radius of the empty centre. Set it equal to `radius` to emit only "
                          "from the surface.",
                  .unit = "units",
                  .lowest = 0});
        list.add("hemisphere", hemisphere,
                 {.help = "If true, it emits only from the half that `direction` points to."});
        list.add(
            "outward", outward,
            {.help = "If true, particles fly away from the centre instead of along `direction`."});
    }

    [[nodiscard]] std::string problem() const {
        return inner_radius > radius ? "'inner_radius' is greater than 'radius'" : "";
    }

    [[nodiscard]] bool aims() const { return outward; }
    [[nodiscard]] bool is_half() const { return hemisphere; }

    void initialise(auto& p, auto& random) const {
        const float hollow = radius > 0 ? inner_radius / radius : 1;
        const auto reach = cube_root(random.between(maximum(hollow * hollow * hollow, 1e-20F), 1));
        const auto z = random.between(hemisphere ? 0 : -1, 1);
        const auto around = unit_circle(random.unit()) * square_root(1.0F - z * z);
        const Vector3 heading{around.x, around.y, z};
        get<Position>(p) = heading * (reach * radius);
        if (outward) {
            get<Velocity>(p) = heading;
        }
    }
};

} // namespace mote
