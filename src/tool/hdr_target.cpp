#include "tool/hdr_target.hpp"

#include "bloom_shaders.hpp"
#include "tool/options.hpp"

#include <epoxy/gl.h>

#include <algorithm>

namespace mote::tool {

namespace {

enum PostPass : std::uint8_t {
    threshold_pass,
    shrink_pass,
    enlarge_pass,
    clip_pass,
    tone_map_pass
};

GLuint link_post_program() {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, source] :
         {std::pair<GLenum, const char*>(GL_VERTEX_SHADER, post_vertex_source),
          std::pair<GLenum, const char*>(GL_FRAGMENT_SHADER, post_fragment_source)}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked != GL_TRUE) {
        throw Stop("the OpenGL driver rejects the shaders for bloom and tone mapping");
    }
    return program;
}

} // namespace

HdrTarget::HdrTarget() : program_(link_post_program()) {
    glGenVertexArrays(1, &vertex_array_);
    glGenRenderbuffers(1, &depth_);
}

HdrTarget::~HdrTarget() {
    release();
    glDeleteRenderbuffers(1, &depth_);
    glDeleteVertexArrays(1, &vertex_array_);
    glDeleteProgram(program_);
}

void HdrTarget::release() {
    for (const Level& level : levels_) {
        glDeleteFramebuffers(1, &level.framebuffer);
        glDeleteTextures(1, &level.texture);
    }
    levels_.clear();
}

void HdrTarget::resize(int width, int height) {
    release();
    glBindRenderbuffer(GL_RENDERBUFFER, depth_);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
    // The smallest level is some 16 pixels across, so bloom reaches as far at any size.
    for (; levels_.size() < 2 || std::min(width, height) >= 12;
         width = (width + 1) / 2, height = (height + 1) / 2) {
        Level& level = levels_.emplace_back(Level{0, 0, width, height});
        glGenTextures(1, &level.texture);
        glBindTexture(GL_TEXTURE_2D, level.texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glGenFramebuffers(1, &level.framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, level.framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, level.texture,
                               0);
        if (levels_.size() == 1) {
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
        }
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            throw Stop("OpenGL cannot make a floating-point picture of that size");
        }
    }
    glBindTexture(GL_TEXTURE_2D, 0);
}

void HdrTarget::begin(Vec3 background, float alpha) {
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &outer_framebuffer_);
    glGetIntegerv(GL_VIEWPORT, outer_viewport_.data());
    const int width = std::max(outer_viewport_[2], 1);
    const int height = std::max(outer_viewport_[3], 1);
    if (levels_.empty() || levels_.front().width != width || levels_.front().height != height) {
        resize(width, height);
    }
    threshold_ = std::max({0.7F, background.x, background.y, background.z});
    glBindFramebuffer(GL_FRAMEBUFFER, levels_.front().framebuffer);
    glViewport(0, 0, width, height);
    glDepthMask(GL_TRUE);
    glClearColor(background.x, background.y, background.z, alpha);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void HdrTarget::run(int pass, const Level& source, float amount) const {
    glBindTexture(GL_TEXTURE_2D, source.texture);
    glUniform1i(glGetUniformLocation(program_, "pass"), pass);
    glUniform1f(glGetUniformLocation(program_, "amount"), amount);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/// Leaves the sum of every level's blur in level 1.
void HdrTarget::spread_light() {
    const auto draw_into = [](const Level& level) {
        glBindFramebuffer(GL_FRAMEBUFFER, level.framebuffer);
        glViewport(0, 0, level.width, level.height);
    };
    for (std::size_t index = 1; index < levels_.size(); ++index) {
        draw_into(levels_[index]);
        run(index == 1 ? threshold_pass : shrink_pass, levels_[index - 1], threshold_);
    }
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE);
    for (std::size_t index = levels_.size() - 1; index > 1; --index) {
        draw_into(levels_[index - 1]);
        run(enlarge_pass, levels_[index], 0);
    }
    glDisable(GL_BLEND);
}

void HdrTarget::finish(const PostProcess& post) {
    for (const GLenum capability : std::array<GLenum, 3>{GL_BLEND, GL_DEPTH_TEST, GL_CULL_FACE}) {
        glDisable(capability);
    }
    glUseProgram(program_);
    glBindVertexArray(vertex_array_);
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    if (post.bloom > 0) {
        spread_light();
    }
    glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(outer_framebuffer_));
    glViewport(outer_viewport_[0], outer_viewport_[1], outer_viewport_[2], outer_viewport_[3]);
    const auto bind_glow = [](GLuint texture) {
        glActiveTexture(GL_TEXTURE1);
        glBindTexture(GL_TEXTURE_2D, texture);
        glActiveTexture(GL_TEXTURE0);
    };
    glUniform1i(glGetUniformLocation(program_, "glow"), 1);
    bind_glow(levels_[1].texture);
    run(post.tone_maps ? tone_map_pass : clip_pass, levels_.front(),
        post.bloom / static_cast<float>(levels_.size() - 1));
    bind_glow(0);
    glBindTexture(GL_TEXTURE_2D, 0);
}

} // namespace mote::tool
