// What a list tells a renderer beyond sprites, and drawing between fixed steps.
#include "support/play.hpp"

namespace mote::test {
namespace {

const Camera batch_camera = Camera::look_at({0, 0, 1000}, {0, 0, 0});

DrawList listed(const World& world, const DrawListOptions& options = {}) {
    DrawList list(options);
    list.build(world, batch_camera);
    return list;
}

TEST(Batches, ADetailedListSaysWhichInstanceEachIsOf) {
    const Effect effect = effect_of("parameter p { default 1 2 }; " + burst(3));
    World world;
    const Instance first = world.spawn(effect);
    world.update(0.5);
    EXPECT_EQ(listed(world).batches().front().instance, first);
    const Instance second = world.spawn(effect);
    world.set_parameter(second, "p", Vec2{3, 4});
    world.update(0.25);

    const DrawList plain = listed(world);
    ASSERT_THAT(plain.batches(), SizeIs(1));
    EXPECT_EQ(plain.batches()[0].instance, Instance{});
    EXPECT_THAT(plain.batches()[0].parameters, IsEmpty());
    EXPECT_THAT(plain.batches()[0].particle_data, IsEmpty());

    const DrawList detailed = listed(world, {.is_detailed = true});
    ASSERT_THAT(detailed.batches(), SizeIs(2));
    EXPECT_EQ(detailed.batches()[0].instance, first);
    EXPECT_EQ(detailed.batches()[1].instance, second);
    EXPECT_EQ(detailed.batches()[1].parameters[0], Floats(3, 4));
    const std::span<const float> data = detailed.batches()[1].particle_data.last(4);
    EXPECT_THAT(std::vector(data.begin(), data.end()), ElementsAre(0.25F, 100, 2, 0.25F));
}

TEST(Batches, ParticleDataStaysBesideItsSpriteOrVertexThroughSortingAndCulling) {
    for (const std::string words :
         {"", "sorted true", "sorted true; cull_each true",
          "draw_order newest_first; trail_time 0.3",
          "sorted true; trail_time 0.3; trail_outlives true; trail_segments 2",
          "renderer ribbon; ribbon_segments 3"}) {
        const Effect effect =
            effect_of(words + "\nparticle_width 1; particle_height 1; trail_end_colour 1 1 1 1; "
                              "attribute a { default 7 }; attribute tag { default 0 0 }\n"
                              "emitter Box { width 3000; height 300; depth 300; emission_rate 700; "
                              "time_to_live 0.5; velocity 40 }\n"
                              "affector Code { on_birth { tag.y = random(); colour.r = tag.y } }");
        World world;
        world.spawn(effect);
        world.spawn(effect, {.position = {0, 0, -50}});
        run(world, 0.8);
        const DrawList list = listed(world, {.is_detailed = true});
        ASSERT_GE(list.batches().size(), 2U);
        for (const Batch& batch : list.batches()) {
            ASSERT_EQ(batch.particle_floats, 7U);
            ASSERT_EQ(batch.particle_data.size(), 7 * batch.count);
            for (std::size_t index = 0; index < batch.count; ++index) {
                const Rgba colour = batch.kind == Batch::Kind::strip
                                        ? list.strip_vertices()[batch.first + index].colour
                                        : list.sprites()[batch.first + index].colour;
                ASSERT_NEAR(batch.particle_data[7 * index + 6], colour.r, 1e-6) << words;
            }
        }
    }
}

TEST(Batches, HazeComesAfterWhatIsSolidAndBeforeTheRest) {
    Description haze = effect_of(burst(1)).description();
    haze.material.units = {
        {.texture = {.image = std::make_shared<Image>(soft_sprite())}, .use = TextureUse::haze}};
    Description solid = effect_of(burst(1)).description();
    solid.material.depth_write = true;
    World world;
    const Instance glow = world.spawn(effect_of(burst(1)), {.position = {0, 0, -100}});
    const Instance bent = world.spawn(*compile(haze));
    const Instance rock = world.spawn(*compile(solid), {.position = {0, 0, 100}});
    world.update(0.1);
    std::vector<Instance> order;
    const DrawList list = listed(world);
    std::ranges::transform(list.batches(), std::back_inserter(order), &Batch::instance);
    EXPECT_THAT(order, ElementsAre(rock, bent, glow));
}

TEST(Batches, FacesShareNormalsOnlyAcrossGentleEdges) {
    const auto roof = [](float drop) {
        return smooth_normals(
            Mesh({{0, 0, 0}, {0, 0, 1}, {1, -drop, 0}, {0, 0, 1}, {0, 0, 0}, {-1, -drop, 0}}));
    };
    EXPECT_THAT(roof(0.3F)[0], near({0, 1, 0}));
    EXPECT_THAT(roof(0.3F)[2], near(normalise(Vec3{0.3F, 1, 0})));
    EXPECT_THAT(roof(0.5F)[0], near(normalise(Vec3{0.5F, 1, 0})));
}

TEST(ParticleLights, AreTheBrightestOfEachInstanceInOrderOfImportance) {
    const Effect effect = effect_of(
        "renderer none; local_space true; light_range 50; light_intensity 4; light_count 2\n"
        "affector Code { on_birth { position.x = id; colour = vec4(id / 8, 0, 0, 0.5) } }\n" +
        burst(5));
    World world;
    world.spawn(effect);
    const Instance near_one = world.spawn(effect, {.position = {0, 0, 800}, .scale = {2, 2, 2}});
    world.set_tint(near_one, {0.5F, 1, 1, 1});
    // The view is 414 wide to each side there, so the first reaches into it and the second does
    // not.
    const Instance beside = world.spawn(effect, {.position = {0, 450, 0}});
    world.spawn(effect, {.position = {0, 900, 0}});
    world.update(0.1);
    const DrawList list = listed(world);
    ASSERT_THAT(list.lights(), SizeIs(6));
    EXPECT_THAT(list.lights()[0].position, near({8, 0, 800}));
    EXPECT_THAT(list.lights()[0].colour, near({0.5F, 0, 0}));
    EXPECT_EQ(list.lights()[0].range, 100);
    EXPECT_THAT(list.lights()[1].position, near({6, 0, 800}));
    EXPECT_THAT(list.lights()[2].colour, near({1, 0, 0}));
    DrawList one;
    one.build(world, batch_camera, beside);
    EXPECT_THAT(one.lights(), SizeIs(2));
}

TEST(BetweenSteps, SlowMotionIsAsSmoothAsWithNoFixedStep) {
    const std::string body =
        "particle_width 10; particle_height 10; texture_sheet_size 1 8\n"
        "affector Scaler { rate 20 }; affector ColourFader { alpha -0.3 }\n"
        "affector Rotator { rotation_speed_range_start 300; rotation_speed_range_end 300 }\n"
        "affector TextureAnimator { texcoord_count 8; duration 4.1; blend true }\n";
    for (const std::string motion :
         {"", "local_space true",
          "affector Code { on_step { position = vec3(0, age * 30, 0); velocity *= 0 } }"}) {
        const std::string whole = body + motion + "\n" + burst(1, "velocity 40");
        Stage fixed("iteration_interval 0.1; " + whole);
        Stage free(whole);
        for (Stage* stage : {&fixed, &free}) {
            stage->world.set_scale(stage->instance, 2);
            stage->world.set_time_scale(stage->instance, 0.25F);
            run(stage->world, 1);
        }
        for (int frame = 0; frame < 300; ++frame) {
            fixed.world.update(1.0 / 60);
            free.world.update(1.0 / 60);
            const Sprite got = listed(fixed.world).sprites().front();
            const Sprite expected = listed(free.world).sprites().front();
            ASSERT_THAT(got.centre, near(expected.centre, 0.02)) << motion;
            ASSERT_THAT(got.right, near(expected.right, 0.01));
            ASSERT_THAT(got.colour, near_colour(expected.colour, 1e-3));
            ASSERT_NEAR(std::remainder(got.texture_rotation - expected.texture_rotation, 360), 0,
                        0.1);
            ASSERT_NEAR(got.cell, expected.cell, 1e-3);
            const Bounds bounds = fixed.world.bounds(fixed.instance);
            const Vec3 corner = got.centre + got.right + got.up;
            ASSERT_EQ(clamp(corner, bounds.min, bounds.max), corner);
        }
    }
}

TEST(BetweenSteps, ChangesOnlyThePictureAndStopsAtZero) {
    Stage stage("iteration_interval 0.5; particle_width 12; particle_height 12; light_range 1; "
                "trail_time 2\n"
                "affector Scaler { rate -10 }; affector ColourFader { red -0.9 }\n" +
                burst(1, "velocity 10"));
    stage.world.update(1.4);
    EXPECT_THAT(stage.particles().front().position, near({10, 0, 0}));
    const DrawList list = listed(stage.world);
    EXPECT_THAT(list.sprites().front().centre, near({14, 0, 0}));
    EXPECT_THAT(list.sprites().front().right, near({0, 0, 0}));
    EXPECT_EQ(list.sprites().front().colour.r, 0);
    EXPECT_THAT(list.lights().front().position, near({14, 0, 0}));
    EXPECT_NEAR(list.strip_vertices().front().position.x, 14, 1e-4);
    EXPECT_NEAR(list.strip_vertices().back().position.x, 0, 1e-4);
}

} // namespace
} // namespace mote::test
