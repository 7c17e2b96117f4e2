// Emission beyond OGRE's: travel, delays, rate keys, shapes, bursts from code and parameters.
#include "support/play.hpp"

#include <mote/behaviours/mesh_surface.hpp>

namespace mote::test {
namespace {

void travel(Stage& stage, Vec3 velocity, double seconds, double fps) {
    for (int step = 1; step <= std::lround(seconds * fps); ++step) {
        stage.world.move(stage.instance, {velocity * static_cast<float>(step / fps)});
        stage.world.update(1 / fps);
    }
}

TEST(RateOverDistance, SpacesBirthsEvenlyAtAnySpeedAndRateAndNotAlongATeleport) {
    for (const auto& [speed, fps] : {std::pair(10.0F, 7.0), {10.0F, 240.0}, {5.0F, 60.0}}) {
        Stage stage(
            "emitter Point { emission_rate 0; rate_over_distance 4; velocity 0; time_to_live 99 }");
        travel(stage, {0, 0, speed}, 10 / speed, fps);
        stage.world.teleport(stage.instance, {{500, 0, 0}});
        run(stage.world, 1);
        const Particles particles = stage.particles();
        ASSERT_EQ(particles.size(), 40U) << fps;
        for (const ParticleState& p : particles) {
            EXPECT_NEAR(p.position.z, (p.id + 1) * 0.25, 1e-3);
        }
    }
}

TEST(RateOverDistance, CountsAnOffsetEmittersSwingAndACopysFlight) {
    Stage swung("emitter Point { position 10 0 0; emission_rate 0; rate_over_distance 1; "
                "time_to_live 99 }");
    for (int step = 1; step <= 360; ++step) {
        swung.world.move(swung.instance, {.rotation = Quat::around({0, 1, 0}, to_float(step))});
        swung.world.update(0.01);
    }
    EXPECT_EQ(swung.counts().emitted, 62U);
    EXPECT_THAT(play(burst(1, "velocity 10.5; emit_emitter a") +
                         "emitter Point { name a; emission_rate 0; rate_over_distance 1 }",
                     1),
                SizeIs(11));
}

TEST(InheritVelocity, AddsAShareOfTheSources) {
    Stage stage("emitter Point { emission_rate 50; velocity 1; inherit_velocity 0.5 }");
    stage.world.set_scale(stage.instance, 2);
    travel(stage, {0, 8, 0}, 1, 30);
    ASSERT_THAT(stage.particles(), SizeIs(50));
    for (const ParticleState& p : stage.particles()) {
        EXPECT_THAT(p.velocity, near({2, 4, 0}, 1e-3));
    }
}

TEST(StartDelay, PostponesTheWholeScheduleExactly) {
    for (const double fps : {1, 7, 60}) {
        const Particles particles =
            play("emitter Point { start_delay 0.35; duration 0.5; emission_rate 10 }", 2, fps);
        ASSERT_EQ(particles.size(), 5U);
        EXPECT_NEAR(particles.front().age, 1.55, 1e-5);
    }
    Stage stage(burst(3, "start_delay 1"));
    run(stage.world, 0.9);
    EXPECT_FALSE(stage.world.finished(stage.instance));
    EXPECT_EQ(stage.counts().emitted, 0U);
    run(stage.world, 0.2);
    EXPECT_EQ(stage.counts().emitted, 3U);
}

TEST(RateKeys, GiveTheirIntegralWithTheSameBirthTimesAtAnyRate) {
    const std::string ramp = "emitter Point { emission_rate 100; time_to_live 99; rate_key 0 0; "
                             "rate_key 1 2; rate_key 2 0;";
    for (const double fps : {1, 13, 60, 1000}) {
        const Particles particles = play(ramp + "}", 3, fps);
        ASSERT_EQ(particles.size(), 200U) << fps;
        EXPECT_NEAR(particles[24].age, 2.5, 1e-3); // 100 t² = 25
        EXPECT_THAT(play(ramp + "rate_loop true }", 5, fps), SizeIs(500));
    }
}

TEST(Shapes, ALineIsEvenAndNotTurnedByDirection) {
    const Particles particles = play("emitter Line { duration -1; emission_rate 9000; velocity 0; "
                                     "from 1 0 0; to 1 12 0; direction 1 1 0 }",
                                     0.1);
    const Spread along = spread_of(particles, [](const auto& p) { return p.position.y; });
    EXPECT_NEAR(along.mean, 6, 0.15);
    EXPECT_NEAR(along.deviation, 12 / std::sqrt(12), 0.08);
    EXPECT_EQ(spread_of(particles, [](const auto& p) { return p.position.x; }).deviation, 0);
}

TEST(Shapes, ASphereIsEvenByVolumeAndAHemisphereFacesItsDirection) {
    const std::string sphere =
        "emitter Sphere { duration -1; emission_rate 9000; radius 2; direction 0 1 0;";
    const Particles shell = play(sphere + "inner_radius 1; velocity 0 }", 0.1);
    const Spread cubes =
        spread_of(shell, [](const auto& p) { return std::pow(length(p.position), 3); });
    EXPECT_NEAR(cubes.mean, 4.5, 0.08);
    EXPECT_NEAR(cubes.least, 1, 0.01);
    EXPECT_NEAR(cubes.greatest, 8, 0.01);
    EXPECT_NEAR(spread_of(shell, [](const auto& p) { return normalise(p.position).y; }).deviation,
                std::sqrt(1.0 / 3), 0.01);

    const Particles dome = play(sphere + "inner_radius 2; hemisphere true; velocity 1 }", 1);
    EXPECT_NEAR(spread_of(dome, [](const auto& p) { return p.position.y; }).mean, 1.5, 0.04);
    EXPECT_LT(spread_of(dome, [](const auto& p) { return length(p.position - p.velocity * 3.0F); })
                  .greatest,
              1e-4);
    EXPECT_THAT(play(sphere + "outward false }", 0.1).at(0).velocity, near({0, 1, 0}));
}

TEST(Shapes, AMeshIsEvenByAreaAndAimsAlongItsNormals) {
    // Areas of 0, 0.5, 0 and 4.5.
    const Mesh mesh({{9, 9, 9},
                     {9, 9, 9},
                     {9, 9, 9},
                     {0, 0, -1},
                     {0, 1, -1},
                     {1, 0, -1},
                     {9, 9, 9},
                     {8, 8, 8},
                     {7, 7, 7},
                     {0, 0, 1},
                     {3, 0, 1},
                     {0, 3, 1}});
    Description description{.quota = 9000};
    description.emitters.push_back(
        {.shape = MeshSurface{mesh}, .emission_rate = 9000, .duration = {-1}});
    Particles particles = play(*compile(description), 1);
    for (const ParticleState& p : particles) {
        ASSERT_NEAR(p.position.z, 2 * p.velocity.z, 1e-4);
        ASSERT_LE(p.position.x + p.position.y, p.velocity.z > 0 ? 3.001 : 1.001);
    }
    EXPECT_NEAR(static_cast<double>(
                    std::erase_if(particles, [](const auto& p) { return p.position.z < 0; })),
                900, 100);
    EXPECT_NEAR(spread_of(particles, [](const auto& p) { return p.position.x; }).mean, 1, 0.03);
    description.emitters[0].shape = MeshSurface{Mesh({{0, 0, 0}, {0, 0, 0}, {1, 1, 1}})};
    EXPECT_THAT(compile(description).reason(), HasSubstr("no area"));
}

TEST(Burst, FiresFromAnyEmitterAtAnyPlaceEvenOnceFinished) {
    Stage stage("quota 12;" + burst(0) + burst(0, "name up; direction 0 1 0; velocity 2"),
                {{1, 0, 0}});
    run(stage.world, 0.1);
    EXPECT_TRUE(stage.world.finished(stage.instance));
    EXPECT_FALSE(stage.world.burst(stage.instance, 1, {.emitter = "down"}));
    EXPECT_FALSE(stage.world.burst(stage.instance, 1, {.velocity = {NAN, 0, 0}}));
    EXPECT_TRUE(stage.world.burst(stage.instance, 3));
    EXPECT_TRUE(stage.world.burst(stage.instance, 2, {"up", Vec3{0, 0, 50}, {1, 0, 0}, {0, 0, 1}}));
    EXPECT_FALSE(stage.world.finished(stage.instance));
    run(stage.world, 1);
    ASSERT_THAT(stage.particles(), SizeIs(5));
    EXPECT_EQ(stage.particles().front().position, (Vec3{1, 0, 0}));
    EXPECT_THAT(stage.particles().back().position, near({2, 0, 51}, 1e-3));

    stage.world.burst(stage.instance, 100);
    run(stage.world, 0.1);
    EXPECT_EQ(stage.counts(), (Counts{12, 12, 0, 93}));
}

TEST(Burst, WakesAnInstanceThatIsAsleep) {
    Stage stage("emitter Point { emission_rate 0 }", {{0, 0, 500}}, {.sleep_after = 0.1F});
    const Camera camera = Camera::look_at({0, 0, 100}, {0, 0, 0});
    stage.world.set_viewers({&camera, 1});
    run(stage.world, 1);
    stage.world.burst(stage.instance, 4, {.position = Vec3{0, 0, 0}});
    run(stage.world, 1);
    EXPECT_NEAR(stage.particles().at(3).age, 1, 1e-4);
}

const std::string engine =
    "particle_width 1; emitter Point { name jet; emission_rate 10; velocity 1; time_to_live 50 }"
    "parameter throttle { default 0.5; rate 0 0; rate 1 2; speed 0.5 1; speed 1 3; size 0.5 1; "
    "size 1 4;"
    "life 0.5 1; life 1 0.5; colour 0.5 1 1 1; colour 1 1 0 0 }";

TEST(Case16, AParameterDrivesNewbornsAndLeavesLiveParticlesAlone) {
    Stage steady(engine);
    Stage driven(engine);
    run(steady.world, 2);
    run(driven.world, 1);
    EXPECT_EQ(driven.world.parameter(driven.instance, "throttle"), 0.5F);
    EXPECT_TRUE(driven.world.set_parameter(driven.instance, "throttle", 1));
    run(driven.world, 1);

    const Particles particles = driven.particles();
    ASSERT_EQ(particles.size(), 30U);
    EXPECT_TRUE(std::equal(particles.begin(), particles.begin() + 10, steady.particles().begin()));
    const ParticleState& last = particles.back();
    EXPECT_EQ(std::tuple(last.velocity.x, last.size.x, last.lifespan, last.colour),
              std::tuple(3, 4, 25, Rgba{1, 0, 0, 1}));
}

TEST(Parameters, BelongToEachInstanceMayNameAnEmitterAndTintAll) {
    const Effect effect =
        effect_of("emitter Point { name a } emitter Point { velocity 0 }"
                  "parameter off { emitter a; rate 0 1; rate 1 0; tint 0 1 1 1; tint 1 0 1 0 }");
    World world;
    const Instance changed = world.spawn(effect);
    const Instance plain = world.spawn(effect);
    EXPECT_FALSE(world.set_parameter(changed, "of", 1));
    EXPECT_FALSE(world.set_parameter(changed, "off", NAN));
    EXPECT_EQ(world.parameter(changed, "of"), std::nullopt);
    world.set_parameter(changed, "off", 7);
    run(world, 1);
    EXPECT_EQ(std::pair(world.counts(changed).live, world.counts(plain).live),
              std::pair(std::size_t{10}, std::size_t{20}));
    EXPECT_EQ(world.particles(changed).at(0).colour, (Rgba{0, 1, 0, 1}));
    EXPECT_THAT(
        diagnostics_of(read("a { emitter Point { name jet } parameter p {\nemitter jot } }")),
        ElementsAre(error_at(2, 9, "did you mean 'jet'")));
}

} // namespace
} // namespace mote::test
