#include <mote/runtime/description.hpp>

#include "runtime/description/for_ever.hpp"
#include "runtime/kernels/draw_program.hpp"

#include <mote/behaviours/detail/over_life.hpp>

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
    list.add("rate_over_distance", rate_over_distance,
             {.help = "Births for each unit that the emitter travels, on top of `emission_rate`.",
              .unit = "1/unit",
              .lowest = 0,
              .highest = 1e6});
    list.add("rate_key", rate_keys,
             {.help = "Seconds since the system started, and a factor for both rates.",
              .lowest = 0,
              .highest = 1e6,
              .key_times = detail::keys_in_seconds});
    detail::declare_interpolation(list, "rate_interpolation", rate_interpolation);
    list.add("rate_loop", rate_loop, {.help = "Start the `rate_key`s again at the last one."});
    list.add("start_delay", start_delay,
             {.help = "How long it waits before it first comes on.", .unit = "s", .lowest = 0});
    list.add("inherit_velocity", inherit_velocity,
             {.help = "The share of the emitter's own velocity that a newborn gets.",
              .lowest = -100,
              .highest = 100});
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

void NamedParameter::declare(Parameters& list) {
    list.add("default", initial, {.help = "Its value until the host sets one."});
    list.add("emitter", emitter,
             {.help = "The `name` of the emitters that it drives; by default all."});
    const auto factor = [](std::string_view help) {
        return ParameterInfo{.help = help, .lowest = 0, .highest = 1e4};
    };
    list.add("rate", rate, factor("A value, and the factor for both emission rates."));
    list.add("speed", speed, factor("A value, and the factor for a newborn's speed."));
    list.add("size", size, factor("A value, and the factor for a newborn's size."));
    list.add("life", life, factor("A value, and the factor for a newborn's life."));
    list.add("colour", colour, factor("A value, and the factor for a newborn's colour."));
    list.add("tint", tint,
             factor("A value, and the factor for every particle's colour, as drawn."));
}

void Member::declare(Parameters& list) {
    list.add("delay", delay,
             {.help = "How long after this system it starts.", .unit = "s", .lowest = 0});
}

namespace {

void declare_trail(Parameters& list, Trail& trail) {
    list.add("trail_time", trail.time,
             {.help = "How far back a trail reaches. 0 is no trail.",
              .unit = "s",
              .lowest = 0,
              .highest = 1e6});
    list.add("trail_points", trail.points,
             {.help = "How many past positions it keeps.",
              .lowest = 2,
              .highest = detail::most_trail_points});
    list.add("trail_width", trail.width,
             {.help = "Times the particle's width.", .lowest = 0, .highest = 1e4});
    list.add("trail_end_width", trail.end_width,
             {.help = "Multiplies its width at the far end.", .lowest = 0, .highest = 1e4});
    list.add(
        "trail_end_colour", trail.end_colour,
        {.help = "Multiplies the particle's colour at the far end.", .lowest = 0, .highest = 1e4});
    list.add("trail_material", trail.material.name,
             {.help = "With none, it is a soft additive streak."});
}

} // namespace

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

    list.add_choice("draw_order", draw_order, {"automatic", "oldest_first", "newest_first"},
                    {.help = "Unless `sorted`. `automatic` is oldest first wherever order shows."});
    list.add("soft_distance", soft_distance,
             {.help = "Fade out within this distance of the scene behind.",
              .unit = "units",
              .lowest = 0});
    list.add("premultiplied_alpha", premultiplied_alpha,
             {.help =
                  "The textures' colours are already multiplied by their alpha. Mote does "
                  "the same to the particles', and they blend with `one one_minus_src_alpha`."});
    list.add_choice("renderer", renderer, {"billboard", "mesh", "ribbon", "none"},
                    {.help = "A ribbon joins each emitter's particles in order of birth. `none` "
                             "leaves only the trails."});
    list.add("mesh", mesh, {.help = "An OBJ file. Width scales its X and Z, and height its Y."});
    list.add_choice("mesh_orientation", mesh_orientation, {"tumble", "upright", "along_velocity"},
                    {.help = "The particle's rotation is about an axis of its own, about Y, or "
                             "about its velocity, which the mesh's Y then follows."});
    list.add("mesh_shading", mesh_shading,
             {.help = "How much darker a face is when turned away from a light above.",
              .lowest = 0,
              .highest = 1});
    declare_trail(list, trail);

    list.add("stretch", billboard.stretch,
             {.help = "Adds speed × this to a sprite's height. A `point` billboard turns to lie "
                      "along its motion.",
              .unit = "s",
              .lowest = 0,
              .highest = 1e4});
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
