// When particles are born: clocks, quotas, moving sources and emitted emitters.
#include "support/play.hpp"

#include <mote/core/maths.hpp>

namespace mote::test {
namespace {

std::uint64_t emitted(const std::string& attributes, double seconds, double fps) {
    Stage stage("emitter Point {" + attributes + "}");
    run(stage.world, seconds, fps);
    return stage.counts().emitted;
}

// Case 1.
TEST(Emission, IsRateTimesTimeSwitchedOnAtAnyFrameRate) {
    for (const double fps : {10.0, 50.0, 60.0, 144.0, 1000.0}) {
        EXPECT_EQ(emitted("emission_rate 10000; duration 0.005", 1, fps), 50U) << fps;
        EXPECT_EQ(emitted("emission_rate 1000; duration 0.01", 1, fps), 10U) << fps;
        EXPECT_EQ(emitted("emission_rate 0.7", 10, fps), 7U) << fps;
        EXPECT_EQ(emitted("emission_rate 100; duration 0.1; repeat_delay 0.3", 2, fps), 50U) << fps;
        EXPECT_EQ(emitted("emission_rate 5; duration 0.1; repeat_delay 0.1", 2, fps), 5U)
            << "fractions carry over";
        EXPECT_EQ(emitted("emission_rate 0; duration 0.1; repeat_delay 0.1", 2, fps), 0U);
    }
    EXPECT_EQ(emitted("emission_rate 100000", 1, 1), 100000U) << "no 16-bit count";
}

TEST(Emission, IsExactWithAFloatStep) {
    Stage stage("emitter Point { emission_rate 100 }");
    for (int frame = 0; frame < 500; ++frame) {
        stage.world.update(1.0F / 50);
    }
    EXPECT_EQ(stage.counts().emitted, 1000U);
}

TEST(Emission, EachBirthHasItsExactTime) {
    for (const double fps : {3.0, 60.0}) {
        const Particles particles = play("emitter Point { emission_rate 40; velocity 2 }", 1, fps);
        ASSERT_THAT(particles, SizeIs(40));
        for (const ParticleState& p : particles) {
            const double age = 1 - (p.id + 1) / 40.0;
            EXPECT_NEAR(p.age, age, 1e-5);
            EXPECT_NEAR(p.position.x, 2 * age, 1e-5);
        }
    }
}

TEST(Emission, DrawsAtBirthDoNotDependOnTheFrameRate) {
    const std::string body = "emitter Box { angle 90; velocity_max 9; time_to_live_max 9 }";
    const Particles slow = play(body, 2, 7);
    const Particles fast = play(body, 2, 200);
    ASSERT_EQ(slow.size(), fast.size());
    for (std::size_t index = 0; index < slow.size(); ++index) {
        EXPECT_EQ(slow[index].velocity, fast[index].velocity);
        EXPECT_THAT(slow[index].position, near(fast[index].position, 1e-2));
    }
}

TEST(Emission, BurstsAreBornAtTheStartOfTheirStep) {
    EXPECT_EQ(play_one(burst(1), 0.25, 4).age, 0.25F);
    for (const double fps : {10.0, 60.0, 1000.0}) {
        EXPECT_EQ(emitted("emission_rate 8.9; duration -1", 3, fps), 8U);
        EXPECT_EQ(emitted("emission_rate 8; duration -1; repeat_delay 0.7", 2.1, fps), 24U) << fps;
        EXPECT_EQ(emitted("emission_rate 8; duration -1; repeat_delay 0.7", 2.2, fps), 32U) << fps;
    }
}

TEST(Emission, DurationsAndDelaysAreDrawnAfreshEachTime) {
    EXPECT_NEAR(static_cast<double>(emitted("emission_rate 100; duration_min 0.01; duration_max "
                                            "0.03; repeat_delay_min 0; repeat_delay_max 0.12",
                                            400, 5)),
                10000, 300);
}

TEST(Emission, RestartsBeyondTheLimitAreSkippedAndCounted) {
    Stage stage("emitter Point { emission_rate 1000; duration 0.00005; repeat_delay 0.00005 }");
    stage.world.update(1);
    EXPECT_NEAR(stage.world.stats().skipped_time, 1 - 0.4097, 1e-4);
}

TEST(Emission, LongLivesKeepTheirAge) {
    EXPECT_NEAR(play_one(burst(1, "time_to_live 1e6"), 5).age, 5, 1e-3);
}

TEST(Emission, ParticlesThatDieWithinTheirFirstStepAreCounted) {
    Stage stage("emitter Point { emission_rate 100; time_to_live 0.095 }");
    stage.world.update(1);
    EXPECT_EQ(stage.counts(), (Counts{.live = 10, .emitted = 100, .died = 90}));
}

TEST(Quota, IsFilledToTheLastSlot) {
    const std::string one_a_step = "emitter Point { emission_rate 60; time_to_live 100 }\n";
    EXPECT_THAT(play("quota 1;" + one_a_step + one_a_step, 1), SizeIs(1));
    Stage stage("quota 11;" + one_a_step + one_a_step + one_a_step + one_a_step);
    run(stage.world, 1);
    EXPECT_EQ(stage.counts(), (Counts{.live = 11, .emitted = 11, .dropped = 229}));
}

TEST(Quota, SlotsFreedInAStepServeItsBirths) {
    Stage stage("quota 10; emitter Point { emission_rate 6000; time_to_live 0.1 }");
    for (int frame = 0; frame < 60; ++frame) {
        stage.world.update(1.0 / 60);
        EXPECT_EQ(stage.counts().live, 10U);
    }
    EXPECT_GT(stage.counts().died, 50U);
}

TEST(Quota, IsSharedInProportionAndStarvesNone) {
    // With these lives and rates, slots tend to come free in steps where the weak one has no birth
    // due.
    for (const double rate : {30.0, 6.0, 240.0}) {
        for (const double fps : {30.0, 60.0, 144.0}) {
            Stage stage("quota 100; emitter Point { emission_rate 600; time_to_live 1 }; emitter "
                        "Point { time_to_live 1; colour 0 0 0; emission_rate " +
                        std::to_string(rate) + " }");
            double weak = 0;
            for (int second = 0; second < 60; ++second) {
                run(stage.world, 1, fps);
                weak += spread_of(stage.particles(),
                                  [](const ParticleState& p) { return 1 - p.colour.r; })
                            .mean /
                        60;
            }
            EXPECT_NEAR(weak / (rate / (600 + rate)), 1, 0.15) << rate << " at " << fps;
            EXPECT_EQ(static_cast<double>(stage.counts().emitted + stage.counts().dropped),
                      60 * (600 + rate));
        }
    }
}

TEST(Quota, GoesToTheBirthsThatOutliveALongStep) {
    for (const double fps : {10.0, 25.0, 30.0, 60.0}) {
        Stage glow("quota 1; emitter Point { emission_rate 100; time_to_live 0.02 }");
        for (int frame = 0; frame < 30; ++frame) {
            glow.world.update(1 / fps);
            EXPECT_EQ(glow.counts().live, 1U) << "frame " << frame << " at " << fps;
        }
    }
    EXPECT_THAT(play("quota 128; emitter Point { emission_rate 100; time_to_live 0.995 }", 10, 0.1),
                SizeIs(100));
}

// Case 6.
TEST(MovingSource, SpacesBirthsEvenlyAndLeavesNoStreakOnTeleport) {
    for (const char* stepping : {"", "iteration_interval 0.0125;"}) {
        Stage stage(std::string(stepping) + "emitter Point { emission_rate 1000; velocity 0 }");
        for (int frame = 1; frame <= 30; ++frame) {
            stage.world.move(stage.instance,
                             {.position = {static_cast<float>(frame) * 100 / 30, 0, 0}});
            stage.world.update(1.0 / 30);
        }
        stage.world.teleport(stage.instance, {.position = {0, 500, 0}});
        run(stage.world, 0.1, 30);
        ASSERT_THAT(stage.particles(), SizeIs(1100));
        for (const ParticleState& p : stage.particles()) {
            EXPECT_THAT(p.position, near(p.id < 1000 ? Vec3{static_cast<float>(p.id + 1) / 10, 0, 0}
                                                     : Vec3{0, 500, 0},
                                         1e-3))
                << p.id;
        }
    }
}

TEST(MovingSource, SpreadsBirthsAlongItsTurn) {
    Stage stage("emitter Point { emission_rate 160; position 10 0 0; velocity 1e-6 }");
    stage.world.move(stage.instance, {.rotation = Quat::around({0, 0, 1}, 160)});
    stage.world.update(1);
    for (const ParticleState& p : stage.particles()) {
        const Vec2 heading = unit_circle(static_cast<float>(p.id + 1) / 360);
        EXPECT_THAT(p.position, near({10 * heading.x, 10 * heading.y, 0}, 1e-3));
        EXPECT_THAT(normalise(p.velocity), near({heading.x, heading.y, 0}));
    }
    stage.world.update(1);
    EXPECT_THAT(stage.particles().at(161).position, near(stage.particles().at(319).position))
        << "then it stands still";
}

constexpr const char* rocket =
    "emitter Point { emit_emitter trail; duration -1; emission_rate 1; time_to_live 1; position 10 "
    "0 0; direction 0 1 0; velocity 8; colour 1 0 0 }";

TEST(EmittedEmitter, EmitsAlongItsPathUntilItDiesTransformedOnce) {
    for (const double fps : {0.5, 3.0, 60.0}) {
        Stage stage(
            std::string(rocket) +
                "emitter Point { name trail; emission_rate 9.5; velocity 0; position 5 5 5 }",
            {.position = {100, 0, 0}});
        run(stage.world, 2, fps);
        ASSERT_THAT(stage.particles(), SizeIs(9));
        for (const ParticleState& p : stage.particles()) {
            EXPECT_THAT(p.position, near({110, 8 * static_cast<float>(p.id) / 9.5F, 0}));
            EXPECT_EQ(p.colour, (Rgba{1, 1, 1, 1}));
        }
    }
}

TEST(EmittedEmitter, IsItselfAParticleOutsideTheQuota) {
    const Particles particles = play("quota 2;" + std::string(rocket) + burst(5, "name trail") +
                                         "affector LinearForce { force_vector 6 0 0 }",
                                     0.5);
    ASSERT_THAT(particles, SizeIs(3));
    EXPECT_EQ(particles[0].colour, (Rgba{1, 0, 0, 1}));
    EXPECT_THAT(particles[0].velocity, near({3, 8, 0}));
}

TEST(EmittedEmitter, AimsFromAReferencePointInTheInstancesSpace) {
    Stage stage(rocket + burst(1, "name trail; velocity 5; direction_position_reference 7 4 0 1"),
                {{50, 0, 0}, Quat::around({0, 0, 1}, 90)});
    stage.world.update(0.1);
    EXPECT_THAT(stage.particles().at(1).velocity, near({4, 3, 0}));
}

TEST(EmittedEmitter, StartsAfreshWhenReused) {
    Stage stage("emit_emitter_quota 1; emitter Point { emit_emitter pop; emission_rate 2; "
                "time_to_live 0.2 }" +
                burst(8, "name pop"));
    run(stage.world, 10.25, 8);
    EXPECT_EQ(stage.counts().live, 160U);
}

TEST(EmittedEmitter, WaitsOutItsRepeatDelayFirst) {
    const std::string body = rocket + burst(4, "name trail; repeat_delay 0.6");
    EXPECT_THAT(play(body, 0.5, 8), SizeIs(1));
    EXPECT_THAT(play(body, 0.75, 8), SizeIs(5));
}

TEST(EmittedEmitter, ChainsWithAPoolForEachName) {
    Stage stage("emit_emitter_quota 12;" + burst(2, "emit_emitter a") +
                burst(4, "name a; emit_emitter b") + burst(5, "name b") + burst(7, "name b"));
    stage.world.update(0.1);
    EXPECT_EQ(stage.counts(), (Counts{.live = 2 + 6 + 30, .emitted = 38, .dropped = 2}));
    EXPECT_THAT(play(burst(2, "emit_emitter nobody"), 1), IsEmpty());
}

} // namespace
} // namespace mote::test
