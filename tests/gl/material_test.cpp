// Each word of a material, against values that are worked out by hand.
#include "gl/scripted_pixels.hpp"

#include "runtime/shaders/shader_plan.hpp"

namespace mote::test {
namespace {

using Materials = ScriptedPixels;
INSTANTIATE_TEST_SUITE_P(OpenGl, Materials,
                         testing::Values(Canvas::Api::desktop, Canvas::Api::embedded));

// The pixel at (33, 81) in 128ths reads the texture at (0.258, 0.633).
TEST_P(Materials, TransformsMoveTheCoordinatesAsOgreDoes) {
    time = 0.5;
    for (const auto& [words, expected] : std::initializer_list<std::pair<const char*, Vec2>>{
             {"", {0.258F, 0.633F}},
             {"scroll 0.25 -0.5", {0.508F, 0.133F}},
             {"scroll_anim 0.2 -0.4", {0.158F, 0.833F}},
             {"scroll 0.1 0.1; scroll_anim 0.2 0", {0.158F, 0.733F}},
             {"scale 2 0.5", {0.379F, 0.766F}},
             {"rotate 90", {0.367F, 0.258F}},
             {"rotate_anim 0.5", {0.633F, 0.742F}},
             {"scale 2 2; scroll 0.1 0; rotate 90", {0.434F, 0.479F}},
             {"wave_xform scroll_x sine 0.1 0.5 0 0.2", {0.558F, 0.633F}},
             {"wave_xform scroll_y triangle 0 0.25 0 0.2", {0.258F, 0.783F}},
             {"wave_xform scale_x square 1 1 0.25 3", {0.258F, 0.633F}},
             {"wave_xform scale_x square 1 1 0.75 3", {0.4395F, 0.633F}},
             {"wave_xform scale_y sawtooth 1 0.5 0 4", {0.258F, 0.5665F}},
             {"wave_xform rotate inverse_sawtooth 0 1.5 0 1", {0.367F, 0.258F}}}) {
        show(unit("uv", words));
        EXPECT_THAT(pixel(33, 81), looks({expected.x, expected.y, 0})) << words;
        show(unit("white") + unit("uv", words));
        EXPECT_THAT(pixel(33, 81), looks({expected.x, expected.y, 0}))
            << words << " in a second unit";
    }
}

TEST_P(Materials, InstancesOfOneBatchScrollByTheirOwnTimes) {
    const Effect effect =
        load(unit("uv", "scroll_anim -0.25 0"), "particle_width 50", "").effect("a");
    World world;
    world.spawn(effect, {.position = {-25, 0, 0}});
    world.update(1);
    world.spawn(effect, {.position = {25, 0, 0}});
    world.update(0.2);
    DrawList list;
    list.build(world, camera);
    ASSERT_THAT(list.batches(), SizeIs(1));
    Canvas::clear({0, 0, 0});
    renderer.draw(list, camera);
    picture = canvas.read();
    EXPECT_NEAR(pixel(33, 65).x, 0.516 + 0.3, 0.012);
    EXPECT_NEAR(pixel(97, 65).x, 0.516 + 0.05, 0.012);
}

TEST_P(Materials, UnitsAreCombinedInOrder) {
    const std::string colour = "colour 0.5 1 0.25";
    show(unit("grey") + unit("grey"), "", colour);
    EXPECT_THAT(middle(), looks({0.08F, 0.16F, 0.04F}));
    show(unit("grey") + unit("grey", "colour_op add"), "", colour);
    EXPECT_THAT(middle(), looks({0.6F, 0.8F, 0.5F}));
    show(unit("grey") + unit("grey", "colour_op_ex add src_texture src_current"), "", colour);
    EXPECT_THAT(middle(), looks({0.6F, 0.8F, 0.5F}));
    show(unit("uv") + unit("grey", "colour_op replace") + unit("grey", "colour_op add") +
         unit("faint_red", "colour_op alpha_blend"));
    EXPECT_THAT(middle(), looks(Vec3{0.88F, 0.48F, 0.48F} * 0.4F));
}

TEST_P(Materials, AMaskHidesInAnyBlendAndCoversAWholeFlipbookSprite) {
    background = {0.5F, 0.5F, 0.5F};
    for (const auto& [blend, expected] :
         {std::pair("alpha_blend", 0.5F + 0.258F * (0.4F - 0.5F)),
          std::pair("add", 0.5F + 0.258F * 0.4F), std::pair("modulate", 0.5F * (1 - 0.258F * 0.6F)),
          std::pair("zero one_minus_src_colour", 0.5F * (1 - 0.258F * 0.4F)),
          std::pair("dest_colour src_colour", 0.5F - 0.258F * 0.1F),
          std::pair("one_minus_dest_colour zero", 0.5F), std::pair("replace", 0.5F)}) {
        show("scene_blend " + std::string(blend) + "\n" + unit("grey") + unit("uv", "use_as mask"),
             "texture_sheet_size 2 2");
        EXPECT_NEAR(pixel(33, 65).x, expected, 0.006) << blend;
    }
    EXPECT_NEAR(pixel(97, 65).x, 0.4, 0.006);
}

TEST_P(Materials, DissolveFollowsLifeWithAHardSoftOrGlowingEdge) {
    time = 5;
    show(unit("white") + unit("uv", "use_as dissolve"));
    EXPECT_THAT(pixel(61, 65), looks({0, 0, 0}));
    EXPECT_THAT(pixel(67, 65), looks({1, 1, 1}));
    // The threshold of 0.5 fades from a red of 0.5 × 1.4 − 0.4 = 0.3 to one of 0.7.
    show(unit("white") + unit("uv", "use_as dissolve; softness 0.4"));
    EXPECT_NEAR(pixel(51, 65).x, (0.398 - 0.3) / 0.4, 0.015);
    // It is cut at 0.4, and glows up to 0.6.
    show(unit("white") + unit("uv", "use_as dissolve; edge_width 0.2; edge_colour 1 0 0"));
    EXPECT_THAT(pixel(49, 65), looks({0, 0, 0}));
    EXPECT_THAT(pixel(59, 65), near({1, 0.305F, 0.305F}, 0.025));
    EXPECT_THAT(pixel(81, 65), looks({1, 1, 1}));
    show("scene_blend add\n" + unit("white") +
             unit("uv", "use_as dissolve; edge_width 0.2; edge_colour 1 0 0"),
         "", "colour 0 0 0");
    EXPECT_NEAR(pixel(59, 65).x, 0.695, 0.025);
    show(unit("white") + unit("uv", "use_as dissolve; dissolve_key 0.4 0; dissolve_key 0.8 1"));
    EXPECT_THAT(pixel(29, 65), looks({0, 0, 0}));
    EXPECT_THAT(pixel(35, 65), looks({1, 1, 1}));
    time = 1e-6;
    show(unit("white") +
         unit("uv", "use_as dissolve; softness 0.3; edge_width 0.3; edge_colour 1 0 0"));
    EXPECT_THAT(pixel(1, 65), looks({1, 1, 1})) << "a newborn is whole";
}

TEST_P(Materials, ARampIsReadAtTheGreyAndTheParticleTintsIt) {
    files.contents["art/ramp.png"] = "2 1 0 0 255 255 255 255 0 255";
    show(unit("grey") + unit("ramp", "use_as ramp"), "", "colour 1 0.5 1");
    EXPECT_THAT(middle(), looks({0.4F, 0.2F, 0.6F}));
}

TEST_P(Materials, FlowShiftsTexturesButNotMasksOrIntoTheNextCell) {
    files.contents["art/flow.png"] = "1 1 255 1 0 255";
    const std::string flow = unit("flow", "use_as flow; strength 0.25 0.125");
    show(unit("uv") + flow);
    EXPECT_THAT(pixel(33, 81), looks({0.508F, 0.508F, 0}));
    show(unit("white") + flow + unit("uv", "use_as mask"));
    EXPECT_NEAR(pixel(33, 81).x, 0.258, 0.012);
    show(unit("uv") + flow, "texture_sheet_size 1 2");
    EXPECT_NEAR(pixel(121, 81).x, 0.5, 0.012);
    files.contents["art/cells.png"] = "2 1 255 0 0 255 0 255 0 255";
    show(unit("cells") + flow, "texture_sheet_size 1 2");
    EXPECT_THAT(pixel(121, 81), looks({1, 0, 0}));
}

TEST_P(Materials, MotionVectorsCarryEachCellTowardsTheOther) {
    // The cell is 0.25, so the first is read 0.25 of its motion back, and the second 0.75 ahead.
    time = 1.25;
    const std::string animated = "texture_sheet_size 1 2; affector TextureAnimator { "
                                 "texcoord_count 2; duration 10; blend true }";
    const std::string read_both = "; shade { colour.rgb = sample(0, uv).rgb }";
    show(unit("uv"), animated);
    EXPECT_NEAR(middle().x, 0.75 * 0.254 + 0.25 * 0.754, 0.01);
    files.contents["art/moves.png"] = "2 1 255 128 0 255 128 128 0 255";
    show(unit("uv") + unit("moves", "use_as motion_vectors; strength 0.8; filtering none"),
         animated + read_both);
    EXPECT_NEAR(middle().x, 0.75 * (0.508 - 0.2) / 2 + 0.25 * 0.754, 0.01);
    files.contents["art/moves.png"] = "2 1 128 128 0 255 255 128 0 255";
    show(unit("uv") + unit("moves", "use_as motion_vectors; strength 0.4; filtering none"),
         animated);
    EXPECT_NEAR(middle().x, 0.75 * 0.254 + 0.25 * (1.508 + 0.3) / 2, 0.01);
}

TEST_P(Materials, HazeShowsTheSceneFromBesideAndNeedsIt) {
    background = {0, 0, 1};
    const std::string haze = unit("right", "use_as haze; strength 0.25");
    show(haze);
    EXPECT_THAT(middle(), looks(background));

    std::vector<std::uint8_t> scene(4 * side * side);
    for (std::size_t at = 0; at < side * side; ++at) {
        scene[4 * at] = static_cast<std::uint8_t>(at % side * 4 + 2);
    }
    glGenTextures(1, &options.scene_colour);
    glBindTexture(GL_TEXTURE_2D, options.scene_colour);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 scene.data());
    show(haze);
    EXPECT_THAT(middle(), looks({0.758F, 0, 0}));
    show(haze, "particle_width 50", "colour 1 1 1 0.5");
    EXPECT_THAT(middle(), looks({0.508F + 0.0625F, 0, 0}));
    show(unit("grey") + haze, "premultiplied_alpha true", "colour 1 1 1 0.5");
    EXPECT_THAT(middle(), looks({0.508F + 0.05F, 0, 0}))
        << "a texture weakens it, and darkens nothing";
    show(haze, "billboard_rotation_type vertex; affector Rotator { rotation_range_start 180; "
               "rotation_range_end 180 }");
    EXPECT_THAT(middle(), looks({0.258F, 0, 0}));
}

TEST_P(Materials, PixelsFadeNearTheCamera) {
    show(unit("white"), "camera_fade 4900 5300");
    EXPECT_NEAR(middle().x, 0.25, 0.01);
    show("scene_blend add", "camera_fade 5000 6000");
    EXPECT_NEAR(middle().x, 0, 0.01);
}

TEST_P(Materials, AMissingUnitIsAWarningAndIsLeftOut) {
    const Library library = load(unit("grey") + unit("gone", "use_as dissolve") +
                                     unit("lost", "use_as haze") + unit("grey"),
                                 "", "");
    EXPECT_THAT(diagnostics_of(library),
                ElementsAre(Says("cannot load 'gone.png'"), Says("cannot load 'lost.png'")));
    draw(library.effect("a").description(), background, options, 5);
    EXPECT_NEAR(middle().x, 0.16, 0.01);
}

TEST_P(Materials, WhatTheDriverRefusesIsReportedOnceAndDrawnPlainly) {
    World world;
    Description description = load(unit("grey") + unit("grey"), "", "").effect("a").description();
    world.spawn(*compile(description));
    world.update(0.1);
    DrawList list;
    list.build(world, camera);
    // No script can make a shader that does not compile, so one is put in.
    detail::ShaderPlan broken = *list.batches().front().shader_plan;
    broken.fragment += "nonsense";
    const_cast<Batch&>(list.batches().front()).shader_plan = &broken; // NOLINT(*-const-cast)
    for (const int problems : {1, 0}) {
        Canvas::clear(background);
        renderer.draw(list, camera);
        picture = canvas.read();
        EXPECT_NEAR(middle().x, 0.4, 0.01);
        EXPECT_THAT(
            renderer.take_problems(),
            testing::AllOf(SizeIs(problems), testing::Each(HasSubstr("'a' is drawn plainly"))));
    }

    description.material.units[0].use = TextureUse::mask;
    description.material.units[0].texture.image =
        std::make_shared<Image>(Image{1U << 17U, 1, std::vector<std::uint8_t>(4U << 17U)});
    draw(description, background);
    EXPECT_NEAR(middle().x, 0.4, 0.01);
    EXPECT_THAT(renderer.take_problems(),
                ElementsAre(HasSubstr("cannot hold the texture 'grey.png'")));
}

TEST_P(Materials, TheHostsTextureUnitsAreRestored) {
    std::array<GLuint, 11> textures{};
    glGenTextures(textures.size(), textures.data());
    for (GLuint slot = 0; slot < textures.size(); ++slot) {
        glActiveTexture(GL_TEXTURE0 + slot);
        glBindTexture(GL_TEXTURE_2D, textures[slot]);
    }
    std::string eight;
    for (int count = 0; count < 8; ++count) {
        eight += unit("white", "use_as mask");
    }
    options.scene_colour = textures[0];
    show(eight);
    EXPECT_THAT(middle(), looks({1, 1, 1}));
    for (GLuint slot = 0; slot < textures.size(); ++slot) {
        glActiveTexture(GL_TEXTURE0 + slot);
        std::array<GLint, 2> bound{};
        glGetIntegerv(GL_TEXTURE_BINDING_2D, bound.data());
        glGetIntegerv(GL_SAMPLER_BINDING, &bound[1]);
        EXPECT_THAT(bound, ElementsAre(textures[slot], 0)) << slot;
    }
}

} // namespace
} // namespace mote::test
