// Lets soft particles fade against an effect's own opaque ones, which is all the scene the tool
// has.
#pragma once

#include <mote/gl/renderer.hpp>

namespace mote::tool {

class SceneDepth {
public:
    SceneDepth();
    ~SceneDepth();
    SceneDepth(const SceneDepth&) = delete;
    SceneDepth& operator=(const SceneDepth&) = delete;

    /// Into the current framebuffer and viewport.
    void draw(gl::Renderer& renderer, const DrawList& list, const Camera& camera) const;

private:
    unsigned texture_ = 0;
};

} // namespace mote::tool
