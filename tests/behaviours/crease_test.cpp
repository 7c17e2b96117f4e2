// Particles that lie on several surfaces at once.
#include "support/play.hpp"

#include <mote/mote.hpp>

namespace mote::test {
namespace {

const std::string falls = "affector LinearForce { force_vector 0 -10 0 }";

std::string plane(const std::string& normal, const std::string& more = "") {
    return "affector Collider { normal " + normal + "; " + more + " }";
}

Effect over_terrain(const std::string& body, const Grid<float>& heights, Vec3 size, float friction,
                    float radius = 0) {
    Description description = effect_of(body + falls).description();
    description.affectors.emplace_back(Collider{.shape = Shape::height_field,
                                                .size = size,
                                                .grid = heights,
                                                .friction = friction,
                                                .particle_radius = radius});
    return *compile(description);
}

Grid<float> valley() {
    return {{3, 1, 2}, {0, 0, 0}, {1, 0, 1}, {1, 0, 1, 1, 0, 1}};
}

Grid<float> rough() {
    std::vector<float> heights(std::size_t{32} * 32);
    for (std::uint32_t index = 0; index < heights.size(); ++index) {
        heights[index] = Random(index, 7).unit();
    }
    return {{32, 1, 32}, {0, 0, 0}, {1, 0, 1}, heights};
}

void expect_rest(const Effect& effect, double seconds, double fps, double tolerance) {
    World world;
    const Instance instance = world.spawn(effect, Transform{}, {.report_collisions = true});
    run(world, seconds, fps);
    const Particles before = world.particles(instance);
    std::size_t events = 0;
    for (int step = 0; step < 30; ++step) {
        world.update(1 / fps);
        events += world.collisions().size();
    }
    EXPECT_EQ(events, 0U) << fps;
    const Particles after = world.particles(instance);
    for (std::size_t index = 0; index < after.size(); ++index) {
        ASSERT_THAT(after[index].position, near(before[index].position, tolerance)) << fps;
        ASSERT_THAT(after[index].velocity, near({0, 0, 0}, tolerance * fps)) << fps;
    }
}

TEST(Crease, WithNoFrictionAParticleGlidesAlongAGrooveOfAnyAngle) {
    const std::string glider = burst(1, "direction 0 0 1; velocity 5");
    for (const double fps : {15, 240}) {
        for (const std::string rise : {"0.1", "0.5", "1", "4"}) {
            const ParticleState p = play_one(
                glider + falls + plane("1 " + rise + " 0") + plane("-1 " + rise + " 0"), 4, fps);
            EXPECT_THAT(p.position, near({0, 0, 20}, 0.01)) << rise << " at " << fps;
            EXPECT_THAT(p.velocity, near({0, 0, 5}, 1e-3)) << rise << " at " << fps;
        }
        EXPECT_THAT(play(over_terrain(glider, valley(), {20, 20, 20}, 0), 4, fps).at(0).position,
                    near({0, 0, 20}, 0.01));
    }
}

TEST(Crease, WedgedParticlesComeToRestAndRaiseNoEvents) {
    const std::string dropped = burst(20, "position 0 2 0; angle 180; velocity 1");
    const std::string rubs = "friction 0.3";
    for (const double fps : {15, 144}) {
        for (const std::string& trap :
             {plane("1 0.3 0", rubs) + plane("-1 0.3 0", rubs),
              plane("1 0.05 0", "position 0 -50 0; " + rubs) +
                  plane("-1 0.05 0", "position 0 -50 0; " + rubs),
              plane("1 1 0", rubs) + plane("-0.5 1 0.9", rubs) + plane("-0.5 1 -0.9", rubs),
              plane("1 0.3 0") + plane("-0.5 0.3 0.9") + plane("-0.5 0.3 -0.9"),
              plane("0 1 0", rubs) + plane("-0.3 -1 0", "position 12 0 0; " + rubs) +
                  "affector LinearForce { force_vector 8 0 0 }"}) {
            SCOPED_TRACE(trap);
            expect_rest(effect_of(dropped + falls + trap), 15, fps, 1e-4);
        }
        expect_rest(over_terrain(dropped, valley(), {20, 20, 20}, 0.3F), 15, fps, 1e-4);
    }
}

TEST(Crease, RoughGroundGivesNoEnergyAndStillsEveryParticle) {
    const std::string shower = "emitter Box { width 60; height 60; depth 0; direction 0 -1 0; "
                               "position 0 22 0; velocity 0; duration -1; emission_rate 64; "
                               "time_to_live 100 }";
    for (const auto& [friction, radius] : {std::pair(0.0F, 0.0F), {0.3F, 0.0F}, {0.3F, 0.5F}}) {
        const Effect effect = over_terrain(shower, rough(), {100, 20, 100}, friction, radius);
        World world;
        const Instance instance = world.spawn(effect);
        for (int second = 0; second < 10; ++second) {
            run(world, 1, 30);
            const auto reach = [](const ParticleState& p) {
                return p.position.y + dot(p.velocity, p.velocity) / 20;
            };
            ASSERT_LT(spread_of(world.particles(instance), reach).greatest, 22) << friction;
        }
        if (friction > 0) {
            expect_rest(effect, 25, 30, 1e-3);
        }
    }
}

TEST(Seam, NothingCatchesWhereABoxLiesFlushWithItsNeighbour) {
    const std::string sliders = "emitter Box { width 4; height 0; depth 4; direction 1 0 0; "
                                "up 0 1 0; position -20 0.3 0; velocity 5; duration -1; "
                                "emission_rate 300; time_to_live 100 }";
    const std::string far = "affector Collider { shape box; size 900 2 10; position 450 -1 0 }";
    const std::string own = "affector Collider { shape box; size 100 2 10; position -50 -1 0 }";
    for (const std::string& ground : {own + far, far + own, plane("0 1 0") + far}) {
        for (const double fps : {15, 144}) {
            const Spread speeds = spread_of(play(sliders + falls + ground, 6, fps),
                                            [](const auto& p) { return p.velocity.x; });
            EXPECT_NEAR(speeds.least, 5, 1e-4) << ground << fps;
        }
    }
}

TEST(Crease, WhatMovesPushesParticlesAlongAStillFloorAndNeverThroughIt) {
    for (Obstacle mover :
         {Obstacle{.position = {-3, 1, 0}, .velocity = {3, 0, 0}},
          Obstacle{.shape = Shape::box, .position = {0, 2, 0}, .velocity = {0, -1, 0}}}) {
        Stage stage(burst(1) + falls + "affector SceneCollider {}" + plane("0 1 0"));
        for (int step = 0; step < 120; ++step) {
            mover.position += mover.velocity / 60.0F;
            stage.world.set_obstacles({&mover, 1});
            stage.world.update(1.0 / 60);
            ASSERT_GE(stage.particles().at(0).position.y, -1e-5) << step;
        }
    }
}

TEST(Crease, ASlowSliderReboundsFromAWallThatNoForcePressesItTo) {
    const ParticleState p = play_one(burst(1, "velocity 0.3") + falls + plane("0 1 0") +
                                         plane("-1 0 0", "position 1 0 0; bounce 1"),
                                     4, 15);
    EXPECT_THAT(p.velocity, near({-0.3F, 0, 0}));
}

} // namespace
} // namespace mote::test
