// Hosts with an sRGB framebuffer, several draw buffers, or a program that cannot simply be rebound.
#include "gl/pixels.hpp"

#include <cstdlib>

namespace mote::test {
namespace {

void attach_colour_buffer(GLenum attachment, GLenum format) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, side, side);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

GLint integer_state(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/// Fills the viewport with green from three vertices.
GLuint use_green_program() {
    const char* version =
        epoxy_is_desktop_gl() ? "#version 330 core\n" : "#version 300 es\nprecision highp float;\n";
    const GLuint program = glCreateProgram();
    for (const auto& [stage, body] :
         {std::pair<GLenum, const char*>(GL_VERTEX_SHADER,
                                         "void main() { gl_Position = vec4(ivec2(gl_VertexID & 1, "
                                         "gl_VertexID >> 1) * 4 - 1, 0, 1); }"),
          {GL_FRAGMENT_SHADER, "out vec4 colour; void main() { colour = vec4(0, 1, 0, 1); }"}}) {
        const std::array parts{version, body};
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 2, parts.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

class HostState : public Pixels {
protected:
    static constexpr Vec3 grey{0.5F, 0.5F, 0.5F};

    void draw_grey() { draw(burst(1, "colour 0.5 0.5 0.5"), {.blend = {one, zero}, .frames = {}}); }

    static void use_srgb() {
        attach_colour_buffer(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8);
        if (epoxy_is_desktop_gl()) {
            glEnable(GL_FRAMEBUFFER_SRGB);
        }
    }

    static void add_draw_buffer() {
        attach_colour_buffer(GL_COLOR_ATTACHMENT1, GL_RGBA8);
        constexpr std::array<GLenum, 2> buffers{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
        glDrawBuffers(2, buffers.data());
    }
};

TEST_P(HostState, AnSrgbFramebufferGetsTheSamePicture) {
    const std::string two = burst(2, "colour 0.5 0.3 0.1 0.4");
    const Material blended{.blend = {src_alpha, one_minus_src_alpha}, .frames = {quadrants()}};
    draw(two, blended);
    const Image plain = picture;
    use_srgb();
    draw(two, blended);
    EXPECT_THAT(picture.rgba, testing::Pointwise(testing::DoubleNear(1), plain.rgba));
    draw_grey();
    EXPECT_THAT(at(0.5, 0.5), looks(grey));
    EXPECT_EQ(glIsEnabled(GL_FRAMEBUFFER_SRGB), GL_TRUE);

    glDisable(GL_FRAMEBUFFER_SRGB);
    draw_grey();
    EXPECT_THAT(at(0.5, 0.5), looks(grey));
    EXPECT_EQ(glIsEnabled(GL_FRAMEBUFFER_SRGB), GL_FALSE);
}

TEST_P(HostState, EachDrawBufferKeepsItsOwnState) {
    add_draw_buffer();
    glEnablei(GL_BLEND, 1);
    glBlendFuncSeparatei(0, GL_ONE, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    glBlendFuncSeparatei(1, GL_ONE, GL_ONE, GL_DST_ALPHA, GL_SRC_ALPHA);
    glBlendEquationSeparatei(0, GL_MAX, GL_MIN);
    glBlendEquationSeparatei(1, GL_FUNC_REVERSE_SUBTRACT, GL_MAX);
    glColorMaski(1, GL_FALSE, GL_TRUE, GL_TRUE, GL_FALSE);
    const auto state = [] {
        std::vector<std::array<GLint, 4>> values;
        for (GLuint buffer = 0; buffer < 3; ++buffer) {
            values.push_back(
                {glIsEnabledi(GL_BLEND, buffer), integer_state(GL_DRAW_BUFFER0 + buffer)});
            for (const GLenum name : std::array<GLenum, 7>{
                     GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA,
                     GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA, GL_COLOR_WRITEMASK}) {
                glGetIntegeri_v(name, buffer, values.emplace_back().data());
            }
        }
        return values;
    };
    const auto before = state();
    draw(burst(1, "colour 0.5 0 0"), {.frames = {}}, {0, 0, 1});
    EXPECT_THAT(at(0.5, 0.5), looks({0.5F, 0, 1}));
    EXPECT_EQ(state(), before);

    glReadBuffer(GL_COLOR_ATTACHMENT1);
    picture = canvas.read();
    EXPECT_EQ(at(0.5, 0.5).y, 0);
    EXPECT_EQ(at(0.5, 0.5).z, 1);
}

TEST_P(HostState, AnAdvancedBlendEquationIsRestored) {
    glBlendEquation(GL_MULTIPLY_KHR);
    draw_grey();
    EXPECT_THAT(at(0.5, 0.5), looks(grey));
    EXPECT_EQ(integer_state(GL_BLEND_EQUATION_RGB), GL_MULTIPLY_KHR);
}

TEST_P(HostState, AProgramThatIsFlaggedForDeletionStaysInUse) {
    const GLuint program = use_green_program();
    glDeleteProgram(program);
    renderer = std::move(*gl::Renderer::create());
    draw_grey();
    EXPECT_THAT(at(0.5, 0.5), looks(grey));

    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    picture = canvas.read();
    EXPECT_THAT(at(0.5, 0.5), looks({0, 1, 0}));
    glUseProgram(0);
    EXPECT_EQ(glIsProgram(program), GL_FALSE);
}

TEST_P(HostState, AProgramWhoseRelinkFailedGivesNoError) {
    const GLuint program = use_green_program();
    glAttachShader(program, glCreateShader(GL_GEOMETRY_SHADER));
    glLinkProgram(program);
    draw_grey();
    EXPECT_THAT(at(0.5, 0.5), looks(grey));
    EXPECT_EQ(integer_state(GL_CURRENT_PROGRAM), 0);
}

// Mesa reads its variables once, so this runs in a process of its own.
TEST_P(HostState, TheOldestContextsWorkWithoutExtensions) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const bool is_desktop = epoxy_is_desktop_gl();
    const std::array<std::pair<const char*, const char*>, 3> variables{
        {{"MESA_GL_VERSION_OVERRIDE", "3.3"},
         {"MESA_GLES_VERSION_OVERRIDE", "3.0"},
         {"MESA_EXTENSION_OVERRIDE",
          is_desktop ? "-GL_ARB_clip_control -GL_ARB_draw_buffers_blend"
                     : "-GL_EXT_sRGB_write_control -GL_EXT_clip_control "
                       "-GL_OES_draw_buffers_indexed -GL_EXT_draw_buffers_indexed"}}};
    for (const auto& [name, value] : variables) {
        setenv(name, value, 1);
    }
    const auto check = [&] {
        EXPECT_EQ(epoxy_gl_version(), is_desktop ? 33 : 30);
        EXPECT_FALSE(epoxy_has_gl_extension("GL_EXT_sRGB_write_control"));
        draw_grey();
        EXPECT_THAT(at(0.5, 0.5), looks(grey));

        use_srgb();
        add_draw_buffer();
        glBlendFunc(GL_DST_COLOR, GL_ONE);
        glDeleteProgram(use_green_program());
        draw(burst(1, "colour 0.5 0.03 0.9"), {.blend = {one, zero}, .frames = {}});
        EXPECT_THAT(at(0.5, 0.5), looks({0.5F, 0.03F, 0.9F}));
        EXPECT_EQ(integer_state(GL_BLEND_SRC_RGB), GL_DST_COLOR);
        EXPECT_EQ(integer_state(GL_BLEND), 0);
        EXPECT_EQ(integer_state(GL_DRAW_BUFFER1), GL_COLOR_ATTACHMENT1);
        std::_Exit(HasFailure() ? 1 : 0);
    };
    EXPECT_EXIT(check(), testing::ExitedWithCode(0), "");
    for (const auto& [name, value] : variables) {
        unsetenv(name);
    }
}

INSTANTIATE_TEST_SUITE_P(Apis, HostState,
                         testing::Values(Canvas::Api::desktop, Canvas::Api::embedded));

} // namespace
} // namespace mote::test
