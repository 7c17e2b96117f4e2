#include "runtime/shaders/merged_shaders.hpp"

#include "core/digest.hpp"
#include "core/text.hpp"
#include "runtime/shaders/glsl_parts.hpp"

namespace mote::detail {

namespace {

// These are the plain shaders, with macros that take the system's values from its part.

constexpr std::string_view merged_varyings = R"(
LOCATION(0) VARYING vec4 base;
LOCATION(1) VARYING vec3 in_view;
LOCATION(2) VARYING vec4 picture_places;
LOCATION(3) flat VARYING float next_share;
LOCATION(4) flat VARYING vec4 part_colouring;
LOCATION(5) flat VARYING vec4 part_texture;
)";

constexpr std::string_view merged_vertex_values = R"(
// For each sprite, or each vertex of a strip: from the batch's part_indices.
layout(location = 8) in uint part_index;
vec2 sprite_uv;
vec4 cell_corners;
vec3 cell_size_and_share;

vec4 part_row(int row) {
    return parts[int(part_index) * 4 + row];
}

int part_mirror() {
    return mirror != 0 ? int(part_row(1).z) : 0;
}

#define sheet ivec2(part_row(0).xy)
#define cell_loop ivec2(part_row(0).zw)
#define centring part_row(1).xy
#define mirror part_mirror()
#define is_stand_in int(part_row(1).w)
)";

constexpr std::string_view merged_vertex_end = R"(    part_colouring = part_row(2);
    part_texture = part_row(3);
}
)";

constexpr std::string_view merged_fragment_values = R"(
#define colour_op int(part_colouring.x)
#define alpha_test int(part_colouring.y)
#define alpha_reference part_colouring.z
#define soft_distance (has_scene_depth != 0 ? part_colouring.w : 0.0)
#define has_border ivec2(part_texture.xy)
#define has_straight_alpha ((int(part_texture.w) & 1) != 0)
#define is_additive ((int(part_texture.w) & 2) != 0)
#define unseen vec4(vec3(has_straight_alpha ? -1.0 : 0.0), 0.0)
)";

constexpr std::string_view merged_main = R"(
void main() {
    vec2 along_x = dFdx(picture_places.xy);
    vec2 along_y = dFdy(picture_places.xy);
    vec4 texel = texel_at(picture_places.xy, along_x, along_y);
    if (next_share > 0.0) {
        texel = cross_faded(texel, texel_at(picture_places.zw, along_x, along_y), next_share);
    }
    vec4 colour = combined(base, bordered(texel, picture_places.xy, has_border), colour_op);
)";

constexpr std::string_view merged_blending =
    R"(    // Premultiplied, so that one blend serves every part.
    fragment = clamps_colour != 0 ? clamp(fragment, 0.0, 1.0) : fragment;
    fragment = vec4(fragment.rgb * (has_straight_alpha ? fragment.a : 1.0), is_additive ? 0.0 : fragment.a);
}
)";

/// Null if something stands in for it.
const Image* image_of(const BatchPart& part) {
    const std::vector<Texture>& frames = part.material->frames;
    return part.frame < frames.size() ? frames[part.frame].image.get() : nullptr;
}

} // namespace

std::uint32_t merge_state_of(const Description& system, const Material& material, Batch::Kind kind,
                             bool is_mirrored) {
    using enum BlendFactor;
    const auto [source, destination] = material.blend;
    if (kind == Batch::Kind::meshes || material.depth_write ||
        (source != one && source != src_alpha) ||
        (destination != one && destination != one_minus_src_alpha)) {
        return 0;
    }
    std::uint32_t state = 1;
    const auto add = [&](auto value) { state = state << 3U | static_cast<std::uint32_t>(value); };
    add(kind);
    add(material.depth_check ? material.depth_function : Comparison::always_pass);
    if (kind == Batch::Kind::sprites && material.culling != Culling::none) {
        // All that decides which way its sprites wind.
        const Billboard& billboard = system.billboard;
        add(material.culling);
        add(is_mirrored);
        add(billboard.point_rendering);
        add(billboard.accurate_facing);
        add(billboard.type == BillboardType::point);
        add(mirror_for_y_down(billboard) != SpriteMirror::none);
    }
    return state;
}

Material merged_material(const Material& part) {
    return {.blend = {BlendFactor::one, BlendFactor::one_minus_src_alpha},
            .depth_check = part.depth_check,
            .depth_function = part.depth_function,
            .culling = part.culling,
            .frames = {}};
}

bool have_one_texture(const BatchPart& a, const BatchPart& b) {
    const Material& first = *a.material;
    const Material& second = *b.material;
    if (image_of(a) != image_of(b) || first.frames.empty() != second.frames.empty() ||
        first.filtered != second.filtered) {
        return false;
    }
    if (image_of(a) != nullptr) {
        return first.address_u == second.address_u && first.address_v == second.address_v;
    }
    // A host may load the file itself, or find the material by name. The soft sprite goes by the
    // blend.
    return first.name == second.name && first.blend.source == second.blend.source &&
           (first.frames.empty() || first.frames[a.frame] == second.frames[b.frame]);
}

std::array<Vec4, part_rows> part_values(const BatchPart& part, bool has_picture) {
    const SystemValues system(*part.system, *part.material, Batch::Kind::sprites, has_picture);
    const Blend blend = part.material->blend;
    const int blending = (blend.source == BlendFactor::src_alpha ? 1 : 0) +
                         (blend.destination == BlendFactor::one ? 2 : 0);
    return {{{to_float(system.sheet.x), to_float(system.sheet.y), to_float(part.first_cell),
              to_float(part.last_cell)},
             {system.centring.x, system.centring.y,
              to_float(static_cast<int>(mirror_for_y_down(part.system->billboard))),
              to_float(system.is_stand_in)},
             {to_float(system.colour_op), to_float(system.alpha_test), system.alpha_reference,
              system.soft_distance},
             {to_float(system.has_border.x), to_float(system.has_border.y), to_float(part.texture),
              to_float(blending)}}};
}

ShaderPlan merged_shaders() {
    static_assert(part_input == 8 && part_rows == 4);
    ShaderPlan plan;
    plan.is_merged = true;
    std::string samplers = "\n";
    std::string cases;
    for (std::size_t index = 0; index < BatchPart::most_textures; ++index) {
        const std::string& name = plan.samplers.emplace_back(concat("texture_", index));
        samplers +=
            concat("BINDING(", first_unit_slot + index, ") uniform sampler2D ", name, ";\n");
        cases += concat(index + 1 < BatchPart::most_textures ? concat("    case ", index)
                                                             : "    default",
                        ": return textureGrad(", name, ", place, along_x, along_y);\n");
    }
    plan.vertex =
        concat(glsl::vertex_inputs, "#define VARYING out", merged_varyings, merged_vertex_values,
               glsl::vertex_main, glsl::picture_places, merged_vertex_end);
    plan.fragment = concat("#define VARYING in", merged_varyings, merged_fragment_values,
                           glsl::fragment_functions, samplers,
                           "\nvec4 texel_at(vec2 place, vec2 along_x, vec2 along_y) {\n"
                           "    switch (int(part_texture.z)) {\n",
                           cases, "    }\n}\n", merged_main, glsl::softening, glsl::fragment_end,
                           merged_blending);
    plan.digest = digest_of(plan.vertex + plan.fragment);
    return plan;
}

} // namespace mote::detail

std::array<mote::Vec4, 4> mote::shader_values(const BatchPart& part) {
    return detail::part_values(part, detail::has_picture(*part.material, part.frame));
}
