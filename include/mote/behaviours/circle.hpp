#pragma once

#include <mote/behaviours/emission_order.hpp>
#include <mote/core/maths.hpp>
#include <mote/core/parts.hpp>

namespace mote {

struct Circle {
    static constexpr std::string_view name = "Circle";
    static constexpr std::string_view help = "Emits evenly over a disc, a ring or an arc in the XY "
                                             "plane. The emitter's `direction` does not rotate it.";
    using Needs = Parts<Position, Velocity>;
    static constexpr bool keeps_its_axes = true;

    float radius = 50;
    float hole = 0;
    float arc_start = 0;
    float arc = 360;
    bool outward = true;
    EmissionOrder order{};

    void declare(Parameters& list) {
        list.add("radius", radius, {.help = "The outer radius.", .unit = "units", .lowest = 0});
        list.add("hole", hole,
                 {.help = "The radius of the empty centre, as a fraction of `radius`. With 1, it "
                          "emits only from the edge.",
                  .lowest = 0,
                  .highest = 1});
        list.add("arc_start", arc_start,
                 {.help = "Where the arc starts, measured from +X towards +Y.", .unit = "degrees"});
        list.add("arc", arc,
                 {.help = "How far round it reaches.",
                  .unit = "degrees",
                  .lowest = -360,
                  .highest = 360});
        list.add(
            "outward", outward,
            {.help = "If true, particles fly away from the centre instead of along `direction`."});
        order.declare(list);
    }

    [[nodiscard]] bool aims() const { return outward; }
    [[nodiscard]] bool reads_birth_order() const { return order.is_ordered(); }

    void initialise(auto& p, auto& random) const {
        const auto along = order.place(p, random, absolute(arc) == 360);
        const auto around = unit_circle((along * arc + arc_start) / 360.0F);
        const auto reach = square_root(random.between(hole * hole, 1)) * radius;
        const auto heading = Vec3{1, 0, 0} * around.x + Vec3{0, 1, 0} * around.y;
        get<Position>(p) = heading * reach;
        if (outward) {
            get<Velocity>(p) = heading;
        }
    }
};

} // namespace mote
