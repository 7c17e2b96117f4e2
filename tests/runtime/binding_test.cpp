// `WORD = expression`, and the parameters that feed it.
#include "support/play.hpp"
#include "support/thread_jobs.hpp"

#include "runtime/description/binding.hpp"

#include <mote/runtime/registry.hpp>

namespace mote::test {
namespace {

TEST(Parameter, HasOneToFourNumbersAndTakesOnlyThatMany) {
    Stage stage("parameter one { default 2 }; parameter two { default 1, 2 }; parameter three { "
                "default 1 2 3 }; parameter tint { default 1 0 0 0.5 }\n" +
                burst(1));
    World& world = stage.world;
    EXPECT_EQ(world.parameter_vector(stage.instance, "two"), Floats(1, 2));
    EXPECT_EQ(world.parameter_vector(stage.instance, "three"), Floats(1, 2, 3));
    EXPECT_TRUE(world.set_parameter(stage.instance, "three", {4, 5, 6}));
    EXPECT_TRUE(world.set_parameter(stage.instance, "tint", Rgba{0, 1, 0, 1}));
    EXPECT_TRUE(world.set_parameter(stage.instance, "one", 7));
    EXPECT_FALSE(world.set_parameter(stage.instance, "three", 1));
    EXPECT_FALSE(world.set_parameter(stage.instance, "one", {1, 2}));
    EXPECT_FALSE(world.set_parameter(stage.instance, "three", {1, NAN, 3}));
    EXPECT_EQ(world.parameter_vector(stage.instance, "three"), Floats(4, 5, 6));
    EXPECT_EQ(world.parameter(stage.instance, "three"), 4);
    EXPECT_TRUE(world.parameter_vector(stage.instance, "none").empty());
}

TEST(Binding, FollowsItsParameterAndIsHeldToTheRange) {
    Stage stage("parameter throttle { default 1 }; emitter Point { emission_rate = 200 * throttle; "
                "time_to_live 99 }");
    for (const auto& [throttle, live] :
         {std::pair(1.0F, 200U), {0.25F, 250U}, {-5.0F, 250U}, {2.0F, 650U}}) {
        stage.world.set_parameter(stage.instance, "throttle", throttle);
        run(stage.world, 1);
        EXPECT_EQ(stage.counts().live, live);
    }
}

TEST(Binding, KeepsItsLastValueForNanOrAValueThatTheBehaviourRefuses) {
    Stage stage("parameter x { default 4 }; parameter up { default 0 1 0 }\n"
                "emitter Point { emission_rate = 100 * sqrt(x); position 0 1 0; direction 0 -1 0; "
                "velocity 50 }; affector Collider { normal = up }");
    run(stage.world, 0.5);
    stage.world.set_parameter(stage.instance, "x", -1);
    stage.world.set_parameter(stage.instance, "up", {0, 0, 0});
    run(stage.world, 0.5);
    EXPECT_EQ(stage.counts().live, 200U);
    EXPECT_GE(spread_of(stage.particles(), [](const auto& p) { return p.position.y; }).least, 0);
}

/// A value for the attribute that differs from its default, and that every behaviour takes.
Floats other_value_for(const Parameter& parameter) {
    const Floats usual = detail::numbers_in(parameter.value);
    std::array<float, 4> numbers{};
    for (std::size_t index = 0; index < usual.size(); ++index) {
        const bool is_whole = parameter.info.whole || std::holds_alternative<int>(parameter.value);
        numbers.at(index) = std::holds_alternative<bool>(parameter.value)
                                ? 1 - usual[0]
                                : static_cast<float>(std::clamp<double>(
                                      usual[index] + (is_whole ? 1 : 0.375F * to_float(index + 1)),
                                      parameter.info.lowest, parameter.info.highest));
    }
    return Floats::from(numbers.data(), usual.size());
}

/// `block_of(description)` gives the bindings and the means to set a constant. Returns how many
/// attributes made a difference to the particles.
int check_every_attribute(const Description& plain, const Parameters& declared,
                          const auto& bindings_of, const auto& set) {
    const Particles usual = play(*compile(plain), 0.5, 10);
    int telling = 0;
    for (const Parameter& parameter : declared) {
        const Floats value = other_value_for(parameter);
        Description constant = plain;
        if (!value.empty()) {
            set(constant, parameter.name, detail::value_for(parameter, value));
        }
        const Result<Effect> expected = compile(constant);
        if (value.empty() || !expected) {
            continue;
        }
        SCOPED_TRACE(parameter.name);
        Description bound = plain;
        bound.parameters.push_back(
            {.name = "p", .initial_vector = detail::numbers_in(parameter.value)});
        bindings_of(bound).push_back({parameter.name, "p"});
        const Result<Effect> effect = compile(bound);
        EXPECT_EQ(effect.reason(), "");
        World world;
        const Instance changed = world.spawn(*effect, Transform{}, {.seed = 5});
        const Instance left = world.spawn(*effect, Transform{}, {.seed = 5});
        const Instance reference = world.spawn(*expected, Transform{}, {.seed = 5});
        const Instance unset = world.spawn(*compile(plain), Transform{}, {.seed = 5});
        world.set_parameter(changed, "p", value);
        run(world, 0.5, 10);
        const auto agree = [&](Instance one, Instance other) {
            return std::ranges::equal(world.particles(one), world.particles(other),
                                      [](ParticleState a, const ParticleState& b) {
                                          a.age =
                                              std::abs(a.age - b.age) < 1e-6F
                                                  ? b.age
                                                  : a.age; // a bound life is summed more exactly
                                          return a == b;
                                      });
        };
        EXPECT_TRUE(agree(changed, reference));
        EXPECT_TRUE(agree(left, unset));
        telling += agree(changed, left) ? 0 : 1;
    }
    return telling;
}

TEST(Binding, GivesEveryNumericAttributeTheResultOfTheSameConstant) {
    const Registry registry;
    const Description base = effect_of("emitter Box { emission_rate 43; angle 170; velocity 300; "
                                       "time_to_live 0.47; colour 0.5 0.5 0.5 0.5 }")
                                 .description();
    int telling = 0;
    for (const BehaviourType& type : registry.affectors()) {
        SCOPED_TRACE(type.name);
        Description plain = base;
        plain.affectors.emplace_back(std::string(type.name), std::vector<Setting>());
        telling += !compile(plain)
                       ? 0
                       : check_every_attribute(
                             plain, type.parameters,
                             [](Description& one) -> auto& { return one.affectors[0].bindings; },
                             [](Description& one, const std::string& name, const Value& value) {
                                 one.affectors[0].settings.push_back({name, value});
                             });
    }
    for (const BehaviourType& type : registry.emitters()) {
        SCOPED_TRACE(type.name);
        Description plain = base;
        plain.emitters[0].shape = {std::string(type.name), {}};
        telling +=
            !compile(plain)
                ? 0
                : check_every_attribute(
                      plain, type.parameters,
                      [](Description& one) -> auto& { return one.emitters[0].shape.bindings; },
                      [](Description& one, const std::string& name, const Value& value) {
                          one.emitters[0].shape.settings.push_back({name, value});
                      });
    }
    Emitter emitter = base.emitters[0];
    telling += check_every_attribute(
        base, detail::parameters_of(emitter),
        [](Description& one) -> auto& { return one.emitters[0].bindings; },
        [](Description& one, const std::string& name, const Value& value) {
            detail::parameters_of(one.emitters[0]).find(name)->assign(value);
        });
    EXPECT_GT(telling, 100);
}

struct Lift {
    static constexpr std::string_view name = "Lift";
    static constexpr std::string_view help = "For a test.";
    using Needs = Parts<Position>;

    int floors = 0;

    void declare(Parameters& list) {
        list.add("floors", floors, {.help = "How high.", .lowest = 0, .highest = 9});
    }

    struct Prepared {
        float height;
        void update(auto& p, auto /*dt*/) const { get<Position>(p).y = height; }
    };
    [[nodiscard]] Prepared prepare() const { return {to_float(floors) * 3}; }
};

TEST(Binding, WorksOnAUsersBehaviourAndEachInstanceHasItsOwnValue) {
    Registry registry;
    registry.add_affector<Lift>();
    const Effect effect = effect_of("parameter floor { default 0 }; emitter Point { emission_rate "
                                    "7 }; affector Lift { floors = floor }",
                                    &registry);
    ThreadJobs jobs(3);
    World world({.jobs = &jobs});
    std::vector<Instance> instances;
    for (int index = 0; index < 300; ++index) {
        instances.push_back(world.spawn(effect));
        world.set_parameter(instances.back(), "floor", to_float(index % 12) + 0.3F);
    }
    run(world, 1.5);
    for (std::size_t index = 0; index < instances.size(); ++index) {
        const Spread heights = spread_of(world.particles(instances[index]),
                                         [](const auto& p) { return p.position.y; });
        ASSERT_EQ(heights.least, 3.0 * static_cast<double>(std::min<std::size_t>(index % 12, 9)));
        ASSERT_EQ(heights.greatest, heights.least);
    }
    EXPECT_EQ(world.stats().particles.live, 3000U);
}

TEST(Binding, TheLastWordWinsAndAShorthandStandsForBothEnds) {
    const auto speeds = [](const std::string& words) {
        const Spread all = spread_of(play("parameter p { default 10 }\n" + burst(500, words), 0.1),
                                     [](const auto& p) { return length(p.velocity); });
        return std::pair(std::round(all.least), std::round(all.greatest));
    };
    EXPECT_EQ(speeds("velocity = p"), std::pair(10.0, 10.0));
    EXPECT_EQ(speeds("velocity = p; velocity_max 20"), std::pair(10.0, 20.0));
    EXPECT_EQ(speeds("velocity_max=p*3; velocity 5"), std::pair(5.0, 5.0));
    EXPECT_EQ(speeds("velocity 5; velocity_max = p"), std::pair(5.0, 10.0));
}

TEST(Binding, AnEmitterThatMovesWithTimeSpreadsItsBirthsAlongItsPath) {
    for (const std::string space : {"", "local_space true;"}) {
        const Particles all = play(space + "emitter Point { emission_rate 100; velocity 0; "
                                           "position = vec3(time * 100, 0, 0) }",
                                   0.5, 4);
        ASSERT_THAT(all, SizeIs(50));
        for (const ParticleState& p : all) {
            EXPECT_NEAR(p.position.x, p.id + 1, 1e-3);
        }
    }
    EXPECT_THAT(play("emitter Point { emission_rate 0; rate_over_distance 2; position = vec3(time "
                     "* 100, 0, 0) }",
                     0.5, 4),
                SizeIs(100));
}

TEST(Binding, TimersTakeAParameterThatIsSetJustAfterTheStart) {
    Stage stage("parameter seconds { default 1 }; emitter Point { emission_rate 100; duration = "
                "seconds; start_delay = seconds }");
    stage.world.set_parameter(stage.instance, "seconds", 0.25F);
    run(stage.world, 0.75);
    EXPECT_EQ(stage.counts().live, 25U);
    stage.world.restart(stage.instance);
    stage.world.set_parameter(stage.instance, "seconds", 0.5F);
    run(stage.world, 2);
    EXPECT_EQ(stage.counts().live, 75U);
}

TEST(Binding, TheBudgetGrantsWhatTheBoundRateAsksFor) {
    Stage stage("parameter rate { default 0 }; emitter Point { emission_rate = rate }");
    stage.world.set_budget(1000);
    stage.world.set_parameter(stage.instance, "rate", 900);
    stage.world.update(1);
    EXPECT_EQ(stage.counts(), (Counts{.live = 900, .emitted = 900}));
}

TEST(Binding, ReloadingAndSeekingKeepWhatTheGameHasSet) {
    const std::string body =
        "parameter at { default 0 0 0 }\n" + burst(1, "position = at; repeat_delay 9");
    const Effect before = effect_of(body);
    World world;
    const Instance instance = world.spawn(before);
    world.set_parameter(instance, "at", {1, 2, 3});
    run(world, 1);
    world.replace(before, effect_of(body + "affector Code { on_birth { position *= 2 } }"));
    run(world, 1);
    EXPECT_EQ(world.particles(instance).at(0).position, (Vec3{2, 4, 6}));
    world.seek(instance, 0.5);
    EXPECT_EQ(world.particles(instance).at(0).position, (Vec3{2, 4, 6}));
}

TEST(Binding, APlaceFromTheGameIsInTheShiftedWorldAndAConstantOneStaysInTheScene) {
    for (const auto& [place, expected] :
         {std::pair("to = at", 7.0F), {"to 7 0 0; noise = at.y", -93.0F}}) {
        Stage stage("parameter at { default 7 0 0 }\n" + burst(2) + "affector Beam { " + place +
                    " }");
        stage.world.shift_origin({100, 0, 0});
        run(stage.world, 0.1);
        EXPECT_EQ(stage.particles().at(1).position.x, expected);
    }
}

TEST(Binding, DrivesASubEmitterAndItsLoops) {
    const Library library = read("particle_system a { quota 999; parameter n { default 1 }\n" +
                                 burst(1, "time_to_live 0.1") +
                                 "affector SubEmitter { system a; count = n; loops = n + 1 } }");
    World world;
    const Instance one = world.spawn(library.effect("a"));
    const Instance two = world.spawn(library.effect("a"));
    world.set_parameter(two, "n", 2);
    run(world, 1);
    EXPECT_EQ(world.counts(one).emitted, 1U + 1 + 1);
    EXPECT_EQ(world.counts(two).emitted, 1U + 2 + 4 + 8);
}

} // namespace
} // namespace mote::test
