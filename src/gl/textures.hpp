// Uploads each picture once, and lets go of it when no effect has it any more.
#pragma once

#include <mote/runtime/draw_list.hpp>

#include <epoxy/gl.h>

#include <array>
#include <map>

namespace mote::gl {

class Textures {
public:
    /// A picture that the driver cannot hold is reported there, once.
    explicit Textures(std::vector<std::string>& problems);
    ~Textures();
    Textures(const Textures&) = delete;
    Textures& operator=(const Textures&) = delete;

    /// Binds a material's frame to that unit, which must be active. False if something stands in.
    bool bind_picture(const Material& material, std::size_t frame, GLuint slot = 0);
    /// Binds the textures of a merged batch, and leaves unit 0 active. Returns a bit for each
    /// for which nothing stands in.
    std::uint32_t bind_parts(std::span<const BatchPart> parts);
    /// Binds its further units, and leaves unit 0 active. False if the driver cannot hold one.
    bool bind_units(const Material& material);
    /// Binds the host's textures. If there is no colour, its unit is left alone.
    void bind_scene(GLuint depth, GLuint colour);
    void release_unused();

private:
    /// 0 if it has no image, or the driver cannot hold it.
    GLuint name_of(const Texture& texture);
    GLuint sampler_for(AddressMode u, AddressMode v, bool is_filtered, bool has_mipmaps);

    std::vector<std::string>& problems_;
    /// One for each `detail::StandIn`.
    std::array<GLuint, 3> stand_ins_;
    std::map<std::weak_ptr<const Image>, GLuint, std::owner_less<>> uploaded_;
    /// One for each mix of settings; 0 until it is needed.
    std::array<GLuint, 64> samplers_{};
};

} // namespace mote::gl
