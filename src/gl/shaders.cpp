#include "gl/shaders.hpp"

#include <array>

namespace mote::gl {

namespace {

// One instance for each `Sprite`; this does what `write_vertices` does.
constexpr const char* vertex_source = R"(
layout(location = 0) in vec4 centre_and_rotation;
layout(location = 1) in vec4 right_and_cell;
layout(location = 2) in vec3 up;
layout(location = 3) in vec4 colour;
uniform mat4 view;
uniform mat4 projection;
uniform ivec2 sheet; // columns, rows
out vec2 uv;
flat out vec4 base;

void main() {
    // Top left, bottom left, top right, bottom right: an anticlockwise strip.
    vec2 corner = vec2(gl_VertexID >> 1, gl_VertexID & 1) * 2.0 - 1.0;
    vec3 position = centre_and_rotation.xyz + right_and_cell.xyz * corner.x - up * corner.y;
    gl_Position = projection * (view * vec4(position, 1.0));

    int cell = max(int(right_and_cell.w), 0);
    vec2 middle = (vec2(cell % sheet.x, cell / sheet.x % sheet.y) + 0.5) / vec2(sheet);
    float angle = radians(mod(centre_and_rotation.w, 360.0));
    uv = middle + mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * (corner * 0.5 / vec2(sheet));
    base = vec4(max(colour.rgb, 0.0), clamp(colour.a, 0.0, 1.0));
}
)";

// The numbers are those of `ColourOp` and `Comparison`.
constexpr const char* fragment_source = R"(
in vec2 uv;
flat in vec4 base;
uniform sampler2D picture;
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

void main() {
    vec4 texel = texture(picture, uv);
    bvec2 is_outside = greaterThan(abs(uv - 0.5), vec2(0.5));
    if ((has_border.x && is_outside.x) || (has_border.y && is_outside.y)) {
        texel = vec4(0.0, 0.0, 0.0, 1.0);
    }
    vec3 rgb = colour_op == 0 ? texel.rgb * base.rgb
             : colour_op == 1 ? texel.rgb + base.rgb
             : colour_op == 2 ? texel.rgb
                              : mix(base.rgb, texel.rgb, texel.a);
    fragment = vec4(rgb, texel.a * base.a);
    if (!passes(floor(fragment.a * 255.0 + 0.5))) {
        discard;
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

Result<GLuint> link_sprite_program() {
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
    return Failure{std::string("the driver rejects the sprite shaders: ") + log.data()};
}

} // namespace mote::gl
