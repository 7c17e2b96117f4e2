#pragma once

#include <mote/core/parameters.hpp>
#include <mote/core/parts.hpp>

namespace mote {

/// This works only in scripts and descriptions. In a `ParticleSystem`, use the death trigger.
struct SubEmitter {
    static constexpr std::string_view name = "SubEmitter";
    static constexpr std::string_view help =
        "Starts particles of another system where something happens to one of this system's.";
    using Needs = Parts<Position>;

    enum class On : std::uint8_t { birth, death, collision };

    On on = On::death;
    std::string system{};
    int count = 1;
    float chance = 1;
    float inherit_velocity = 0;
    bool inherit_colour = false;
    bool align_to_normal = false;
    int loops = 4;

    void declare(Parameters& list) {
        list.add_choice("on", on, {"birth", "death", "collision"},
                        {.help = "The event. Lying or sliding on a surface is no collision."});
        list.add("system", system,
                 {.help = "They are drawn from its first emitter, which then does not fire by "
                          "itself."});
        list.add("count", count, {.help = "For each event.", .lowest = 0, .highest = 1e6});
        list.add("chance", chance,
                 {.help = "The share of events that start any.", .lowest = 0, .highest = 1});
        list.add("inherit_velocity", inherit_velocity,
                 {.help =
                      "The share of the particle's velocity that they get on top of their own; at "
                      "a collision, of its rebound.",
                  .lowest = -100,
                  .highest = 100});
        list.add("inherit_colour", inherit_colour,
                 {.help = "Multiply their red, green and blue by the particle's."});
        list.add("align_to_normal", align_to_normal,
                 {.help = "At a collision, turn the emitter so that +Y is the surface's normal."});
        list.add("loops", loops,
                 {.help =
                      "In a cycle of systems, how often a line of descent may go round. Give it "
                      "on any one of the cycle's SubEmitters.",
                  .lowest = 0,
                  .highest = 64});
    }

    [[nodiscard]] std::string problem() const {
        return system.empty() ? "'system' is missing: a SubEmitter needs one" : "";
    }
};

} // namespace mote
