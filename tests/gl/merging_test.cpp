// A merged list must give the picture that a plain one does.
#include "gl/scripted_pixels.hpp"

#include <random>

namespace mote::test {
namespace {

class Merged : public ScriptedPixels {
protected:
    /// Twenty systems with settings chosen at random, of which 40 instances overlap.
    void populate(World& world, unsigned seed) {
        std::mt19937 random(seed);
        const auto one_of = [&](std::initializer_list<const char*> choices) {
            return std::string(choices.begin()[random() % choices.size()]) + "\n";
        };
        std::string script;
        for (int index = 0; index < 20; ++index) {
            const std::string name = "s" + std::to_string(index);
            files.contents["art/" + name + ".png"] =
                "2 1 255 " + std::to_string(index * 12) + " 0 255  90 200 255 60";
            script += "particle_system " + name + " { material " + name + "; trail_material " +
                      name + "; particle_width 16; particle_height 12\n";
            const char* const animated =
                "texture_sheet_size 2 2; affector TextureAnimator { "
                "texcoord_start 1; texcoord_count 3; duration 0.7; blend true }";
            script += one_of({"", "", "trail_time 0.3", "renderer ribbon", "soft_distance 3000",
                              "billboard_type oriented_self", "billboard_type perpendicular_common",
                              "billboard_origin top_left", "premultiplied_alpha true", "lit true",
                              "local_space true", animated});
            script += "emitter Point { emission_rate 9; angle 180; velocity 30; colour " +
                      one_of({"0.4 0.3 0.2 0.5", "0.1 0.2 0.3 0.9", "3 0.2 0.1 0.2"});
            script += "}; affector Rotator { rotation_range_end 360 } }\nmaterial " + name +
                      " { technique { pass { depth_write off; scene_blend ";
            script += one_of({"alpha_blend", "alpha_blend", "add", "src_alpha one",
                              "one one_minus_src_alpha", "modulate"});
            script += one_of({"", "", "", "cull_hardware none", "cull_hardware anticlockwise",
                              "depth_check off", "alpha_rejection greater 60"});
            if (index % 7 != 0) {
                script += unit(index % 3 == 0 ? "uv" : name,
                               one_of({"", "filtering none", "tex_address_mode clamp",
                                       "tex_address_mode border", "colour_op add"}));
            }
            script += "} } }\n";
        }
        const Library library =
            read(script, {.media = {"art"}, .decode_image = decode_numbers, .files = &files});
        ASSERT_THAT(library.systems(), SizeIs(20))
            << testing::PrintToString(diagnostics_of(library));
        for (std::size_t index = 0; index < 40; ++index) {
            const auto place = [&] { return to_float(static_cast<int>(random() % 80) - 40); };
            world.spawn(library.systems()[index % 20].effect,
                        {.position = {place(), place(), place()},
                         .scale = {index % 9 == 0 ? -1.0F : 1.0F, 1, 1}});
        }
        run(world, 0.5, 20);
    }

    /// Returns the number of batches.
    std::size_t draw_list(const World& world, const DrawListOptions& chosen) {
        DrawList list(chosen);
        list.build(world, camera);
        Canvas::clear({0.1F, 0.2F, 0.1F}, 0);
        renderer.draw(list, camera, options);
        picture = canvas.read();
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        EXPECT_THAT(renderer.take_problems(), IsEmpty());
        return list.batches().size();
    }

    void expect_the_plain_picture(unsigned seed, bool sorts = false) {
        World world;
        populate(world, seed);
        const std::size_t plain_batches = draw_list(world, {.sorts_across_instances = sorts});
        const Image plain = picture;
        EXPECT_LT(draw_list(world, {.merges_batches = true, .sorts_across_instances = sorts}),
                  plain_batches);
        // Each layer is rounded to 8 bits, at another point of the blend.
        int most = 0;
        for (std::size_t at = 0; at < plain.rgba.size(); ++at) {
            most = std::max(most, std::abs(plain.rgba[at] - picture.rgba[at]));
        }
        EXPECT_LE(most, 4) << "seed " << seed;
        EXPECT_GT(std::ranges::count(plain.rgba, 255), 10);
    }
};

TEST_P(Merged, ThePictureIsThatOfThePlainList) {
    for (unsigned seed = 1; seed <= 6; ++seed) {
        expect_the_plain_picture(seed, seed > 4);
    }
}

TEST_P(Merged, SoItIsWhereYRunsDown) {
    camera = Camera::orthographic({0, 0}, {100, 100}, Camera::Y::down);
    expect_the_plain_picture(7);
    camera = Camera::orthographic({0, 0}, {100, 100});
    camera.projection[5] *= -1;
    expect_the_plain_picture(8);
}

TEST_P(Merged, SoItIsWithSoftParticlesAndTheHostKeepsItsTextures) {
    const std::vector<float> depths(side * side, 0.85F);
    glActiveTexture(GL_TEXTURE9);
    glGenTextures(1, &options.scene_depth);
    glBindTexture(GL_TEXTURE_2D, options.scene_depth);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, side, side, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, depths.data());
    for (unsigned seed = 9; seed <= 11; ++seed) {
        expect_the_plain_picture(seed);
    }
    GLint bound = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    EXPECT_EQ(bound, options.scene_depth);
}

INSTANTIATE_TEST_SUITE_P(Apis, Merged,
                         testing::Values(Canvas::Api::desktop, Canvas::Api::embedded));

} // namespace
} // namespace mote::test
