// Lit particles and rim light, against values that are worked out by hand.
#include "gl/scripted_pixels.hpp"

namespace mote::test {
namespace {

using Lit = ScriptedPixels;
INSTANTIATE_TEST_SUITE_P(OpenGl, Lit, testing::Values(Canvas::Api::desktop, Canvas::Api::embedded));

const std::string flat_card = "lit true; lit_roundness 0";

TEST_P(Lit, OnlyASystemThatAsksIsLitAndOnlyByLightsThatTheHostGives) {
    show("lighting on", "lit true", "colour 0.5 0.6 0.7");
    EXPECT_THAT(middle(), looks({0.5F, 0.6F, 0.7F}));
    options.lighting = {
        .ambient = {0.1F, 0.2F, 0.3F}, .direction = {0, -3, -4}, .colour = {0.5F, 0.5F, 0}};
    show("lighting on", "", "colour 0.5 0.6 0.7");
    EXPECT_THAT(middle(), looks({0.5F, 0.6F, 0.7F}));
    show("", flat_card, "colour 1 0.5 1");
    EXPECT_THAT(middle(), looks({0.5F, 0.3F, 0.3F}));
}

TEST_P(Lit, ASpriteIsRoundAndMayLetLightThrough) {
    options.lighting = {.ambient = {0, 0, 0}, .direction = {-1, 0, 0}, .colour = {1, 1, 1}};
    show("", "lit true");
    EXPECT_NEAR(pixel(97, 65).x, 0.516, 0.012);
    EXPECT_NEAR(pixel(31, 65).x, 0, 0.012);
    show("", "lit true; lit_roundness 0.5; lit_translucency 0.5");
    EXPECT_NEAR(pixel(97, 65).x, 0.258, 0.012);
    EXPECT_NEAR(pixel(31, 65).x, 0.129, 0.012);
    // The light stays on the right, however the texture or the effect is turned.
    show("", "lit true; affector Rotator { rotation_range_start 70; rotation_range_end 70 }");
    EXPECT_NEAR(pixel(97, 65).x, 0.516, 0.012);
    camera = Camera::orthographic({0, 0}, {100, 100}, Camera::Y::down);
    options.lighting.direction = {0, 1, 0};
    show("", "lit true");
    EXPECT_NEAR(pixel(65, 31).x, 0.516, 0.012);
}

TEST_P(Lit, PointLightsFallOffToNothingAtTheirRange) {
    std::vector<PointLight> lights{
        {{0, 0, 50}, 100, {1, 0, 0}}, {{0, 0, 50}, 50, {0, 1, 0}}, {{40, 0, 30}, 100, {0, 0, 1}}};
    lights.resize(9, {{0, 0, -1}, 100, {1, 1, 1}});
    lights.back().position.z = 1; // past the limit of eight
    options.lighting = {.ambient = {0, 0, 0}, .points = lights};
    show("", flat_card);
    EXPECT_THAT(middle(), near({0.5625F, 0, 0.6F * 0.5625F}, 0.02));
}

TEST_P(Lit, ANormalMapTurnsWithItsTexture) {
    files.contents["art/normal.png"] = "1 1 204 128 230 255"; // (0.6, 0, 0.8)
    const std::string bumps = unit("white") + unit("normal", "use_as normal_map");
    options.lighting = {.ambient = {0, 0, 0}, .direction = {-1, 0, 0}, .colour = {1, 1, 1}};
    show(bumps, "lit true");
    EXPECT_NEAR(middle().x, 0.6, 0.012);
    options.lighting.direction = {0, -1, 0};
    show(bumps, "lit true; affector Rotator { rotation_range_start 90; rotation_range_end 90 }");
    EXPECT_NEAR(middle().x, 0.6, 0.012);
    files.contents["art/normal.png"] = "1 1 128 204 230 255";
    show(bumps, "lit true");
    EXPECT_NEAR(middle().x, 0.6, 0.012) << "green is up";
}

TEST_P(Lit, SixWayMapsAreBlendedByTheSquaresOfTheLightsDirection) {
    files.contents["art/plus.png"] = "1 1 51 102 153 255";
    files.contents["art/minus.png"] = "1 1 204 255 0 0";
    const std::string maps =
        unit("plus", "use_as six_way_positive") + unit("minus", "use_as six_way_negative");
    for (const auto& [from, expected] :
         {std::pair(Vec3{1, 0, 0}, 0.2F), std::pair(Vec3{0, 1, 0}, 0.4F),
          std::pair(Vec3{0, 0, -1}, 0.6F), std::pair(Vec3{-1, 0, 0}, 0.8F),
          std::pair(Vec3{0, -1, 0}, 1.0F), std::pair(Vec3{0, 0, 1}, 0.0F),
          std::pair(Vec3{-3, 4, 0}, 0.36F * 0.8F + 0.64F * 0.4F)}) {
        options.lighting = {.ambient = {0, 0, 0.5F}, .direction = -from, .colour = {1, 0, 0}};
        show(maps, "lit true");
        EXPECT_THAT(middle(), looks({expected, 0, 0.25F})) << from;
    }
    files.contents["art/plus.png"] = "1 1 51 102 153 102";
    show(maps);
    EXPECT_NEAR(middle().x, 0.5 * 0.4, 0.012)
        << "unlit, it is the mean, with the first map's alpha";
}

TEST_P(Lit, AMeshIsLitAndRimLitByItsNormals) {
    // It slopes away at 60°, so its normal is (0.866, 0, 0.5).
    mesh = Mesh({{-1, -1, 1.732F}, {1, -1, -1.732F}, {0, 2, 0}});
    const std::string sloping = "renderer mesh; mesh a.obj; mesh_orientation upright; ";
    options.lighting = {.ambient = {0, 0, 0}, .direction = {-1, 0, 0}, .colour = {1, 1, 1}};
    show("", sloping + "lit true");
    EXPECT_NEAR(middle().x, 0.866, 0.012);
    show("", sloping + "mesh_shading 0; rim_colour 1 2 0 0; rim_power 2", "colour 0.1 0.1 0.1");
    EXPECT_THAT(middle(), looks({0.35F, 0.6F, 0.1F}));
    show("", sloping + "mesh_shading 0; rim_colour 0 0 0 6; rim_power 1", "colour 1 1 1 0.2");
    EXPECT_NEAR(middle().x, 0.8, 0.012);
    show("scene_blend add", sloping + "mesh_shading 0; rim_colour 1 1 1 0; rim_power 1",
         "colour 0 0 0 0.5");
    EXPECT_NEAR(middle().x, 0.25, 0.012);
}

TEST_P(Lit, ATrailIsRoundAsATubeIs) {
    options.lighting = {.ambient = {0, 0, 0}, .direction = {0, -1, 0}, .colour = {1, 1, 1}};
    time = 1;
    show("", "lit true; renderer none; trail_time 1; trail_end_width 1; trail_end_colour 1 1 1 1",
         "position -50 0 0; direction 1 0 0; velocity 100");
    EXPECT_NEAR(pixel(21, 31).x, 0.516, 0.012);
    EXPECT_NEAR(pixel(21, 97).x, 0, 0.012);
}

} // namespace
} // namespace mote::test
