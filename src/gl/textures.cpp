#include "gl/textures.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace mote::gl {

namespace {

Image soft_sprite(bool fades_colour) {
    constexpr std::size_t size = 128;
    Image image{size, size};
    const auto from_centre = [](std::size_t index) {
        return (2.0 * static_cast<double>(index) + 1 - size) / (size - 2);
    };
    for (std::size_t y = 0; y < size; ++y) {
        for (std::size_t x = 0; x < size; ++x) {
            const double inside = std::max(0.0, 1 - from_centre(x) * from_centre(x) -
                                                    from_centre(y) * from_centre(y));
            const auto level =
                static_cast<std::uint8_t>(std::lround(255 * inside * inside * inside));
            const std::uint8_t colour = fades_colour ? level : 255;
            image.rgba.insert(image.rgba.end(), {colour, colour, colour, level});
        }
    }
    return image;
}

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

} // namespace

Textures::Textures()
    : white_(upload({1, 1, {255, 255, 255, 255}})), soft_alpha_(upload(soft_sprite(false))),
      soft_colour_(upload(soft_sprite(true))) {}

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
