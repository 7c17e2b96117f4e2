#include "gl/shaders.hpp"

#include <array>

namespace mote::gl {

namespace {

// This does what `write_vertices` does. `kind` is a `Batch::Kind`, and `mirror` a `SpriteMirror`.
constexpr const char* vertex_source = R"(
layout(location = 0) in vec4 centre_and_rotation;
layout(location = 1) in vec4 right_and_cell;
layout(location = 2) in vec3 listed_up;
layout(location = 3) in vec4 colour;
layout(location = 4) in vec3 own_position;
layout(location = 5) in vec2 own_uv;
layout(location = 6) in vec3 own_normal;
layout(location = 7) in vec3 z_axis;
uniform bool has_z_axis;
uniform int kind;
uniform mat4 view;
uniform mat4 projection;
uniform ivec2 sheet; // columns, rows
uniform ivec2 loop;  // the first cell and the last
uniform vec4 light_and_shading;
uniform bool is_stand_in;
uniform int mirror;
uniform vec2 centring;
out vec4 uvs; // in this cell and in the next
out vec4 base;
out float next_share;
out vec3 in_view;

vec2 uv_in(int cell, vec2 within) {
    vec2 middle = (vec2(cell % sheet.x, cell / sheet.x % sheet.y) + 0.5) / vec2(sheet);
    float angle = radians(mod(centre_and_rotation.w, 360.0));
    return middle + mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * (within / vec2(sheet));
}

void main() {
    base = vec4(max(colour.rgb, 0.0), clamp(colour.a, 0.0, 1.0));
    vec3 position = own_position;
    if (kind == 2) {
        // The soft round sprite serves a strip by its middle column.
        uvs = vec2(is_stand_in ? 0.5 : own_uv.x, own_uv.y).xyxy;
        next_share = 0.0;
    } else {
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
        vec2 within = kind == 0 ? vec2(gl_VertexID >> 1, gl_VertexID & 1) - 0.5 : own_uv;
        position = (right * within.x - up * within.y) * 2.0;
        if (kind == 1) {
            vec3 front = has_z_axis ? z_axis : cross(right, up / max(length(up), 1e-18));
            position = mat3(right, up, front) * own_position;
            vec3 normal = mat3(cross(up, front), cross(front, right), cross(right, up)) * own_normal;
            normal = dot(cross(right, up), front) < 0.0 ? -normal : normal;
            float facing = dot(normal, light_and_shading.xyz) / max(length(normal), 1e-18);
            base.rgb *= 1.0 - light_and_shading.w * (0.5 - 0.5 * facing);
        }
        position += centre;
        int cell = max(int(right_and_cell.w), 0);
        uvs = vec4(uv_in(cell, within), uv_in(cell == loop.y ? loop.x : cell + 1, within));
        next_share = fract(max(right_and_cell.w, 0.0));
    }
    vec4 seen = view * vec4(position, 1.0);
    in_view = seen.xyz;
    gl_Position = projection * seen;
}
)";

// The numbers are those of `ColourOp` and `Comparison`.
constexpr const char* fragment_source = R"(
in vec4 uvs;
in vec4 base;
in float next_share;
in vec3 in_view;
uniform sampler2D picture;
uniform highp sampler2D scene_depth;
uniform mat4 projection;
uniform vec4 depth_convention; // scale, bias, far value, and -1 if reversed or else 1
uniform bool writes_linear;
uniform float soft_distance;
uniform vec4 unseen; // what blends to no change; below 0 in a channel that need not move
uniform bvec2 has_border; // OpenGL ES has no such address mode
uniform int colour_op;
uniform int alpha_test;
uniform float alpha_reference;
out vec4 fragment;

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

vec3 srgb_to_linear(vec3 colour) {
    return mix(pow((max(colour, 0.0) + 0.055) / 1.055, vec3(2.4)), colour / 12.92, lessThan(colour, vec3(0.04045)));
}

void main() {
    vec2 uv = uvs.xy;
    vec4 texel = texture(picture, uv);
    if (next_share > 0.0) {
        // Where alpha is straight, the colour of a clear texel must count for nothing.
        vec4 next = texture(picture, uvs.zw);
        float alpha = mix(texel.a, next.a, next_share);
        float share = unseen.r < 0.0 && alpha > 0.0 ? next_share * next.a / alpha : next_share;
        texel = vec4(mix(texel.rgb, next.rgb, share), alpha);
    }
    bvec2 is_outside = greaterThan(abs(uv - 0.5), vec2(0.5));
    if ((has_border.x && is_outside.x) || (has_border.y && is_outside.y)) {
        texel = vec4(0.0, 0.0, 0.0, 1.0);
    }
    vec3 rgb = colour_op == 0 ? texel.rgb * base.rgb
             : colour_op == 1 ? texel.rgb + base.rgb
             : colour_op == 2 ? texel.rgb
                              : mix(base.rgb, texel.rgb, texel.a);
    fragment = vec4(rgb, texel.a * base.a);
    if (soft_distance > 0.0) {
        fragment = mix(mix(unseen, fragment, lessThan(unseen, vec4(0.0))), fragment, softness());
    }
    if (!passes(floor(fragment.a * 255.0 + 0.5))) {
        discard;
    }
    if (writes_linear) {
        fragment.rgb = srgb_to_linear(fragment.rgb);
    }
}
)";

void attach(GLuint program, GLenum stage, const char* source) {
    const char* version = epoxy_is_desktop_gl()
                              ? "#version 330 core\n"
                              : "#version 300 es\nprecision highp float;\nprecision highp int;\n";
    const std::array parts{version, source};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, parts.size(), parts.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

} // namespace

Result<GLuint> link_program() {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) {
        return program;
    }
    std::array<char, 2048> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    glDeleteProgram(program);
    return Failure{std::string("the driver rejects the shaders: ") + log.data()};
}

} // namespace mote::gl
