// `affector Code`: what its statements do to particles.
#include "support/play.hpp"

namespace mote::test {
namespace {

std::string on_birth(const std::string& statements) {
    return "affector Code { on_birth { " + statements + " } }\n";
}

std::string on_step(const std::string& statements) {
    return "affector Code { on_step { " + statements + " } }\n";
}

/// Computed for a particle, for an instance, and when the script is read. The three must agree.
float result_of(const std::string& expression, float x) {
    const std::string constant = to_string(x);
    Stage stage("attribute given { default " + constant +
                " }; attribute results { default 7 7 7 }; parameter p { default " + constant +
                " }\n" + burst(1) +
                on_birth("{ float x = given; results.x = " + expression +
                         " }\n{ float x = p; results.y = " + expression +
                         " }\n{ float x = " + constant + "; results.z = " + expression + " }"));
    stage.world.update(0.01);
    const Floats results = stage.world.attribute(stage.instance, "results").at(0);
    EXPECT_EQ(results[0], results[1]) << expression;
    EXPECT_EQ(results[0], results[2]) << expression;
    return results[0];
}

TEST(Code, ComputesEachFunctionAsCDoes) {
    using Reference = double (*)(double);
    const std::vector<std::pair<std::string, Reference>> functions{
        {"sin(x)", [](double x) { return std::sin(x); }},
        {"cos(-x)", [](double x) { return std::cos(x); }},
        {"tan(x)", [](double x) { return std::tan(x); }},
        {"asin(x / 20)", [](double x) { return std::asin(x / 20); }},
        {"acos(-x / 20)", [](double x) { return std::acos(-x / 20); }},
        {"atan(x)", [](double x) { return std::atan(x); }},
        {"atan2(x, -2)", [](double x) { return std::atan2(x, -2); }},
        {"exp(x)", [](double x) { return std::exp(x); }},
        {"exp2(-x)", [](double x) { return std::exp2(-x); }},
        {"log(x)", [](double x) { return std::log(x); }},
        {"log2(x)", [](double x) { return std::log2(x); }},
        {"pow(x, 1.7)", [](double x) { return std::pow(x, 1.7); }},
        {"pow(-x, 5)", [](double x) { return std::pow(-x, 5); }},
        {"sqrt(x) + rsqrt(x)", [](double x) { return std::sqrt(x) + 1 / std::sqrt(x); }},
        {"sinh(x) + cosh(x) * tanh(x)", [](double x) { return 2 * std::sinh(x); }},
        {"floor(-x) + ceil(x) * 3 + round(x) * 9 + trunc(-x)",
         [](double x) {
             return std::floor(-x) + std::ceil(x) * 3 + std::round(x) * 9 + std::trunc(-x);
         }},
        {"frac(-x) + mod(-x, 2) + fmod(-x, 2) + x % 1",
         [](double x) { return std::ceil(x) - x + 2 - 2 * std::fmod(x, 2) + std::fmod(x, 1); }},
        {"length(vec3(x, 2, 3)) + distance(vec2(x), vec2(0))",
         [](double x) { return std::hypot(x, 2, 3) + std::hypot(x, x); }},
        {"degrees(x) + radians(x)",
         [](double x) { return x * 180 / std::numbers::pi + x * std::numbers::pi / 180; }}};
    for (const auto& [expression, reference] : functions) {
        for (const float x : {0.013F, 0.7F, 2.5F, 11.25F}) {
            EXPECT_NEAR(result_of(expression, x), reference(x),
                        2e-5 * std::max(1.0, std::abs(reference(x))))
                << expression << " at " << x;
        }
    }
}

TEST(Code, HasTheOperatorsAndSpellingsOfGlslAndHlsl) {
    const std::vector<std::pair<std::string, float>> cases{
        {"1 / 2", 0.5F},
        {"1 + x * 3 - -1", 8},
        {"x > 1 && !(x >= 3) || false ? 4 : 5", 4},
        {"x == 1 ? 1 : x != 2 ? 2 : 3", 3},
        {"lerp(10, 20, saturate(x)) + mix(0, 8, 0.25f)", 22},
        {"smoothstep(0, 4, x) + step(3, x) + sign(-x)", -0.5F},
        {"clamp(x, 3, 4) + min(x, 1) + max(x, 1) + abs(-x)", 8},
        {"float3(1, x, 3).zy.x + vec4(vec2(1, 5), x, 0).g + vec3(x)[2]", 10},
        {"dot(cross(vec3(x, 0, 0), vec3(0, 3, 0)), vec3(0, 0, 1))", 6},
        {"reflect(vec2(1, -x), vec2(0, 1)).y", 2},
        {"length(normalize(vec3(x - 2)))", 0},
        {"float(vec2(x, 1) == vec2(2, 1))", 1},
        {"x *\n 2 + (1\n + 1)", 6}};
    for (const auto& [expression, expected] : cases) {
        EXPECT_EQ(result_of(expression, 2), expected) << expression;
    }
    EXPECT_NEAR(result_of("rotate(vec3(x, 0, 0), vec3(0, 0, 5), pi / 2).y", 2), 2, 1e-6);
}

TEST(Code, SetsEveryPartOfANewborn) {
    const ParticleState p = play_one(
        burst(1) + on_birth("position = vec3(1, 2, 3); velocity.zx = vec2(10, 20); color.rb *= "
                            "0.5; size = vec2(4, 5); rotation = 30; cell = 2; life = 9"),
        0.5);
    EXPECT_THAT(p.position, near({11, 2, 8}));
    EXPECT_EQ(p.colour, (Rgba{0.5F, 1, 0.5F, 1}));
    EXPECT_EQ(std::tuple(p.size.x, p.size.y, p.rotation, p.cell, p.lifespan),
              std::tuple(4, 5, 30, 2, 9));
}

TEST(Code, RunsInTheAffectorsOrderAndBeforeTheMove) {
    const std::string halt = on_step("velocity = vec3(0)");
    EXPECT_EQ(play_one(burst(1) + "affector LinearForce {}\n" + halt, 1).position.y, 0);
    EXPECT_NEAR(play_one(burst(1) + halt + "affector LinearForce {}", 1).position.y, -100.0 / 60,
                1e-3);
}

TEST(Code, AForceGivesTheBitsOfTheStockOne) {
    const std::string emitter =
        "emitter Point { emission_rate 777; angle 40; velocity 50; time_to_live 1.3 }\n";
    EXPECT_EQ(play(emitter + on_step("velocity.y -= 100 * dt") + "affector DeflectorPlane {}", 2),
              play(emitter + "affector LinearForce {}\naffector DeflectorPlane {}", 2));
}

TEST(Code, KnowsTheAgeTheProgressAndTheTime) {
    const Particles all = play("emitter Point { emission_rate 10; velocity 0; time_to_live 4 }\n"
                               "affector Code { on_birth { size = vec2(time, id) }; on_step { "
                               "position = vec3(age, progress, time) } }",
                               0.75, 4);
    ASSERT_THAT(all, SizeIs(7));
    for (const ParticleState& p : all) {
        EXPECT_THAT(p.position, near({p.age, p.age / 4, 0.75F}));
        EXPECT_NEAR(p.size.x, 0.1 * (p.id + 1), 1e-6);
        EXPECT_EQ(p.size.y, p.id);
    }
}

TEST(Code, KillIsADeathLikeAnyOther) {
    const Library library = read("particle_system a { quota 99; " + burst(20, "velocity 60") +
                                 on_step("if (id < 5 && position.x > 9.5) kill") +
                                 "affector SubEmitter { system b } }\nparticle_system b { quota "
                                 "99; emitter Point { velocity 0 } }");
    World world;
    const Instance instance =
        world.spawn(library.effect("a"), Transform{}, {.report_deaths = true});
    run(world, 10.0 / 60);
    EXPECT_THAT(world.deaths(), IsEmpty());
    world.update(1.0 / 60);
    ASSERT_THAT(world.deaths(), SizeIs(5));
    EXPECT_THAT(world.deaths()[0].position, near({10, 0, 0}));
    EXPECT_EQ(world.counts(instance), (Counts{.live = 20, .emitted = 25, .died = 5}));
    EXPECT_THAT(play(burst(9) + on_birth("if (id > 2) { kill }"), 1.0 / 60), SizeIs(3));
}

TEST(Code, BranchesAssignOnlyWhereTheyAreTaken) {
    const Particles all =
        play(burst(4) +
                 on_birth("float v = 1\nif (id < 1) v = 2\nelse if (id < 3) {\n float w = 5\n if "
                          "(id == 2) { w++ }\n v *= w\n}\nelse { position.y = 9 }\nposition.x = v"),
             0.1);
    ASSERT_THAT(all, SizeIs(4));
    EXPECT_THAT((std::array{all[0].position, all[1].position, all[2].position, all[3].position}),
                ElementsAre(Vec3{2, 0, 0}, Vec3{5, 0, 0}, Vec3{6, 0, 0}, Vec3{1, 9, 0}));
}

TEST(Code, SwapsComponentsAndFieldsWithoutLosingEither) {
    const ParticleState p = play_one(
        burst(1, "position 1 2 3") +
            on_birth("vec2 old = size; size = position.xz; position = vec3(position.yx, old.x)") +
            "particle_width 7",
        0.1);
    EXPECT_EQ(p.position, (Vec3{2, 1, 7}));
    EXPECT_EQ(p.size, (Vec2{1, 3}));
}

TEST(Code, CannotMakeAParticleNonFinite) {
    EXPECT_EQ(play_one(burst(1, "position 1 2 3") +
                           on_step("position = vec3(position.x / 0, sqrt(-position.y), 5)"),
                       0.1)
                  .position,
              (Vec3{1, 2, 5}));
    Stage stage("trail_time 1; stretch 1; emitter Point { emission_rate 99 }\n" +
                on_step("position = position * 1e9 + 1; velocity -= position * 1e9; size *= size; "
                        "rotation += 1e30; cell -= 1e30; colour *= 1e20") +
                on_birth("life = exp(id * 9 - 99)") +
                "affector Collider { shape sphere }; affector Vortex {}");
    for (int frame = 0; frame < 30; ++frame) {
        stage.world.update(1.0 / 30);
        ASSERT_TRUE(is_all_finite(stage.world, stage.instance));
    }
}

TEST(Code, EachRandomInTheTextIsADrawOfItsOwn) {
    const Particles all = play(burst(4000) +
                                   on_birth("position = vec3(random(), random(), random(4, 6)); "
                                            "colour.rgb = random_direction()") +
                                   on_step("rotation += random() - 0.5"),
                               1, 12);
    EXPECT_NEAR(spread_of(all, [](const auto& p) { return p.position.x - p.position.y; }).deviation,
                std::sqrt(1.0 / 6), 0.02);
    EXPECT_NEAR(spread_of(all, [](const auto& p) { return p.position.z; }).mean, 5, 0.04);
    EXPECT_NEAR(spread_of(all, [](const auto& p) { return p.rotation; }).deviation, 1, 0.04);
    EXPECT_NEAR(spread_of(all, [](const auto& p) { return p.colour.g; }).deviation,
                std::sqrt(1.0 / 3), 0.02);
    EXPECT_NEAR(
        spread_of(all,
                  [](const auto& p) { return length(Vec3{p.colour.r, p.colour.g, p.colour.b}); })
            .least,
        1, 1e-5);
}

TEST(Code, NoiseIsSmoothAndCurlHasNoDivergence) {
    const Particles all = play(burst(500) + on_birth(R"(
        vec3 p = random(vec3(-9), vec3(9))
        vec2 e = vec2(0.002, 0)
        position = vec3(noise(p), noise(p + e.xxx) - noise(p), length(curl(p)))
        rotation = (curl(p + e.xyy) - curl(p - e.xyy)).x + (curl(p + e.yxy) - curl(p - e.yxy)).y + (curl(p + e.yyx) - curl(p - e.yyx)).z
        cell = (curl(p + e.xyy) - curl(p - e.xyy)).x)"),
                               0.1);
    const Spread values = spread_of(all, [](const auto& p) { return p.position.x; });
    EXPECT_TRUE(values.least >= -1 && values.greatest <= 1 && values.deviation > 0.3);
    EXPECT_LT(spread_of(all, [](const auto& p) { return std::abs(p.position.y); }).greatest, 0.02);
    EXPECT_NEAR(spread_of(all, [](const auto& p) { return p.position.z; }).mean, 1, 0.2);
    EXPECT_LT(spread_of(all, [](const auto& p) { return p.rotation; }).deviation,
              0.02 * spread_of(all, [](const auto& p) { return p.cell; }).deviation);
}

TEST(Code, CallsTheCurvesAndRampsThatTheScriptDeclares) {
    const ParticleState p =
        play_one("curve swell { key 0 1; key 10 3 }; ramp fire { key 0 1 1 1; key 1 1 0 0 0 }\n" +
                     burst(1, "time_to_live 2") +
                     on_step("size.x = swell(age * 10); colour = fire(progress)"),
                 0.5);
    EXPECT_NEAR(p.size.x, 2, 1e-5);
    EXPECT_THAT(p.colour, near_colour({1, 0.75F, 0.75F, 0.75F}));
}

TEST(Code, ACurveOverLifeStartsFromWhatOnBirthLeaves) {
    const std::string curves =
        "affector SizeCurve { key 0 3 }; affector AlphaCurve { key 0 0.5 }\n";
    const std::string code = on_birth("size = vec2(2); colour.a = 0.5");
    for (const std::string& affectors : {curves + code, code + curves}) {
        const ParticleState p = play_one(burst(1) + affectors, 0.1);
        EXPECT_EQ(std::pair(p.size.x, p.colour.a), std::pair(6.0F, 0.25F));
    }
}

TEST(Code, WorksInTheWorldOrInTheInstanceUnderAnyTransform) {
    const Transform at{{10, 20, 30}, Quat::around({0, 0, 1}, 90), {2, -2, 2}};
    const std::string body = "parameter target { default 5 6 7 }\n" + burst(1);
    const auto position_with = [&](const std::string& more) {
        Stage stage(body + more, at);
        stage.world.set_scale(stage.instance, 1.5F);
        run(stage.world, 0.5);
        return stage.particles().at(0).position;
    };
    EXPECT_THAT(position_with(on_step("position = to_world(vec3(1, 1, 0))")), near({13, 23, 30}));
    EXPECT_THAT(position_with("local_space true\n" + on_step("position = vec3(1, 1, 0)")),
                near({13, 23, 30}));
    EXPECT_THAT(position_with("local_space true\n" + on_step("position = to_instance(target)")),
                near({5, 6, 7}));
    // A velocity is in the units of the position, whatever the scale.
    EXPECT_THAT(position_with(on_step("velocity = (target - position) / dt")), near({5, 6, 7}));
    EXPECT_THAT(position_with(on_birth("velocity.x = 8 * effect_scale()")), near({16, 20, 30}));
}

TEST(Code, ANewbornSeesTheInstanceWhereItWasAtItsBirth) {
    Stage stage("emitter Point { emission_rate 100; velocity 0 }\n" +
                on_birth("colour.rgb = to_instance(position)"));
    stage.world.move(stage.instance, {{50, 0, 0}});
    stage.world.update(0.1);
    EXPECT_LT(
        spread_of(stage.particles(), [](const auto& p) { return std::abs(p.colour.r); }).greatest,
        1e-4);
    EXPECT_GT(spread_of(stage.particles(), [](const auto& p) { return p.position.x; }).deviation,
              10);
}

TEST(Code, IsWrittenInADescriptionToo) {
    Description description = effect_of(burst(1)).description();
    description.parameters.push_back({.name = "target", .initial_vector = {1, 2, 3}});
    description.affectors.emplace_back(
        Behaviour("Code", {{"on_step", std::string("position = target")}}));
    description.emitters[0].bindings.push_back({"time_to_live", "target.z * 2"});
    const Particles all = play(*compile(description), 0.1);
    EXPECT_EQ(std::pair(all.at(0).position, all.at(0).lifespan), std::pair(Vec3{1, 2, 3}, 6.0F));
    description.emitters[0].bindings[0].expression = "2 * targte.z";
    EXPECT_EQ(
        compile(description).reason(),
        "emitters[0]: 'time_to_live', at byte 5: unknown name 'targte'; did you mean 'target'?");
}

} // namespace
} // namespace mote::test
