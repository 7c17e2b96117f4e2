// Draws a list as a game would: opaque particles first, and then the rest, with copies of the depth
// and the colour so far for soft particles and haze. Particles that are lights light the others.
#pragma once

#include <mote/gl/renderer.hpp>

namespace mote::tool {

class SceneRenderer {
public:
    /// Stops the tool if there can be no renderer.
    SceneRenderer();
    ~SceneRenderer();
    SceneRenderer(const SceneRenderer&) = delete;
    SceneRenderer& operator=(const SceneRenderer&) = delete;

    /// Into the current framebuffer, whose viewport must start at its corner.
    void draw(const DrawList& list, const Camera& camera, Lighting lighting = {});

    [[nodiscard]] gl::Renderer& renderer() { return renderer_; }

private:
    gl::Renderer renderer_;
    unsigned depth_ = 0;
    unsigned colour_ = 0;
};

} // namespace mote::tool
