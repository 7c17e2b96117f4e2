// Each shape and draw, against the moments of its closed form.
#include "support/play.hpp"

#include <numbers>

namespace mote::test {
namespace {

Particles sample(const std::string& type, const std::string& attributes) {
    return play("emitter " + type + " { duration -1; emission_rate 40000; velocity 0;" +
                    attributes + "}",
                1.0 / 60);
}

/// Root mean square of each coordinate.
Vec3 rms_position(const Particles& particles) {
    return detail::assemble<Vec3>([&](auto i) {
        const Spread spread = spread_of(
            particles, [&](const ParticleState& p) { return detail::component<i>(p.position); });
        EXPECT_NEAR(spread.mean, 0, 0.02 * spread.deviation + 1e-6);
        return static_cast<float>(spread.deviation);
    });
}

float root(double value) {
    return static_cast<float>(std::sqrt(value));
}

constexpr const char* extents = "width 2; height 4; depth 6;";
constexpr Vec3 half{1, 2, 3};

Spread radii(const Particles& particles, Vec3 counted) {
    return spread_of(particles,
                     [&](const ParticleState& p) { return length(p.position / half * counted); });
}

TEST(Emitter, PointEmitsAtItsPositionAlongX) {
    const ParticleState p =
        play_one("emitter Point { duration -1; emission_rate 1; position 1 2 3 }", 1);
    EXPECT_THAT(p.position, near({2, 2, 3}));
    EXPECT_EQ(p.velocity, (Vec3{1, 0, 0}));
    EXPECT_EQ(p.lifespan, 5);
    EXPECT_EQ(p.size, (Vec2{100, 100}));
}

TEST(Emitter, AreaShapesEmitAlongZ) {
    EXPECT_EQ(sample("Ring", "velocity 2")[0].velocity, (Vec3{0, 0, 2}));
}

TEST(Emitter, BoxIsFilledEvenly) {
    const Particles particles = sample("Box", extents);
    EXPECT_THAT(rms_position(particles), near(half * root(1.0 / 3), 0.015));
    EXPECT_NEAR(radii(particles, {0, 0, 1}).greatest, 1, 1e-3);
}

TEST(Emitter, CylinderIsFilledEvenly) {
    const Particles particles = sample("Cylinder", extents);
    EXPECT_THAT(rms_position(particles), near(half * Vec3{0.5F, 0.5F, root(1.0 / 3)}, 0.015));
    EXPECT_NEAR(radii(particles, {1, 1, 0}).greatest, 1, 1e-3);
    EXPECT_NEAR(radii(particles, {1, 1, 0}).mean, 2.0 / 3, 0.005);
}

TEST(Emitter, EllipsoidIsFilledEvenly) {
    const Particles particles = sample("Ellipsoid", extents);
    EXPECT_THAT(rms_position(particles), near(half * root(1.0 / 5), 0.015));
    EXPECT_NEAR(radii(particles, {1, 1, 1}).greatest, 1, 1e-3);
    EXPECT_NEAR(radii(particles, {1, 1, 1}).mean, 0.75, 0.005);
}

/// The mean square of a uniform draw from `inner` to 1.
double mean_square(double inner) {
    return (1 + inner + inner * inner) / 3;
}

TEST(Emitter, RingHasAHoleGivenInFractions) {
    const Particles particles =
        sample("Ring", std::string(extents) + "inner_width 0.8; inner_height 0.6");
    EXPECT_THAT(
        rms_position(particles),
        near(half * Vec3{root(mean_square(0.8) / 2), root(mean_square(0.6) / 2), root(1.0 / 3)},
             0.015));
    EXPECT_NEAR(radii(particles, {1, 1, 0}).least, 0.6, 0.01);
}

TEST(Emitter, HollowEllipsoidCrowdsItsPoles) {
    const Particles particles = sample("HollowEllipsoid", std::string(extents) + "inner_depth 0.9");
    EXPECT_THAT(rms_position(particles),
                near(half * Vec3{root(mean_square(0.5) / 4), root(mean_square(0.5) / 4),
                                 root(mean_square(0.9) / 2)},
                     0.015));
    EXPECT_NEAR(radii(particles, {1, 1, 1}).least, 0.5, 0.01);
}

TEST(Emitter, ShapeFollowsDirectionAndUp) {
    const auto extents_with = [](const std::string& aim) {
        return rms_position(sample("Box", extents + aim)) * root(3);
    };
    EXPECT_THAT(extents_with("direction 0 -5 0"), near({1, 3, 2}, 0.03));
    EXPECT_THAT(extents_with("direction 1 0 0"), near({3, 2, 1}, 0.03));
    EXPECT_THAT(extents_with("direction 0 1 0; up 3 0 0"), near({2, 3, 1}, 0.03));
    EXPECT_THAT(extents_with("direction 0 0 0"), near({0, 0, 0}));
}

Spread cosines(const std::string& attributes) {
    return spread_of(sample("Point", "velocity 1; direction 0 1 0;" + attributes),
                     [](const ParticleState& p) {
                         EXPECT_NEAR(length(p.velocity), 1, 1e-5);
                         return p.velocity.y;
                     });
}

TEST(Emitter, ConeIsEvenInSolidAngle) {
    const Spread cosine = cosines("angle 60");
    EXPECT_NEAR(cosine.least, 0.5, 1e-3);
    EXPECT_NEAR(cosine.mean, 0.75, 0.003);
    EXPECT_NEAR(cosine.deviation, 0.5 / std::sqrt(12), 0.002);
    EXPECT_NEAR(cosines("up 0 1 0; angle 60").least, 1, 1e-5) << "an up along the axis removes it";
}

TEST(Emitter, AngleOf180OrMoreIsTheWholeSphere) {
    for (const char* angle : {"angle 180", "angle 270", "angle 360"}) {
        EXPECT_NEAR(cosines(angle).mean, 0, 0.01) << angle;
        EXPECT_NEAR(cosines(angle).deviation, std::sqrt(1.0 / 3), 0.01) << angle;
    }
}

TEST(Emitter, ReferencePointAimsParticlesAwayFromIt) {
    for (const ParticleState& p :
         play("emitter Box { duration -1; velocity 3; direction_position_reference 0 200 0 1 }",
              1)) {
        EXPECT_THAT(p.velocity, near(normalise(p.position - Vec3{0, 200, 0}) * 3.0F));
    }
}

TEST(Emitter, RangesAreUniformEvenWhenReversed) {
    const Particles particles =
        sample("Point", "velocity_min 50; velocity_max 10; time_to_live_min 2; time_to_live_max 4; "
                        "colour_range_start 0 1 0.5 1; colour_range_end 1 0 0.5 0");
    const Spread speed = spread_of(particles, [](const ParticleState& p) { return p.velocity.x; });
    EXPECT_NEAR(speed.least, 10, 0.02);
    EXPECT_NEAR(speed.greatest, 50, 0.02);
    EXPECT_NEAR(spread_of(particles, std::mem_fn(&ParticleState::lifespan)).mean, 3, 0.01);
    EXPECT_NEAR(spread_of(particles, [](const ParticleState& p) { return p.colour.r + p.colour.g; })
                    .deviation,
                std::sqrt(2.0 / 12), 0.01)
        << "channels are drawn apart";
    EXPECT_EQ(particles[0].colour.b, 0.5F);
}

TEST(Emitter, EachEmitterKeepsItsOwnConstantColour) {
    const Particles particles = play(burst(1, "colour 1 0 0") + burst(1, "colour 0 2 0"), 1);
    EXPECT_EQ(particles.at(0).colour, (Rgba{1, 0, 0, 1}));
    EXPECT_EQ(particles.at(1).colour, (Rgba{0, 2, 0, 1}));
}

TEST(Emitter, ScriptedLifeIsLongEnoughToBeDrawnOnce) {
    for (const char* life : {"time_to_live 0", "time_to_live 0.001", "time_to_live -3"}) {
        EXPECT_EQ(play_one(burst(1, life), 1.0 / 60).lifespan, 0.017F);
        EXPECT_THAT(play(burst(1, life), 2.0 / 60), IsEmpty());
    }
}

} // namespace
} // namespace mote::test
