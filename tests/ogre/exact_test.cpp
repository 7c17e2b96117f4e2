// Mote beside OGRE where there is no randomness: paths, quads and pictures.
#include "ogre/with_ogre.hpp"
#include "tool/canvas.hpp"

#include <mote/gl/renderer.hpp>
#include <mote/image/codec.hpp>

namespace mote::test {
namespace {

class Ogre : public WithOgre {
protected:
    /// A script that both read: `;` becomes a line end.
    static std::string script_of(std::string body) {
        std::ranges::replace(body, ';', '\n');
        return "particle_system a\n{\n" + body + "\n}\n";
    }

    /// An emitter that gives OGRE one particle, at the end of a step, and Mote the same one.
    [[nodiscard]] std::string single(const std::string& attributes,
                                     const std::string& type = "Point") const {
        return "emitter " + type + ";{;duration -1;time_to_live 4;emission_rate " +
               (is_14 ? "1;" : "64;") + attributes + ";};";
    }

    Effect for_mote(const std::string& script) {
        const Library library =
            load(scratch.write("mote.particle", script), {.decode_image = decode_image});
        EXPECT_THAT(diagnostics_of(library), IsEmpty());
        Description description = library.effect("a").description();
        for (Emitter& emitter : description.emitters) {
            emitter.emission_rate = emitter.duration.max < 0 ? 1 : emitter.emission_rate;
        }
        return *compile(description);
    }

    /// The largest difference in any number of any step. A burst is born at the start of its step
    /// here and at the end there, so OGRE is one step behind.
    double path_difference(const std::string& script, const Effect& effect,
                           double colour_weight = 1) {
        constexpr int traced = 200;
        World world;
        const Instance one =
            world.spawn(effect, {{3, 4, 5}, Quat::around({0, 0, 1}, 30), {1, 2, 1}});
        const Rows rows =
            ogre("trace", script,
                 {key("steps", traced + 1), "every=1", "fps=64", "at=3 4 5", "axis=0 0 1",
                  "degrees=30", "scale=1 2 1", key("media", scratch.path())});
        EXPECT_THAT(rows, SizeIs(traced + 1));
        double largest = 0;
        for (std::size_t index = 1; index < rows.size(); ++index) {
            world.update(1.0 / 64);
            const std::vector<double> ours = row_of(world.particles(one).at(0));
            for (std::size_t column = x; column <= life; ++column) {
                const double gap = std::abs(ours[column] - rows[index][column]) /
                                   std::max(1.0, std::abs(ours[column]));
                largest = std::max(largest, gap * (column >= r && column <= a ? colour_weight : 1));
            }
        }
        return largest;
    }
};

TEST_F(Ogre, PathsWithNoRandomnessAgreeStepByStep) {
    scratch.write("ramp.png",
                  *encode_png({3, 1, {255, 0, 0, 255, 0, 200, 50, 128, 10, 0, 255, 0}}));
    const std::string thrown =
        single("position 1 9 0;direction 1 2 0.5;velocity 20;colour 0.2 0.4 0.6 0.8");
    const std::string gravity = "affector LinearForce;{;force_vector 1 -100 3;};";
    const auto plane = [](const std::string& more) {
        return "affector DeflectorPlane;{;rebound retrace;" + more + ";};";
    };
    double largest = 0;
    for (const std::string& affectors :
         {gravity, gravity + plane("bounce 0.7"), plane("bounce 0.3") + gravity,
          gravity + plane("bounce 0"),
          gravity + plane("plane_normal 0.3 1.2 0;plane_point 0 -4 0;bounce 0.5") +
              plane("plane_normal -1 0 0;plane_point 9 0 0"),
          std::string("affector Scaler;{;rate -40;};affector Rotator;{;rotation_speed_range_start "
                      "50;rotation_speed_range_end 50;};"),
          std::string("affector ColourFader;{;red 0.5;green -0.3;alpha -0.1;};"),
          std::string("affector ColourFader2;{;red1 0.5;blue2 -0.3;state_change 2.5;};"),
          std::string("affector ColourInterpolator;{;time0 0.1;colour0 1 0 0;time1 0.5;colour1 0 1 "
                      "0 0.5;};"),
          std::string("affector ColourImage;{;image ramp.png;};")}) {
        const std::string script = script_of(thrown + affectors);
        // OGRE 14 keeps colour in bytes, and its faders drift by up to a level in each step.
        const double colour_weight = !is_14                                         ? 1
                                     : affectors.find("Fader") != std::string::npos ? 0
                                                                                    : 0.01;
        const double difference = path_difference(script, for_mote(script), colour_weight);
        EXPECT_LT(difference, 2e-4) << affectors;
        largest = std::max(largest, difference);
    }
    std::printf("paths: largest relative difference %.2g\n", largest);
}

TEST_F(Ogre, ThePathComparisonCanFail) {
    const auto with_bounce = [&](const std::string& bounce) {
        return script_of(
            single("position 0 9 0") +
            "affector LinearForce;{;};affector DeflectorPlane;{;rebound retrace;bounce " + bounce +
            ";};");
    };
    EXPECT_GT(path_difference(with_bounce("0.7"), for_mote(with_bounce("0.701"))), 1e-2);
}

TEST_F(Ogre, QuadsAgreeForEveryTypeOriginAndRotation) {
    const std::array origins{"top_left",    "top_center",    "top_right",
                             "center_left", "center",        "center_right",
                             "bottom_left", "bottom_center", "bottom_right"};
    const Camera camera = Camera::look_at({30, 40, 90}, {1, 2, 3}, {.field_of_view = 90});
    double largest = 0;
    int count = 0;
    for (const std::string type : {"point", "oriented_common", "oriented_self",
                                   "perpendicular_common", "perpendicular_self"}) {
        for (const std::string origin : origins) {
            for (const std::string rotation_type : {"texcoord", "vertex"}) {
                // The extras take turns, so that each meets every type and rotation.
                const std::array<std::string, 4> extras{
                    "", "accurate_facing true;", "local_space true;",
                    is_14 ? "texture_sheet_size 2 2;affector TextureAnimator;{;texcoord_start "
                            "1;texcoord_count 1;};"
                          : ""};
                const std::string script = script_of(
                    "particle_width 3;particle_height 5;common_direction 0.5 1 "
                    "0.2;common_up_vector 1 0 0.4;billboard_type " +
                    type + ";billboard_origin " + origin + ";billboard_rotation_type " +
                    rotation_type + ";" + extras.at(static_cast<std::size_t>(count++ / 2 % 4)) +
                    single("position 4 5 6;direction 1 -2 3;velocity 64") +
                    "affector Rotator;{;rotation_range_start 35;rotation_range_end 35;};");
                const Rows theirs = ogre("quads", script,
                                         {"steps=2", "fps=64", "eye=30 40 90", "target=1 2 3",
                                          "at=1 0 2", "axis=1 1 0", "degrees=40", "scale=1 2 1.5"});
                World world;
                world.spawn(for_mote(script),
                            {{1, 0, 2}, Quat::around({1, 1, 0}, 40), {1, 2, 1.5F}});
                world.update(1.0 / 64);
                DrawList list;
                list.build(world, camera);
                std::array<Vertex, 4> ours{};
                write_vertices(list, list.batches()[0], ours);
                ASSERT_THAT(theirs, SizeIs(4)) << script;
                for (std::size_t corner = 0; corner < 4; ++corner) {
                    const Vertex& v = ours.at(corner);
                    const std::array values{v.position.x, v.position.y, v.position.z, v.uv.x,
                                            v.uv.y};
                    for (std::size_t at = 0; at < values.size(); ++at) {
                        largest =
                            std::max(largest, std::abs(values.at(at) - theirs[corner].at(at)));
                    }
                }
                ASSERT_LT(largest, 1e-4) << script;
            }
        }
    }
    std::printf("quads: %d kinds, largest difference %.2g\n", count, largest);
}

TEST_F(Ogre, PicturesAgreeForEachBlend) {
    if (is_14) {
        GTEST_SKIP() << "pictures are compared with OGRE 1.12";
    }
    constexpr std::size_t side = 128;
    Image texture{32, 32};
    for (int texel = 0; texel < 32 * 32; ++texel) {
        const auto level = [](int value) { return static_cast<std::uint8_t>(value); };
        texture.rgba.insert(texture.rgba.end(), {level(texel % 32 * 8), level(texel / 32 * 8),
                                                 level(200), level(255 - texel % 32 * 7)});
    }
    scratch.write("t.png", *encode_png(texture));
    const tool::Canvas canvas(side, side);
    gl::Renderer renderer = std::move(*gl::Renderer::create());
    double largest = 0;
    for (const auto& [pass, unit] : std::initializer_list<std::pair<std::string, std::string>>{
             {"depth_write on", ""},
             {"scene_blend add", ""},
             {"scene_blend modulate", ""},
             {"scene_blend colour_blend", ""},
             {"scene_blend alpha_blend", ""},
             {"scene_blend src_alpha one", "tex_address_mode clamp"},
             {"scene_blend one one_minus_src_alpha", "tex_address_mode mirror"},
             {"scene_blend alpha_blend;alpha_rejection greater 100", "colour_op add"},
             {"scene_blend alpha_blend", "colour_op replace"},
             {"scene_blend alpha_blend", "colour_op alpha_blend"}}) {
        std::string script = "material m;{;technique;{;pass;{;lighting off;depth_write off;" +
                             pass + ";texture_unit;{;texture t.png;" + unit + ";};};};};";
        std::ranges::replace(script, ';', '\n');
        script += script_of("material m;particle_width 40;particle_height 50;" +
                            single("velocity 0;position -9 5 4;colour 1 0.6 0.3 0.9") +
                            single("velocity 0;position 9 -6 0;colour 0.4 0.8 1 0.6") +
                            "affector Rotator;{;rotation_range_start 20;rotation_range_end 20;};");
        const Rows theirs = ogre("picture", script,
                                 {"steps=2", "fps=64", "eye=0 0 100", "background=0.2 0.4 0.6",
                                  key("size", side), key("media", scratch.path())});
        ASSERT_THAT(theirs, SizeIs(side * side));
        World world;
        world.spawn(for_mote(script));
        world.update(1.0 / 64);
        tool::Canvas::clear({0.2F, 0.4F, 0.6F});
        renderer.draw(world, Camera::look_at({0, 0, 100}, {0, 0, 0}));
        const Image ours = canvas.read();
        double off = 0;
        double drawn = 0;
        for (std::size_t at = 0; at < 3 * side * side; ++at) {
            off += std::abs(ours.rgba[at / 3 * 4 + at % 3] - theirs[at / 3][at % 3]) > 2 ? 1 : 0;
            drawn += theirs[at / 3][at % 3] != theirs[0][at % 3] ? 1 : 0;
        }
        EXPECT_GT(drawn, side * side / 2) << pass;
        EXPECT_LT(off / drawn, 0.005) << pass << ' ' << unit;
        largest = std::max(largest, off / drawn);
    }
    std::printf("pictures: at most %.2f%% of drawn values differ by more than 2 levels\n",
                100 * largest);
}

} // namespace
} // namespace mote::test
