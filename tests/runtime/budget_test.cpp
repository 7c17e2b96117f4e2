// Under a budget that a crowd fills, an instance of a higher priority gets what it really asks for.
#include "support/play.hpp"

namespace mote::test {
namespace {

/// Its lives differ, so that some room comes free in every update.
const std::string crowd_body =
    "emitter Point { emission_rate 20000; time_to_live_min 0.02; time_to_live_max 0.08 }";

TEST(Budget, RefusesNothingToTheFirstInPriorityWhateverDrivesItsBirths) {
    const std::string swing = "emitter Point { position 100 0 0; emission_rate 0\n"
                              "rate_over_distance 1; time_to_live 0.1 }";
    for (const std::string& script :
         {"a { quota 999;" + swing + " }",
          "a { quota 999; iteration_interval 0.007;" + swing + " }",
          std::string(
              "a { quota 999; emitter Point { emit_emitter b; velocity 300; time_to_live 0.2 }\n"
              "emitter Point { name b; emission_rate 0; rate_over_distance 0.5; time_to_live 0.1 } "
              "}"),
          std::string("a { emitter Point { emission_rate 2; time_to_live 0.3 }\n"
                      "affector SubEmitter { system b; count 50 } }\n"
                      "b { quota 99; emitter Point { time_to_live 0.1 } }"),
          std::string("a { quota 20; emitter Point { emission_rate 1000; time_to_live 0.02 } }")}) {
        World world;
        world.set_budget(600);
        const Instance crowd = world.spawn(effect_of(crowd_body));
        run(world, 0.5);
        const Instance first =
            world.spawn(read(script).effect("a"), Vec3{0, 0, 0}, {.priority = 5});
        for (int frame = 1; frame <= 120; ++frame) {
            world.move(first, {.rotation = Quat::around({0, 1, 0}, to_float(frame) * 3)});
            world.update(1.0 / 60);
            ASSERT_LE(world.stats().particles.live, 600U);
        }
        EXPECT_GT(world.counts(first).emitted, 100U) << script;
        EXPECT_GT(world.counts(crowd).dropped, 10'000U) << script;
        EXPECT_EQ(world.counts(first).dropped, 0U) << script;
    }
}

TEST(Budget, ThatIsNeverReachedRefusesNothingToSubEmittersOrTheirNeighbours) {
    const Library library = read(R"(
        rare { quota 999; emitter Point { emission_rate 2000; time_to_live 0.1 }
               affector SubEmitter { system spark; count 50; chance 0.01 } }
        idle { emitter Point { emission_rate 0 } affector SubEmitter { on birth; system spark } }
        sudden { emitter Point { emission_rate 1 } affector SubEmitter { on birth; system spark; count 100 } }
        spark { quota 9999; emitter Point { time_to_live 0.05 } })");
    World world;
    world.set_budget(1400);
    world.spawn(library.effect("rare"));
    world.spawn(effect_of("emitter Point { emission_rate 2000; time_to_live 0.1 }"));
    world.spawn(library.effect("sudden"), Vec3{0, 0, 0}, {.priority = 9});
    for (int count = 0; count < 100; ++count) {
        world.spawn(library.effect("idle"));
    }
    run(world, 3);
    EXPECT_EQ(world.stats().particles.dropped, 0U);
}

TEST(Budget, KeepsNothingBackForAnInstanceThatIsFullAsleepOrTooFarAway) {
    const Camera viewer = Camera::look_at({0, 0, 100}, {0, 0, 0});
    const std::array<std::pair<int, SpawnOptions>, 3> idlers{
        {{300, {.priority = 1}},
         {100'000, {.priority = 1, .sleep_after = 0.01F}},
         {100'000, {.priority = 1, .fade_distance = Range{10, 20}}}}};
    for (const auto& [quota, options] : idlers) {
        World world;
        world.set_viewers({&viewer, 1});
        const Description flood{.quota = quota,
                                .emitters = {{.emission_rate = 60'000, .time_to_live = {99}}}};
        world.spawn(*compile(flood), Vec3{9000, 0, 0}, options);
        world.update(0.02);
        world.set_budget(world.stats().particles.live + 200);
        const Instance modest = world.spawn(effect_of("emitter Point { emission_rate 100 }"));
        run(world, 1);
        EXPECT_EQ(world.counts(modest).emitted, 100U) << quota;
    }
}

} // namespace
} // namespace mote::test
