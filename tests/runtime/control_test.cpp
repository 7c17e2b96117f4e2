// Time scale, pause, shifting the origin, snapshots and seeking.
#include "support/play.hpp"

#include <mote/runtime/scene.hpp>

namespace mote::test {
namespace {

const std::string fountain = "emitter Point { emission_rate 100; angle 40; direction 0 1 0; "
                             "velocity 9; time_to_live_min 0.5; time_to_live_max 1 }"
                             "affector DirectionRandomiser { randomness 9 }";

TEST(TimeScale, PlaysAsLongerStepsWouldAndPauseAsNoneWould) {
    Stage plain(fountain);
    Stage hurried(fountain);
    EXPECT_FALSE(hurried.world.set_time_scale(hurried.instance, -1));
    EXPECT_TRUE(hurried.world.set_time_scale(hurried.instance, 4));
    run(plain.world, 2, 16);
    run(hurried.world, 0.25, 64);
    hurried.world.set_paused(hurried.instance, true);
    run(hurried.world, 1);
    hurried.world.set_paused(hurried.instance, false);
    run(hurried.world, 0.25, 64);
    EXPECT_EQ(hurried.world.time(hurried.instance), 2);
    EXPECT_EQ(hurried.particles(), plain.particles());
}

TEST(ShiftOrigin, ChangesNothingButTheNumbers) {
    const Vec3 shift{64, -32, 16};
    for (const std::string local : {"local_space false;", "local_space true;"}) {
        const std::string body =
            local + "trail_time 0.3; particle_width 1; particle_height 1;" + fountain +
            "affector CurlNoise { strength 20; size 7 } affector Attractor { space world; position "
            "5 5 5; strength 9 }"
            "affector DeflectorPlane { plane_point 0 4 0; plane_normal 0 -1 0 } affector Collider "
            "{ position 2 0 0; normal -1 0 0 } affector SceneCollider {}";
        std::array stages{Stage(body), Stage(body)};
        for (Stage& stage : stages) {
            const Obstacle floor{.shape = Shape::plane,
                                 .position = {0, 0, -1},
                                 .rotation = Quat::around({1, 0, 0}, 90)};
            stage.world.set_obstacles({&floor, 1});
            run(stage.world, 0.5);
        }
        EXPECT_FALSE(stages[1].world.shift_origin({NAN, 0, 0}));
        EXPECT_TRUE(stages[1].world.shift_origin(shift));
        for (int stretch = 0; stretch < 2; ++stretch) {
            const Particles expected = stages[0].particles();
            const Particles shifted = stages[1].particles();
            ASSERT_EQ(shifted.size(), expected.size());
            for (std::size_t index = 0; index < shifted.size(); ++index) {
                EXPECT_THAT(shifted[index].position + shift, near(expected[index].position, 0.01));
            }
            EXPECT_THAT(stages[1].world.bounds(stages[1].instance).min + shift,
                        near(stages[0].world.bounds(stages[0].instance).min, 0.01));
            run(stages[0].world, 0.5);
            run(stages[1].world, 0.5);
        }
    }
}

TEST(Case15, SeekingGivesTheStateThatSteppingGives) {
    const std::string body = "quota 128; emitter Point { emission_rate 100; time_to_live 1; angle "
                             "50 } affector DirectionRandomiser {}";
    Stage stepped(body);
    Stage sought(body);
    run(stepped.world, 7);
    const Particles early = stepped.particles();
    run(stepped.world, 593);
    sought.world.update(0.123);
    EXPECT_TRUE(sought.world.seek(sought.instance, 600));
    EXPECT_EQ(sought.particles(), stepped.particles());
    EXPECT_EQ(sought.counts(), stepped.counts());
    EXPECT_TRUE(sought.world.seek(sought.instance, 7));
    EXPECT_EQ(sought.particles(), early);
    EXPECT_EQ(sought.world.stats().particles.live, early.size());
}

TEST(Seek, BringsAFinishedInstanceBack) {
    Stage stage(burst(5, "time_to_live 1"));
    stage.world.seek(stage.instance, 9);
    EXPECT_TRUE(stage.world.finished(stage.instance));
    stage.world.seek(stage.instance, 0.5);
    EXPECT_EQ(stage.counts().live, 5U);
}

/// Spawns, destroys, bursts and shifts as the frame's number says, and returns all that can be
/// seen.
class Game {
public:
    std::string play(World& world, int first, int end) {
        std::string seen;
        const auto append = [&seen](const auto& items) {
            const auto bytes = std::as_bytes(std::span(items));
            std::ranges::transform(bytes, std::back_inserter(seen),
                                   [](std::byte byte) { return static_cast<char>(byte); });
        };
        for (int frame = first; frame < end; ++frame) {
            const Effect effect = library_.systems()[static_cast<std::size_t>(frame % 3)].effect;
            const Instance newest =
                world.spawn(effect, Vec3{to_float(frame), 0, 0},
                            {.free_when_finished = frame % 2 == 0, .report_deaths = true});
            world.destroy({static_cast<std::uint32_t>(frame * 7 % 11), 1});
            world.burst({newest.slot / 2, 1}, 40);
            world.move({newest.slot / 3, 1}, {{0, to_float(frame), 0}});
            world.shift_origin({frame % 9 == 0 ? 3.0F : 0, 0, 0});
            world.set_budget(frame % 10 > 7 ? std::optional<std::uint64_t>(2000) : std::nullopt);
            world.update(0.05);
            world.burst(newest, 3);
            list_.build(world, Camera::look_at({0, 0, 900}, {0, 0, 0}));
            append(list_.sprites());
            append(list_.strip_vertices());
            append(std::array{newest});
            append(std::array{world.stats().particles});
            seen += std::to_string(world.deaths().size());
        }
        return seen;
    }

private:
    Library library_ =
        read("a { quota 900; emitter Point { emission_rate 1500; duration 0.4; angle 90; "
             "time_to_live 0.5 } affector Collider { shape sphere; radius 3 } }\n"
             "b { quota 50; trail_time 0.2; trail_points 3; iteration_interval 0.03; emitter Point "
             "{ time_to_live 0.2; duration 1 } affector SubEmitter { system a; count 9 } }\n"
             "c { quota 70; emitter Point { emit_emitter x; time_to_live 0.3 } emitter Point { "
             "name x; emission_rate 50; time_to_live 0.2 } }");
    DrawList list_;
};

TEST(Snapshot, GoesOnToTheSameBitsInThisWorldOrAnother) {
    Game game;
    World world;
    Snapshot early;
    Snapshot late;
    EXPECT_FALSE(world.restore(early));
    game.play(world, 0, 4);
    ASSERT_TRUE(world.save(early));
    const std::string middle = game.play(world, 4, 25);
    ASSERT_TRUE(world.save(late));
    const std::string end = game.play(world, 25, 40);
    EXPECT_GT(end.size(), 500'000U);
    EXPECT_GT(late.bytes(), early.bytes());

    ASSERT_TRUE(world.restore(early));
    EXPECT_TRUE(game.play(world, 4, 25) == middle);
    ASSERT_TRUE(world.restore(early));
    ASSERT_TRUE(world.restore(late));
    EXPECT_TRUE(game.play(world, 25, 40) == end);
    World other({.seed = 9, .isa = Isa::scalar});
    other.spawn(effect_of(burst(700)));
    other.update(1);
    ASSERT_TRUE(other.restore(late));
    EXPECT_TRUE(game.play(other, 25, 40) == end);
}

TEST(Snapshot, MakesHandlesValidAgainAndKeepsObstacles) {
    Stage stage(burst(1, "velocity 10") + "affector SceneCollider { bounce 0 }");
    const Obstacle ball{.position = {5, 0, 0}};
    stage.world.set_obstacles({&ball, 1});
    Snapshot snapshot;
    stage.world.save(snapshot);
    stage.world.destroy(stage.instance);
    stage.world.set_obstacles({});
    stage.world.restore(snapshot);
    run(stage.world, 1);
    EXPECT_NEAR(stage.particles().at(0).position.x, 4, 1e-3);
}

} // namespace
} // namespace mote::test
