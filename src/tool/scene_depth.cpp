#include "tool/scene_depth.hpp"

#include <epoxy/gl.h>

namespace mote::tool {

SceneDepth::SceneDepth() {
    glGenTextures(1, &texture_);
}

SceneDepth::~SceneDepth() {
    glDeleteTextures(1, &texture_);
}

void SceneDepth::draw(gl::Renderer& renderer, const DrawList& list, const Camera& camera) const {
    if (std::ranges::none_of(list.batches(),
                             [](const Batch& batch) { return batch.system->soft_distance > 0; })) {
        renderer.draw(list, camera);
        return;
    }
    renderer.draw(list, camera, {.pass = gl::Pass::opaque});
    std::array<GLint, 4> viewport{};
    glGetIntegerv(GL_VIEWPORT, viewport.data());
    glBindTexture(GL_TEXTURE_2D, texture_);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, 0, 0, viewport[0] + viewport[2],
                     viewport[1] + viewport[3], 0);
    renderer.draw(list, camera, {texture_, gl::Pass::translucent});
}

} // namespace mote::tool
