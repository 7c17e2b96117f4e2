// A world's other calls with particles on the GPU, and what happens when the GPU fails.
#include "gpu/twins.hpp"
#include "runtime/world/world_state.hpp"
#include "support/thread_jobs.hpp"

#include <mote/gl/simulator.hpp>
#include <mote/runtime/registry.hpp>

namespace mote::test {
namespace {

const std::string fountain =
    "particle_width 5; particle_height 5; emitter Point { direction 0 1 0; position 0 1 0; angle "
    "25; "
    "emission_rate 2000; velocity_min 80; velocity_max 120; time_to_live_min 0.5; time_to_live_max "
    "2 }; "
    "affector LinearForce { force_vector 0 -100 0 }; affector ColourFader { alpha -0.25 }; "
    "affector DeflectorPlane { bounce 0.6 }; ";

const std::string chain =
    "particle_system a { quota 900; trail_time 0.2; trail_outlives true\n"
    "emitter Sphere { emission_rate 900; duration 0.5; velocity 50; time_to_live_min 0.1; "
    "time_to_live_max 0.5 }\n"
    "affector SubEmitter { system b; count 3 } }\n"
    "particle_system b { quota 700; emitter Point { angle 180; velocity 20; time_to_live 0.2 } }";

TEST_P(OneDriver, AStepMovesFewBytesInFewDispatchesAndNeverWaits) {
    start(fountain);
    const detail::gpu::Statistics before = statistics();
    rig.device->is_behind = true;
    const std::size_t reads = rig.device->reads;
    for (int step = 0; step < 50; ++step) {
        gpu.move(instance, {{to_float(step), 0, 0}, Quat::around({0, 1, 0}, to_float(step))});
        gpu.set_scale(instance, 1 + to_float(step) / 50);
        gpu.burst(instance, static_cast<std::uint32_t>(step),
                  {.position = Vec3{0, 9, to_float(step)}});
        gpu.update(0.01 + step * 1e-4);
        camera = Camera::look_at({to_float(step), 90, 400}, {0, 0, 0});
        picture_of(gpu);
    }
    EXPECT_EQ(statistics().waits, before.waits);
    EXPECT_EQ(rig.device->reads, reads);
    EXPECT_EQ(statistics().shaders, before.shaders);
    // A step has three, apart from the first, and drawing has one.
    EXPECT_EQ(statistics().dispatches - before.dispatches, 50U * 4 - 1);
    EXPECT_THAT(statistics().step_bytes, testing::AllOf(testing::Ge(60), testing::Le(90)));
}

TEST_P(OneDriver, CountsAndBoundsComeThreeUpdatesLate) {
    start(fountain);
    std::deque<std::pair<Counts, Bounds>> earlier(3);
    for (int step = 0; step < 50; ++step) {
        both([](World& world) { world.update(1.0 / 60); });
        glFinish();
        earlier.emplace_back(cpu.counts(instance), cpu.bounds(instance));
        ASSERT_EQ(gpu.counts(instance), earlier.front().first);
        ASSERT_EQ(gpu.bounds(instance).max, earlier.front().second.max);
        earlier.pop_front();
    }
    EXPECT_EQ(gpu.particles(instance), cpu.particles(instance));
}

TEST_P(OneDriver, TuningAnAttributeCompilesOnlyOnce) {
    std::uint64_t shaders = 0;
    for (const int rate : {1, 2, 3, 4}) {
        start(fountain + "affector Scaler { rate " + std::to_string(rate) + " }");
        play(0.1);
        expect_same_particles();
        shaders = rate <= 2 ? statistics().shaders : shaders;
    }
    EXPECT_EQ(statistics().shaders, shaders);
}

TEST_P(OneDriver, ASpawnCompilesAllThatPlayingNeeds) {
    const Effect effect = script_of(chain.substr(0, chain.rfind('}')) +
                                    "; sorted true; light_range 50; affector SceneCollider {} }");
    const SpawnOptions options{.report_deaths = true};
    // As `gl::Simulator::prepare` does.
    World(on_gpu()).spawn(effect, Transform{}, options);
    const std::uint64_t shaders = statistics().shaders;
    start(effect, {{9, 0, 0}, Quat::around({1, 0, 0}, 30)}, options);
    play(0.4, [&](World& world, double /*now*/) { picture_of(world); }, 20);
    expect_same_particles();
    EXPECT_EQ(statistics().shaders, shaders);
}

TEST_P(Twins, EveryRunGivesTheSameBitsInTheSameOrder) {
    // Reports come at other times in the second run, and its world has threads.
    ThreadJobs jobs(3);
    std::vector<std::pair<Particles, std::vector<std::uint8_t>>> runs;
    std::vector<std::vector<std::uint32_t>> orders;
    for (const bool is_second : {false, true}) {
        WorldOptions options = on_gpu();
        options.jobs = is_second ? &jobs : nullptr;
        rig.device->is_behind = is_second;
        World world(options);
        const Instance own = world.spawn(script_of(chain));
        run(world, 0.6);
        runs.emplace_back(world.particles(own), picture_of(world).rgba);
        std::vector<std::uint32_t>& order = orders.emplace_back();
        const detail::InstanceState& state = *detail::Access::state(world).instances.find(own);
        for (const detail::SystemState& system : state.systems) {
            state.gpu->read(system).for_each(system.layout(), [&](const float* particle) {
                order.push_back(std::bit_cast<std::uint32_t>(particle[detail::column::id]));
            });
        }
    }
    EXPECT_GT(orders[0].size(), 500U);
    EXPECT_EQ(orders[0], orders[1]);
    EXPECT_TRUE(runs[0] == runs[1]);
}

TEST_P(OneDriver, AFinishedInstanceStartsAgainAsOnTheCpuHoweverLateTheGpuIs) {
    const std::string shaken =
        chain.substr(0, chain.rfind('}')) + "; affector DirectionRandomiser { randomness 900 } }";
    for (const bool is_behind : {false, true}) {
        start(script_of(shaken));
        rig.device->is_behind = is_behind;
        for (int round = 0; round < 3; ++round) {
            both([](World& world) { run(world, 1.5); });
            if (round == 0) {
                EXPECT_EQ(gpu.finished(instance), !is_behind);
                EXPECT_EQ(gpu.time(instance) == cpu.time(instance), !is_behind);
            }
            both([&](World& world) {
                round == 1 ? world.burst(instance, 50) : world.restart(instance);
            });
            play(0.4);
            expect_same_particles();
            EXPECT_EQ(gpu.time(instance), cpu.time(instance));
        }
    }
    expect_same_picture();
    start(script_of(chain), {}, {.free_when_finished = true});
    run(gpu, 1.5);
    EXPECT_FALSE(gpu.restart(instance));
    EXPECT_EQ(gpu.stats().particles.live, 0U);
    EXPECT_EQ(gpu.stats().active_instances, 0U);
}

TEST_P(OneDriver, BoundsHoldWhatIsDrawnBetweenFixedSteps) {
    start("iteration_interval 0.1; " + burst(1, "direction 1 0 0; velocity 1000") +
          "affector Scaler { rate 100 }");
    play(0.38, {}, 50);
    EXPECT_GE(gpu.bounds(instance).max.x, cpu.bounds(instance).max.x);
    EXPECT_LE(gpu.bounds(instance).max.x, cpu.bounds(instance).max.x + 25);
}

TEST_P(OneDriver, EventsStaySortedWhenWaitingAddsToThem) {
    const std::string steady = "emitter Point { emission_rate 60; time_to_live 0.1 }";
    World world({.gpu = &rig.simulator});
    world.spawn(
        script_of("a { simulation gpu; member b {}; " + steady + " }\nb { " + steady + " }"),
        Vec3{}, {.report_deaths = true});
    run(world, 0.3);
    world.wait_for_gpu();
    EXPECT_THAT(world.deaths(), SizeIs(testing::Ge(5)));
    EXPECT_TRUE(std::ranges::is_sorted(world.deaths(), {}, [](const Event& event) {
        return std::pair(event.system, event.time);
    }));
}

TEST_P(OneDriver, ASnapshotPlaysOnAsItDidOnEitherDevice) {
    start(script_of(chain), {}, {.report_deaths = true});
    both([](World& world) { run(world, 0.3); });
    Snapshot snapshot;
    ASSERT_TRUE(gpu.save(snapshot));
    EXPECT_GT(snapshot.bytes(), gpu.particles(instance).size() * 36);
    const auto play_on = [&](World& world) {
        std::vector<std::pair<Counts, std::size_t>> seen;
        for (int step = 0; step < 12; ++step) {
            world.update(1.0 / 60);
            glFinish();
            seen.emplace_back(world.stats().particles, world.deaths().size());
        }
        return std::tuple(seen, world.particles(instance), picture_of(world).rgba);
    };
    const auto first = play_on(gpu);
    ASSERT_TRUE(gpu.restore(snapshot));
    EXPECT_TRUE(play_on(gpu) == first);
    World another({.gpu = &rig.simulator});
    ASSERT_TRUE(another.restore(snapshot));
    EXPECT_TRUE(play_on(another) == first);

    World without;
    ASSERT_TRUE(without.restore(snapshot));
    EXPECT_EQ(without.simulation(instance), Simulation::cpu);
    EXPECT_EQ(without.stats().particles, cpu.stats().particles);
    EXPECT_LT(difference_between(picture_of(without), picture_of(cpu)), 0.05);

    ASSERT_TRUE(cpu.save(snapshot));
    ASSERT_TRUE(gpu.restore(snapshot));
    EXPECT_TRUE(play_on(gpu) == play_on(cpu));
}

TEST_P(OneDriver, SeekingReloadingAndShiftingTheOriginGiveTheCpusParticles) {
    start(fountain + "trail_time 0.1");
    play(0.3);
    both([&](World& world) { world.prewarm(instance, 1.5); });
    play(0.1, [&](World& world, double /*now*/) { world.shift_origin({30, -20, 0}); });
    expect_same_particles();
    both([&](World& world) { world.shift_origin({-150, 100, 0}); });
    EXPECT_THAT(gpu.bounds(instance).min, near(cpu.bounds(instance).min, 0.01));
    expect_same_picture(0.15);

    both([&](World& world) { world.seek(instance, 0.5); });
    play(0.1);
    EXPECT_TRUE(
        difference_between(cpu.particles(instance), gpu.particles(instance), 0).has_same_particles);
    EXPECT_EQ(gpu.counts(instance), cpu.counts(instance));

    const Effect edited = effect_of(fountain);
    both([&](World& world) { world.replace(played, edited); });
    play(0.3);
    expect_same_particles();
}

TEST_P(OneDriver, ABudgetIsNeverExceeded) {
    for (const Effect& effect : {effect_of(fountain), script_of(chain)}) {
        start(effect);
        const std::array instances{instance, gpu.spawn(effect, Vec3{}, {.priority = 1})};
        gpu.set_budget(500);
        std::size_t most = 0;
        for (int step = 0; step < 70; ++step) {
            gpu.update(1.0 / 60);
            most = std::max(gpu.particles(instances[0]).size() + gpu.particles(instances[1]).size(),
                            most);
        }
        EXPECT_THAT(most, testing::AllOf(testing::Gt(300U), testing::Le(500U)));
    }
}

TEST_P(OneDriver, TooLittleMemoryMovesTheParticlesToTheCpu) {
    start(fountain);
    rig.device->room = 10'000;
    play(0.2);
    EXPECT_EQ(gpu.simulation(instance), Simulation::gpu);
    play(0.8);
    EXPECT_EQ(gpu.simulation(instance), Simulation::cpu);
    EXPECT_EQ(gpu.particles(instance), cpu.particles(instance));
    EXPECT_EQ(gpu.stats().particles, cpu.stats().particles);
    EXPECT_EQ(gpu.bounds(instance).max, cpu.bounds(instance).max);
    EXPECT_THAT(take_problems(),
                ElementsAre(HasSubstr("plays on the CPU, because the GPU has too little memory")));
}

TEST_P(OneDriver, AnyAllocationMayFail) {
    for (std::size_t room = 1; room < 3'000'000; room *= 3) {
        SCOPED_TRACE(room);
        start(script_of(chain), {}, {.report_deaths = true});
        rig.device->room = room;
        play(0.4, [&](World& world, double /*now*/) { picture_of(world); }, 20);
        EXPECT_EQ(gpu.particles(instance).size(), gpu.stats().particles.live);
        // Only the offspring of the step in which it fails can be missing.
        EXPECT_NEAR(static_cast<double>(gpu.counts(instance).live),
                    static_cast<double>(cpu.counts(instance).live), 150);
        EXPECT_EQ(gpu.counts(instance), gpu.stats().particles);
    }
    EXPECT_THAT(take_problems(), testing::Not(IsEmpty()));
}

struct Loop {
    static constexpr std::string_view name = "Loop";
    static constexpr std::string_view help = "A test.";
    using Needs = Parts<Rotation>;

    void update(auto& p, auto dt) const {
        for (get<Rotation>(p) += dt; any(get<Rotation>(p) > 0.1F);) {
            get<Rotation>(p) -= select(get<Rotation>(p) > 0.1F, 0.1F, 0.0F);
        }
    }
};

struct Scalar {
    static constexpr std::string_view name = "Scalar";
    static constexpr std::string_view help = "A test.";
    using Needs = Parts<Rotation>;

    void update(auto& p, float dt) const { get<Rotation>(p) += dt; }
};

/// It takes its batch apart.
struct Peek {
    static constexpr std::string_view name = "Peek";
    static constexpr std::string_view help = "A test.";
    using Needs = Parts<Rotation>;

    template <class N>
    void update(auto& p, N /*dt*/) const {
        auto lanes = std::bit_cast<std::array<float, sizeof(N) / 4>>(get<Rotation>(p));
        std::ranges::for_each(lanes, [](float& lane) { lane = std::cos(lane); });
        get<Rotation>(p) = std::bit_cast<N>(lanes);
    }
};

TEST_P(OneDriver, WhatCannotRunTherePlaysOnTheCpuWithOneMessage) {
    struct NoHits : RayCaster {
        void cast(std::span<const Ray> /*rays*/, std::span<RayHit> /*hits*/) noexcept override {}
    } rays;
    Registry registry;
    registry.add_affector<Loop>();
    registry.add_affector<Scalar>();
    registry.add_affector<Peek>();
    for (const auto& [more, cause] :
         {std::pair("affector SceneCollider {}", "ray caster"),
          std::pair("affector Scalar {}", "'Scalar' takes one particle"),
          std::pair("affector Loop {}", "'Loop' cannot be traced"),
          std::pair("affector Peek {}", "cannot be traced"),
          std::pair("emitter Point { emit_emitter e }; emitter Point { name e }", "'emit_emitter'"),
          std::pair("affector Drag {}; affector Drag {}", "the driver rejected its shader")}) {
        rig.device->rejects = std::string_view(cause).starts_with("the driver");
        const Effect effect = effect_of(fountain + more, &registry);
        World world({.rays = &rays, .gpu = &rig.simulator, .simulation = Simulation::gpu});
        const Instance first = world.spawn(effect);
        world.spawn(effect);
        run(world, 0.2);
        EXPECT_EQ(world.simulation(first), Simulation::cpu);
        EXPECT_EQ(world.particles(first), mote::test::play(effect, 0.2, 60, {.rays = &rays}));
        EXPECT_THAT(take_problems(), ElementsAre(HasSubstr(cause)));
    }
}

TEST_P(OneDriver, AParentFollowsItsOffspringToTheCpu) {
    start(script_of(chain.substr(0, chain.rfind('}')) +
                    "\nemitter Point { emit_emitter e }\nemitter Point { name e } }"));
    EXPECT_EQ(gpu.simulation(instance, 0), Simulation::cpu);
    EXPECT_THAT(take_problems(),
                ElementsAre(testing::AllOf(HasSubstr("the system 'b' plays on the CPU"),
                                           HasSubstr("so does 'a'"))));
}

TEST_P(OneDriver, OffspringThatDidNotAskStayWithTheirParent) {
    World world({.gpu = &rig.simulator});
    const Instance own = world.spawn(
        script_of("a { simulation gpu; emitter Point { emit_emitter e }; emitter Point { name e }\n"
                  "affector SubEmitter { system b } }\nb { emitter Point {} }"));
    EXPECT_EQ(world.simulation(own, 1), Simulation::cpu);
    EXPECT_THAT(take_problems(), SizeIs(1));
}

TEST_P(OneDriver, ALostContextLosesOnlyTheLiveParticles) {
    auto* device = new TestDevice(false);
    detail::gpu::Simulator simulator{std::unique_ptr<TestDevice>(device)};
    World world({.gpu = &simulator, .simulation = Simulation::gpu});
    const std::array instances{world.spawn(effect_of(fountain)), world.spawn(script_of(chain))};
    run(world, 0.2);
    device->has_been_lost = true;
    EXPECT_THAT(world.particles(instances[0]), IsEmpty());
    picture_of(world);
    run(world, 0.1);
    EXPECT_THAT(simulator.context().problems, ElementsAre(HasSubstr("context was lost")));
    EXPECT_EQ(world.simulation(instances[0]), Simulation::cpu);
    EXPECT_THAT(world.particles(instances[0]), SizeIs(200));
    EXPECT_EQ(world.stats().particles.live, 200 + world.particles(instances[1]).size());
}

TEST(GpuSimulator, GoesOnInANewContext) {
    Rig::shared().reset();
    const Effect effect = effect_of(fountain + "simulation gpu");
    std::optional<Canvas> canvas(std::in_place, 8, 8);
    gl::Simulator simulator = std::move(*gl::Simulator::create());
    World world({.gpu = simulator.gpu()});
    const Instance old = world.spawn(effect);
    run(world, 0.1);
    canvas.reset();
    canvas.emplace(8, 8);
    ASSERT_TRUE(simulator.replace_context());
    const Instance fresh = world.spawn(effect);
    run(world, 0.1);
    EXPECT_EQ(world.simulation(old), Simulation::cpu);
    EXPECT_EQ(world.simulation(fresh), Simulation::gpu);
    EXPECT_THAT(world.particles(old), SizeIs(200));
    EXPECT_THAT(world.particles(fresh), SizeIs(200));
    EXPECT_THAT(simulator.take_problems(), ElementsAre(HasSubstr("context was lost")));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    world = World();
    simulator = {};
}

TEST_P(Twins, TheHostsBindingsAreRestored) {
    std::array<GLuint, 2> buffers{};
    glGenBuffers(2, buffers.data());
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffers[0]);
    glBufferData(GL_COPY_WRITE_BUFFER, 1024, nullptr, GL_STATIC_DRAW);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 1, buffers[0], 256, 512);
    glBindBufferBase(GL_UNIFORM_BUFFER, detail::gpu::constants_binding, buffers[0]);
    for (const GLenum target : std::array<GLenum, 4>{GL_COPY_READ_BUFFER, GL_SHADER_STORAGE_BUFFER,
                                                     GL_UNIFORM_BUFFER, GL_DRAW_INDIRECT_BUFFER}) {
        glBindBuffer(target, buffers[1]);
    }
    glActiveTexture(GL_TEXTURE3);
    const auto bindings = [] {
        std::vector<GLint64> values;
        for (const GLenum name :
             std::array<GLenum, 8>{GL_DISPATCH_INDIRECT_BUFFER_BINDING, GL_COPY_READ_BUFFER_BINDING,
                                   GL_COPY_WRITE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_BINDING,
                                   GL_UNIFORM_BUFFER_BINDING, GL_DRAW_INDIRECT_BUFFER_BINDING,
                                   GL_ACTIVE_TEXTURE, GL_CURRENT_PROGRAM}) {
            glGetInteger64v(name, &values.emplace_back());
        }
        for (const GLenum name :
             std::array<GLenum, 4>{GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
                                   GL_SHADER_STORAGE_BUFFER_SIZE, GL_UNIFORM_BUFFER_BINDING}) {
            for (GLuint index = 0; index <= detail::gpu::constants_binding; ++index) {
                glGetInteger64i_v(name, index, &values.emplace_back());
            }
        }
        return values;
    };
    const std::vector<GLint64> before = bindings();
    start(fountain);
    play(0.1);
    rig.renderer.renderer().draw(gpu, camera);
    EXPECT_THAT(gpu.particles(instance), SizeIs(200));
    EXPECT_EQ(bindings(), before);
    glActiveTexture(GL_TEXTURE0);
    glDeleteBuffers(2, buffers.data());
}

} // namespace
} // namespace mote::test
