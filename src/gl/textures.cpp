#include "gl/textures.hpp"

#include "core/text.hpp"
#include "runtime/shaders/draw_state.hpp"

#include <algorithm>

namespace mote::gl {

namespace {

/// 0 if the driver cannot hold it.
GLuint upload(const Image& image) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (std::max(image.width, image.height) > static_cast<std::size_t>(largest) ||
        image.rgba.size() != 4 * image.width * image.height) {
        return 0;
    }
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(image.width),
                 static_cast<GLsizei>(image.height), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

GLuint upload(detail::StandIn stand_in) {
    const GLuint texture = upload(detail::picture_of(stand_in));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, detail::last_stand_in_mipmap);
    return texture;
}

GLint wrap_mode_of(AddressMode mode) {
    return mode == AddressMode::wrap     ? GL_REPEAT
           : mode == AddressMode::mirror ? GL_MIRRORED_REPEAT
                                         : GL_CLAMP_TO_EDGE;
}

} // namespace

Textures::Textures(std::vector<std::string>& problems)
    : problems_(problems),
      stand_ins_{upload(detail::StandIn::white), upload(detail::StandIn::soft_alpha),
                 upload(detail::StandIn::soft_colour)} {}

Textures::~Textures() {
    glDeleteTextures(static_cast<GLsizei>(stand_ins_.size()), stand_ins_.data());
    glDeleteSamplers(static_cast<GLsizei>(samplers_.size()), samplers_.data());
    for (const auto& [image, texture] : uploaded_) {
        glDeleteTextures(1, &texture);
    }
}

GLuint Textures::name_of(const Texture& texture) {
    if (!texture.image) {
        return 0;
    }
    if (const auto known = uploaded_.find(texture.image); known != uploaded_.end()) {
        return known->second;
    }
    const GLuint name = uploaded_[texture.image] = upload(*texture.image);
    if (name == 0) {
        problems_.push_back(detail::concat(
            "the driver cannot hold the texture ", detail::quote(texture.name), ", of ",
            texture.image->width, " by ", texture.image->height, " pixels"));
    }
    return name;
}

GLuint Textures::sampler_for(AddressMode u, AddressMode v, bool is_filtered, bool has_mipmaps) {
    GLuint& sampler =
        samplers_[static_cast<std::size_t>(u) % 4 + static_cast<std::size_t>(v) % 4 * 4 +
                  (is_filtered ? 16 : 0) + (has_mipmaps ? 32 : 0)];
    if (sampler == 0) {
        const GLint filter = is_filtered ? GL_LINEAR : GL_NEAREST;
        glGenSamplers(1, &sampler);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap_mode_of(u));
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap_mode_of(v));
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                            is_filtered && has_mipmaps ? GL_LINEAR_MIPMAP_NEAREST : filter);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    }
    return sampler;
}

bool Textures::bind_picture(const Material& material, std::size_t frame, GLuint slot) {
    const GLuint own = frame < material.frames.size() ? name_of(material.frames[frame]) : 0;
    glBindTexture(
        GL_TEXTURE_2D,
        own != 0 ? own
                 : stand_ins_[static_cast<std::size_t>(detail::stand_in_for(material, frame))]);
    glBindSampler(slot, sampler_for(own != 0 ? material.address_u : AddressMode::clamp,
                                    own != 0 ? material.address_v : AddressMode::clamp,
                                    material.filtered, true));
    return own != 0;
}

std::uint32_t Textures::bind_parts(std::span<const BatchPart> parts) {
    std::uint32_t own = 0;
    for (GLuint index = 0; index < BatchPart::most_textures; ++index) {
        const GLuint slot = detail::first_unit_slot + index;
        const auto user = std::ranges::find(parts, index, &BatchPart::texture);
        glActiveTexture(GL_TEXTURE0 + slot);
        if (user == parts.end()) {
            // What the host left there might be the texture that is being drawn to.
            glBindTexture(GL_TEXTURE_2D, stand_ins_.front());
        } else if (bind_picture(*user->material, user->frame, slot)) {
            own |= 1U << index;
        }
    }
    glActiveTexture(GL_TEXTURE0);
    return own;
}

bool Textures::bind_units(const Material& material) {
    bool has_all = true;
    GLuint slot = detail::first_unit_slot;
    for (const TextureUnit& unit : material.units) {
        glActiveTexture(GL_TEXTURE0 + slot);
        const GLuint name = name_of(unit.texture);
        glBindTexture(GL_TEXTURE_2D, name);
        glBindSampler(slot++, sampler_for(unit.address_u, unit.address_v, unit.filtered, true));
        has_all = has_all && (name != 0 || !unit.texture.image);
    }
    glActiveTexture(GL_TEXTURE0);
    return has_all;
}

void Textures::bind_scene(GLuint depth, GLuint colour) {
    for (const auto& [slot, name] :
         {std::pair(detail::depth_slot, depth), std::pair(detail::scene_colour_slot, colour)}) {
        if (name != 0 || slot == detail::depth_slot) {
            glActiveTexture(GL_TEXTURE0 + slot);
            glBindTexture(GL_TEXTURE_2D, name);
            glBindSampler(slot, sampler_for(AddressMode::clamp, AddressMode::clamp,
                                            slot != detail::depth_slot, false));
        }
    }
    glActiveTexture(GL_TEXTURE0);
}

void Textures::release_unused() {
    std::erase_if(uploaded_, [](const auto& entry) {
        if (!entry.first.expired()) {
            return false;
        }
        glDeleteTextures(1, &entry.second);
        return true;
    });
}

} // namespace mote::gl
