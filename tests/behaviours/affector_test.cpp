// Each affector against its closed form, at several frame rates.
#include "support/play.hpp"

#include <mote/behaviours/colour_image.hpp>

#include <random>
#include <set>

namespace mote::test {
namespace {

constexpr std::array rates{30.0, 60.0, 144.0};

TEST(LinearForce, AddsAcceleration) {
    for (const char* force : {"0 -10 0", "3 -10 4", "3 0 0", "0 0 0"}) {
        Vec3 f{};
        std::istringstream(force) >> f.x >> f.y >> f.z;
        for (const double fps : rates) {
            const ParticleState p =
                play_one(burst(1) + "affector LinearForce { force_vector " + force + " }", 2, fps);
            EXPECT_THAT(p.velocity, near(f * 2.0F, 1e-3));
            EXPECT_THAT(p.position,
                        near(f * static_cast<float>(2 + 1 / fps), 1e-3)); // ½ f t (t + dt)
        }
    }
}

TEST(LinearForce, AverageHalvesTheGapEverySixtiethAtAnyRate) {
    const std::string body =
        burst(1, "velocity 1024") +
        "affector LinearForce { force_vector 0 8 0; force_application average }";
    for (const double fps : {12.0, 60.0, 144.0}) {
        EXPECT_THAT(play_one(body, 5.0 / 60, fps).velocity, near({32, 7.75F, 0}));
    }
    EXPECT_EQ(play_one(body, 5).velocity, (Vec3{0, 8, 0})) << "it arrives, and leaves no denormal";
}

TEST(ColourFader, FadesInFloatAndClamps) {
    for (const double fps : rates) {
        EXPECT_THAT(play_one(burst(1, "colour 0 0.5 0.5 1") +
                                 "affector ColourFader { red 0.1; green 9; blue -9; alpha -0.1 }",
                             1, fps)
                        .colour,
                    near_colour({0.1F, 1, 0, 0.9F}));
    }
    EXPECT_THAT(
        play_one(burst(1, "colour 2 0.5 -1") + "affector ColourFader { alpha -0.5 }", 1).colour,
        near_colour({1, 0.5F, 0, 0.5F}));
    EXPECT_THAT(play_one(burst(1) + "affector ColourFader { green -0.5 }", 1).colour,
                near_colour({1, 0.5F, 1, 1}));
    EXPECT_THAT(
        play_one(burst(1) + "affector ColourFader { red -0.1; green -0.2; blue -0.3 }", 1).colour,
        near_colour({0.9F, 0.8F, 0.7F, 1}));
}

TEST(ColourFader2, SwitchesByTheLifeLeft) {
    const std::string body =
        burst(1, "time_to_live 4; colour 0 0 0 1") +
        "affector ColourFader2 { red1 0.25; red2 -0.125; alpha2 -0.5; state_change 1.9 }";
    EXPECT_THAT(play_one(body, 2, 8).colour, near_colour({0.5F, 0, 0, 1}));
    EXPECT_THAT(play_one(body, 3, 8).colour, near_colour({0.375F, 0, 0, 0.5F}));
}

TEST(ColourInterpolator, BlendsAndFadesOnToTheUnsetGrey) {
    const std::string body =
        burst(1, "time_to_live 8") +
        "affector ColourInterpolator { time0 0.25; colour0 1 0 0; time1 0.5; colour1 0 1 0 }";
    EXPECT_THAT(play_one(body, 1, 8).colour, near_colour({1, 0, 0, 1}));
    EXPECT_THAT(play_one(body, 3, 8).colour, near_colour({0.5F, 0.5F, 0, 1}));
    EXPECT_THAT(play_one(body, 6, 8).colour, near_colour({0.25F, 0.75F, 0.25F, 0.5F}));
}

TEST(ColourInterpolator, FollowsOgresRuleForStagesInAnyOrder) {
    std::mt19937 random(7);
    for (int trial = 0; trial < 200; ++trial) {
        std::array<float, 6> times{};
        std::string body = burst(1, "time_to_live 16") + "affector ColourInterpolator {";
        for (std::size_t i = 0; i < times.size(); ++i) {
            times[i] = static_cast<float>(random() % 11) / 8 - 0.125F;
            body += testing::PrintToString(times[i]).insert(0, "time" + std::to_string(i) + " ") +
                    "; colour" + std::to_string(i) + " " + std::to_string(i * i) + " 0 0;";
        }
        Stage stage(body + "}");
        for (int second = 1; second < 16; ++second) {
            stage.world.update(1);
            const float time = static_cast<float>(second) / 16;
            float red = time <= times[0] ? 0 : time >= times[5] ? 25 : -1;
            for (std::size_t i = 0; red < 0; ++i) {
                if (times[i] <= time && time < times[i + 1]) {
                    red = static_cast<float>(i * i) + static_cast<float>(2 * i + 1) *
                                                          (time - times[i]) /
                                                          (times[i + 1] - times[i]);
                }
            }
            ASSERT_NEAR(stage.particles().at(0).colour.r, red, 1e-4) << body << " at " << time;
        }
    }
}

// Case 4.
TEST(ColourInterpolator, AppliesFromBirthInFreshAndReusedSlots) {
    Stage stage("quota 4; emitter Point { emission_rate 60; time_to_live 0.05 }; affector "
                "ColourInterpolator { time0 0; colour0 1 1 1 0; colour1 1 1 1 1 }");
    for (int frame = 0; frame < 20; ++frame) {
        stage.world.update(1.0 / 60);
        ASSERT_THAT(stage.particles(), testing::Not(IsEmpty()));
        for (const ParticleState& p : stage.particles()) {
            EXPECT_NEAR(p.colour.a, p.age / p.lifespan, 1e-5);
        }
    }
}

TEST(ColourImage, RunsAlongTheRow) {
    Description description = effect_of(burst(1, "time_to_live 4; colour 0 0 0.3")).description();
    description.affectors = {ColourImage{{"", {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 0}}}}};
    EXPECT_THAT(play(*compile(description), 1, 8).at(0).colour, near_colour({0.5F, 0.5F, 0, 1}));
    EXPECT_THAT(play(*compile(description), 3.5, 8).at(0).colour,
                near_colour({0, 0.25F, 0.75F, 0.25F}));
    description.affectors = {ColourImage{{"", {{1, 1, 0, 1}}}}};
    EXPECT_EQ(play(*compile(description), 1).at(0).colour, (Rgba{1, 1, 0, 1}));
    description.affectors = {ColourImage{}};
    EXPECT_EQ(play(*compile(description), 1).at(0).colour, (Rgba{0, 0, 0.3F, 1}));
}

TEST(Scaler, GrowsBothSizesAndScalesThemTogetherAtBirth) {
    for (const double fps : rates) {
        EXPECT_THAT(play_one("particle_width 2; particle_height 5;" + burst(1) +
                                 "affector Scaler { rate 3 }",
                             2, fps)
                        .size,
                    IsWithin(1e-3, Vec2{8, 11}));
    }
    const Particles particles = play("particle_width 2; particle_height 6;" + burst(2000) +
                                         "affector Scaler { scale_range 0.5 2 }",
                                     0.1);
    const Spread width = spread_of(particles, [](const ParticleState& p) { return p.size.x; });
    EXPECT_NEAR(width.least, 1, 0.01);
    EXPECT_NEAR(width.greatest, 4, 0.01);
    EXPECT_LT(spread_of(particles,
                        [](const ParticleState& p) { return std::abs(p.size.y / p.size.x - 3); })
                  .greatest,
              1e-5);
}

// Case 3.
TEST(Scaler, StopsAtZeroWithValidBounds) {
    Stage stage("particle_width 1; particle_height 1;" + burst(1) +
                "affector Scaler { rate -130 }");
    stage.world.update(0.1);
    EXPECT_EQ(stage.particles().at(0).size, (Vec2{0, 0}));
    EXPECT_EQ(stage.world.bounds(stage.instance).min, (Vec3{0, 0, 0}));
    EXPECT_EQ(stage.world.bounds(stage.instance).max, (Vec3{0, 0, 0}));
}

TEST(Rotator, SpinsFromADrawnAngle) {
    for (const double fps : rates) {
        EXPECT_NEAR(
            play_one(burst(1) +
                         "affector Rotator { rotation_range_start 10; rotation_range_end 10; "
                         "rotation_speed_range_start -90; rotation_speed_range_end -90 }",
                     2, fps)
                .rotation,
            -170, 1e-2);
    }
    const Spread angle = spread_of(
        play(burst(20000) +
                 "affector Rotator { rotation_range_end 30; rotation_speed_range_end 40 }",
             1),
        std::mem_fn(&ParticleState::rotation));
    EXPECT_NEAR(angle.mean, 35, 0.4);
    EXPECT_NEAR(angle.deviation, 50 / std::sqrt(12), 0.3);
}

TEST(DirectionRandomiser, SpreadsAsOgreDoesAt60HzAtEveryRate) {
    for (const double fps : rates) {
        for (const double scope : {1.0, 0.25}) {
            const Particles particles =
                play(burst(10000, "velocity 1") +
                         "affector DirectionRandomiser { randomness 100; scope " +
                         std::to_string(scope) + " }",
                     1, fps);
            const double expected = 100 * std::sqrt(scope / 180);
            EXPECT_NEAR(spread_of(particles, [](const ParticleState& p) { return p.velocity.z; })
                                .deviation /
                            expected,
                        1, 0.03);
            const Spread sum = spread_of(
                particles, [](const ParticleState& p) { return dot(p.velocity, Vec3{1, 1, 1}); });
            EXPECT_NEAR(sum.deviation / expected, std::sqrt(3), 0.05) << "the axes are unrelated";
            EXPECT_NEAR(sum.mean, 1, 0.5);
        }
    }
}

TEST(DirectionRandomiser, CanKeepTheSpeedAndLeavesTheStillAlone) {
    const ParticleState kept =
        play_one(burst(1, "velocity 5") +
                     "affector DirectionRandomiser { randomness 100; keep_velocity true }",
                 1);
    EXPECT_NEAR(length(kept.velocity), 5, 1e-4);
    EXPECT_LT(kept.velocity.x, 4.99);
    EXPECT_EQ(play_one(burst(1) + "affector DirectionRandomiser { randomness 100 }", 1).velocity,
              (Vec3{0, 0, 0}));
}

TEST(TextureAnimator, LoopsThroughItsCells) {
    const auto cell = [](const std::string& attributes, double seconds) {
        return play_one(burst(1, "time_to_live 8") +
                            "affector TextureAnimator { texcoord_start 3; texcoord_count 4;" +
                            attributes + "}",
                        seconds, 8)
            .cell;
    };
    EXPECT_EQ(cell("", 0.125), 3);
    EXPECT_EQ(cell("", 4.5), 5);
    EXPECT_EQ(cell("duration 2", 1.625), 6);
    EXPECT_EQ(cell("duration 2", 2.625), 4);
    EXPECT_EQ(cell("duration -1", 5), 0);
    EXPECT_EQ(cell("texcoord_count 0", 5), 0);

    std::set<float> cells;
    for (const ParticleState& p :
         play(burst(200) + "affector TextureAnimator { texcoord_count 5; random_offset true }",
              0.1)) {
        cells.insert(p.cell);
    }
    EXPECT_THAT(cells, ElementsAre(0, 1, 2, 3, 4));
}

} // namespace
} // namespace mote::test
