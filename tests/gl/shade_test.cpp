// `shade`, and the looks of strips, by their pixels.
#include "gl/scripted_pixels.hpp"

#include "language/functions.hpp"

#include <set>

namespace mote::test {
namespace {

using Shade = ScriptedPixels;
INSTANTIATE_TEST_SUITE_P(OpenGl, Shade,
                         testing::Values(Canvas::Api::desktop, Canvas::Api::embedded));

TEST_P(Shade, ReadsThePixelTheParticleAndTheInstance) {
    time = 2;
    show(unit("grey"), "shade { colour.rg = uv; colour.b *= 2 }");
    EXPECT_THAT(pixel(33, 81), looks({0.258F, 0.633F, 0.8F}));
    show("", "shade { colour.rgb = vec3(time / 4, age / life, progress * 3) }", "time_to_live 20");
    EXPECT_THAT(middle(), looks({0.5F, 0.1F, 0.3F}));
    show("",
         "attribute a { default 9 9 9 }; attribute heat { default 0.1 0.2 }; parameter p { default "
         "9 }; parameter q { default 0 0.7 }\n"
         "affector Code { on_birth { heat.y += id / 10 } }; shade { colour.rgb = vec3(heat.y, id / "
         "4, q.y) }",
         "emission_rate 4");
    EXPECT_THAT(middle(), looks({0.5F, 0.75F, 0.7F}));
    show("",
         "shade { if (uv.x < 0.5) { colour.r = 0 } else if (uv.y < 0.5) colour.g = 0\n colour.b = "
         "1 / (uv.x - uv.x) }",
         "colour 1 1 0.5");
    EXPECT_THAT(pixel(33, 81), looks({0, 1, 0.5F}));
    EXPECT_THAT(pixel(97, 33), looks({1, 0, 0.5F}));
}

TEST_P(Shade, SamplesEachUnitAsTheMaterialDoes) {
    show(unit("uv") + unit("uv", "use_as data; scroll 0.1 0"),
         "texture_sheet_size 2 2; shade { colour.rgb = vec3(sample(0, uv).g, sample(1, uv.yx).rg) "
         "}");
    EXPECT_THAT(pixel(33, 81), looks({0.316F, 0.733F, 0.258F}));
    show(unit("uv", "use_as data") + unit("grey", "use_as data"),
         "shade { colour.rgb = vec3(sample(0, uv).r, sample(1, uv).r, colour.b) }");
    EXPECT_THAT(pixel(33, 81), looks({0.258F, 0.4F, 1}));
}

TEST_P(Shade, EachInstanceHasItsOwnParameters) {
    const Effect effect =
        load("",
             "particle_width 30; parameter level { default 0.2 }; shade { colour.rgb *= level }",
             "")
            .effect("a");
    World world;
    for (const float x : {-33.0F, 0.0F, 33.0F}) {
        world.set_parameter(world.spawn(effect, {.position = {x, 0, -x}}), "level",
                            x < 0 ? 0.9F : 0.2F);
    }
    world.update(0.1);
    DrawList list;
    list.build(world, Camera::orthographic({0, 0}, {100, 100}));
    EXPECT_THAT(list.batches(), SizeIs(2));
    Canvas::clear(background);
    renderer.draw(list, Camera::orthographic({0, 0}, {100, 100}));
    picture = canvas.read();
    EXPECT_THAT((Vec3{pixel(21, 65).x, middle().x, pixel(107, 65).x}), looks({0.9F, 0.2F, 0.2F}));
}

/// The same expression is worked out in `on_birth`, and in `shade` from attributes.
TEST_P(Shade, EveryFunctionGivesWhatItDoesOnTheProcessor) {
    const std::string declarations =
        "attribute v { default 0.31 -0.72 1.43 0.55 }\n"
        "curve bend { key 0 1; key 0.2 3; key 0.9 3.5; key 2 0; interpolation smooth }\n"
        "ramp fire { key 0 1 0 0; key 1 0 2 1 }\n";
    std::vector<std::string> expressions{"bend(v.x) + bend(v.y) + bend(v.z)", "fire(v.w).g",
                                         "v.x <= v.w && !(v.y == 1) || v.z > 9 ? 1 : 2",
                                         "-v.y % 0.3"};
    for (const auto& function : detail::language::functions()) {
        const std::string name(function.name());
        if (name.starts_with("random") || name.starts_with("to_") || name == "effect_scale" ||
            name == "sample") {
            continue;
        }
        std::string call = name + "(";
        std::size_t index = 0;
        for (const std::string_view type : function.argument_types()) {
            const std::string swizzle = std::array{"xyz", "wzx", "zxy"}[index];
            call += (index++ == 0 ? "v." : ", v.") + swizzle.substr(0, type == "vec3"   ? 3
                                                                       : type == "vec2" ? 2
                                                                                        : 1);
        }
        expressions.push_back("vec2(" + call + ")).x");
    }
    // Three to a shader, since linking is slow.
    expressions.resize((expressions.size() + 2) / 3 * 3, "1");
    for (std::size_t first = 0; first < expressions.size(); first += 3) {
        const std::string three = "vec3(" + expressions[first] + ", " + expressions[first + 1] +
                                  ", " + expressions[first + 2] + ")";
        std::string system =
            declarations + "attribute three { default 0 0 0 }; affector Code { on_birth { three = ";
        show("", system.append(three)
                     .append(" } }\nshade { colour.rgb = 0.5 + 20 * (")
                     .append(three)
                     .append(" - three) }"));
        EXPECT_THAT(middle(), near({0.5F, 0.5F, 0.5F}, 0.03)) << three;
    }
}

TEST_P(Shade, ARandomNumberIsOneForAParticleAndDiffersBetweenDraws) {
    const std::string code = "shade { colour.rgb = vec3(random(), random(), random()) }";
    show("", code);
    const Vec3 first = middle();
    EXPECT_THAT(pixel(1, 1), looks(first));
    EXPECT_THAT((std::set{first.x, first.y, first.z}), SizeIs(3));
    time = 3;
    show("", code);
    EXPECT_THAT(middle(), looks(first));
    show("", code, "emission_rate 2");
    EXPECT_THAT(middle(), testing::Not(looks(first)));
}

TEST_P(Shade, AMistakeIsAnErrorAndLeavesAPlainSprite) {
    const Library library = load(unit("grey"), "shade { colour.rgb = colur.gbr }", "");
    EXPECT_THAT(diagnostics_of(library), ElementsAre(error_at(3, 22, "did you mean 'colour'?")));
    draw(library.effect("a").description(), background);
    EXPECT_NEAR(middle().x, 0.4, 0.01);
}

TEST_P(Shade, RunsOnMeshesTrailsAndRibbons) {
    mesh = Mesh({{-1, -1, 0}, {1, -1, 0}, {0, 2, 0}}, {{0, 1}, {1, 1}, {0.5F, 0.25F}});
    time = 1;
    const std::string code = "shade { colour = vec4(uv, progress * 5, 1) }";
    show("", "renderer mesh; mesh a.obj; mesh_orientation upright; " + code);
    EXPECT_THAT(middle(), looks({0.504F, 0.752F, 0.5F}));
    show("", "renderer none; trail_time 1; trail_end_width 1; trail_facing fixed; " + code,
         "position -50 0 0; direction 1 0 0; velocity 100");
    EXPECT_THAT(pixel(33, 81), looks({0.742F, 0.633F, 0.5F}));
    show("",
         "renderer ribbon; ribbon_facing fixed; attribute a { default 0 }; affector Code { "
         "on_birth { position.x = id * 100 - 50; a = id } }\n"
         "shade { colour.rgb = vec3(a, uv) }",
         "emission_rate 2");
    EXPECT_THAT(pixel(33, 81), looks({0.258F, 0.1F, 0.633F}));
}

/// A ribbon of one burst runs from its tail at the left of the picture to its head at the right.
TEST_P(Shade, StripsStretchOrTileAndChangeWidthAndColour) {
    const auto ribbon = [&](const std::string& words) {
        show(unit("uv"),
             "renderer ribbon; affector Code { on_birth { position.x = id == 0 ? -50 : id * 50 - "
             "50 + (2 - id) * 25 } }\n" +
                 words,
             "emission_rate 3");
    };
    ribbon("ribbon_uv stretch");
    EXPECT_NEAR(pixel(33, 81).x, 0.742, 0.012);
    ribbon("ribbon_uv tile; ribbon_tile_length 40");
    EXPECT_NEAR(pixel(33, 81).x, 74.2 / 40 - 1, 0.012);
    ribbon("ribbon_uv stretch; ribbon_facing fixed; ribbon_axis 0 -2 0");
    EXPECT_NEAR(pixel(33, 81).y, 0.367, 0.012);
    ribbon("ribbon_uv stretch; ribbon_facing fixed; ribbon_axis 0 3 4");
    EXPECT_THAT(pixel(33, 23), looks({0, 0, 0})) << "tilted away, it is 60 wide";
    EXPECT_NEAR(pixel(33, 27).x, 0.742, 0.012);
    ribbon("ribbon_uv stretch; ribbon_width_key 0 1; ribbon_width_key 1 0");
    EXPECT_THAT(pixel(33, 45), looks({0, 0, 0})) << "it is 25.8 wide there";
    EXPECT_NEAR(pixel(33, 49).x, 0.742, 0.012);
    ribbon("ribbon_uv stretch; ribbon_colour_key 0 1 1 1; ribbon_colour_key 1 0 0 0");
    EXPECT_NEAR(pixel(33, 81).x, 0.742 * 0.258, 0.012);
}

TEST_P(Shade, CurvedOutlivingAndBetweenStepsShowInThePicture) {
    const std::string arch =
        "renderer ribbon; particle_width 6; ribbon_facing fixed\n"
        "affector Code { on_birth { position = vec3(id * 50 - 50, id == 1 ? 50 : -50, 0) } }\n";
    // Halfway along a side, the curve is 12.5 above the line's (−25, 0).
    show("", arch, "emission_rate 3");
    EXPECT_EQ(pixel(33, 47).x, 0);
    show("", arch + "ribbon_segments 8", "emission_rate 3");
    EXPECT_EQ(pixel(33, 47).x, 1);
    EXPECT_EQ(pixel(33, 63).x, 0);

    // It goes from −50 to 10 in its life, and 0.2 s later its tail is at −20.
    time = 0.8;
    const std::string comet = "renderer none; trail_time 0.5; trail_end_width 1; trail_end_colour "
                              "1 1 1 1; iteration_interval 0.02; ";
    const std::string flight =
        "position -50 0 0; direction 1 0 0; velocity 100; time_to_live 0.599";
    show("", comet, flight);
    EXPECT_EQ(middle().x, 0);
    show("", comet + "trail_outlives true", flight);
    EXPECT_THAT((std::array{pixel(35, 65).x, pixel(41, 65).x, pixel(75, 65).x, pixel(79, 65).x}),
                ElementsAre(0, 1, 1, 0));

    show("", "particle_width 4; iteration_interval 0.5",
         "position -50 0 0; direction 1 0 0; velocity 100");
    EXPECT_EQ(pixel(103, 65).x, 1);
    show("", "particle_width 4; iteration_interval 0.5; draw_between_steps false",
         "position -50 0 0; direction 1 0 0; velocity 100");
    EXPECT_EQ(pixel(65, 65).x, 1);
}

} // namespace
} // namespace mote::test
