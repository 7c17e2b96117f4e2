// A fixture that draws an effect and reads the pixels back.
#pragma once

#include "support/play.hpp"
#include "tool/canvas.hpp"

#include <mote/gl/renderer.hpp>

#include <epoxy/gl.h>

namespace mote::test {

using tool::Canvas;
using enum BlendFactor;

inline constexpr std::size_t side = 64;

/// Red, green; blue, and half-clear white.
inline Texture quadrants() {
    return {.image = std::make_shared<Image>(
                Image{2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 128}})};
}

class Pixels : public testing::TestWithParam<Canvas::Api> {
protected:
    void draw(const std::string& body, Material material, Vec3 background = {0, 0, 0}) {
        Description description = effect_of(body).description();
        description.material = std::move(material);
        description.trail.material = description.material;
        draw(description, background);
    }

    void draw(const Description& description, Vec3 background, const gl::DrawOptions& options = {},
              double time = 1e-6) {
        World world;
        world.spawn(*compile(description));
        world.update(time);
        Canvas::clear(background);
        renderer.draw(world, camera, options);
        picture = canvas.read();
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }

    /// From 0 to 1, from the top left.
    [[nodiscard]] Vec3 at(double x, double y) const {
        const std::size_t first =
            4 * (static_cast<std::size_t>(y * side) * side + static_cast<std::size_t>(x * side));
        return detail::assemble<Vec3>(
            [&](auto i) { return to_float(picture.rgba[first + i]) / 255; });
    }

    Canvas canvas{side, side, GetParam()};
    gl::Renderer renderer = std::move(*gl::Renderer::create());
    /// It sees from −50 to 50, so a particle of the default size fills the picture.
    Camera camera =
        Camera::look_at({0, 0, 5000}, {0, 0, 0}, {.field_of_view = 1.1459F, .nearest = 1000});
    Image picture;
};

inline auto looks(Vec3 colour) {
    return near(colour, 0.012);
}

} // namespace mote::test
