#pragma once

#include <mote/core/parameters.hpp>
#include <mote/core/parts.hpp>

namespace mote {

/// This works only in scripts and descriptions. In a `ParticleSystem`, use the death trigger.
struct SubEmitter {
    static constexpr std::string_view name = "SubEmitter";
    static constexpr std::string_view help = "Spawns particles of another system where one of this "
                                             "system's particles is born, dies or collides.";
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
    bool inherit_size = false;
    bool inherit_direction = false;
    bool inherit_rotation = false;
    bool inherit_attributes = true;

    void declare(Parameters& list) {
        list.add_choice("on", on, {"birth", "death", "collision"},
                        {.help = "The event that spawns them. Resting or sliding on a surface does "
                                 "not count as a collision."});
        list.add("system", system,
                 {.help = "The system to spawn particles of. Its first emitter is used, and then "
                          "does not emit by itself."});
        list.add("count", count,
                 {.help = "The number of particles to spawn for each event.",
                  .lowest = 0,
                  .highest = 1e6});
        list.add(
            "chance", chance,
            {.help = "The probability that an event spawns particles.", .lowest = 0, .highest = 1});
        list.add("inherit_velocity", inherit_velocity,
                 {.help = "The fraction of the parent particle's velocity that is added to the new "
                          "particles' own. At a collision, this is its velocity after the bounce.",
                  .lowest = -100,
                  .highest = 100});
        list.add("inherit_colour", inherit_colour,
                 {.help = "Multiply the new particles' red, green and blue by those of the parent "
                          "particle."});
        list.add(
            "inherit_size", inherit_size,
            {.help = "Make the new particles as much larger or smaller as the parent particle "
                     "is, compared with its own system's `particle_width` and `particle_height`."});
        list.add("inherit_direction", inherit_direction,
                 {.help = "Rotate the emitter so that its `direction` is the way that the parent "
                          "particle was moving."});
        list.add("inherit_rotation", inherit_rotation,
                 {.help = "Add the parent particle's `rotation` to the new particles'. Its mesh's "
                          "rotation becomes their source's, for a `MeshRotator`."});
        list.add("inherit_attributes", inherit_attributes,
                 {.help = "Pass on each attribute that both systems declare with the same size."});
        list.add("align_to_normal", align_to_normal,
                 {.help = "At a collision, rotate the emitter so that its +Y axis is the surface's "
                          "normal."});
        list.add("loops", loops,
                 {.help = "If sub-emitters form a cycle, the most times that it repeats. Set it on "
                          "any one SubEmitter of the cycle.",
                  .lowest = 0,
                  .highest = 64});
    }

    [[nodiscard]] std::string problem() const {
        return system.empty() ? "'system' is missing: a SubEmitter needs one" : "";
    }
};

} // namespace mote
