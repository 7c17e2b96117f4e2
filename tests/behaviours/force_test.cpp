// The forces beyond OGRE's, each against its closed form.
#include "support/play.hpp"

#include <mote/behaviours/curl_noise.hpp>
#include <mote/behaviours/vector_field.hpp>

namespace mote::test {
namespace {

class AtAnyRate : public testing::TestWithParam<double> {
protected:
    static ParticleState after(double seconds, const std::string& start,
                               const std::string& affector) {
        return play_one(burst(1, start) + "affector " + affector, seconds, GetParam());
    }
};

INSTANTIATE_TEST_SUITE_P(Forces, AtAnyRate, testing::Values(2, 30, 240));

TEST_P(AtAnyRate, DragDecaysSpeedExponentially) {
    EXPECT_THAT(after(2, "velocity 100", "Drag { rate 1.5 }").velocity,
                near({100 * std::exp(-3.0F), 0, 0}, 1e-3));
    EXPECT_EQ(after(2, "velocity 100", "Drag { rate 1e9 }").velocity, (Vec3{0, 0, 0}));
}

TEST_P(AtAnyRate, WindClosesTheGapToTheAir) {
    const float left = std::exp(-2.0F);
    EXPECT_THAT(after(1, "velocity 10", "Wind { velocity 0 0 8; rate 2 }").velocity,
                near({10 * left, 0, 8 * (1 - left)}, 1e-3));
}

TEST_P(AtAnyRate, ASpeedLimitKeepsTheDirection) {
    EXPECT_THAT(after(1, "velocity 50; direction 3 4 0", "SpeedLimit { speed 5 }").velocity,
                near({3, 4, 0}));
    EXPECT_EQ(after(1, "velocity 2", "SpeedLimit { speed 5 }").velocity, (Vec3{2, 0, 0}));
    EXPECT_EQ(after(1, "", "SpeedLimit { speed 0 }").velocity, (Vec3{0, 0, 0}));
}

TEST_P(AtAnyRate, AVortexTurnsNarrowsAndLiftsAsItsFlowDoes) {
    EXPECT_THAT(after(1, "position 10 0 0", "Vortex { spin 90; rate 1e6 }").position,
                near({0, 0, -10}, 1e-3));
    EXPECT_THAT(
        after(1, "position 10 0 0", "Vortex { spin 180; pull 1; lift 3; rate 1e6 }").position,
        near({-10 * std::exp(-1.0F), 3, 0}, 2e-3));
    // At twice the radius it turns a quarter as fast.
    EXPECT_THAT(after(1, "position 10 0 0", "Vortex { spin 360; radius 5; rate 1e6 }").position,
                near({0, 0, -10}, 2e-3));
}

TEST_P(AtAnyRate, AnAttractorKillsWhatPassesThroughItsMiddle) {
    const std::string sink = "affector Attractor { strength 0; kill_radius 0.5 }";
    EXPECT_THAT(play(burst(1, "position -50 0.4 0; velocity 333") + sink, 1, GetParam()),
                IsEmpty());
    EXPECT_THAT(play(burst(1, "position -50 0.6 0; velocity 333") + sink, 1, GetParam()),
                SizeIs(1));
}

TEST(Vortex, NeitherFlingsNorDrawsInAParticleThatIsStillCatchingUp) {
    EXPECT_NEAR(
        length(
            play_one(burst(1, "position 50 0 0") + "affector Vortex { spin 260; rate 2 }", 3, 240)
                .position),
        50, 0.5);
}

TEST(Wind, GustsSwellAndDropAboutTheMean) {
    Stage stage(burst(1) + "affector Wind { velocity 10 0 0; rate 1e6; gust 0.5; gust_period 1 }");
    std::vector<double> speeds;
    for (int step = 0; step < 1200; ++step) {
        stage.world.update(1.0 / 60);
        speeds.push_back(stage.particles().at(0).velocity.x);
    }
    const Spread spread = spread_of(speeds);
    EXPECT_NEAR(spread.mean, 10, 0.05);
    EXPECT_NEAR(spread.least, 5.1, 0.1);
    EXPECT_NEAR(spread.greatest, 14.9, 0.1);
}

TEST(Attractor, PullsAsItsFalloffSays) {
    for (const auto& [falloff, pull] :
         {std::pair("none", 8.0F), {"inverse", 2.0F}, {"inverse_square", 0.5F}}) {
        const std::string affector =
            std::string("affector Attractor { position 0 8 0; strength 8; radius 2; falloff ") +
            falloff + " }";
        EXPECT_THAT(play_one(burst(1) + affector, 0.001, 1000).velocity * 1000.0F,
                    near({0, pull, 0}));
    }
}

TEST(Attractor, IsASpringWithinItsRadius) {
    // With strength / radius = π², half a swing takes a second.
    EXPECT_THAT(
        play_one(burst(1, "position 3 0 0") + "affector Attractor { radius 10; strength 98.696 }",
                 1, 600)
            .position,
        near({-3, 0, 0}, 0.01));
}

TEST(Case7, AParticleExactlyOnAnAttractorOrAVortexStaysFinite) {
    Stage stage(burst(9) +
                "affector Attractor { falloff inverse_square; radius 1e-6; strength 1e10 }"
                "affector Vortex { radius 1; pull 3 }");
    run(stage.world, 0.5);
    EXPECT_TRUE(is_all_finite(stage.world, stage.instance));
    EXPECT_EQ(stage.particles().at(0).position, (Vec3{0, 0, 0}));
}

TEST(Space, AFieldFollowsTheInstanceOrStaysInTheWorld) {
    const Transform at{{100, 0, 0}, Quat::around({0, 0, 1}, 90)};
    for (const std::string local : {"local_space false;", "local_space true;"}) {
        const auto heading = [&](const std::string& space) {
            Stage stage(local + burst(1) + "affector Attractor { position 0 100 0; space " + space +
                            " }",
                        at);
            stage.world.set_scale(stage.instance, 2);
            stage.world.update(0.01);
            return normalise(stage.particles().at(0).velocity);
        };
        EXPECT_THAT(heading("instance"), near({-1, 0, 0})) << local;
        EXPECT_THAT(heading("world"), near(normalise(Vec3{-1, 1, 0}))) << local;
    }
}

TEST(CurlNoise, HasNoDivergenceItsStatedStrengthAndMovesWithTime) {
    const detail::Waves noise = CurlNoise{.strength = 3, .size = 10, .octaves = 3}.prepare({});
    double divergence = 0;
    double slope = 0;
    double power = 0;
    double change = 0;
    constexpr int samples = 2000;
    for (std::uint32_t index = 0; index < samples; ++index) {
        const Vec3 point = Random(index, 1).in_cube() * 40.0F;
        const auto along = [&](Vec3 step) {
            return (noise.at(point + step, 1.0F) - noise.at(point - step, 1.0F)) * 50.0F;
        };
        const Vec3 slopes{along({0.01F, 0, 0}).x, along({0, 0.01F, 0}).y, along({0, 0, 0.01F}).z};
        divergence += std::abs(slopes.x + slopes.y + slopes.z);
        slope += length(slopes);
        power += dot(noise.at(point, 1.0F), noise.at(point, 1.0F));
        change += length(noise.at(point, 1.0F) - noise.at(point, 2.0F));
    }
    EXPECT_LT(divergence, slope * 1e-3);
    EXPECT_NEAR(std::sqrt(power / samples), 3, 0.15);
    EXPECT_GT(change / samples, 1.5);
}

TEST(CurlNoise, GivesNearlyOnePathAtEveryRateAndAnotherForAnotherSeed) {
    const auto end = [](const char* seed, double fps) {
        return play_one(burst(1) + "affector CurlNoise { strength 10; seed " + seed + " }", 1, fps)
            .position;
    };
    EXPECT_GT(length(end("1", 60)), 1);
    EXPECT_THAT(end("1", 60), near(end("1", 600), 0.15));
    EXPECT_GT(length(end("1", 60) - end("2", 60)), 1);
}

/// Each vector is its own place, which interpolation reproduces exactly.
Grid<Vec3> identity_field() {
    std::vector<Vec3> values;
    values.reserve(30);
    for (int index = 0; index < 3 * 2 * 5; ++index) {
        values.push_back({to_float(index % 3 * 4 - 4), to_float(index / 3 % 2 * 8 - 4),
                          to_float(index / 6 * 2 - 4)});
    }
    return {{3, 2, 5}, {-4, -4, -4}, {4, 4, 4}, values};
}

Vec3 velocity_in(const VectorField& field, const std::string& position) {
    Description description = effect_of(burst(1, "position " + position)).description();
    description.affectors.emplace_back(field);
    return play(*compile(description), 0.01, 100).at(0).velocity;
}

TEST(VectorField, InterpolatesWithinItsBoxAndDoesNothingOutside) {
    const VectorField field{.grid = identity_field(), .strength = 100};
    EXPECT_THAT(velocity_in(field, "1 -2.5 3.25"), near({1, -2.5F, 3.25F}));
    EXPECT_THAT(velocity_in(field, "4 4 4"), near({4, 4, 4}));
    EXPECT_EQ(velocity_in(field, "4.1 0 0"), (Vec3{0, 0, 0}));
}

TEST(VectorField, CanBePlacedAndFollowedAsAFlow) {
    const VectorField flow{identity_field(), 1, 1e6F, {10, 0, 0}, {0, 30, 60}, 2};
    EXPECT_THAT(velocity_in(flow, "12 4 -2"), near({1, 2, -1}));
}

TEST(Attractor, KillsExactlyAtItsRadiusAndNotThroughWalls) {
    const std::string shot = burst(1, "velocity 1000") +
                             "affector Attractor { position 50 0 0; strength 0; kill_radius 1 }";
    Stage stage(shot, {}, {.report_deaths = true, .report_collisions = true});
    stage.world.update(0.1);
    ASSERT_THAT(stage.world.deaths(), SizeIs(1));
    EXPECT_THAT(stage.world.deaths()[0].position, near({49, 0, 0}, 1e-3));
    EXPECT_NEAR(stage.world.deaths()[0].time, 0.049, 1e-6);
    EXPECT_THAT(stage.world.collisions(), IsEmpty());
    EXPECT_THAT(play(shot + "affector Collider { position 20 0 0; normal -1 0 0 }", 1, 10),
                SizeIs(1));
    EXPECT_THAT(
        play_one(burst(1) + "affector Attractor { position 0 9 0; kill_radius 1 }", 0.01, 100)
            .velocity,
        near({0, 1, 0}));
}

TEST(Curves, ASecondOfOneKindIsWarnedOf) {
    EXPECT_THAT(
        diagnostics_of(read("a { quota 99; emitter Point {}\naffector SpeedCurve { key 0 1 }\n"
                            "affector SpeedCurve { key 0 2 } }",
                            {.advise = true})),
        ElementsAre(Says("replaces the SpeedCurve before it")));
}

} // namespace
} // namespace mote::test
