#include "tool/view/ground.hpp"

#include "tool/options.hpp"

#include <epoxy/gl.h>

namespace mote::tool {

namespace {

constexpr const char* ground_vertex_shader = R"(#version 330 core
uniform mat4 view, projection;
uniform vec3 middle;
uniform float reach, cell;
out vec2 cells, from_middle;
void main() {
    from_middle = vec2(gl_VertexID >> 1, gl_VertexID & 1) * 2.0 - 1.0;
    vec3 place = middle + vec3(from_middle.x, 0.0, from_middle.y) * reach;
    cells = place.xz / cell;
    gl_Position = projection * view * vec4(place, 1.0);
})";

constexpr const char* ground_fragment_shader = R"(#version 330 core
uniform bool is_floor;
uniform vec3 colour, background;
in vec2 cells, from_middle;
out vec4 result;
void main() {
    vec2 pixel = fwidth(cells);
    float near = 1.0 - smoothstep(is_floor ? 0.1 : 0.5, 1.0, length(from_middle));
    if (is_floor) {
        vec2 side = clamp((abs(fract(cells * 0.5 + 0.25) - 0.5) * 4.0 - 1.0) / pixel, -1.0, 1.0);
        float check = side.x * side.y * (1.0 - smoothstep(0.2, 0.6, max(pixel.x, pixel.y)));
        result = vec4(mix(background, colour * (1.0 + 0.1 * check), near), 1.0);
    } else {
        vec2 line = 1.0 - min(abs(fract(cells + 0.5) - 0.5) / pixel, 1.0);
        vec2 axis = 1.0 - min(abs(cells) / pixel, 1.0);
        result = vec4(0.6, 0.6, 0.65, 0.2 * max(line.x, line.y));
        result = mix(mix(result, vec4(0.35, 0.5, 0.95, 0.55), axis.x), vec4(0.9, 0.35, 0.35, 0.55), axis.y);
        result.a *= near;
    }
})";

float cell_for(const Orbit& orbit) {
    return std::pow(10.0F, std::round(std::log10(orbit.distance / 20)));
}

} // namespace

Ground::Ground() : program_(glCreateProgram()) {
    for (const auto& [stage, source] :
         {std::pair<GLenum, const char*>(GL_VERTEX_SHADER, ground_vertex_shader),
          std::pair<GLenum, const char*>(GL_FRAGMENT_SHADER, ground_fragment_shader)}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program_, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program_);
    GLint is_linked = 0;
    glGetProgramiv(program_, GL_LINK_STATUS, &is_linked);
    if (is_linked == 0) {
        glDeleteProgram(program_);
        throw Stop("the OpenGL driver rejects the shaders of the viewer's floor");
    }
    glGenVertexArrays(1, &vertex_array_);
}

Ground::~Ground() {
    glDeleteVertexArrays(1, &vertex_array_);
    glDeleteProgram(program_);
}

void Ground::draw_floor(const Orbit& orbit, float height, Vec3 colour, Vec3 background) const {
    glUseProgram(program_);
    glUniform3f(glGetUniformLocation(program_, "colour"), colour.x, colour.y, colour.z);
    glUniform3f(glGetUniformLocation(program_, "background"), background.x, background.y,
                background.z);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    draw(orbit, {orbit.target.x, height, orbit.target.z}, orbit.distance * 2, true);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
}

void Ground::draw_grid(const Orbit& orbit) const {
    glUseProgram(program_);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw(orbit, {0, 0, 0}, maximum(cell_for(orbit) * 10, orbit.distance / 2), false);
    glDisable(GL_BLEND);
}

void Ground::draw(const Orbit& orbit, Vec3 middle, float reach, bool is_floor) const {
    const auto place_of = [&](const char* name) { return glGetUniformLocation(program_, name); };
    const Camera camera = orbit.camera();
    glUniformMatrix4fv(place_of("view"), 1, GL_FALSE, camera.view.data());
    glUniformMatrix4fv(place_of("projection"), 1, GL_FALSE, camera.projection.data());
    glUniform3f(place_of("middle"), middle.x, middle.y, middle.z);
    glUniform1f(place_of("reach"), reach);
    glUniform1f(place_of("cell"), cell_for(orbit));
    glUniform1i(place_of("is_floor"), is_floor ? 1 : 0);
    glBindVertexArray(vertex_array_);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glBindVertexArray(0);
    glUseProgram(0);
}

} // namespace mote::tool
