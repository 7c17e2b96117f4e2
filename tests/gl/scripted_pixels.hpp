// A fixture that draws one sprite with a scripted material, over the whole picture.
#pragma once

#include "gl/pixels.hpp"

#include <sstream>

namespace mote::test {

/// A picture's "file" is its width, its height and its bytes as numbers. "uv" is a picture whose
/// red and green are its own coordinates.
inline Result<Image> decode_numbers(std::string_view text, std::size_t /*most_pixels*/) {
    Image image{256, 256};
    for (std::size_t at = 0; text == "uv" && at < image.width * image.height; ++at) {
        image.rgba.insert(image.rgba.end(), {static_cast<std::uint8_t>(at % 256),
                                             static_cast<std::uint8_t>(at / 256), 0, 255});
    }
    if (std::istringstream numbers{std::string(text)}; text != "uv") {
        numbers >> image.width >> image.height;
        for (int byte = 0; numbers >> byte;) {
            image.rgba.push_back(static_cast<std::uint8_t>(byte));
        }
    }
    return image;
}

class ScriptedPixels : public Pixels {
protected:
    ScriptedPixels() {
        camera =
            Camera::look_at({0, 0, 5000}, {0, 0, 0}, {.field_of_view = 1.14588F, .nearest = 1000});
    }

    /// `pass` is the inside of the material's pass, and `emitter` adds to a burst of one.
    Library load(const std::string& pass, const std::string& system, const std::string& emitter) {
        return read(
            "particle_system a { material m; trail_material m; " +
                burst(1, "time_to_live 10; " + emitter) + "\n" + system +
                "\n}\nmaterial m { technique { pass { depth_write off; scene_blend alpha_blend\n" +
                pass + " } } }",
            {.media = {"art"},
             .decode_image = decode_numbers,
             .decode_mesh = [this](std::string_view) { return mesh; },
             .files = &files});
    }

    void show(const std::string& pass, const std::string& system = "",
              const std::string& emitter = "") {
        const Library library = load(pass, system, emitter);
        ASSERT_THAT(diagnostics_of(library), IsEmpty());
        draw(library.effect("a").description(), background, options, time);
        EXPECT_THAT(renderer.take_problems(), IsEmpty());
    }

    /// The pixel whose centre is at those 128ths of the picture, which must be odd.
    [[nodiscard]] Vec3 pixel(int x, int y) const { return at(x / 128.0, y / 128.0); }
    [[nodiscard]] Vec3 middle() const { return pixel(65, 65); }

    MemoryFiles files{{"art/uv.png", "uv"},
                      {"art/white.png", "1 1 255 255 255 255"},
                      {"art/grey.png", "1 1 102 102 102 255"},
                      {"art/faint_red.png", "1 1 255 0 0 102"},
                      {"art/right.png", "1 1 255 128 128 255"},
                      {"art/a.obj", "any"}};
    Mesh mesh;
    Vec3 background{0, 0, 0};
    gl::DrawOptions options;
    double time = 1e-6;
};

inline std::string unit(const std::string& texture, const std::string& words = "") {
    return "texture_unit { texture " + texture + ".png; " + words + " }\n";
}

} // namespace mote::test
