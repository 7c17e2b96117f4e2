#pragma once

#include <mote/behaviours/emission_order.hpp>
#include <mote/core/parts.hpp>

namespace mote {

struct Line {
    static constexpr std::string_view name = "Line";
    static constexpr std::string_view help =
        "Emits evenly along a line. The emitter's `direction` does not rotate the line.";
    using Needs = Parts<Position>;
    static constexpr bool keeps_its_axes = true;

    Vec3 from{-50, 0, 0};
    Vec3 to{50, 0, 0};
    EmissionOrder order{};

    void declare(Parameters& list) {
        list.add("from", from,
                 {.help = "One end of the line, relative to the emitter's `position`.",
                  .unit = "units"});
        list.add("to", to, {.help = "The other end of the line.", .unit = "units"});
        order.declare(list);
    }

    [[nodiscard]] bool reads_birth_order() const { return order.is_ordered(); }

    void initialise(auto& p, auto& random) const {
        get<Position>(p) = mix(from, to, order.place(p, random, false));
    }
};

} // namespace mote
