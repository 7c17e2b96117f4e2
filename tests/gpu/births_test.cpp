// The same births and ids as on the CPU: quotas, bursts, motion and sub-emitters.
#include "gpu/twins.hpp"
#include "support/meshes.hpp"

#include <mote/behaviours/mesh_surface.hpp>

#include <random>

namespace mote::test {
namespace {

const std::string family = R"(
    particle_system shell {
        quota 200; SHELL
        attribute heat { default 0.5 }
        emitter Point { position 0 5 0; direction 0 1 0; angle 50; emission_rate 40; velocity_min 60; velocity_max 120
                        time_to_live_min 0.3; time_to_live_max 1.2; colour_range_start 0 0 0; colour_range_end 1 1 1 }
        affector Code { on_birth { heat = random(); size *= heat + 0.5; rotation = heat * 90 } }
        affector LinearForce { force_vector 0 -300 0 }
        affector Collider { bounce 0.6 }
        affector SubEmitter { on death; system star; count 9; inherit_colour true; inherit_velocity 0.5; inherit_size true }
        affector SubEmitter { on collision; system star; count 2; chance 0.6; align_to_normal true; inherit_rotation true }
        affector SubEmitter { on birth; system flash; inherit_direction true }
    }
    particle_system star {
        quota 5000; STAR
        attribute heat { default 7 }
        emitter Point { direction 0 1 0; angle 40; velocity 30; time_to_live_min 0.002; time_to_live_max 0.4 }
        affector Code { on_step { colour.a = heat } }
        affector SubEmitter { on death; system star; chance 0.5; loops 2 }
    }
    particle_system flash { quota 100; emitter Point { velocity 10; time_to_live 0.3 } }
)";

std::string family_with(const std::string& shell, const std::string& star) {
    std::string script = family;
    script.replace(script.find("SHELL"), 5, shell);
    return script.replace(script.find("STAR"), 4, star);
}

Transform pose_at(double now) {
    const auto t = static_cast<float>(now);
    return {{t * 40, 10, t * t * 9}, Quat::around({0.2F, 1, 0}, t * 400), {1.5F, 1.5F, -1.5F}};
}

TEST_P(Twins, SubEmittersGiveTheCpusBirths) {
    start(script_of(family_with("", "")));
    play(1.5);
    expect_same_particles(2e-3F);
}

TEST_P(OneDriver, SubEmittersCrossBetweenSpaces) {
    for (const auto& [shell, star] :
         {std::pair("local_space true", ""), std::pair("", "local_space true")}) {
        start(script_of(family_with(shell, star)), pose_at(0));
        both([&](World& world) { world.set_scale(instance, 0.8F); });
        play(1, [&](World& world, double now) { world.move(instance, pose_at(now)); });
        expect_same_particles(2e-3F);
    }
}

TEST_P(OneDriver, AParentOnTheCpuCanSpawnOnTheGpu) {
    const Effect effect = script_of(family_with("", "simulation gpu"));
    Description one_way = effect.description();
    one_way.systems.front().affectors.pop_back();
    start(*compile(one_way));
    gpu = World({.gpu = &rig.simulator});
    gpu.spawn(played);
    play(1);
    EXPECT_EQ(gpu.simulation(instance, 0), Simulation::cpu);
    EXPECT_EQ(gpu.simulation(instance, 1), Simulation::gpu);
    const Difference difference =
        difference_between(cpu.particles(instance), gpu.particles(instance), 1e-4F);
    EXPECT_TRUE(difference.has_same_particles);
    EXPECT_EQ(difference.strays, 0);

    // With two parents, of which it is one itself, all its requests must be sorted on the GPU.
    const Instance cyclic = gpu.spawn(effect);
    for (std::size_t system = 0; system < 3; ++system) {
        EXPECT_EQ(gpu.simulation(cyclic, system), Simulation::gpu);
    }
}

TEST_P(OneDriver, ManyEventsInOneStepKeepTheirOrder) {
    start(script_of("particle_system a { quota 3000; emitter Sphere { emission_rate 3000; duration "
                    "-1; time_to_live 0.1 }\n"
                    "affector SubEmitter { system b; count 2 } }\n"
                    "particle_system b { quota 7000; emitter Point { angle 180; velocity 9 } }"));
    play(0.2);
    expect_same_particles();
    EXPECT_EQ(gpu.counts(instance).live, 6000U);
}

TEST_P(OneDriver, ManyEventsFillAQuotaExactly) {
    start(script_of("particle_system a { quota 3000; emitter Sphere { emission_rate 3000; duration "
                    "-1; time_to_live 0.1 }\n"
                    "affector SubEmitter { system b; count 2 } }\n"
                    "particle_system b { quota 1234; emitter Point { angle 180; velocity 9 } }"));
    play(0.2);
    EXPECT_EQ(gpu.counts(instance), cpu.counts(instance));
    EXPECT_THAT(gpu.particles(instance), SizeIs(1234));
}

TEST_P(OneDriver, BirthsAreSpreadAlongTheSourcesPathAndTurn) {
    start("emitter Box { emission_rate 500; rate_over_distance 1; inherit_velocity 0.4; position 9 "
          "0 0; velocity 30; time_to_live 0.6 }");
    play(1, [&](World& world, double now) {
        world.move(instance, pose_at(now));
        world.burst(instance, 3,
                    {.position = Vec3{1, 2, 3}, .normal = {1, 1, 0}, .velocity = {0, 5, 0}});
    });
    expect_same_particles();
}

TEST_P(Twins, AFullQuotaGivesTheCpusBirths) {
    for (const char* body :
         {"quota 100; emitter Point { emission_rate 100; time_to_live 1",
          "quota 300; emitter Point { emission_rate 2000; time_to_live_min 0.2; time_to_live_max "
          "0.9",
          "quota 40; emitter Point { emission_rate 900; time_to_live 0.05",
          "quota 60; emitter Point { emission_rate 7; time_to_live 0.53; direction 0 1 0 }; "
          "emitter Point { emission_rate 31; time_to_live 0.9; duration 0.3; repeat_delay 0.2 }; "
          "emitter Point { emission_rate 410; time_to_live_min 0.3; time_to_live_max 0.6"}) {
        SCOPED_TRACE(body);
        start(std::string(body) + " }");
        play(2);
        expect_same_particles();
        play(1, {}, 7);
        expect_same_particles();
    }
}

TEST_P(Twins, EqualEmittersShareAFullQuotaAsOnTheCpu) {
    std::mt19937 random(1);
    const auto one_of = [&](std::initializer_list<const char*> words) {
        return std::string(std::data(words)[random() % words.size()]);
    };
    for (int round = 0; round < 25; ++round) {
        std::string body = "quota " + one_of({"10", "50", "200", "333"});
        for (std::size_t kind = random() % 2; kind < 2; ++kind) {
            const std::string emitter = "; emitter Point { emission_rate " +
                                        one_of({"100", "250", "1000", "4000"}) + "; time_to_live " +
                                        one_of({"0.017", "0.1", "0.25", "0.4"}) + " }";
            for (std::size_t copy = random() % 3; copy < 3; ++copy) {
                body += emitter;
            }
        }
        SCOPED_TRACE(body);
        start(body);
        play(1);
        expect_same_particles();
    }
}

TEST_P(OneDriver, AHugeBurstMeetsItsQuota) {
    start("quota 1000; emitter Point { emission_rate 0 }");
    both([&](World& world) { world.burst(instance, 1'000'000'000); });
    play(0.1);
    expect_same_particles();
}

TEST_P(OneDriver, AHostsMeshCanChangeInEveryStep) {
    start("emitter MeshSurface { host_mesh body; emission_rate 600; velocity 5 }");
    play(0.5, [&](World& world, double now) {
        world.set_mesh(instance, "body", cube(10 + static_cast<float>(now) * 50).corners());
    });
    expect_same_particles();
}

TEST_P(OneDriver, TheHostHearsOfTheCpusEventsAFewUpdatesLater) {
    start(script_of(family_with("", "")), {}, {.report_deaths = true, .report_collisions = true});
    std::map<const World*, std::vector<std::pair<Event, float>>> heard;
    const auto listen = [&](World& world, double /*now*/) {
        for (const auto events : {world.deaths(), world.collisions()}) {
            for (const Event& event : events) {
                heard[&world].emplace_back(event, world.attribute(event, "heat")[0]);
            }
        }
    };
    play(1, listen);
    both([&](World& world) {
        listen(world, 0);
        std::ranges::sort(heard[&world], {}, [](const auto& one) {
            return std::tuple(one.first.system, one.first.id, one.first.time);
        });
    });
    ASSERT_EQ(heard[&gpu].size(), heard[&cpu].size());
    ASSERT_GT(heard[&cpu].size(), 100U);
    for (std::size_t index = 0; index < heard[&cpu].size(); ++index) {
        const auto& [expected, heat] = heard[&cpu][index];
        const auto& [found, found_heat] = heard[&gpu][index];
        ASSERT_EQ(std::tuple(found.instance, found.system, found.id, found_heat),
                  std::tuple(expected.instance, expected.system, expected.id, heat));
        ASSERT_NEAR(found.time, expected.time, 1e-6);
        ASSERT_THAT(found.position, near(expected.position));
        ASSERT_THAT(found.normal, near(expected.normal));
        ASSERT_THAT(found.velocity, near(expected.velocity, 1e-3));
    }
}

} // namespace
} // namespace mote::test
