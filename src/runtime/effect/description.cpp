#include <mote/runtime/description.hpp>

namespace mote {

void Emitter::declare(Parameters& list) {
    list.add("name", name,
             {.help = "Lets another emitter's `emit_emitter` refer to this one, which then fires "
                      "only as a copy."});
    list.add("emit_emitter", emit_emitter,
             {.help = "Emit copies of the named emitter, each a particle that itself emits."});
    list.add("position", position, {.help = "From the instance's origin.", .unit = "units"});
    list.add_computed(
        "direction", direction,
        {.help = "Which way particles leave; for `Point` the default is 1 0 0. It resets `up`."},
        [this](Vec3 value) {
            direction = value;
            up = {0, 0, 0};
        });
    list.add(
        "up", up,
        {.help = "Turns the shape about `direction`; zero picks one. Write it after `direction`."});
    list.add("direction_position_reference", direction_position_reference,
             {.help = "If the fourth number is not 0, particles fly away from the point that the "
                      "first three give."});
    list.add("angle", angle,
             {.help = "From the cone's axis to its edge; 180 or more is the whole sphere.",
              .unit = "degrees"});
    list.add("emission_rate", emission_rate,
             {.help = "Births a second; for a burst, its size.",
              .unit = "1/s",
              .lowest = 0,
              .highest = 1e9});
    list.add("velocity", velocity, {.help = "A newborn's speed.", .unit = "units/s"});
    list.add("time_to_live", time_to_live,
             {.help = "A newborn's life; in a script, at least 0.017.", .unit = "s"});
    list.add(
        "duration", duration,
        {.help = "How long it stays on. 0 is for ever; below 0 it fires one burst.", .unit = "s"});
    list.add("repeat_delay", repeat_delay,
             {.help = "How long it then stays off. 0 is for ever.", .unit = "s"});
    list.add_pair("colour", colour_start, colour_end, {.help = "A newborn's colour."});
    const ParameterInfo end{.help = "One end of a draw for each channel."};
    list.add("colour_range_start", colour_start, end);
    list.add("colour_range_end", colour_end, end);
}

void Description::declare(Parameters& list) {
    list.add("quota", quota,
             {.help = "The most particles that one instance holds.", .lowest = 1, .highest = 2e9});
    list.add("emit_emitter_quota", emit_emitter_quota,
             {.help = "The most copies of emitters, split evenly among the emitted names.",
              .lowest = 1,
              .highest = 1e9});
    list.add("material", material.name,
             {.help = "With none, particles are soft additive sprites."});
    list.add("particle_width", particle_size.x, {.help = "A newborn's width.", .unit = "units"});
    list.add("particle_height", particle_size.y, {.help = "A newborn's height.", .unit = "units"});
    list.add("cull_each", cull_each,
             {.help = "Leave out each sprite that is out of view, not only whole instances."});
    list.add("sorted", sorted, {.help = "Draw from far to near."});
    list.add("local_space", local_space, {.help = "Particles follow the instance as it moves."});
    list.add("iteration_interval", iteration_interval,
             {.help = "A fixed step, which makes the effect the same at any frame rate. 0 is one "
                      "step for each update.",
              .unit = "s"});
    list.add("nonvisible_update_timeout", nonvisible_update_timeout,
             {.help = "Stop updating after so long out of sight. 0 is never.", .unit = "s"});

    list.add_choice(
        "billboard_type", billboard.type,
        {"point", "oriented_common", "oriented_self", "perpendicular_common", "perpendicular_self"},
        {.help = "Face the camera; turn about an axis to face it; or stand across an axis. The "
                 "axis is `common_direction`, or for `self` the velocity."});
    list.add_choice("billboard_origin", billboard.origin,
                    {"top_left", "top_center", "top_right", "center_left", "center", "center_right",
                     "bottom_left", "bottom_center", "bottom_right"},
                    {.help = "The point of the quad that is at the particle."});
    list.add_choice(
        "billboard_rotation_type", billboard.rotation_type, {"texcoord", "vertex"},
        {.help = "Turn the picture anticlockwise within the quad, or the quad itself clockwise."});
    list.add("common_direction", billboard.common_direction,
             {.help = "The axis of the `common` types. Its length scales the quad.",
              .lowest = -1e4,
              .highest = 1e4});
    list.add(
        "common_up_vector", billboard.common_up_vector,
        {.help = "Which way is up for the `perpendicular` types.", .lowest = -1e4, .highest = 1e4});
    list.add("point_rendering", billboard.point_rendering,
             {.help = "Draw points that the material sizes, with no rotation."});
    list.add("accurate_facing", billboard.accurate_facing,
             {.help = "Face the camera's position instead of its plane."});
    list.add_computed("texture_sheet_size",
                      Vec2{to_float(billboard.sheet_rows), to_float(billboard.sheet_columns)},
                      {.help = "Rows and columns of cells in the texture.",
                       .lowest = 1,
                       .highest = 4096,
                       .whole = true},
                      [this](Vec2 size) {
                          billboard.sheet_rows = to_int(size.x);
                          billboard.sheet_columns = to_int(size.y);
                      });
}

} // namespace mote
