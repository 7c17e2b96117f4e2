// Instances: their handles, their controls, and sharing a frame among them.
#include "support/play.hpp"

#include <mote/behaviours/behaviours.hpp>

#include <cfenv>
#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

namespace mote::test {
namespace {

constexpr const char* spray = "emitter Box { angle 40; emission_rate 90; velocity_max 50; "
                              "time_to_live_min 0.2; time_to_live_max 1 }"
                              "affector DirectionRandomiser { randomness 50 }; affector "
                              "LinearForce {}; affector DeflectorPlane { bounce 0.5 }";
constexpr const char* steady = "emitter Point { emission_rate 100; time_to_live 1 }";

TEST(World, PlaysADescriptionBuiltInCode) {
    Description description{.quota = 100, .particle_size = {2, 2}};
    description.emitters.push_back(
        {.shape = Box{{0, 0, 0}}, .emission_rate = 1, .velocity = {3}, .duration = {-1}});
    description.affectors = {Scaler{.rate = 2}, {"ColourFader", {{"alpha", -0.5F}}}};
    const ParticleState p = play(*compile(description), 1, 8).at(0);
    EXPECT_EQ(p.position, (Vec3{0, 0, 3}));
    EXPECT_EQ(p.size, (Vec2{4, 4}));
    EXPECT_EQ(p.colour.a, 0.5F);
}

TEST(World, CompileNamesEachFault) {
    const Description description{.quota = 0,
                                  .emitters = {{.shape = {"Bocks", {}}}},
                                  .affectors = {{"Scaler", {{"rat", 1.0F}, {"rate", 1}}}}};
    EXPECT_EQ(compile(description).reason(),
              "'quota' must be at least 1, not 0\n"
              "emitters[0]: unknown emitter type 'Bocks'\n"
              "affectors[0]: unknown attribute 'rat'; did you mean 'rate'?\n"
              "affectors[0]: 'rate' takes a float, not an int");
}

// Case 2.
TEST(World, RefusesNumbersThatAreNotFinite) {
    Stage stage(spray);
    Stage untouched(spray);
    for (const float bad : {std::nanf(""), Bounds::endless, -Bounds::endless, 1e30F}) {
        EXPECT_THAT(compile({.emitters = {{.velocity = {1, bad}}}}).reason(),
                    HasSubstr("'velocity_max' must be"));
        EXPECT_FALSE(compile({.affectors = {LinearForce{{0, bad, 0}}}}));
        EXPECT_FALSE(stage.world.spawn(effect_of(spray), Vec3{bad, 0, 0}));
        EXPECT_FALSE(stage.world.move(stage.instance, {.position = {0, bad, 0}}));
        EXPECT_FALSE(stage.world.teleport(stage.instance, {.rotation = {bad, 0, 0, 1}}));
        EXPECT_FALSE(stage.world.set_scale(stage.instance, bad));
        EXPECT_FALSE(stage.world.set_tint(stage.instance, {1, 1, bad, 1}));
        EXPECT_FALSE(stage.world.prewarm(stage.instance, bad));
        EXPECT_FALSE(stage.world.update(bad));
        run(stage.world, 0.2);
        run(untouched.world, 0.2);
    }
    EXPECT_FALSE(stage.world.update(-1));
    EXPECT_FALSE(stage.world.move(stage.instance, {.rotation = {0, 0, 0, 0}}));
    EXPECT_FALSE(stage.world.spawn(Effect()));
    EXPECT_EQ(stage.particles(), untouched.particles());
    EXPECT_TRUE(is_all_finite(stage.world, stage.instance));
}

// Case 5.
TEST(World, StepsOfZeroChangeNothing) {
    Stage paused(spray + burst(3));
    EXPECT_TRUE(paused.world.update(0));
    EXPECT_EQ(paused.counts(), Counts{});
    for (int frame = 0; frame < 60; ++frame) {
        paused.world.update(1.0 / 60);
        paused.world.update(0);
    }
    EXPECT_EQ(paused.particles(), play(spray + burst(3), 1));
}

// Case 7.
TEST(World, DegenerateDirectionsStayFinite) {
    for (const char* type : {"point", "oriented_self", "perpendicular_self", "oriented_common",
                             "perpendicular_common"}) {
        Stage stage(std::string("accurate_facing true; common_direction 0 0 0; "
                                "billboard_rotation_type vertex; billboard_type ") +
                    type +
                    "; emitter Ring { direction 0 0 0; angle 30 }; emitter Point { velocity 0; "
                    "position 0 0 1000 }"
                    "emitter Point { direction_position_reference 0 0 0 1; angle 20 }"
                    "affector DirectionRandomiser { keep_velocity true }; affector Rotator { "
                    "rotation_range_end 90 }");
        run(stage.world, 1);
        EXPECT_EQ(stage.counts().live, 30U);
        EXPECT_TRUE(is_all_finite(stage.world, stage.instance)) << type;
    }
}

TEST(World, StaleHandlesDoNothing) {
    Stage stage(steady);
    const Instance old = stage.instance;
    run(stage.world, 0.5);
    EXPECT_TRUE(stage.world.destroy(old));
    const Instance reused = stage.world.spawn(effect_of(steady));
    EXPECT_EQ(reused.slot, old.slot);
    for (const Instance stale : {old, Instance{}, Instance{99, 1}}) {
        EXPECT_FALSE(stage.world.contains(stale));
        EXPECT_FALSE(stage.world.destroy(stale) || stage.world.stop(stale) ||
                     stage.world.restart(stale) || stage.world.move(stale, {}));
        EXPECT_TRUE(stage.world.finished(stale));
        EXPECT_TRUE(stage.world.bounds(stale).empty());
    }
    EXPECT_TRUE(stage.world.contains(reused));
    EXPECT_EQ(stage.world.stats().particles, (Counts{.emitted = 50, .died = 50}));
}

TEST(World, InstancesHaveSeedsOfTheirOwnAndIgnoreEachOther) {
    const Effect effect = effect_of(spray);
    Stage alone(spray, {}, {.seed = 42});
    World crowd;
    std::vector<Instance> others;
    others.reserve(300);
    for (int index = 0; index < 300; ++index) {
        others.push_back(crowd.spawn(
            effect, Transform{.rotation = Quat::around({1, 2, 3}, static_cast<float>(index))}));
    }
    run(crowd, 0.3);
    const Instance same = crowd.spawn(effect, Transform{}, {.seed = 42});
    for (int frame = 0; frame < 90; ++frame) {
        crowd.destroy(others[static_cast<std::size_t>(frame)]);
        crowd.update(1.0 / 60);
        alone.world.update(1.0 / 60);
    }
    EXPECT_EQ(crowd.particles(same), alone.particles());
    EXPECT_NE(crowd.particles(others[200]).back().lifespan,
              crowd.particles(others[201]).back().lifespan);
    EXPECT_NE(play(effect, 1, 60, {.seed = 1}), play(effect, 1, 60, {.seed = 2}));
}

TEST(World, StopsRestartsAndFinishes) {
    Stage stage(steady + burst(5, "time_to_live 1"));
    run(stage.world, 0.5);
    stage.world.stop(stage.instance);
    run(stage.world, 0.7);
    EXPECT_EQ(stage.counts().emitted, 55U);
    EXPECT_FALSE(stage.world.finished(stage.instance));
    run(stage.world, 0.4);
    EXPECT_TRUE(stage.world.finished(stage.instance));
    EXPECT_EQ(stage.world.stats().active_instances, 0U);

    stage.world.move(stage.instance, {.position = {0, 70, 0}});
    stage.world.restart(stage.instance);
    EXPECT_FALSE(stage.world.finished(stage.instance));
    run(stage.world, 0.1);
    EXPECT_EQ(stage.counts().live, 15U);
    EXPECT_EQ(stage.particles().front().position.y, 70) << "no streak from where it finished";
}

TEST(World, AnEmitterThatWillRepeatHasNotFinished) {
    Stage stage(burst(1, "time_to_live 0.1; repeat_delay 5"));
    run(stage.world, 2);
    EXPECT_EQ(stage.counts().live, 0U);
    EXPECT_FALSE(stage.world.finished(stage.instance));
}

TEST(World, InstancesCanFreeThemselves) {
    World world;
    const Effect pop = effect_of(burst(3, "time_to_live_min 0.1; time_to_live_max 1"));
    const Instance kept = world.spawn(pop);
    for (int index = 0; index < 500; ++index) {
        world.spawn(index % 50 == 0 ? effect_of(burst(1, "time_to_live 0.5")) : pop, Transform{},
                    {.free_when_finished = true});
    }
    run(world, 0.05);
    EXPECT_EQ(world.stats().instances, 501U);
    run(world, 1);
    EXPECT_EQ(world.stats().instances, 1U);
    EXPECT_TRUE(world.contains(kept) && world.finished(kept));
}

constexpr Transform posed{{100, 0, 0}, {0, 0, 0.70710678F, 0.70710678F}, {2, 3, 1}};

TEST(World, InWorldSpaceBirthsTakeTheTransformAndThenStayBehind) {
    Stage stage(burst(1, "position 1 1 0; velocity 5") +
                    "affector LinearForce { force_vector 0 0 8 }",
                posed);
    run(stage.world, 0.5, 2);
    stage.world.teleport(stage.instance, {});
    EXPECT_THAT(stage.particles().at(0).position, near({97, 2 + 2.5F, 2}));
    EXPECT_THAT(stage.particles().at(0).velocity, near({0, 5, 4}));
}

TEST(World, InLocalSpaceParticlesAndForcesFollowTheInstance) {
    Stage stage("local_space true;" + burst(1, "position 1 1 0") +
                "affector LinearForce { force_vector 4 0 0 }");
    run(stage.world, 0.5, 2);
    stage.world.move(stage.instance, posed);
    EXPECT_THAT(stage.particles().at(0).position, near({97, 4, 0}));
    EXPECT_THAT(stage.particles().at(0).velocity, near({0, 4, 0}));
}

TEST(World, ScaleResizesTheWholeEffectAndTintColoursIt) {
    for (const std::string space : {"local_space false;", "local_space true;"}) {
        const std::string body = space + spray + "affector Scaler { rate 3 }";
        Stage stage(body, {.position = {7, 0, 0}});
        stage.world.set_scale(stage.instance, 4);
        stage.world.set_tint(stage.instance, {1, 0.5F, 0, 0.25F});
        run(stage.world, 1);
        const Particles plain = play(body, 1);
        ASSERT_EQ(stage.particles().size(), plain.size());
        for (std::size_t index = 0; index < plain.size(); ++index) {
            const ParticleState p = stage.particles()[index];
            EXPECT_THAT(p.position, near(plain[index].position * 4.0F + Vec3{7, 0, 0}, 1e-2));
            EXPECT_THAT(p.velocity, near(plain[index].velocity * 4.0F, 1e-2));
            EXPECT_EQ(p.size, plain[index].size * 4.0F);
            EXPECT_EQ(p.colour, (Rgba{1, 0.5F, 0, 0.25F}));
        }
    }
}

TEST(World, AFixedIntervalGivesTheSameBitsAtAnyFrameRate) {
    const std::string body = std::string("iteration_interval 0.02;") + spray;
    const Particles reference = play(body, 2, 50);
    EXPECT_EQ(reference.back().id, 179U);
    for (const double fps : {1.0, 30.0, 60.0, 144.0}) {
        EXPECT_EQ(play(body, 2, fps), reference) << fps;
    }
    EXPECT_EQ(play(body, 2.01, 100), reference) << "part of an interval waits";
}

TEST(World, FixedStepsBeyondTheLimitAreSkippedAndCounted) {
    World world;
    const Instance instance = world.spawn(
        *compile(effect_of(std::string("iteration_interval 0.125;") + steady).description(),
                 nullptr, {.fixed_steps = 4}));
    world.update(10);
    EXPECT_EQ(world.counts(instance).emitted, 50U);
    EXPECT_EQ(world.stats().skipped_time, 9.5);
}

TEST(World, PrewarmIsPlayingOneInstanceAlone) {
    Stage stage(spray);
    const Instance other = stage.world.spawn(effect_of(spray));
    EXPECT_TRUE(stage.world.prewarm(stage.instance, 2));
    EXPECT_EQ(stage.particles(), play(spray, 2));
    EXPECT_EQ(stage.world.counts(other), Counts{});
    const Instance brief = stage.world.spawn(effect_of(burst(1, "time_to_live 1")), Transform{},
                                             {.free_when_finished = true});
    EXPECT_TRUE(stage.world.prewarm(brief, 5));
    EXPECT_FALSE(stage.world.contains(brief));
}

TEST(World, KeepsItsBitsInTheHostsFloatModeAndRestoresThat) {
    const Effect effect = effect_of(spray + burst(1, "velocity 1e-37"));
    const Particles reference = play(effect, 1, 64);
    std::fesetround(FE_UPWARD);
#if defined(__SSE2__)
    const unsigned flushing = _mm_getcsr() | 0x8040U;
    _mm_setcsr(flushing);
#endif
    const Particles in_odd_mode = play(effect, 1, 64);
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
#if defined(__SSE2__)
    EXPECT_EQ(_mm_getcsr() & ~0x3FU, flushing & ~0x3FU);
#endif
    std::fesetenv(FE_DFL_ENV);
    EXPECT_EQ(in_odd_mode, reference);
}

// Case 9.
TEST(Budget, IsSharedAndCutsNoLifeShort) {
    World world;
    world.set_budget(100);
    const std::array both{world.spawn(effect_of(steady)), world.spawn(effect_of(steady))};
    for (int frame = 1; frame <= 300; ++frame) {
        world.update(1.0 / 60);
        EXPECT_LE(world.stats().particles.live, 100U);
        EXPECT_TRUE(frame >= 60 || world.stats().particles.died == 0);
    }
    const Counts total = world.stats().particles;
    EXPECT_EQ(total.emitted + total.dropped, 1000U);
    EXPECT_GT(total.emitted, 470U);
    EXPECT_NEAR(static_cast<double>(world.counts(both[0]).emitted),
                static_cast<double>(world.counts(both[1]).emitted), 2);
    world.set_budget(std::nullopt);
    run(world, 2);
    EXPECT_GE(world.stats().particles.live, 200U);
}

TEST(Budget, ServesHigherPrioritiesFirstAndIsUnfeltWhenAmple) {
    World world;
    world.set_budget(100);
    const Instance minor = world.spawn(effect_of(burst(80)));
    const Instance major = world.spawn(effect_of(burst(80)), Transform{}, {.priority = 1});
    world.update(0.1);
    EXPECT_EQ(world.counts(major).live, 80U);
    EXPECT_EQ(world.counts(minor), (Counts{.live = 20, .emitted = 20, .dropped = 60}));

    const std::string body =
        "iteration_interval 0.007;" + burst(2, "emit_emitter a") + burst(9, "name a") + spray;
    Stage ample(body);
    ample.world.set_budget(100'000);
    run(ample.world, 1);
    EXPECT_EQ(ample.particles(), play(body, 1));
}

TEST(Viewers, EmissionFadesWithDistance) {
    World world;
    world.set_viewers(std::array{Camera::look_at({0, 0, 0}, {0, 0, -1})});
    std::vector<Instance> row;
    for (const float distance : {50.0F, 175.0F, 300.0F}) {
        row.push_back(world.spawn(effect_of(steady), Vec3{0, 0, -distance},
                                  {.fade_distance = Range{100, 200}}));
    }
    run(world, 4);
    EXPECT_EQ(world.counts(row[0]).emitted, 400U);
    EXPECT_EQ(world.counts(row[1]).emitted, 100U);
    EXPECT_EQ(world.counts(row[2]).emitted, 0U);
}

TEST(Viewers, UnseenInstancesSleepOnRequestAndWakeWhenSeen) {
    World world;
    const std::string tiny = std::string("particle_width 1; particle_height 1;") + steady;
    const Instance by_script =
        world.spawn(effect_of("nonvisible_update_timeout 0.5;" + tiny), Vec3{0, 0, 100});
    const Instance by_option = world.spawn(effect_of(tiny), Vec3{0, 0, 100}, {.sleep_after = 1});
    const Instance never = world.spawn(effect_of(tiny), Vec3{0, 0, 100});
    world.set_viewers(std::array{Camera::look_at({0, 0, 0}, {0, 0, -1})});
    run(world, 3, 8);
    EXPECT_EQ(world.counts(by_script).emitted, 50U);
    EXPECT_EQ(world.counts(by_option).emitted, 100U);
    EXPECT_EQ(world.counts(never).emitted, 300U);
    world.set_viewers(std::array{Camera::look_at({0, 0, 0}, {0, 0, 1})});
    run(world, 1, 8);
    EXPECT_EQ(world.counts(by_script).emitted, 150U);
    EXPECT_GT(world.stats().update_time, 0);
}

} // namespace
} // namespace mote::test
