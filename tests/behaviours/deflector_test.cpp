#include "support/play.hpp"

#include <mote/behaviours/deflector_plane.hpp>
#include <mote/behaviours/linear_force.hpp>

#include <random>

namespace mote::test {
namespace {

using Rebound = DeflectorPlane::Rebound;

Description thrown(Vec3 from, Vec3 velocity, std::vector<Behaviour> affectors) {
    return {.emitters = {{.position = from,
                          .direction = velocity,
                          .emission_rate = 1,
                          .velocity = {length(velocity)},
                          .time_to_live = {1000},
                          .duration = {-1}}},
            .affectors = std::move(affectors)};
}

ParticleState after(const Description& description, double seconds, double fps) {
    return play(*compile(description), seconds, fps).at(0);
}

/// The least height above the planes that any particle has in any frame.
double lowest_ever(const Description& description, std::span<const DeflectorPlane> planes,
                   double seconds, double fps) {
    World world;
    const Instance instance = world.spawn(*compile(description));
    double lowest = 1e30;
    for (long step = std::lround(seconds * fps); step > 0; --step) {
        world.update(1 / fps);
        for (const ParticleState& p : world.particles(instance)) {
            for (const DeflectorPlane& plane : planes) {
                lowest = std::min<double>(lowest,
                                          dot(p.position - plane.point, normalise(plane.normal)));
            }
        }
    }
    EXPECT_GT(world.counts(instance).live, 0U);
    return lowest;
}

TEST(DeflectorPlane, ObliqueHitSpendsTheRestOfTheStepReflected) {
    const ParticleState full =
        after(thrown({0, 0.25F, 0}, {60, -60, 0}, {DeflectorPlane{}}), 1.0 / 60, 60);
    EXPECT_THAT(full.position, near({1, 0.75F, 0}));
    EXPECT_THAT(full.velocity, near({60, 60, 0}));
    const ParticleState damped =
        after(thrown({0, 0.25F, 0}, {60, -60, 0}, {DeflectorPlane{.bounce = 0.5F}}), 1.0 / 60, 60);
    EXPECT_THAT(damped.position, near({0.625F, 0.375F, 0}));
    EXPECT_THAT(damped.velocity, near({30, 30, 0}));
}

TEST(DeflectorPlane, PathIsTheSameAtEveryRateAndLengthOfNormal) {
    for (const float scale : {1e-30F, 0.001F, 0.5F, 2.0F, 1e9F}) {
        for (const double fps : {1.0, 7.0, 60.0, 240.0}) {
            const ParticleState p =
                after(thrown({0, 13, 0}, {0, -10, 0},
                             {DeflectorPlane{{0, 10, 0}, Vec3{1, 1, 0} * scale}}),
                      1, fps);
            EXPECT_THAT(p.position, near({7, 10, 0}, 1e-3)) << scale << ' ' << fps;
            EXPECT_THAT(p.velocity, near({10, 0, 0}));
        }
    }
}

TEST(DeflectorPlane, BounceZeroStopsAtTheContact) {
    const ParticleState p =
        after(thrown({0, 1, 0}, {3, -2, 0}, {DeflectorPlane{.bounce = 0}}), 2, 7);
    EXPECT_THAT(p.position, near({1.5F, 0, 0}));
    EXPECT_GE(p.position.y, 0);
    EXPECT_EQ(p.velocity, (Vec3{0, 0, 0}));
}

TEST(DeflectorPlane, IgnoresParticlesBehindItAndHoldsThoseOnIt) {
    EXPECT_THAT(after(thrown({0, -1, 0}, {0, -1, 0}, {DeflectorPlane{}}), 2, 8).position,
                near({0, -3, 0}));
    EXPECT_THAT(after(thrown({0, -1, 0}, {0, 1, 0}, {DeflectorPlane{}}), 2, 8).position,
                near({0, 1, 0}));
    EXPECT_THAT(after(thrown({0, 0, 0}, {0, -1, 0}, {DeflectorPlane{}}), 2, 8).position,
                near({0, 2, 0}));
    EXPECT_THAT(after(thrown({0, 0, 0}, {1, 0, 0}, {DeflectorPlane{.bounce = 0}}), 2, 8).position,
                near({2, 0, 0}));
    EXPECT_THAT(
        after(thrown({0, 1, 0}, {0, -1, 0}, {DeflectorPlane{.normal = {0, 0, 0}}}), 2, 8).position,
        near({0, -1, 0}));
}

TEST(DeflectorPlane, ComesToRestUnderGravityInEitherOrder) {
    for (const float bounce : {0.0F, 0.3F, 0.8F}) {
        for (const double fps : {30.0, 60.0, 144.0}) {
            const std::array floor{DeflectorPlane{.point = {0, 2, 0}, .bounce = bounce}};
            const Description force_first =
                thrown({0, 10, 0}, {1, 0, 0}, {LinearForce{}, floor[0]});
            const Description plane_first =
                thrown({0, 10, 0}, {1, 0, 0}, {floor[0], LinearForce{}});
            EXPECT_GE(lowest_ever(force_first, floor, 10, fps), 0);
            EXPECT_EQ(after(force_first, 10, fps), after(plane_first, 10, fps));
            EXPECT_LT(after(force_first, 10, fps).position.y - 2,
                      (bounce == 0 ? 1e-5 : 400 / (fps * fps)));
        }
    }
}

TEST(DeflectorPlane, AddsNoEnergy) {
    World world;
    const Instance ball =
        world.spawn(*compile(thrown({0, 10, 0}, {0, 0, 0}, {LinearForce{}, DeflectorPlane{}})));
    float highest = 0;
    for (int step = 0; step < 3600; ++step) {
        world.update(1.0 / 60);
        highest = std::max(highest, world.particles(ball).at(0).position.y);
    }
    EXPECT_LT(highest, 10 + 45.0 / 60) << "within one step's travel, even after a minute";
}

TEST(DeflectorPlane, CornerTakesTheEarliestHitFirst) {
    const DeflectorPlane floor{.bounce = 0.5F};
    const DeflectorPlane wall{{4, 0, 0}, {-1, 0, 0}};
    for (const auto& planes :
         {std::vector<Behaviour>{floor, wall}, std::vector<Behaviour>{wall, floor}}) {
        // The floor at 0.25 s and (2, 0); the wall at 0.75 s and (4, 2).
        const ParticleState p = after(thrown({0, 2, 0}, {8, -8, 0}, planes), 1, 1);
        EXPECT_THAT(p.position, near({3, 3, 0}));
        EXPECT_THAT(p.velocity, near({-4, 4, 0}));
        EXPECT_THAT(after(thrown({2, 2, 0}, {4, -4, 0}, planes), 1, 1).position, near({3, 1, 0}))
            << "into the very corner";
    }
}

TEST(DeflectorPlane, StaysAtTheFourthContact) {
    const std::vector<Behaviour> slot{DeflectorPlane{}, DeflectorPlane{{0, 1, 0}, {0, -1, 0}}};
    const ParticleState p = after(thrown({0, 0.5F, 0}, {100, 100, 0}, slot), 1, 1);
    EXPECT_THAT(p.position, near({3.5F, 0, 0}, 1e-3));
    EXPECT_THAT(p.velocity, near({100, 100, 0}));
}

TEST(DeflectorPlane, NothingLeaksFromRandomFunnels) {
    std::mt19937 engine(3);
    const auto draw = [&](float reach) {
        return (static_cast<float>(engine() % 20001) / 10000 - 1) * reach;
    };
    for (int trial = 0; trial < 40; ++trial) {
        const float distance = std::array{0.0F, 1.0F, 1000.0F}[engine() % 3];
        const Vec3 tip{draw(distance), draw(distance), draw(distance)};
        Description description =
            thrown(tip + Vec3{0, 5, 0}, {0, -1, 0}, {LinearForce{{draw(50), -100, draw(50)}}});
        description.quota = 50;
        description.emitters[0].emission_rate = 50;
        description.emitters[0].angle = 180;
        description.emitters[0].velocity = {0, 300};
        std::vector<DeflectorPlane> planes;
        for (int side = 0; side <= trial % 4; ++side) {
            planes.push_back({tip,
                              {draw(1), 0.05F + std::abs(draw(0.5F)), draw(1)},
                              std::array{0.0F, 0.4F, 1.0F, -0.5F}[engine() % 4]});
            description.affectors.emplace_back(planes.back());
        }
        // What is allowed is the rounding of a height at the distance that they reach.
        EXPECT_GE(lowest_ever(description, planes, 4, trial % 2 == 0 ? 60 : 11), -2e-3) << trial;
    }
}

TEST(Retrace, FollowsPathsWorkedByHand) {
    const DeflectorPlane retrace{.rebound = Rebound::retrace};
    // f = ¼: it retraces to (¼, 0) − ¾ (1, −1), and then moves by (1, 1).
    const ParticleState oblique =
        after(thrown({0, 0.25F, 0}, {60, -60, 0}, {retrace}), 1.0 / 60, 60);
    EXPECT_THAT(oblique.position, near({0.5F, 1.75F, 0}));
    EXPECT_THAT(oblique.velocity, near({60, 60, 0}));

    // Bounce ½, f = ½: 1 − ½ · 2 + ½ · ½ · 2 = ½, and then up by 1.
    const DeflectorPlane damped{.bounce = 0.5F, .rebound = Rebound::retrace};
    EXPECT_THAT(after(thrown({0, 1, 0}, {0, -16, 0}, {damped}), 0.125, 8).position,
                near({0, 1.5F, 0}));

    // The normal counts as written: 0 2 0 through y = 10 deflects at y = 5, and −10 becomes 70.
    const DeflectorPlane long_normal{{0, 10, 0}, {0, 2, 0}, 1, Rebound::retrace};
    EXPECT_THAT(after(thrown({0, 11, 0}, {0, -10, 0}, {long_normal}), 0.5, 8).velocity,
                near({0, -10, 0}));
    EXPECT_THAT(after(thrown({0, 11, 0}, {0, -10, 0}, {long_normal}), 0.625, 8).velocity,
                near({0, 70, 0}));
}

TEST(Retrace, LeaksAsOgreDoes) {
    const DeflectorPlane plane{.bounce = 0.3F, .rebound = Rebound::retrace};
    EXPECT_GT(after(thrown({0, 10, 0}, {0, 0, 0}, {LinearForce{}, plane}), 10, 60).position.y, 0);
    EXPECT_LT(after(thrown({0, 10, 0}, {0, 0, 0}, {plane, LinearForce{}}), 10, 60).position.y,
              -100);
    EXPECT_THAT(after(thrown({0, 0, 0}, {0, -1, 0}, {plane}), 1, 8).position, near({0, -1, 0}));
}

TEST(DeflectorPlane, WhatLiesOnItStopsWithNoDenormalSpeed) {
    const ParticleState p = play_one(
        burst(1, "velocity 5") + "affector LinearForce {} affector DeflectorPlane { bounce 0.6 }",
        20);
    EXPECT_LT(p.velocity.x, 1e-20);
    EXPECT_NE(std::fpclassify(p.velocity.x), FP_SUBNORMAL);
}

} // namespace
} // namespace mote::test
