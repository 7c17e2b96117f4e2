// Uploads each picture once, and lets go of it when no effect has it any more.
#pragma once

#include <mote/runtime/material.hpp>

#include <epoxy/gl.h>

#include <map>

namespace mote::gl {

class Textures {
public:
    Textures();
    ~Textures();
    Textures(const Textures&) = delete;
    Textures& operator=(const Textures&) = delete;

    /// Binds a material's frame, or what stands in for it. False if it is a stand-in, which has no
    /// sheet of cells.
    bool bind(const Material& material, std::size_t frame);
    void release_unused();

private:
    GLuint white_;
    /// Soft round sprites that fade out in alpha alone, and in colour too.
    GLuint soft_alpha_;
    GLuint soft_colour_;
    std::map<std::weak_ptr<const Image>, GLuint, std::owner_less<>> uploaded_;
};

} // namespace mote::gl
