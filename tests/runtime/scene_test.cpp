// The host's obstacles and ray caster.
#include "support/play.hpp"

#include <mote/core/maths.hpp>
#include <mote/runtime/scene.hpp>

namespace mote::test {
namespace {

TEST(Obstacles, AMovingOneStrikesAStillParticleHoweverThinAndFast) {
    for (const std::string variant : {"", "iteration_interval 0.01;", "local_space true;"}) {
        Stage stage(variant + burst(1) + "affector SceneCollider { bounce 0.5 }",
                    {.rotation = Quat::around({1, 2, 3}, 50)});
        stage.world.set_scale(stage.instance, 3);
        for (int step = 1; step <= 10; ++step) {
            const Obstacle bat{.shape = Shape::box,
                               .position = {to_float(step * 10 - 45), 0, 0},
                               .size = {0.02F, 5, 5},
                               .velocity = {100, 0, 0}};
            ASSERT_TRUE(stage.world.set_obstacles({&bat, 1}));
            stage.world.update(0.1);
        }
        EXPECT_THAT(stage.particles().at(0).velocity, near({150, 0, 0}, 0.01)) << variant;
        EXPECT_THAT(stage.particles().at(0).position, near({82.5F, 0, 0}, 0.05)) << variant;
    }
}

TEST(Obstacles, ADyingParticleIsHitOnlyByWhatComesWithinItsLife) {
    // Either the wall moves to the particle, or a local particle is carried to the wall.
    for (const bool is_carried : {false, true}) {
        for (const float arrival : {0.03F, 0.08F}) {
            World world;
            const Instance instance =
                world.spawn(effect_of((is_carried ? "local_space true; " : "") +
                                      burst(1, "time_to_live 0.15") + "affector SceneCollider {}"),
                            Vec3{}, {.report_collisions = true});
            world.update(0.1);
            const float gap = 100 * arrival;
            world.set_obstacles(
                std::array{Obstacle{.shape = Shape::plane,
                                    .position = {0, is_carried ? -gap : 10 - gap, 0},
                                    .velocity = {0, is_carried ? 0.0F : 100, 0}}});
            world.move(instance, {{0, is_carried ? -10.0F : 0, 0}});
            world.update(0.1);
            ASSERT_THAT(world.collisions(), SizeIs(arrival < 0.05F ? 1 : 0)) << is_carried;
            for (const Event& collision : world.collisions()) {
                EXPECT_NEAR(collision.time, 0.13, 1e-4) << is_carried;
            }
        }
    }
}

TEST(Obstacles, ASpinningOneFlingsAtTheSpeedOfItsSurface) {
    Stage stage(burst(1, "position 0 2 0") + "affector SceneCollider { bounce 1 }");
    for (int step = 1; step <= 110; ++step) {
        const Obstacle paddle{.shape = Shape::box,
                              .rotation = Quat::around({0, 0, 1}, to_float(step) * 0.9F),
                              .size = {6, 0, 1},
                              .spin = {0, 0, 90}};
        stage.world.set_obstacles({&paddle, 1});
        stage.world.update(0.01);
    }
    EXPECT_THAT(stage.particles().at(0).velocity,
                near({-2 * std::numbers::pi_v<float>, 0, 0}, 0.1));
}

TEST(Obstacles, OnlyEffectsThatAskMeetThemAndImpossibleOnesAreRefused) {
    World world;
    const Obstacle wall{
        .shape = Shape::plane, .position = {5, 0, 0}, .rotation = Quat::around({0, 0, 1}, 90)};
    ASSERT_TRUE(world.set_obstacles({&wall, 1}));
    for (const Obstacle& bad : {Obstacle{.radius = 0}, Obstacle{.velocity = {NAN, 0, 0}},
                                Obstacle{.shape = Shape::height_field},
                                Obstacle{.shape = Shape::distance_grid,
                                         .grid = {{2, 2, 2}, {0, 0, 0}, {1, 1, 1}, {0}}}}) {
        EXPECT_FALSE(world.set_obstacles({&bad, 1}));
    }
    const Instance minds =
        world.spawn(effect_of(burst(1, "velocity 10") + "affector SceneCollider { bounce 0 }"));
    const Instance ignores = world.spawn(effect_of(burst(1, "velocity 10")));
    run(world, 1);
    EXPECT_NEAR(world.particles(minds).at(0).position.x, 5, 1e-3);
    EXPECT_NEAR(world.particles(ignores).at(0).position.x, 10, 1e-3);
}

TEST(Obstacles, FarOnesAndTheHistoryOfTheListChangeNothing) {
    const std::string spray = burst(200, "velocity_min 5; velocity_max 60; angle 180") +
                              "affector SceneCollider { bounce 0.9; particle_radius 0.5 }";
    for (const std::string space : {"", "local_space true;"}) {
        std::array stages{Stage(space + spray), Stage(space + spray)};
        World& crowded = stages[1].world;
        Snapshot snapshot;
        for (int step = 0; step < 60; ++step) {
            std::vector<Obstacle> close{{.shape = Shape::plane, .position = {0, -12, 0}}};
            std::vector<Obstacle> all = close;
            for (int index = 0; index < 40; ++index) {
                const Quat turn = Quat::around({to_float(index % 3), 1, to_float(index % 5)},
                                               to_float(index * 37 + step));
                const float angle = to_float(index * 37 + step) / 57;
                const Vec3 place{std::cos(angle), to_float(index % 5 - 2) / 3, std::sin(angle)};
                close.push_back({.shape = index % 2 == 0 ? Shape::box : Shape::sphere,
                                 .position = place * 9.0F,
                                 .rotation = turn,
                                 .radius = 2,
                                 .size = {4, 1, 3},
                                 .spin = {0, 60, 0}});
                all.push_back(close.back());
                all.insert(all.end(), static_cast<unsigned>(step / 20 + index % 3),
                           {.position = place * to_float(900 * (1 + step % 9))});
            }
            ASSERT_TRUE(stages[0].world.set_obstacles(close) && crowded.set_obstacles(all) &&
                        crowded.save(snapshot));
            crowded.update(0.5);
            ASSERT_TRUE(crowded.restore(snapshot));
            for (Stage& stage : stages) {
                stage.world.shift_origin({step == 30 ? 1.0F : 0, 0, 0});
                stage.world.update(1.0 / 30);
            }
        }
        const Particles expected = stages[0].particles();
        const Particles found = stages[1].particles();
        ASSERT_THAT(found, SizeIs(200));
        for (std::size_t index = 0; index < found.size(); ++index) {
            ASSERT_EQ(found[index].position, expected[index].position) << space << index;
        }
    }
}

TEST(Obstacles, EachOfThousandsIsHitByTheParticleThatFliesAtIt) {
    const Effect effect = effect_of(burst(1, "velocity 500; direction 0 -1 0") +
                                    "affector SceneCollider { bounce 0 }");
    World world;
    std::vector<Obstacle> obstacles;
    std::vector<Instance> instances;
    for (int index = 0; index < 2000; ++index) {
        const Vec3 place{to_float(index * 7 % 50 * 3), 0, to_float(index / 50 * 3 - 60)};
        obstacles.push_back({.shape = index % 2 == 0 ? Shape::box : Shape::sphere,
                             .position = place - Vec3{0, to_float(5 + index % 11), 0},
                             .radius = 1,
                             .size = {2, 2, 2}});
        instances.push_back(world.spawn(effect, place));
    }
    ASSERT_TRUE(world.set_obstacles(obstacles));
    world.update(0.1);
    world.update(0.1);
    for (std::size_t index = 0; index < instances.size(); ++index) {
        ASSERT_THAT(world.particles(instances[index]).at(0).position,
                    near(obstacles[index].position + Vec3{0, 1, 0}, 0.01));
    }
}

struct Floor : RayCaster {
    void cast(std::span<const Ray> rays, std::span<RayHit> hits) noexcept override {
        largest_batch = std::max(largest_batch, rays.size());
        for (std::size_t index = 0; index < rays.size(); ++index) {
            const float before = rays[index].from.y + 3;
            hits[index] = {before / (before - (rays[index].to.y + 3)), normal};
        }
    }

    Vec3 normal{0, 7, 0};
    std::size_t largest_batch = 0;
};

TEST(RayCaster, GetsBatchesInWorldSpaceAndHoldsParticlesUp) {
    for (const std::string local : {"local_space false;", "local_space true;"}) {
        Floor floor;
        World world({.rays = &floor});
        const Instance instance =
            world.spawn(effect_of(local + burst(500, "angle 180; velocity 5") +
                                  "affector LinearForce {} affector SceneCollider {}"),
                        Vec3{4, 9, 0}, {.report_collisions = true});
        std::size_t events = 0;
        for (int step = 0; step < 180; ++step) {
            world.update(1.0 / 60);
            events += world.collisions().size();
        }
        const Spread heights =
            spread_of(world.particles(instance), [](const auto& p) { return p.position.y; });
        EXPECT_GE(heights.least, -3);
        EXPECT_LT(heights.greatest, -2.999);
        EXPECT_EQ(floor.largest_batch, 256U);
        EXPECT_GT(events, 1000U);
        EXPECT_THAT(world.collisions(), IsEmpty());
    }
}

TEST(RayCaster, NonsenseAnswersAreMisses) {
    Floor floor;
    const Effect effect =
        effect_of(burst(1, "direction 0 -1 0; velocity 10") + "affector SceneCollider {}");
    for (const Vec3 normal : {Vec3{NAN, 0, 0}, Vec3{0, 0, 0}}) {
        floor.normal = normal;
        EXPECT_NEAR(play(effect, 1, 60, {.rays = &floor}).at(0).position.y, -10, 1e-3);
    }
}

TEST(RayCaster, HoldsUpALocalParticleWhoseSourceGoesDown) {
    Floor floor;
    World world({.rays = &floor});
    const Instance instance = world.spawn(
        effect_of("local_space true;" + burst(1) + "affector SceneCollider { bounce 0 }"));
    for (int step = 1; step <= 20; ++step) {
        world.move(instance, {{0, to_float(step) * -0.7F, 0}});
        world.update(0.05);
    }
    EXPECT_THAT(world.particles(instance).at(0).position, near({0, -3, 0}, 1e-3));
}

TEST(Prewarm, PlaysWithTheSourceAndTheObstaclesStandingStill) {
    Stage stage("emitter Point { velocity 0; inherit_velocity 1 } affector LinearForce {} affector "
                "SceneCollider {}");
    const Obstacle lift{.shape = Shape::plane, .position = {0, -1, 0}, .velocity = {0, 5, 0}};
    stage.world.set_obstacles({&lift, 1});
    stage.world.move(stage.instance, {{10, 0, 0}});
    stage.world.prewarm(stage.instance, 3, 0.1);
    EXPECT_THAT(stage.particles().at(0).position, near({10, -1, 0}, 1e-3));
    EXPECT_THAT(stage.particles().at(0).velocity, near({0, 0, 0}));
    stage.world.update(0.01);
    EXPECT_GT(stage.particles().at(0).velocity.y, 4);
}

/// Surfaces only, as a triangle mesh has: a ray that starts behind one misses it.
struct Room : RayCaster {
    static constexpr Vec3 middle{1000, 0, 1000};

    void cast(std::span<const Ray> rays, std::span<RayHit> hits) noexcept override {
        for (std::size_t index = 0; index < rays.size(); ++index) {
            for (const Vec3 normal :
                 {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
                const float before = dot(rays[index].from - middle, normal) + 5;
                const float after = dot(rays[index].to - middle, normal) + 5;
                if (before >= 0 && after < 0 && before / (before - after) < hits[index].fraction) {
                    hits[index] = {before / (before - after), normal};
                }
            }
        }
    }
};

TEST(RayCaster, TheFloorThatAParticleSlidesOnHidesNoWall) {
    for (const std::string response : {"bounce 0", "bounce 0.5", "friction 0.1"}) {
        for (const double fps : {15, 144}) {
            Room room;
            const Effect effect = effect_of(
                burst(100, "angle 180; velocity_min 1; velocity_max 500") +
                "affector LinearForce { force_vector 0 -10 0 } affector SceneCollider { " +
                response + " }");
            const auto reach = [](const ParticleState& p) {
                return distance_between(p.position, Room::middle);
            };
            World world({.rays = &room});
            const Instance instance = world.spawn(effect, Room::middle);
            run(world, 4, fps);
            EXPECT_LE(spread_of(world.particles(instance), reach).greatest, 5) << response << fps;
        }
    }
}

TEST(Obstacles, AParticleSlidesOutAlongAThinSpinningPaddle) {
    for (const float thickness : {0.0F, 0.2F}) {
        for (const double fps : {30, 240}) {
            Stage stage(burst(1, "position 1.41421 0 -1.41421") +
                            "affector SceneCollider { bounce 0 }",
                        {}, {.report_collisions = true});
            std::size_t events = 0;
            for (int step = 1; step <= 2 * fps; ++step) {
                const Obstacle paddle{
                    .shape = Shape::box,
                    .rotation = Quat::around({0, 1, 0}, static_cast<float>(90 * step / fps)),
                    .size = {400, 2, thickness},
                    .spin = {0, 90, 0}};
                stage.world.set_obstacles({&paddle, 1});
                stage.world.update(1 / fps);
                events += stage.world.collisions().size();
            }
            // It starts along the face at the speed with which that slides under it.
            const double half = thickness / 2;
            const double turned = 0.75 * std::numbers::pi + std::asin(half / 2);
            const double along =
                std::sqrt(4 - half * half) * std::cosh(turned) + half * std::sinh(turned);
            EXPECT_NEAR(stage.particles().at(0).position.x, -along, 30 / fps);
            EXPECT_NEAR(stage.particles().at(0).position.z, thickness / 2, 1e-3);
            EXPECT_EQ(events, 1U);
        }
    }
}

TEST(Obstacles, ASpinningDrumKeepsWhatTumblesInIt) {
    Stage stage(
        burst(100, "angle 180; velocity 5") +
        "affector LinearForce { force_vector 0 -10 0 } affector SceneCollider { friction 0.3 }");
    std::array<Obstacle, 6> walls{};
    for (int step = 1; step <= 90; ++step) {
        for (std::size_t side = 0; side < walls.size(); ++side) {
            const float degrees = to_float(step * 6) + 90 * static_cast<float>(side);
            const Vec2 out = unit_circle(degrees / 360) * 5.0F;
            const Vec2 before = unit_circle((degrees - 6) / 360) * 5.0F;
            const bool is_end = side >= 4;
            walls[side] = {
                .shape = Shape::box,
                .position = is_end ? Vec3{0, 0, side == 4 ? 5.0F : -5.0F} : Vec3{out.x, out.y, 0},
                .rotation = Quat::around({0, 0, 1}, degrees),
                .size = is_end ? Vec3{12, 12, 0.1F} : Vec3{0.1F, 12, 12},
                .velocity = Vec3{out.x - before.x, out.y - before.y, 0} * (is_end ? 0.0F : 15.0F),
                .spin = {0, 0, 90}};
        }
        stage.world.set_obstacles(walls);
        stage.world.update(1.0 / 15);
    }
    EXPECT_LT(
        spread_of(stage.particles(), [](const auto& p) { return length(p.position); }).greatest,
        8.7);
}

} // namespace
} // namespace mote::test
