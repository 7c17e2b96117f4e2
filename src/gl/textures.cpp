#include "gl/textures.hpp"

#include <algorithm>
#include <array>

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

GLuint upload_soft_sprite(bool premultiplied) {
    const GLuint texture = upload(soft_sprite(premultiplied));
    // The level goes by a sprite's thin side, and with fewer than 8 texels a streak has no taper.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 4);
    return texture;
}

} // namespace

Textures::Textures()
    : white_(upload({1, 1, {255, 255, 255, 255}})), soft_alpha_(upload_soft_sprite(false)),
      soft_colour_(upload_soft_sprite(true)) {}

Textures::~Textures() {
    const std::array own{white_, soft_alpha_, soft_colour_};
    glDeleteTextures(own.size(), own.data());
    for (const auto& [image, texture] : uploaded_) {
        glDeleteTextures(1, &texture);
    }
}

bool Textures::bind(const Material& material, std::size_t frame) {
    if (frame >= material.frames.size()) {
        glBindTexture(GL_TEXTURE_2D, white_);
        return false;
    }
    GLuint texture = 0;
    if (const std::shared_ptr<const Image>& image = material.frames[frame].image) {
        const auto known = uploaded_.find(image);
        texture = known != uploaded_.end() ? known->second : uploaded_[image] = upload(*image);
    }
    const GLuint stand_in =
        material.blend.source == BlendFactor::src_alpha ? soft_alpha_ : soft_colour_;
    glBindTexture(GL_TEXTURE_2D, texture != 0 ? texture : stand_in);
    return texture != 0;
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
