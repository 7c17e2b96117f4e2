#pragma once

#include <mote/core/parameters.hpp>
#include <mote/core/parts.hpp>

namespace mote {

struct Rotator {
    static constexpr std::string_view name = "Rotator";
    static constexpr std::string_view help = "Gives each particle an angle and a steady spin.";
    using Needs = Parts<Rotation, Spin>;

    Range rotation{};
    Range spin{};

    void declare(Parameters& list) {
        const ParameterInfo angle{
            .help = "One end of the range from which a new particle's angle is chosen at random.",
            .unit = "degrees"};
        const ParameterInfo speed{.help = "One end of the range from which a new particle's speed "
                                          "of rotation is chosen at random.",
                                  .unit = "degrees/s"};
        list.add("rotation_range_start", rotation.min, angle);
        list.add("rotation_range_end", rotation.max, angle);
        list.add("rotation_speed_range_start", spin.min, speed);
        list.add("rotation_speed_range_end", spin.max, speed);
    }

    void initialise(auto& p, auto& random) const {
        get<Rotation>(p) = random.within(rotation);
        get<Spin>(p) = random.within(spin);
    }

    void update(auto& p, auto dt) const { get<Rotation>(p) += get<const Spin>(p) * dt; }
};

} // namespace mote
