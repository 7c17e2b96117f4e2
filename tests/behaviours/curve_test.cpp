#include "support/play.hpp"

namespace mote::test {
namespace {

const std::string short_lived =
    "particle_width 2; particle_height 4;" + burst(1, "time_to_live 2; colour 1 0.5 1 0.8");

TEST(Curve, SortsItsKeysHoldsItsEndsAndKeepsTheLastAtOneTime) {
    const Curve<float> curve{{3, 30}, {1, 7}, {1, 10}};
    EXPECT_EQ(std::tuple(curve.at(0.0F), curve.at(1.5F), curve.at(9.0F)), std::tuple(10, 15, 30));
    EXPECT_EQ((Curve<float>{{0.5F, 4}}).at(0.1F, Interpolation::smooth), 4);
}

TEST(Curve, AnEmptyOneIsZero) {
    EXPECT_EQ(Curve<float>().at(0.5F), 0);
    EXPECT_EQ(Curve<Vec2>().at(0.5F, Interpolation::smooth), Vec2(0, 0));
}

TEST(Curve, SmoothPassesThroughEachKeyWithNoCornerAndNoOvershoot) {
    const Curve<float> curve{{0, 0}, {0.1F, 5}, {0.2F, 6}, {0.7F, 6}, {1, -2}};
    const auto at = [&](float time) { return curve.at(time, Interpolation::smooth); };
    for (const auto [time, value] : curve.keys()) {
        EXPECT_NEAR(at(time), value, 1e-5);
        EXPECT_NEAR((at(time + 1e-4F) - value) * 1e4, (value - at(time - 1e-4F)) * 1e4, 0.5);
    }
    for (int step = 0; step <= 1000; ++step) {
        EXPECT_LE(at(to_float(step) / 1000), 6.00001F);
        EXPECT_GE(at(to_float(step) / 1000), -2.00001F);
    }
}

TEST(SizeCurve, TakesAnyNumberOfKeys) {
    std::string keys;
    for (int key = 0; key <= 500; ++key) {
        keys += "key " + std::to_string(key / 500.0) + " " + std::to_string(key % 2) + ";";
    }
    const Particles particles = play("particle_width 1; emitter Point { emission_rate 997; "
                                     "time_to_live 1 } affector SizeCurve {" +
                                         keys + "}",
                                     1);
    ASSERT_GT(particles.size(), 900U);
    for (const ParticleState& p : particles) {
        EXPECT_NEAR(p.size.x, 1 - std::abs(std::fmod(p.age * 500, 2) - 1), 1e-3);
    }
}

TEST(SizeCurve, ScalesTheBirthSizeAndComesBackFromZero) {
    const std::string body =
        short_lived + "affector SizeCurve { key 0 1; key 0.25 0; key 1 3 6; scale_range 2 2 }";
    EXPECT_EQ(play_one(body, 0.5, 2).size, (Vec2{0, 0}));
    EXPECT_THAT(play_one(body, 1.5).size, IsWithin(1e-4, Vec2{8, 32}));
}

TEST(ColourCurve, MultipliesTheBirthColourBeyondOneAndSharesWithAlphaCurve) {
    const std::string colour = "affector ColourCurve { key 0 8 4 0; key 1 0 0 2 }";
    const std::string alpha = "affector AlphaCurve { key 0 0; key 1 1; interpolation smooth }";
    for (const std::string& both : {colour + alpha, alpha + colour}) {
        EXPECT_THAT(play_one(short_lived + both, 0.5).colour,
                    near_colour({6, 1.5F, 0.5F, 0.8F * 0.15625F}));
    }
    EXPECT_NEAR(
        play_one(short_lived + "affector ColourCurve { key 0 1 1 1 0; key 1 1 1 1 }", 1).colour.a,
        0.4, 1e-5);
}

TEST(SpeedCurve, CoversItsIntegralAtAnyRateAndGoesOnAfterAStop) {
    for (const double fps : {4, 60, 500}) {
        const ParticleState p =
            play_one(burst(1, "velocity 10; time_to_live 4") +
                         "affector SpeedCurve { key 0 1; key 0.25 0; key 0.5 0; key 1 2 }",
                     3, fps);
        EXPECT_NEAR(p.position.x, 10, 2e-3);
        EXPECT_NEAR(p.velocity.x, 10 - 5 / fps, 2e-3);
    }
}

TEST(SpinCurve, TurnsByItsIntegralOnTopOfARotator) {
    for (const double fps : {2, 60}) {
        EXPECT_NEAR(
            play_one(
                short_lived +
                    "affector SpinCurve { key 0 0; key 1 200; scale_range -1 -1 }"
                    "affector Rotator { rotation_speed_range_start 5; rotation_speed_range_end 5 }",
                1, fps)
                .rotation,
            -45, 1e-3);
    }
}

TEST(Keys, ImpossibleOnesAreErrorsAtTheirPlace) {
    const auto problems = [](const std::string& key) {
        return diagnostics_of(read("a { affector SizeCurve {\n" + key + " } }"));
    };
    EXPECT_THAT(problems("key 2 1"), ElementsAre(error_at(2, 5, "must lie from 0 to 1, not at 2")));
    EXPECT_THAT(problems("key 0.5"), ElementsAre(error_at(2, 5, "'key'")));
    EXPECT_THAT(problems("key 0 1 0.5 2"), ElementsAre(error_at(2, 5, "a line of its own")));
    EXPECT_THAT(problems("key 0 -1"), ElementsAre(error_at(2, 5, "at least 0")));
    EXPECT_THAT(problems("key nan 1"), ElementsAre(error_at(2, 5, "'key'")));
}

TEST(Keys, ADerivedSystemAddsToItsBasesAndReplacesThoseAtOneTime) {
    const Effect effect =
        read("base { affector AlphaCurve { key 0 1; key 1 0 } }\n"
             "particle_system a : base { affector AlphaCurve { key 1 0.5; key 0.5 2 } }")
            .effect("a");
    EXPECT_EQ(to_string(effect.description().affectors.at(0).settings.at(0).value),
              "0 1\n0.5 2\n1 0.5");
}

TEST(Keys, CheckWarnsWhereACurveUndoesAnotherAffector) {
    EXPECT_THAT(
        diagnostics_of(read(
            "a { quota 99; emitter Point {} affector SizeCurve { key 0 1 } affector Scaler {} }",
            {.advise = true})),
        ElementsAre(Says("the SizeCurve undoes this")));
}

} // namespace
} // namespace mote::test
