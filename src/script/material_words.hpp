// The words of OGRE's material language. Those for an enumeration are in its order.
#pragma once

#include <mote/runtime/material.hpp>

#include <array>
#include <string_view>

namespace mote::detail::script::material_words {

template <class... Words>
constexpr auto words(Words... all) {
    return std::array<std::string_view, sizeof...(Words)>{all...};
}

inline constexpr auto blend_factors = words(
    "one", "zero", "dest_colour", "src_colour", "one_minus_dest_colour", "one_minus_src_colour",
    "dest_alpha", "src_alpha", "one_minus_dest_alpha", "one_minus_src_alpha");
inline constexpr auto comparisons = words("always_fail", "always_pass", "less", "less_equal",
                                          "equal", "not_equal", "greater_equal", "greater");
inline constexpr auto cullings = words("none", "clockwise", "anticlockwise");
inline constexpr auto address_modes = words("wrap", "clamp", "mirror", "border");
inline constexpr auto colour_ops = words("modulate", "add", "replace", "alpha_blend");

inline constexpr auto wave_targets = words("scroll_x", "scroll_y", "rotate", "scale_x", "scale_y");
inline constexpr auto wave_forms =
    words("none", "sine", "triangle", "square", "sawtooth", "inverse_sawtooth");
/// These are Mote's own.
inline constexpr auto uses =
    words("colour", "mask", "dissolve", "ramp", "flow", "motion_vectors", "haze", "normal_map",
          "six_way_positive", "six_way_negative", "data");

inline constexpr auto blend_names =
    words("add", "modulate", "colour_blend", "alpha_blend", "replace");
inline constexpr std::array<Blend, blend_names.size()> named_blends{
    {{BlendFactor::one, BlendFactor::one},
     {BlendFactor::dest_colour, BlendFactor::zero},
     {BlendFactor::src_colour, BlendFactor::one_minus_src_colour},
     {BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha},
     {BlendFactor::one, BlendFactor::zero}}};

/// They make no difference to an unlit sprite.
inline constexpr auto harmless =
    words("ambient", "diffuse", "specular", "emissive", "lighting", "shading", "max_lights",
          "start_light", "light_mask", "iteration", "illumination_stage", "light_scissor",
          "light_clip_planes", "normalise_normals", "fog_override", "depth_bias",
          "iteration_depth_bias", "transparent_sorting", "cull_software", "alpha_to_coverage",
          "polygon_mode_overrideable", "point_sprites", "point_size_min", "point_size_max",
          "line_width", "tex_coord_set", "max_anisotropy", "mipmap_bias", "binding_type",
          "content_type", "unordered_access_mip", "compare_test", "comp_func", "sampler_ref",
          "colour_op_multipass_fallback", "tex_border_colour");

/// They would change the picture, and Mote does not draw them.
inline constexpr auto undrawn =
    words("scene_blend_op", "separate_scene_blend_op", "colour_write", "polygon_mode",
          "alpha_op_ex", "env_map", "cubic_texture", "transform");

} // namespace mote::detail::script::material_words
