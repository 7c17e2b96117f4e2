#include "tool/scene_renderer.hpp"

#include "runtime/shaders/draw_state.hpp"
#include "tool/options.hpp"

#include <epoxy/gl.h>

namespace mote::tool {

namespace {

GLuint copy_of_scene(GLuint texture, GLenum format) {
    std::array<GLint, 4> viewport{};
    glGetIntegerv(GL_VIEWPORT, viewport.data());
    glBindTexture(GL_TEXTURE_2D, texture);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, format, 0, 0, viewport[2], viewport[3], 0);
    return texture;
}

} // namespace

SceneRenderer::SceneRenderer() : renderer_(or_stop(gl::Renderer::create())) {
    glGenTextures(1, &depth_);
    glGenTextures(1, &colour_);
}

SceneRenderer::~SceneRenderer() {
    glDeleteTextures(1, &colour_);
    glDeleteTextures(1, &depth_);
}

void SceneRenderer::draw(const DrawList& list, const Camera& camera, Lighting lighting) {
    const bool is_soft = std::ranges::any_of(list.batches(), [](const Batch& batch) {
        const auto softens = [](const auto& drawn) { return drawn.system->soft_distance > 0; };
        return softens(batch) || std::ranges::any_of(batch.parts, softens);
    });
    const bool refracts = std::ranges::any_of(list.batches(), detail::refracts);
    lighting.points = list.lights();
    gl::DrawOptions options{.lighting = lighting};
    if (is_soft || refracts) {
        options.pass = gl::Pass::opaque;
        renderer_.draw(list, camera, options);
        options.scene_depth = is_soft ? copy_of_scene(depth_, GL_DEPTH_COMPONENT24) : 0;
        options.scene_colour = refracts ? copy_of_scene(colour_, GL_RGBA16F) : 0;
        options.pass = gl::Pass::translucent;
    }
    renderer_.draw(list, camera, options);
}

} // namespace mote::tool
