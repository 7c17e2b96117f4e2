#include "runtime/description/looks.hpp"

#include "runtime/kernels/draw_program.hpp"

namespace mote::detail {

namespace {

void declare_style(Parameters& list, const std::string& prefix, StripStyle& style) {
    list.add_choice(
        prefix + "uv", style.uv, {"age", "stretch", "tile"},
        {.help = "What the texture's U measures along the strip. `age` is time. `stretch` fits the "
                 "texture once from head to tail, and `tile` repeats it from the head on."});
    list.add(
        prefix + "tile_length", style.tile_length,
        {.help = "The length of one repeat of a tiled texture.", .unit = "units", .lowest = 1e-6});
    list.add_choice(
        prefix + "facing", style.facing, {"camera", "fixed", "source"},
        {.help = "`camera` turns the strip to face the camera. `fixed` lays its width along the "
                 "axis. `source` does too, but turns the axis as the instance was turned when each "
                 "point was made, as a sword's slash needs."});
    list.add(prefix + "axis", style.axis,
             {.help = "The direction of the strip's width, unless it faces the camera. It points "
                      "to the top of the texture."});
    list.add(
        prefix + "segments", style.segments,
        {.help = "How many pieces of a smooth curve join each two points. 1 is a straight line.",
         .lowest = 1,
         .highest = 16});
    list.add(prefix + "width_key", style.width_keys,
             {.help = "A factor for the width, from 0 at the strip's head to 1 at its tail.",
              .lowest = 0,
              .highest = 1e4,
              .key_times = {0, 1}});
    list.add(prefix + "colour_key", style.colour_keys,
             {.help = "A factor for the colour, from 0 at the strip's head to 1 at its tail.",
              .lowest = 0,
              .highest = 1e4,
              .key_times = {0, 1}});
}

void declare_trail(Parameters& list, Trail& trail) {
    list.add("trail_time", trail.time,
             {.help = "How many seconds of a particle's path its trail shows. 0 means no trail.",
              .unit = "s",
              .lowest = 0,
              .highest = 1e6});
    list.add("trail_points", trail.points,
             {.help = "The number of past positions that a trail stores.",
              .lowest = 2,
              .highest = most_trail_points});
    list.add("trail_width", trail.width,
             {.help = "The trail's width, as a multiple of the particle's width.",
              .lowest = 0,
              .highest = 1e4});
    list.add(
        "trail_end_width", trail.end_width,
        {.help = "Multiplies the trail's width at its tail, unless it has a `trail_width_key`.",
         .lowest = 0,
         .highest = 1e4});
    list.add("trail_end_colour", trail.end_colour,
             {.help = "Multiplies the particle's colour at the trail's tail, unless it has a "
                      "`trail_colour_key`.",
              .lowest = 0,
              .highest = 1e4});
    list.add("trail_material", trail.material.name,
             {.help = "The trail's material. Without one, the trail is a soft additive streak."});
    list.add("trail_outlives", trail.outlives,
             {.help = "Keep a trail after its particle dies, until its tail has caught up."});
    declare_style(list, "trail_", trail.style);
}

void declare_shading(Parameters& list, Shading& shading) {
    list.add("lit", shading.lit, {.help = "Light the particles with the host's lights."});
    list.add("lit_roundness", shading.roundness,
             {.help = "How a lit sprite or strip with no normal map takes the light: 0 as a flat "
                      "card, and 1 as a ball or a tube.",
              .lowest = 0,
              .highest = 1});
    list.add("lit_translucency", shading.translucency,
             {.help = "The fraction of the light that passes through to the side away from it.",
              .lowest = 0,
              .highest = 1});
    list.add("rim_colour", shading.rim_colour,
             {.help = "Rim light: this is added where a mesh's surface turns away from the camera.",
              .lowest = 0,
              .highest = 1e4});
    list.add(
        "rim_power", shading.rim_power,
        {.help = "A higher power makes the rim light narrower.", .lowest = 0.01, .highest = 100});
    list.add("camera_fade", shading.camera_fade,
             {.help =
                  "Two distances in front of the camera. Pixels are invisible up to the nearer, "
                  "and fade in until the further.",
              .unit = "units",
              .lowest = 0});
    list.add("shade", shading.code,
             {.help = "A block of code that runs for each pixel, after the material."});
}

void declare_lights(Parameters& list, ParticleLights& lights) {
    list.add("light_range", lights.range,
             {.help = "Makes particles into point lights that reach this far. 0 means no lights.",
              .unit = "units",
              .lowest = 0});
    list.add("light_intensity", lights.intensity,
             {.help = "A light's colour is its particle's colour × its alpha × this.",
              .lowest = 0,
              .highest = 1e4});
    list.add("light_count", lights.count,
             {.help = "The most lights in one instance. The brightest particles are chosen.",
              .lowest = 1,
              .highest = 1024});
}

} // namespace

void declare_looks(Parameters& list, Description& description) {
    declare_trail(list, description.trail);
    declare_style(list, "ribbon_", description.ribbon);
    declare_shading(list, description.shading);
    declare_lights(list, description.lights);
}

} // namespace mote::detail
