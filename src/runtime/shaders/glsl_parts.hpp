// The fixed parts of the shaders. The dialect defines the names in capitals, and
// shader_values.hpp lists the values that they read.
#pragma once

#include <string_view>

namespace mote::detail::glsl {

inline constexpr std::string_view vertex_inputs = R"(
#if DRAWS_STRIP
const vec4 centre_and_rotation = vec4(0.0);
const vec4 right_and_cell = vec4(0.0);
const vec3 listed_up = vec3(0.0);
#else
// For each instance: a Sprite, whose colour is at location 3.
layout(location = 0) in vec4 centre_and_rotation;
layout(location = 1) in vec4 right_and_cell;
layout(location = 2) in vec3 listed_up;
#endif
layout(location = 3) in vec4 colour;
#if DRAWS_SPRITES
const vec3 own_position = vec3(0.0);
const vec2 own_uv = vec2(0.0);
#else
// For each vertex of a strip, or each corner of a mesh.
layout(location = 4) in vec3 own_position;
layout(location = 5) in vec2 own_uv;
#endif
#if DRAWS_SPRITES || DRAWS_STRIP
const vec3 own_normal = vec3(0.0);
const vec3 z_axis = vec3(0.0);
#else
layout(location = 6) in vec3 own_normal;
layout(location = 7) in vec3 z_axis; // for each instance
#endif
)";

/// This does what `write_vertices` does. It leaves `main` open.
inline constexpr std::string_view vertex_main = R"(
vec2 corner_of(int cell) {
    return vec2(cell % sheet.x, cell / sheet.x % sheet.y) / vec2(sheet);
}

void main() {
    base = vec4(max(colour.rgb, 0.0), clamp(colour.a, 0.0, 1.0));
    vec3 position = own_position;
    vec3 normal = vec3(0.0);
    sprite_uv = own_uv;
    cell_corners = vec4(0.0);
    cell_size_and_share = vec3(1.0, 1.0, 0.0);
    if (kind != 2) {
        vec3 centre = centre_and_rotation.xyz;
        vec3 right = right_and_cell.xyz;
        vec3 up = listed_up;
        if (mirror != 0) {
            vec3 camera_y = vec3(view[0].y, view[1].y, view[2].y);
            centre -= right * centring.x + up * centring.y;
            right = mirror == 1 ? reflect(right, camera_y) : -right;
            up = mirror == 1 ? reflect(up, camera_y) : up;
            centre += right * centring.x + up * centring.y;
        }
        // Top left, bottom left, top right, bottom right: an anticlockwise strip.
        vec2 within = (kind == 0 ? vec2(VERTEX_INDEX >> 1, VERTEX_INDEX & 1) : own_uv) - 0.5;
        position = (right * within.x - up * within.y) * 2.0;
        if (kind == 1) {
            vec3 front = has_z_axis != 0 ? z_axis : cross(right, up / max(length(up), 1e-18));
            position = mat3(right, up, front) * own_position;
            normal = mat3(cross(up, front), cross(front, right), cross(right, up)) * own_normal;
            normal *= (dot(cross(right, up), front) < 0.0 ? -1.0 : 1.0) / max(length(normal), 1e-18);
            base.rgb *= 1.0 - light_and_shading.w * (0.5 - 0.5 * dot(normal, light_and_shading.xyz));
        }
        position += centre;
        // As in OGRE, the texture turns in the coordinates of the whole sheet.
        float angle = radians(mod(centre_and_rotation.w, 360.0));
        mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
        sprite_uv = 0.5 + turn * (within / vec2(sheet)) * vec2(sheet);
        int cell = max(int(right_and_cell.w), 0);
        cell_corners = vec4(corner_of(cell), corner_of(cell == cell_loop.y ? cell_loop.x : cell + 1));
        cell_size_and_share = vec3(1.0 / vec2(sheet), fract(max(right_and_cell.w, 0.0)));
    }
    vec4 seen = view * vec4(position, 1.0);
    in_view = seen.xyz;
    gl_Position = projection * seen;
)";

inline constexpr std::string_view picture_places =
    R"(    // The soft round sprite serves a strip by its middle column.
    sprite_uv.x = kind == 2 && is_stand_in != 0 ? 0.5 : sprite_uv.x;
    picture_places = cell_corners + (sprite_uv * cell_size_and_share.xy).xyxy;
    next_share = cell_size_and_share.z;
)";

inline constexpr std::string_view plain_sampling = R"(
vec4 sample_picture(vec2 place) {
    vec4 texel = texture(picture, place);
    if (next_share > 0.0) {
        texel = cross_faded(texel, texture(picture, picture_places.zw), next_share);
    }
    return bordered(texel, place, has_border);
}
)";

/// The numbers are those of `ColourOp` and `Comparison`.
inline constexpr std::string_view fragment_functions = R"(
layout(location = 0) out vec4 fragment;
BINDING(0) uniform sampler2D picture;

vec4 combined(vec4 colour, vec4 texel, int operation) {
    return vec4(operation == 0 ? texel.rgb * colour.rgb
              : operation == 1 ? texel.rgb + colour.rgb
              : operation == 2 ? texel.rgb
                               : mix(colour.rgb, texel.rgb, texel.a), texel.a * colour.a);
}

// OpenGL ES has no such address mode.
vec4 bordered(vec4 texel, vec2 at, ivec2 has) {
    bvec2 is_outside = greaterThan(abs(at - 0.5), vec2(0.5));
    return (has.x != 0 && is_outside.x) || (has.y != 0 && is_outside.y) ? vec4(0.0, 0.0, 0.0, 1.0) : texel;
}

// Where alpha is straight, the colour of a clear texel must count for nothing.
vec4 cross_faded(vec4 texel, vec4 next, float share) {
    float alpha = mix(texel.a, next.a, share);
    return vec4(mix(texel.rgb, next.rgb, unseen.r < 0.0 && alpha > 0.0 ? share * next.a / alpha : share), alpha);
}

float peak(vec3 colour) {
    return min(max(colour.r, max(colour.g, colour.b)), 1.0);
}

vec4 faded(vec4 colour, float amount) {
    return mix(mix(unseen, colour, lessThan(unseen, vec4(0.0))), colour, amount);
}

#if IS_SOFT
BINDING(1) uniform sampler2D scene_depth;

float softness() {
    float depth = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;
    if ((depth - depth_convention.z) * depth_convention.w >= 0.0) {
        return 1.0;
    }
    // Along this pixel's ray, clip Z is slope * view Z + offset. An oblique near plane adds to one.
    float oblique = projection[0][2] * in_view.x + projection[1][2] * in_view.y;
    bool is_orthographic = projection[2][3] == 0.0;
    float slope = projection[2][2] + (is_orthographic ? 0.0 : oblique / in_view.z);
    float offset = projection[3][2] + (is_orthographic ? oblique : 0.0);
    float z = depth * depth_convention.x + depth_convention.y;
    float scene_z = (offset - z * projection[3][3]) / (z * projection[2][3] - slope);
    return clamp((in_view.z - scene_z) / soft_distance, 0.0, 1.0);
}
#endif

bool passes(float alpha) {
    switch (alpha_test) {
    case 0: return false;
    case 2: return alpha < alpha_reference;
    case 3: return alpha <= alpha_reference;
    case 4: return alpha == alpha_reference;
    case 5: return alpha != alpha_reference;
    case 6: return alpha >= alpha_reference;
    case 7: return alpha > alpha_reference;
    default: return true;
    }
}

vec3 srgb_to_linear(vec3 colour) {
    return mix(pow((max(colour, 0.0) + 0.055) / 1.055, vec3(2.4)), colour / 12.92, lessThan(colour, vec3(0.04045)));
}
)";

inline constexpr std::string_view softening = R"(#if IS_SOFT
    if (soft_distance > 0.0) {
        colour = faded(colour, softness());
    }
#endif
)";

inline constexpr std::string_view fragment_end =
    R"(    if (!passes(floor(colour.a * 255.0 + 0.5))) {
        discard;
    }
    fragment = writes_linear != 0 ? vec4(srgb_to_linear(colour.rgb), colour.a) : colour;
)";

inline constexpr std::string_view transform_functions = R"(
// The numbers are those of TextureWave::Form. It goes from 0 to 1.
float wave(int form, float cycles) {
    float t = fract(cycles);
    return form == 1 ? 0.5 + 0.5 * sin(t * 6.2831853)
         : form == 2 ? abs(fract(t + 0.75) * 2.0 - 1.0)
         : form == 3 ? step(t, 0.5)
         : form == 4 ? t
                     : 1.0 - t;
}

vec2 transformed(vec2 at, vec2 scale, vec2 scroll, float turns) {
    float angle = turns * 6.2831853;
    vec2 divisor = mix(scale, vec2(1e-6), lessThan(abs(scale), vec2(1e-6)));
    return 0.5 + mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * ((at - 0.5) / divisor + scroll);
}
)";

inline constexpr std::string_view shift_functions = R"(
// How far the picture moves from this cell to the next, and from that to the one after.
vec2 motion = vec2(0.0);
vec2 next_motion = vec2(0.0);

vec3 signed_texel(vec4 texel) {
    return (texel.rgb * 255.0 - 128.0) / 127.0;
}

// Keeps a shifted place from reaching into the neighbouring cell.
vec2 in_cell(vec2 uv, sampler2D sheet_picture) {
    vec2 margin = min(0.5 / (vec2(textureSize(sheet_picture, 0)) * cell_size_and_share.xy), 0.5);
    return mix(uv, clamp(uv, margin, 1.0 - margin), lessThan(cell_size_and_share.xy, vec2(1.0)));
}
)";

/// All its vectors are in view space.
inline constexpr std::string_view surface_functions = R"(
vec3 unit_vector(vec3 v) {
    return v / max(length(v), 1e-18);
}

vec3 to_eye() {
    return projection[2][3] == 0.0 ? vec3(0.0, 0.0, 1.0) : -unit_vector(in_view);
}

// The picture's right and up, and the normal on the side that is seen.
mat3 surface_axes() {
    vec3 along_x = dFdx(in_view);
    vec3 along_y = dFdy(in_view);
    vec3 normal = unit_vector(cross(unit_vector(along_x), unit_vector(along_y)));
    normal = dot(normal, to_eye()) < 0.0 ? -normal : normal;
    if (kind == 1) {
        normal = unit_vector(dot(mesh_normal, normal) < 0.0 ? -mesh_normal : mesh_normal);
    }
    vec2 uv_x = dFdx(sprite_uv);
    vec2 uv_y = dFdy(sprite_uv);
    float way = uv_x.x * uv_y.y < uv_x.y * uv_y.x ? -1.0 : 1.0;
    vec3 right = (along_x * uv_y.y - along_y * uv_x.y) * way;
    vec3 up = (along_x * uv_y.x - along_y * uv_x.x) * way;
    return mat3(unit_vector(right - normal * dot(right, normal)),
                unit_vector(up - normal * dot(up, normal)), normal);
}

// The normal of a ball or of a tube, along those axes.
vec3 rounded_normal(float roundness) {
    vec2 across = kind == 1 ? vec2(0.0) : (sprite_uv - 0.5) * vec2(kind == 0 ? 2.0 : 0.0, -2.0) * roundness;
    return unit_vector(vec3(across, sqrt(max(1.0 - dot(across, across), 0.0))));
}
)";

/// It needs `response`, which says how much of a light from that direction is seen.
inline constexpr std::string_view lighting_function = R"(
vec3 direct_light() {
    vec3 sum = light_colour.rgb * response(unit_vector(mat3(view) * -light_direction.xyz));
    for (int index = 0; index < point_count; ++index) {
        vec3 offset = (view * vec4(point_places[index].xyz, 1.0)).xyz - in_view;
        float share = length(offset) / point_places[index].w;
        float falloff = max(1.0 - share * share, 0.0);
        sum += point_colours[index].rgb * (falloff * falloff * response(unit_vector(offset)));
    }
    return sum;
}
)";

inline constexpr std::string_view six_way_response = R"(
vec3 six_way_positive;
vec3 six_way_negative;

float response(vec3 to_light) {
    vec3 way = to_light * axes * vec3(1.0, 1.0, -1.0);
    return dot(way * way, mix(six_way_negative, six_way_positive, greaterThan(way, vec3(0.0))));
}
)";

inline constexpr std::string_view haze_function = R"(
BINDING(2) uniform sampler2D scene_colour;

// The shift is in the sprite's own coordinates, so it shrinks with distance as the sprite does.
vec3 scene_behind(vec2 shift) {
    mat2 per_pixel = mat2(dFdx(sprite_uv), dFdy(sprite_uv));
    vec2 pixels = abs(determinant(per_pixel)) > 1e-18 ? inverse(per_pixel) * shift : vec2(0.0);
    return textureLod(scene_colour, (gl_FragCoord.xy + pixels) / vec2(textureSize(scene_colour, 0)), 0.0).rgb;
}
)";

} // namespace mote::detail::glsl
