#include <mote/runtime/description.hpp>

#include "runtime/description/for_ever.hpp"
#include "runtime/description/looks.hpp"

#include <mote/behaviours/detail/over_life.hpp>

namespace mote {

namespace {

/// Declares a float or a vector, as `current` has one number or more.
void declare_floats(Parameters& list, std::string name, const Floats& current,
                    const ParameterInfo& info, const auto& assign) {
    const auto add = [&]<class T>(const T& /*kind*/) {
        list.add_computed(std::move(name), detail::assemble<T>([&](auto i) { return current[i]; }),
                          info, [assign](const T& value) { assign(Floats(value)); });
    };
    current.size() == 4   ? add(Vec4{})
    : current.size() == 3 ? add(Vec3{})
    : current.size() == 2 ? add(Vec2{})
                          : add(0.0F);
}

} // namespace

void Emitter::declare(Parameters& list) {
    list.add("name", name,
             {.help = "The emitter's name. If another emitter's `emit_emitter` names it, only its "
                      "copies emit."});
    list.add("emit_emitter", emit_emitter,
             {.help = "Spawn copies of the named emitter instead of particles. Each copy moves "
                      "like a particle, and emits particles itself."});
    list.add(
        "position", position,
        {.help = "The emitter's position, relative to the instance's origin.", .unit = "units"});
    list.add_computed("direction", direction,
                      {.help = "The direction in which particles leave. For `Point`, the default "
                               "is 1 0 0. Setting it resets `up`."},
                      [this](Vec3 value) {
                          direction = value;
                          up = {0, 0, 0};
                      });
    list.add("up", up,
             {.help = "The shape's up axis, which rotates it around `direction`. With zero, one is "
                      "chosen automatically. Write it after `direction`."});
    list.add("direction_position_reference", direction_position_reference,
             {.help = "If the fourth number is not 0, particles fly away from the point that the "
                      "first three give."});
    list.add(
        "angle", angle,
        {.help =
             "Particles leave within this angle of `direction`. 180 or more means all directions.",
         .unit = "degrees"});
    list.add("emission_rate", emission_rate,
             {.help = "The number of particles spawned each second. For a burst, it is the number "
                      "in the burst.",
              .unit = "1/s",
              .lowest = 0,
              .highest = 1e9});
    list.add("rate_over_distance", rate_over_distance,
             {.help = "The number of particles spawned for each unit that the emitter travels, in "
                      "addition to `emission_rate`.",
              .unit = "1/unit",
              .lowest = 0,
              .highest = 1e6});
    list.add("rate_key", rate_keys,
             {.help = "A curve that multiplies `emission_rate` and `rate_over_distance`. Its times "
                      "are seconds since the system started.",
              .lowest = 0,
              .highest = 1e6,
              .key_times = detail::keys_in_seconds});
    detail::declare_interpolation(list, "rate_interpolation", rate_interpolation);
    list.add("rate_loop", rate_loop,
             {.help = "Repeat the `rate_key` curve from the start when its last key is reached."});
    list.add(
        "start_delay", start_delay,
        {.help = "How long the emitter waits before it first starts.", .unit = "s", .lowest = 0});
    list.add(
        "inherit_velocity", inherit_velocity,
        {.help = "The fraction of the emitter's own velocity that is added to a new particle's.",
         .lowest = -100,
         .highest = 100});
    list.add("velocity", velocity, {.help = "A new particle's speed.", .unit = "units/s"});
    list.add(
        "time_to_live", time_to_live,
        {.help = "A new particle's lifetime. In a script, it is at least 0.017.", .unit = "s"});
    list.add("duration", duration,
             {.help = "How long the emitter stays on. 0 means for ever. With a negative value, it "
                      "spawns one burst of particles at once.",
              .unit = "s"});
    list.add("repeat_delay", repeat_delay,
             {.help = "How long the emitter stays off after its `duration`, before it starts "
                      "again. 0 means that it never does.",
              .unit = "s"});
    list.add_pair("colour", colour_start, colour_end, {.help = "A new particle's colour."});
    const ParameterInfo end{.help = "One end of the range from which each channel of a new "
                                    "particle's colour is chosen at random."};
    list.add("colour_range_start", colour_start, end);
    list.add("colour_range_end", colour_end, end);
    list.add(
        "colour_key", colour_keys,
        {.help =
             "A ramp or a palette. A colour that is picked from it multiplies each new particle's.",
         .key_times = {0, 1}});
    list.add_choice(
        "colour_pick", colour_pick, {"ramp", "palette", "ramp_in_order", "palette_in_order"},
        {.help = "`ramp` picks any blend of neighbouring `colour_key`s, and `palette` picks one of "
                 "the keys. In order, a burst or one second of emission runs through a ramp, and "
                 "particles take a palette's colours in turn."});
    list.add("flat", flat,
             {.help =
                  "For 2D: the shape lies in the XY plane whatever the `direction`, and particles "
                  "leave within that plane."});
}

void NamedParameter::declare(Parameters& list) {
    declare_floats(
        list, "default", initial_value(),
        {.help = "The parameter's value until the game sets one. It has 1 to 4 numbers."},
        [this](const Floats& value) {
            initial = value[0];
            initial_vector = value.size() > 1 ? value : Floats();
        });
    list.add("emitter", emitter,
             {.help = "The `name` of the emitters that the parameter applies to. By default, it "
                      "applies to all."});
    const auto factor = [](std::string_view help) {
        return ParameterInfo{.help = help, .lowest = 0, .highest = 1e4};
    };
    list.add("rate", rate,
             factor("A value of the parameter, and the factor for `emission_rate` and "
                    "`rate_over_distance` at that value."));
    list.add(
        "speed", speed,
        factor(
            "A value of the parameter, and the factor for a new particle's speed at that value."));
    list.add(
        "size", size,
        factor(
            "A value of the parameter, and the factor for a new particle's size at that value."));
    list.add("life", life,
             factor("A value of the parameter, and the factor for a new particle's lifetime at "
                    "that value."));
    list.add(
        "colour", colour,
        factor(
            "A value of the parameter, and the factor for a new particle's colour at that value."));
    list.add("tint", tint,
             factor("A value of the parameter, and the factor for every live particle's colour "
                    "when it is drawn."));
}

void NamedAttribute::declare(Parameters& list) {
    declare_floats(list, "default", initial,
                   {.help = "A new particle's value. It has 1 to 4 numbers."},
                   [this](const Floats& value) { initial = value; });
}

template <class T>
void NamedCurve<T>::declare(Parameters& list) {
    list.add("key", keys, {.help = "The result for an argument, which is the key's first number."});
    detail::declare_interpolation(list, "interpolation", interpolation);
}

template struct NamedCurve<float>;
template struct NamedCurve<Rgba>;

void Member::declare(Parameters& list) {
    list.add("delay", delay,
             {.help = "How long after this system the member starts.", .unit = "s", .lowest = 0});
}

void Description::declare(Parameters& list) {
    list.add(
        "quota", quota,
        {.help = "The most particles of this system that can be alive at once in one instance.",
         .lowest = 1,
         .highest = 2e9});
    list.add("emit_emitter_quota", emit_emitter_quota,
             {.help = "The most emitters spawned by `emit_emitter` that can be alive at once. It "
                      "is split evenly among the names that are emitted.",
              .lowest = 1,
              .highest = 1e9});
    list.add(
        "material", material.name,
        {.help =
             "The material to draw particles with. Without one, they are soft additive sprites."});
    list.add("particle_width", particle_size.x,
             {.help = "A new particle's width.", .unit = "units"});
    list.add("particle_height", particle_size.y,
             {.help = "A new particle's height.", .unit = "units"});
    list.add(
        "cull_each", cull_each,
        {.help =
             "Cull each sprite that is out of view. Otherwise only whole instances are culled."});
    list.add("sorted", sorted, {.help = "Sort the particles, and draw them from far to near."});
    list.add("local_space", local_space, {.help = "Particles follow the instance as it moves."});
    list.add("iteration_interval", iteration_interval,
             {.help = "A fixed time step, which makes the effect the same at any frame rate. With "
                      "0, each update is one step.",
              .unit = "s"});
    list.add("draw_between_steps", draw_between_steps,
             {.help = "With a fixed time step, draw particles where they will have got to since "
                      "the last step. That keeps slow motion smooth."});
    list.add_choice("simulation", simulation, {"cpu", "gpu"},
                    {.help = "Where the particles are simulated. `gpu` suits many thousands of "
                             "them. Where it is not available, they play on the CPU."});
    list.add("nonvisible_update_timeout", nonvisible_update_timeout,
             {.help = "Stop updating an instance after it has been out of view for this long. 0 "
                      "means never.",
              .unit = "s"});

    list.add_choice(
        "draw_order", draw_order, {"automatic", "oldest_first", "newest_first"},
        {.help = "The order in which particles are drawn, unless they are `sorted`. `automatic` "
                 "draws the oldest first if the order affects the picture."});
    list.add("soft_distance", soft_distance,
             {.help = "Soft particles: a sprite fades out where it is within this distance of the "
                      "scene behind it.",
              .unit = "units",
              .lowest = 0});
    list.add("premultiplied_alpha", premultiplied_alpha,
             {.help = "Set this if the textures' colours are already multiplied by their alpha. "
                      "Mote then does the same to the particles' colours, and blends with `one "
                      "one_minus_src_alpha`."});
    list.add_choice(
        "renderer", renderer, {"billboard", "mesh", "ribbon", "none"},
        {.help = "What particles are drawn as. A `billboard` is a flat sprite. A `ribbon` joins "
                 "each emitter's particles in order of birth. `none` draws only the trails."});
    list.add("mesh", mesh,
             {.help = "The OBJ file for `renderer mesh`. The particle's width scales its X and Z, "
                      "and the particle's height scales its Y."});
    list.add_choice("mesh_orientation", mesh_orientation, {"tumble", "upright", "along_velocity"},
                    {.help = "The axis that a mesh rotates around. `tumble` gives each particle "
                             "its own axis, and `upright` uses Y. `along_velocity` points the "
                             "mesh's Y along the velocity, and rotates around that."});
    list.add("mesh_shading", mesh_shading,
             {.help = "How much darker a face is when turned away from a light above.",
              .lowest = 0,
              .highest = 1});
    detail::declare_looks(list, *this);

    list.add("stretch", billboard.stretch,
             {.help = "Stretches a sprite by adding its speed × this to its height. A `point` "
                      "billboard also turns to lie along its motion.",
              .unit = "s",
              .lowest = 0,
              .highest = 1e4});
    list.add_choice(
        "billboard_type", billboard.type,
        {"point", "oriented_common", "oriented_self", "perpendicular_common", "perpendicular_self"},
        {.help = "How a sprite is oriented. `point` faces the camera. The `oriented` types turn "
                 "around an axis to face it, and the `perpendicular` types stand at right angles "
                 "to an axis. The axis is `common_direction` for the `common` types, and the "
                 "velocity for the `self` types."});
    list.add_choice("billboard_origin", billboard.origin,
                    {"top_left", "top_center", "top_right", "center_left", "center", "center_right",
                     "bottom_left", "bottom_center", "bottom_right"},
                    {.help = "The point of the sprite that is placed at the particle's position."});
    list.add_choice(
        "billboard_rotation_type", billboard.rotation_type, {"texcoord", "vertex"},
        {.help = "What a particle's rotation turns. `texcoord` turns the texture anticlockwise "
                 "within the sprite, and `vertex` turns the sprite itself clockwise."});
    list.add("common_direction", billboard.common_direction,
             {.help = "The axis for the `common` billboard types. Its length scales the sprite.",
              .lowest = -1e4,
              .highest = 1e4});
    list.add(
        "common_up_vector", billboard.common_up_vector,
        {.help = "Which way is up for the `perpendicular` types.", .lowest = -1e4, .highest = 1e4});
    list.add(
        "point_rendering", billboard.point_rendering,
        {.help =
             "Draw particles as points. The material sets their size, and they do not rotate."});
    list.add("accurate_facing", billboard.accurate_facing,
             {.help = "Turn each sprite towards the camera's position, instead of keeping it "
                      "parallel to the screen."});
    list.add_computed("texture_sheet_size",
                      Vec2{to_float(billboard.sheet_rows), to_float(billboard.sheet_columns)},
                      {.help = "The numbers of rows and columns of cells in a flipbook texture.",
                       .lowest = 1,
                       .highest = 4096,
                       .whole = true},
                      [this](Vec2 size) {
                          billboard.sheet_rows = to_int(size.x);
                          billboard.sheet_columns = to_int(size.y);
                      });
}

} // namespace mote
