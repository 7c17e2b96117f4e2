// Very long and very short lives, quotas with no slot to spare, and restarting elsewhere.
#include "support/play.hpp"

namespace mote::test {
namespace {

std::size_t sprites_in(const World& world) {
    DrawList list;
    list.build(world, Camera::look_at({0, 0, 1000}, {0, 0, 0}));
    return list.sprites().size();
}

TEST(LongLife, EndsOnTimeWhateverTheStep) {
    for (const int life : {15, 100, 3600, 600'000}) {
        Stage stage(burst(1, "time_to_live " + std::to_string(life)));
        stage.world.update(std::max(life - 100, 0));
        while (!stage.world.finished(stage.instance) && stage.world.time(stage.instance) < 7e5) {
            stage.world.update(1.0 / 144);
        }
        EXPECT_NEAR(stage.world.time(stage.instance), life, 1.0 / 144 + life * 1e-7);
    }
}

TEST(LongLife, StillPlaysAFlipbook) {
    const ParticleState card =
        play_one("texture_sheet_size 2 2;" + burst(1, "time_to_live 1e9") +
                     "affector TextureAnimator { texcoord_count 4; duration 1 }",
                 0.6);
    EXPECT_EQ(card.cell, 2);
}

TEST(ShortBurst, IsDrawnAtAnyFrameRateAndOnlyOnceIfItsLifeIsShorterThanAFrame) {
    const std::string flash = burst(1, "time_to_live 0.03");
    const std::array<std::string, 4> scripts{
        "a { " + flash + " }", "a { iteration_interval 0.01;" + flash + " }",
        "a { iteration_interval 0.04;" + flash + " }",
        "a { renderer none;" + burst(1, "time_to_live 0.21") +
            "affector SubEmitter { system b } } b { " + flash + " }"};
    for (const std::string& script : scripts) {
        for (const double fps : {5, 12, 20, 25}) {
            World world;
            const Instance one =
                world.spawn(read(script).effect("a"), Vec3{0, 0, 0}, {.free_when_finished = true});
            std::size_t frames = 0;
            for (int frame = 0; frame < fps; ++frame) {
                world.update(1 / fps);
                frames += sprites_in(world);
            }
            EXPECT_EQ(frames, 1U) << script << fps;
            EXPECT_FALSE(world.contains(one));
        }
    }
}

TEST(ShortBurst, FromCodeIsShownHalfwayThroughItsLifeButAJumpAheadPassesOverIt) {
    Stage stage(
        "emitter Point { emission_rate 0; time_to_live 0.02; direction 1 0 0; velocity 100 }");
    stage.world.burst(stage.instance, 3);
    stage.world.update(0.1);
    ASSERT_THAT(stage.particles(), SizeIs(3));
    EXPECT_THAT(stage.particles()[0].position, near({1, 0, 0}));
    stage.world.burst(stage.instance, 3);
    stage.world.update(1);
    EXPECT_EQ(stage.counts(), (Counts{.live = 0, .emitted = 6, .died = 6}));
}

TEST(ShortBurst, WithFixedStepsIsDrawnInEveryFrameAndHoldsNothingElseUp) {
    const std::string steady =
        "emitter Point { emission_rate 200; velocity 0; inherit_velocity 1 }";
    const Effect gun =
        read("a { iteration_interval 0.005; quota 999; renderer none; member b {}" + steady +
             "} b { emitter Point { name flash; emission_rate 0; time_to_live 0.02 } }")
            .effect("a");
    World world;
    const Instance one = world.spawn(gun);
    for (int frame = 1; frame <= 20; ++frame) {
        world.burst(one, 1, {.emitter = "flash"});
        world.move(one, {.position = {to_float(frame), 0, 0}});
        world.update(0.05);
        ASSERT_EQ(sprites_in(world), 1U) << frame;
        ASSERT_EQ(world.counts(one).emitted, 11U * static_cast<unsigned>(frame));
    }
    const Particles all = world.particles(one);
    for (const ParticleState& particle : std::span(all).first(200)) {
        ASSERT_THAT(particle.velocity, near({20, 0, 0}, 0.01));
    }
}

TEST(ShortBurst, DoesNotSlowAChainOfSubEmitters) {
    World world;
    const Instance fuse = world.spawn(
        read("a {" + burst(1, "time_to_live 0.02") + "affector SubEmitter { system a; loops 20 } }")
            .effect("a"));
    run(world, 0.6, 10);
    EXPECT_EQ(world.counts(fuse), (Counts{.emitted = 21, .died = 21}));
}

TEST(Quota, ThatParametersKeysOrEmittedEmittersJustFillLosesNoBirths) {
    for (const std::string body :
         {"quota 2; emitter Point { emission_rate 4; time_to_live 1 } parameter p { rate 0 0.5 }",
          "quota 10; emitter Point { emission_rate 1000; time_to_live 1 } parameter p { life 0 "
          "0.01 }",
          "quota 100; emitter Point { emission_rate 50; time_to_live 1; rate_key 0 2 }",
          "emit_emitter_quota 2; emitter Point { emit_emitter b; emission_rate 2; time_to_live 1 }"
          "emitter Point { name b; emission_rate 0.1 }"}) {
        World world;
        const Instance one = world.spawn(read("a {" + body + "}").effect("a"));
        run(world, 60);
        EXPECT_GE(world.counts(one).emitted, 120U) << body;
        EXPECT_EQ(world.counts(one).dropped, 0U) << body;
    }
}

TEST(Restart, AndThenAMoveEmitsOnlyAtTheNewPlace) {
    Stage stage(burst(1, "time_to_live 0.5"));
    run(stage.world, 1);
    stage.world.restart(stage.instance);
    stage.world.move(stage.instance, {.position = {1000, 0, 0}});
    stage.world.update(0.1);
    EXPECT_THAT(stage.particles().at(0).position, near({1000, 0, 0}));
}

TEST(ShortBurst, LeavesSteadyEmissionItsExactCount) {
    EXPECT_THAT(play("emitter Point { emission_rate 1000; time_to_live 0.0205 }", 1, 10),
                SizeIs(21));
}

TEST(Quota, OfJustRateTimesLifeLosesNoBirths) {
    struct Case {
        double rate;
        double life;
        int emitters;
    };
    for (const auto [rate, life, emitters] :
         {Case{2, 1, 1}, Case{2, 1, 3}, Case{0.1, 20, 1}, Case{100, 0.1, 1}, Case{3000, 0.3, 1},
          Case{1000, 0.02, 1}, Case{60, 7, 2}}) {
        const auto quota = static_cast<std::uint64_t>(std::lround(rate * life * emitters));
        std::string body = "quota " + std::to_string(quota) + ";";
        for (int count = 0; count < emitters; ++count) {
            body += "emitter Point { emission_rate " + std::to_string(rate) + "; time_to_live " +
                    std::to_string(life) + " }";
        }
        for (const double fps : {10, 30, 60, 144, 0}) {
            Stage stage(body);
            Random jitter(1, 0);
            while (stage.world.time(stage.instance) < 60) {
                stage.world.update(fps > 0 ? 1 / fps : jitter.between(0.005F, 0.03F));
                ASSERT_LE(stage.counts().live, quota);
            }
            EXPECT_EQ(stage.counts().dropped, 0U) << body << fps;
            EXPECT_NEAR(static_cast<double>(stage.counts().emitted),
                        rate * emitters * stage.world.time(stage.instance), emitters);
        }
    }
}

TEST(Restart, AfterAMoveWhileStoppedEmitsOnlyAtTheNewPlace) {
    for (const std::string interval : {"0", "0.1"}) {
        for (const int frames_between : {0, 2}) {
            Stage stage("iteration_interval " + interval +
                        "; emitter Point { emission_rate 100; velocity 0; rate_over_distance 1 }");
            run(stage.world, 0.5);
            stage.world.stop(stage.instance);
            stage.world.move(stage.instance, {.position = {1000, 0, 0}});
            run(stage.world, frames_between / 60.0);
            stage.world.restart(stage.instance);
            run(stage.world, 0.5);
            const Particles all = stage.particles();
            ASSERT_THAT(all, SizeIs(100));
            for (const ParticleState& particle : std::span(all).last(50)) {
                ASSERT_THAT(particle.position, near({1000, 0, 0})) << interval << frames_between;
            }
        }
    }
}

} // namespace
} // namespace mote::test
