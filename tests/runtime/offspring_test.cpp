// Sub-emitters, groups and events.
#include "support/play.hpp"
#include "support/thread_jobs.hpp"

#include <set>

namespace mote::test {
namespace {

std::string system(const std::string& name, const std::string& body) {
    return "particle_system " + name + " { quota 100000;" + body + "\n}\n";
}

std::string sub(const std::string& words) {
    return "affector SubEmitter {" + words + "}";
}

Effect first_of(const std::string& script) {
    const Library library = read(script);
    EXPECT_THAT(diagnostics_of(library), IsEmpty());
    return library.systems().front().effect;
}

Particles of_system(Particles particles, std::uint32_t index) {
    std::erase_if(particles, [&](const ParticleState& p) { return p.system != index; });
    return particles;
}

const std::string still = "emitter Point { velocity 0; time_to_live 50; emission_rate 999 }";

TEST(SubEmitter, StartsParticlesWhereAndWhenTheParentDiesAtAnyRate) {
    const Effect effect =
        first_of(system("a", burst(2, "velocity 10; time_to_live 0.33; colour 1 0 0") +
                                 sub("system b; count 7")) +
                 system("b", still));
    EXPECT_EQ(effect.system(1).name, "b");
    for (const double fps : {1, 9, 240}) {
        const Particles particles = play(effect, 1, fps);
        ASSERT_EQ(particles.size(), 14U);
        for (const ParticleState& p : particles) {
            EXPECT_THAT(p.position, near({3.3F, 0, 0}));
            EXPECT_NEAR(p.age, 0.67, 1e-5);
            EXPECT_EQ(std::tuple(p.system, p.velocity, p.colour),
                      std::tuple(1U, Vec3{0, 0, 0}, Rgba{1, 1, 1, 1}));
        }
    }
}

TEST(SubEmitter, InheritsVelocityAndColourAcrossSpaces) {
    for (const std::string parent : {"", "local_space true;"}) {
        for (const std::string child : {"", "local_space true;"}) {
            World world;
            const Instance instance = world.spawn(
                first_of(
                    system(
                        "a",
                        parent + burst(1, "position 1 0 0; velocity 10; colour 1 0.5 0 0") +
                            sub("on birth; system b; inherit_velocity 0.5; inherit_colour true")) +
                    system("b", child + still)),
                {{0, 0, 7}, Quat::around({0, 0, 1}, 90)});
            world.set_scale(instance, 2);
            run(world, 1);
            const ParticleState p = world.particles(instance).at(1);
            EXPECT_THAT(p.position, near({0, 12, 7}, 1e-3));
            EXPECT_EQ(p.colour, (Rgba{1, 0.5F, 0, 1}));
        }
    }
}

TEST(SubEmitter, GoesByWhereAMovingInstanceWasAtTheEvent) {
    const std::string local = "local_space true;";
    for (const auto& [parent, child, x] : {std::tuple(local, std::string(), 25.0F),
                                           {"", local, 75},
                                           {local + "iteration_interval 0.05;", local, 100}}) {
        for (const int fps : {1, 10}) {
            World world;
            const Instance instance = world.spawn(
                first_of(system("a", parent + burst(1, "time_to_live 0.25") + sub("system b")) +
                         system("b", child + still)));
            for (int step = 1; step <= fps; ++step) {
                world.move(instance, {{to_float(100 * step / fps), 0, 0}});
                world.update(1.0 / fps);
            }
            EXPECT_NEAR(world.particles(instance).at(0).position.x, x, 1e-3);
        }
    }
}

TEST(SubEmitter, SplashesAlongTheNormalAndKeepsItsOwnAffectorsAndQuota) {
    World world;
    const Instance instance = world.spawn(first_of(
        system("a", burst(5, "velocity 10") +
                        "affector Collider { position 5 0 0; normal -1 0 0; kill true }" +
                        sub("on collision; system b; count 3; align_to_normal true")) +
        system(
            "b",
            "quota 11; emitter Point { direction 0 1 0; velocity 2 } affector Scaler { rate 2 }")));
    run(world, 1, 7);
    EXPECT_EQ(world.counts(instance), (Counts{11, 16, 5, 4}));
    EXPECT_THAT(world.particles(instance).at(0).position, near({4, 0, 0}));
    EXPECT_NEAR(world.particles(instance).at(0).size.x, 101, 1e-4);
    run(world, 6);
    EXPECT_TRUE(world.finished(instance));
}

TEST(SubEmitter, AChainRunsWithinOneStepAndChanceThinsIt) {
    const std::string brief = "emitter Point { time_to_live 0.1 }";
    const Effect chain =
        first_of(system("a", burst(1, "time_to_live 0.1") + sub("system b; count 2")) +
                 system("b", brief + sub("system c; count 3")) + system("c", still));
    const Particles particles = play(chain, 1, 1);
    ASSERT_THAT(of_system(particles, 2), SizeIs(6));
    EXPECT_NEAR(particles.at(0).age, 0.8, 1e-5);
    const Effect thinned = first_of(
        system("a", burst(4000) + sub("on birth; system b; chance 0.25")) + system("b", still));
    EXPECT_NEAR(static_cast<double>(of_system(play(thinned, 0.1), 1).size()), 1000, 100);
}

TEST(SubEmitter, CyclesEndAfterTheirLoopsAndKeepToTheQuota) {
    const auto emitted = [](const std::string& script) {
        World world;
        const Instance instance = world.spawn(first_of(script));
        run(world, 20, 10);
        EXPECT_TRUE(world.finished(instance));
        return world.counts(instance).emitted;
    };
    const std::string one = burst(1, "time_to_live 0.25");
    EXPECT_EQ(emitted(system("a", one + sub("system a; count 2"))), 31U);
    EXPECT_EQ(emitted(system("a", one + sub("on birth; system b")) +
                      system("b", one + sub("on birth; system a; loops 2"))),
              6U);
    EXPECT_EQ(
        emitted(system("a", one + sub("system b; loops 1")) + system("b", one + sub("system a"))),
        4U);
    // Each of three in one cycle starts three in another.
    EXPECT_EQ(emitted(system("a", one + sub("system a; loops 2") + sub("system b")) +
                      system("b", one + sub("system b; loops 2"))),
              12U);
    EXPECT_EQ(emitted(system("a", "quota 500;" + one +
                                      sub("on birth; system a; count 1000000; loops 64"))),
              500U);
}

TEST(Group, PlaysItsMembersWithTheirDelaysAsOneInstance) {
    const std::string brief = burst(2, "time_to_live 1");
    World world;
    const Effect effect =
        first_of(system("all", "member flash {} member rest { delay 0.5 }") +
                 system("flash", brief) + system("rest", brief + "member flash { delay 0.25 }"));
    const Instance instance = world.spawn(effect, Vec3{3, 0, 0}, {.free_when_finished = true});
    EXPECT_EQ(effect.system_count(), 4U);
    for (const std::uint64_t emitted : {2U, 2U, 4U, 6U}) {
        world.update(0.25);
        EXPECT_EQ(world.counts(instance).emitted, emitted);
    }
    EXPECT_EQ(world.particles(instance).back().position, (Vec3{3, 0, 0}));
    EXPECT_EQ(world.stats().instances, 1U);
    run(world, 1);
    EXPECT_FALSE(world.contains(instance));
    EXPECT_EQ(world.stats().particles, (Counts{0, 6, 6, 0}));
}

TEST(Linking, FindsASystemInAnotherFileOrOneLoadedLater) {
    const std::string parent = system("a", burst(1) + sub("on birth; system b"));
    MemoryFiles files{{"fx/more/b.particle", system("b", still)}};
    const Library beside = read(parent, {.files = &files});
    EXPECT_THAT(diagnostics_of(beside), IsEmpty());
    EXPECT_THAT(beside.systems(), SizeIs(1));
    EXPECT_THAT(play(beside.effect("a"), 1), SizeIs(2));

    Library later = read(parent);
    EXPECT_THAT(diagnostics_of(later), ElementsAre(Says("the system 'b' is not found")));
    EXPECT_THAT(play(later.effect("a"), 1), SizeIs(1));
    EXPECT_TRUE(later.load_text(system("b", still)));
    EXPECT_THAT(diagnostics_of(later), IsEmpty());
    EXPECT_THAT(play(later.effect("a"), 1), SizeIs(2));
    EXPECT_THAT(play(*compile(later.effect("a").description()), 1), SizeIs(2));
}

TEST(Linking, WhatCannotPlayIsAnErrorThatSaysWhy) {
    std::string doubling;
    for (int level = 0; level < 30; ++level) {
        const std::string next = "member s" + std::to_string(level + 1) + " {}";
        doubling += system("s" + std::to_string(level), next + next);
    }
    for (const auto& [script, cause] : std::vector<std::pair<std::string, std::string>>{
             {system("a", "member b {}") + system("b", "member a {}"), "a cycle of members"},
             {system("a", sub("system b")) + system("b", ""), "it has no emitter"},
             {system("a", sub("system b")) + system("b", "quota x"), "which has an error"},
             {system("a", sub("")), "'system' is missing"},
             {system("a", "member b\nquota 4"), "needs a { } body"},
             {doubling + system("s30", ""), "the limit of 64 systems"}}) {
        const Library library = read(script);
        EXPECT_THAT(diagnostics_of(library), testing::Contains(Says(cause)));
        EXPECT_FALSE(library.systems().front().effect);
    }
    EXPECT_THAT(compile({.members = {{"lost"}}}).reason(), HasSubstr("no system named 'lost'"));
}

TEST(Budget, LeavesRoomForOffspringAndCountsThem) {
    World world;
    world.set_budget(150);
    world.spawn(first_of(system("a", burst(1, "time_to_live 0.1") + sub("system b; count 100")) +
                         system("b", still)));
    for (int index = 0; index < 20; ++index) {
        world.spawn(effect_of(burst(1)));
    }
    run(world, 1);
    EXPECT_EQ(world.stats().particles.live, 120U);
}

const std::string drops =
    "emitter Box { duration -1; emission_rate 1000; position 0 6 0; direction 0 -1 0; depth 10; "
    "velocity_min 0; velocity_max 9 }"
    "affector LinearForce { force_vector 0 -10 0 } affector Collider { kill true }";

TEST(Case13, EveryDropThatDiesOnContactIsOneEventOnTheSurface) {
    Stage stage("iteration_interval 0.01;" + drops, {},
                {.free_when_finished = true, .report_deaths = true, .report_collisions = true});
    std::set<std::uint32_t> ids;
    std::size_t deaths = 0;
    for (int frame = 0; frame < 200; ++frame) {
        stage.world.update(0.0095 * (frame % 5));
        deaths += stage.world.deaths().size();
        for (const Event& event : stage.world.collisions()) {
            EXPECT_TRUE(ids.insert(event.id).second);
            EXPECT_NEAR(event.position.y, 0, 2e-4);
            EXPECT_EQ(std::pair(event.instance, event.normal),
                      std::pair(stage.instance, Vec3{0, 1, 0}));
            EXPECT_LT(event.velocity.y, -4);
        }
        EXPECT_TRUE(std::ranges::is_sorted(stage.world.collisions(), {}, &Event::time));
    }
    EXPECT_EQ(std::pair(ids.size(), deaths), std::pair(std::size_t{1000}, std::size_t{1000}));
    EXPECT_FALSE(stage.world.contains(stage.instance));
}

TEST(Events, ADeathIsAtItsExactTimeAndPlaceAndNothingHitsAfterIt) {
    for (const double fps : {1, 50}) {
        Stage stage(burst(1, "velocity 10; time_to_live 0.45") +
                        "affector DeflectorPlane { plane_point 3 0 0; plane_normal -1 0 0 }"
                        "affector DeflectorPlane { plane_point -1 0 0; plane_normal 1 0 0 }",
                    {}, {.report_deaths = true, .report_collisions = true});
        std::vector<Event> events;
        for (int step = 0; step < fps; ++step) {
            stage.world.update(1 / fps);
            std::ranges::copy(stage.world.collisions(), std::back_inserter(events));
            std::ranges::copy(stage.world.deaths(), std::back_inserter(events));
        }
        ASSERT_EQ(events.size(), 2U);
        EXPECT_NEAR(events[0].time, 0.3, 1e-5);
        EXPECT_EQ(events[0].velocity, (Vec3{10, 0, 0}));
        EXPECT_NEAR(events[1].time, 0.45, 1e-5);
        EXPECT_THAT(events[1].position, near({1.5F, 0, 0}));
    }
}

TEST(Events, ListeningLeavesTheBitsOfAFountainAsTheShortcutGivesThem) {
    const std::string body = "emitter Point { emission_rate 999; angle 180; velocity 30; "
                             "time_to_live 1.5 } affector LinearForce {}"
                             "affector DeflectorPlane { plane_normal 0.2 1 0; bounce 0.4 } "
                             "affector ColourFader { red -1 }";
    Stage plain(body);
    Stage heard(body, {}, {.report_collisions = true});
    run(plain.world, 2);
    run(heard.world, 2);
    EXPECT_EQ(plain.particles(), heard.particles());
    EXPECT_EQ(plain.world.bounds(plain.instance).min, heard.world.bounds(heard.instance).min);
}

TEST(Events, AreTheSameOnAnyThreadsAndListeningChangesNoParticle) {
    const Effect effect = first_of(
        system("a", "emitter Point { emission_rate 9000; angle 180; velocity 9; time_to_live 0.8 }"
                    "affector Collider { position 0 -1 0 }" +
                        sub("on collision; system b")) +
        system("b", "emitter Point { angle 180; time_to_live 0.1 }"));
    const auto outcome = [&](std::size_t threads, bool listens) {
        ThreadJobs jobs(threads);
        World world({.jobs = &jobs});
        const Instance instance = world.spawn(
            effect, Transform{}, {.report_deaths = listens, .report_collisions = listens});
        run(world, 1, 20);
        std::vector events(world.deaths().begin(), world.deaths().end());
        std::ranges::copy(world.collisions(), std::back_inserter(events));
        return std::pair(events, world.particles(instance));
    };
    const auto alone = outcome(1, true);
    EXPECT_GT(alone.first.size(), 700U);
    EXPECT_TRUE(outcome(5, true) == alone);
    EXPECT_TRUE(outcome(1, false) == std::pair(std::vector<Event>(), alone.second));
}

} // namespace
} // namespace mote::test
