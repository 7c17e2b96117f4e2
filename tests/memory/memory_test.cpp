// A program of its own, since it replaces the global allocator to count what goes round the host's.
#include "support/play.hpp"

#include <mote/mote.hpp>

#include <cstdlib>

namespace {

std::size_t global_allocations = 0;

void* counted(std::size_t bytes) {
    ++global_allocations;
    return std::aligned_alloc(64, (bytes / 64 + 1) * 64);
}

} // namespace

void* operator new(std::size_t bytes) {
    return counted(bytes);
}
void* operator new(std::size_t bytes, std::align_val_t /*alignment*/) {
    return counted(bytes);
}
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    return counted(bytes);
}
void* operator new(std::size_t bytes, std::align_val_t /*alignment*/,
                   const std::nothrow_t& /*tag*/) noexcept {
    return counted(bytes);
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}

namespace mote::test {
namespace {

struct CountingAllocator : Allocator {
    void* allocate(std::size_t bytes) noexcept override {
        if (++calls >= fails_from) {
            return nullptr;
        }
        in_use += bytes;
        return std::aligned_alloc(64, (bytes / 64 + 1) * 64);
    }
    void deallocate(void* memory, std::size_t bytes) noexcept override {
        in_use -= bytes;
        std::free(memory);
    }

    std::size_t calls = 0;
    std::size_t in_use = 0;
    std::size_t fails_from = ~std::size_t{0};
};

Effect workload(const char* name) {
    return load(MOTE_SOURCE_DIR "/bench/speed.particle").effect(name);
}

Effect fireworks() {
    return effect_of("sorted true; emit_emitter_quota 20; emitter Point { emit_emitter a; "
                     "emission_rate 9; time_to_live_min 1; time_to_live_max 2 }"
                     "emitter Point { name a; emission_rate 70; time_to_live 1; angle 180 }");
}

TEST(Memory, ASteadyStepAndItsDrawingAllocateNothing) {
    CountingAllocator allocator;
    World world({.allocator = &allocator});
    world.set_budget(1'000'000);
    for (const Effect& effect : {workload("fountain/10k"), workload("embers/10k"), fireworks(),
                                 effect_of(burst(900, "time_to_live 0.5; repeat_delay 1"))}) {
        world.spawn(effect);
    }
    for (const Effect& effect :
         {workload("embers/50"),
          effect_of(
              "emitter Point { emission_rate 20; time_to_live_min 0; time_to_live_max 5 }")}) {
        for (int index = 0; index < 200; ++index) {
            world.spawn(effect);
        }
    }
    DrawList list;
    const Camera camera = Camera::look_at({0, 0, 900}, {0, 0, 0});
    const auto frames = [&](int count) {
        for (; count > 0; --count) {
            world.update(1.0 / 30);
            list.build(world, camera);
        }
    };
    frames(200);
    const std::size_t before = allocator.calls + global_allocations;
    frames(400);
    EXPECT_EQ(allocator.calls + global_allocations, before);
    EXPECT_GT(list.sprites().size(), 35'000U);
    EXPECT_EQ(world.stats().allocated_bytes, allocator.in_use);
}

TEST(Memory, MergingSortingAcrossInstancesAndMovingObstaclesAllocateNothingOnceSteady) {
    const Library library = read(
        "particle_system smoke { material blended; trail_time 0.2; quota 99; emitter Point { "
        "emission_rate 30; time_to_live_min 0.5; time_to_live_max 1; velocity 90; angle 180 }\n"
        "affector SceneCollider {}; member glow {} }\n"
        "particle_system glow { renderer ribbon; emitter Point { emission_rate 9; time_to_live 1 } "
        "}\n"
        "material blended { technique { pass { scene_blend alpha_blend; depth_write off } } }");
    World world;
    for (int index = 0; index < 60; ++index) {
        world.spawn(library.effect("smoke"),
                    Vec3{to_float(index % 8 * 70), to_float(index * 9), 0});
    }
    std::array lists{DrawList({.merges_batches = true}), DrawList({.sorts_across_instances = true}),
                     DrawList({.merges_batches = true, .sorts_across_instances = true})};
    std::vector<Obstacle> obstacles(50, {.radius = 9});
    const auto frames = [&](int first, int end) {
        for (int frame = first; frame < end; ++frame) {
            for (int place = frame; Obstacle & obstacle : obstacles) {
                obstacle.position = {to_float((place += frame) % 500), to_float(frame), 0};
            }
            world.set_obstacles(obstacles);
            world.update(1.0 / 30);
            for (DrawList& list : lists) {
                list.build(world, Camera::look_at({to_float(frame * 5), 0, 2000}, {0, 0, 0}));
            }
        }
    };
    frames(0, 150);
    const std::size_t before = global_allocations;
    frames(150, 300);
    EXPECT_EQ(global_allocations, before);
    EXPECT_GT(lists[2].sprites().size(), 1000U);
}

TEST(Memory, AWorldWithAnAllocatorTakesOnlyItsOwnHeaderElsewhere) {
    CountingAllocator allocator;
    const Effect effect = fireworks();
    const std::size_t before = global_allocations;
    {
        World world({.allocator = &allocator});
        world.prewarm(world.spawn(effect), 3);
    }
    EXPECT_EQ(global_allocations - before, 1U);
    EXPECT_EQ(allocator.in_use, 0U);
}

Effect splashes() {
    return read("a { quota 999; trail_time 0.2; emitter Point { emission_rate 300; time_to_live "
                "0.7 } affector Collider { position 0.5 0 0; normal -1 0 0 }"
                "affector SubEmitter { on collision; system b; count 2 } }\nb { quota 999; "
                "renderer ribbon; emitter Point { time_to_live 0.5 } }")
        .effect("a");
}

TEST(Memory, EventsOffspringAndRollbacksAllocateNothingOnceSteady) {
    World world;
    world.spawn(splashes(), Transform{}, {.report_deaths = true, .report_collisions = true});
    Snapshot snapshot;
    const auto frames = [&](int count) {
        for (; count > 0; --count) {
            world.save(snapshot);
            world.update(1.0 / 30);
            world.restore(snapshot);
            world.update(1.0 / 30);
        }
    };
    frames(100);
    const std::size_t before = global_allocations;
    frames(100);
    EXPECT_EQ(global_allocations, before);
    EXPECT_GT(world.collisions().size(), 5U);
}

Effect coded() {
    return read(R"(
particle_system a {
    quota 999; parameter target { default 0 0 0 }; attribute heat { default 0 }
    emitter Spline { point1 = target; emission_rate = 300 + sin(time); time_to_live 0.7; colour = vec3(fract(time)) }
    emitter MeshSurface { host_mesh skin; emission_rate 100; time_to_live 0.5 }
    affector CurlNoise { strength = 9 + time }
    affector Collider { position = target }
    affector Code { on_birth { heat = random() }; on_step { velocity += target * dt } }
    affector SubEmitter { system b; count = 2 + target.x; inherit_size true }
}
particle_system b { quota 999; attribute heat { default 0 }; emitter Point { time_to_live 0.5 } })")
        .effect("a");
}

TEST(Memory, CodeAndBoundAttributesAllocateNothingOnceSteady) {
    World world;
    const Instance instance = world.spawn(coded(), Transform{}, {.report_deaths = true});
    Snapshot snapshot;
    const auto frames = [&](int count) {
        for (; count > 0; --count) {
            const Vec3 target{0, to_float(count % 7), 0};
            world.set_parameter(instance, "target", target);
            world.set_mesh(instance, "skin", std::array{target, Vec3{1, 0, 0}, Vec3{0, 0, 1}});
            world.burst(instance, 1, {.attributes = std::array{AttributeValue{"heat", 2.0F}}});
            world.save(snapshot);
            world.restore(snapshot);
            world.update(1.0 / 30);
        }
    };
    frames(100);
    const std::size_t before = global_allocations;
    frames(100);
    EXPECT_EQ(global_allocations, before);
    EXPECT_GT(world.deaths().size(), 20U);
}

TEST(Memory, AnEffectWithCodePlaysOrIsRefusedWhereverMemoryRunsOut) {
    const Effect effect = coded();
    int refusals = 0;
    for (std::size_t allowed = 1; allowed < 70; ++allowed) {
        CountingAllocator allocator;
        allocator.fails_from = allowed;
        {
            World world({.allocator = &allocator});
            const Instance instance = world.spawn(effect, Transform{}, {.report_deaths = true});
            refusals += instance ? 0 : 1;
            world.set_mesh(instance, "skin",
                           std::array<Vec3, 3>{{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}});
            world.burst(instance, 1, {.attributes = std::array{AttributeValue{"heat", 2.0F}}});
            run(world, 1, 5);
            EXPECT_TRUE(is_all_finite(world, instance));
        }
        EXPECT_EQ(allocator.in_use, 0U);
    }
    EXPECT_GT(refusals, 15);
    EXPECT_LT(refusals, 60);
}

TEST(Memory, ARestoreThatRunsShortChangesNothingAndLostEventsAreCounted) {
    World source;
    const Instance saved = source.spawn(splashes(), Transform{}, {.report_deaths = true});
    source.spawn(fireworks());
    run(source, 1);
    Snapshot snapshot;
    source.save(snapshot);

    CountingAllocator allocator;
    World world({.allocator = &allocator});
    const Instance own = world.spawn(fireworks());
    run(world, 1);
    const Particles before = world.particles(own);
    std::size_t allowed = 0;
    while (allocator.fails_from = allocator.calls + ++allowed, !world.restore(snapshot)) {
        ASSERT_EQ(world.particles(own), before);
        ASSERT_EQ(world.stats().instances, 1U);
    }
    EXPECT_GT(allowed, 10U);
    EXPECT_EQ(world.particles(saved), source.particles(saved));
    allocator.fails_from = 0;
    run(world, 0.5);
    EXPECT_GT(world.stats().lost_events, 100U);
}

TEST(Memory, APolicySystemNeedsNoHeap) {
    const std::size_t before = global_allocations;
    auto system = make_system<Particle<Position, Velocity, Life>, 500>(
        initialisers(Cone{}, Lifetime{0, 1}), updaters(Age{}, LinearForce{}, Move{}));
    system.emit(500);
    system.update(0.5F);
    EXPECT_EQ(global_allocations, before);
    EXPECT_NEAR(static_cast<double>(system.size()), 250, 50);
}

TEST(Memory, AMillionFountainParticlesTakeAtMost64BytesEach) {
    World world;
    world.spawn(workload("fountain/1M"));
    run(world, 6, 5);
    EXPECT_NEAR(static_cast<double>(world.stats().particles.live), 1e6, 1e4);
    EXPECT_LE(world.stats().allocated_bytes, 64 * world.stats().particles.live);
}

TEST(Memory, AnIdleInstanceTakesUnderAKilobyteWhateverItsQuota) {
    const Effect effect = effect_of("quota 10000000;" + burst(700, "time_to_live 0.1"));
    World world;
    for (int index = 0; index < 1000; ++index) {
        world.spawn(effect);
    }
    EXPECT_LT(world.stats().allocated_bytes, 1000U * 1000) << "before it starts";
    run(world, 0.2, 20);
    EXPECT_LT(world.stats().allocated_bytes, 1000U * 1000) << "after it ends";
    EXPECT_EQ(world.stats().active_instances, 0U);
}

// Case 10.
TEST(Memory, RespawningGivesTheFullCountAndDoesNotGrow) {
    World world;
    std::size_t bytes = 0;
    for (int round = 0; round < 1000; ++round) {
        const Instance instance = world.spawn(effect_of(burst(1234)));
        world.update(1.0 / 60);
        ASSERT_EQ(world.counts(instance).live, 1234U);
        bytes = round == 0 ? world.stats().allocated_bytes : bytes;
        ASSERT_EQ(world.stats().allocated_bytes, bytes);
        world.destroy(instance);
    }
}

TEST(Memory, WhenTheAllocatorFailsTheWorldRefusesBirthsAndGoesOn) {
    const std::array effects{workload("fountain/10k"), fireworks()};
    for (std::size_t failing_call = 1; failing_call < 30; ++failing_call) {
        CountingAllocator allocator;
        allocator.fails_from = failing_call;
        {
            World world({.allocator = &allocator});
            const std::array instances{world.spawn(effects[0]), world.spawn(effects[1])};
            run(world, 3, 10);
            const WorldStats starved = world.stats();
            EXPECT_GT(starved.failed_allocations, 0U);
            EXPECT_TRUE(!instances[0] || starved.particles.dropped > 0) << failing_call;
            EXPECT_TRUE(is_all_finite(world, instances[0]) && is_all_finite(world, instances[1]));

            allocator.fails_from = ~std::size_t{0};
            const Instance fountain = instances[0] ? instances[0] : world.spawn(effects[0]);
            run(world, 5, 10);
            EXPECT_GT(world.counts(fountain).live, 9500U);
        }
        EXPECT_EQ(allocator.in_use, 0U);
    }
}

} // namespace
} // namespace mote::test
