// Seeded random runs of every call that a world has, mixed with saves and restores. The sanitizers
// run these too.
#include "support/play.hpp"
#include "support/thread_jobs.hpp"

#include "core/digest.hpp"

#include <mote/runtime/scene.hpp>

#include <cstring>
#include <random>

namespace mote::test {
namespace {

// Between them these have systems that start empty, grow past one page, shrink and finish.
constexpr const char* rollback_script = R"(
particle_system Late {
    quota 900; member Early {}; member Shell { delay 0.1 }
    emitter Point { emission_rate 3000; start_delay 0.2; duration 0.3; time_to_live 0.3 }
}
particle_system Early { quota 99; trail_time 0.2; trail_outlives true; trail_facing source; emitter Point { emission_rate 40; time_to_live 0.3 } }
particle_system Shell {
    quota 20
    emitter Point { emission_rate 15; direction 0 -1 0; angle 40; velocity 90; time_to_live 0.2 }
    affector SceneCollider {}
    affector SubEmitter { on death; system Star; count 150 }
    affector SubEmitter { on collision; system Star; count 2; align_to_normal true }
    parameter power { default 1; rate 0 0; rate 1 1; life 0 2; life 1 1 }
}
particle_system Star {
    quota 700; billboard_type oriented_self
    emitter Point { angle 180; velocity 30; time_to_live_min 0.05; time_to_live_max 0.3 }
    affector Drag { rate 30 }
}
particle_system Comets {
    quota 400; iteration_interval 0.02; local_space true; renderer ribbon; member Shell {}
    emitter Point { emit_emitter tail; emission_rate 10; velocity 50; time_to_live 0.3 }
    emitter Point { name tail; emission_rate 200; rate_over_distance 1; time_to_live 20 }
    affector Collider { position 0 -5 0 }
}
particle_system Flash { quota 600; emitter Point { duration -1; emission_rate 600; time_to_live 0.03 } }
particle_system Coded {
    quota 500; trail_time 0.1; trail_outlives true
    parameter power { default 1 }; parameter target { default 0 9 0 }; attribute heat { default 1 }
    emitter Line { emission_rate = 300 * power; position = vec3(sin(time), 0, 0) * 9; order forward; time_to_live = sqrt(power) }
    emitter MeshSurface { host_mesh skin; emission_rate 90; time_to_live 0.4 }
    affector Attractor { position = target; strength = 50 / power }
    affector Collider { normal = target; position 0 -5 0 }
    affector Code { on_birth { heat *= random() }; on_step { velocity += to_instance(target) * dt; if (age > heat) kill } }
    affector Wrap { position = target; size 40 40 40 }
    affector SubEmitter { system Cinder; count = 2 * power; inherit_direction true; inherit_size true }
}
particle_system Cinder {
    quota 300; local_space true; iteration_interval 0.02; attribute heat { default 0 }
    emitter Point { velocity 20; time_to_live 0.03 }
    affector Code { on_step { position.y += heat } }
}
)";

/// Spoils what it gets back, so that a later use shows without a sanitizer too.
struct SpoilingAllocator final : Allocator {
    void* allocate(std::size_t bytes) noexcept override {
        in_use += bytes;
        return ::operator new(bytes, std::align_val_t{64});
    }
    void deallocate(void* memory, std::size_t bytes) noexcept override {
        in_use -= bytes;
        std::memset(memory, 0xFF, bytes);
        ::operator delete(memory, std::align_val_t{64});
    }

    std::size_t in_use = 0;
};

/// A world and the handles that its host holds.
struct Host {
    /// Makes one call, which depends only on `choice` and on the handles.
    void call(std::span<const Effect> effects, unsigned choice) {
        std::minstd_rand engine(detail::scramble(choice));
        const auto below = [&](std::size_t bound) { return engine() % bound; };
        const auto number = [&] { return to_float(static_cast<int>(below(9)) - 2) / 2; };
        const auto vector = [&] { return Vec3{number(), number(), number()}; };
        const auto pose = [&] {
            return Transform{vector() * 9.0F, Quat::around({1, 2, 3}, number() * 40),
                             below(2) == 0 ? Vec3{1, 1, 1} : vector()};
        };
        const Effect& effect = effects[below(effects.size())];
        const Instance one = handles.empty() ? Instance{} : handles[below(handles.size())];
        const bool yes = below(2) == 0;
        const auto spawn = [&] {
            handles.push_back(world.spawn(effect, pose(),
                                          {.free_when_finished = yes,
                                           .priority = static_cast<int>(below(3)),
                                           .fade_distance = Range{20, 60},
                                           .sleep_after = 0.1F * to_float(below(2) == 0),
                                           .report_deaths = true,
                                           .report_collisions = yes}));
        };
        const Camera camera = Camera::look_at({0, 0, 30}, vector() * 30.0F);
        const Obstacle ball{.position = vector() * 5.0F, .radius = 6, .velocity = vector()};
        const std::vector<std::function<void()>> calls{
            spawn,
            spawn,
            spawn,
            [&] { world.destroy(one); },
            [&] { world.replace(effect, effects[below(effects.size())]); },
            [&] { world.prewarm(one, 0.3, 0.1); },
            [&] { world.seek(one, absolute(number()) / 6, 0.1); },
            [&] { world.move(one, pose()); },
            [&] { world.teleport(one, pose()); },
            [&] { world.stop(one); },
            [&] { world.restart(one); },
            [&] { world.burst(one, yes ? 1 : 500, {.position = vector(), .normal = vector()}); },
            [&] { world.set_parameter(one, "power", number()); },
            [&] { world.set_parameter(one, "target", vector()); },
            [&] { world.set_mesh(one, "skin", std::vector<Vec3>(yes ? 0 : 6, vector())); },
            [&] { world.set_mesh(one, "skin", std::array{vector(), vector(), vector()}); },
            [&] {
                world.burst(one, 9, {.attributes = std::array{AttributeValue{"heat", number()}}});
            },
            [&] { world.set_time_scale(one, absolute(number())); },
            [&] { world.set_paused(one, yes); },
            [&] { world.set_tint(one, {number(), 1, 1, 1}); },
            [&] { world.set_scale(one, number()); },
            [&] { world.set_budget(yes ? std::optional(below(900)) : std::nullopt); },
            [&] { world.set_viewers({&camera, yes ? 1U : 0U}); },
            [&] { world.set_obstacles({&ball, yes ? 1U : 0U}); },
            [&] { world.shift_origin(vector()); }};
        if (const std::size_t index = below(calls.size() * 3 / 2); index < calls.size()) {
            calls[index]();
        } else {
            world.update(yes ? 1.0 / 30 : 0.15);
        }
    }

    [[nodiscard]] std::uint64_t state() const {
        detail::Digest digest;
        digest.add(world.stats().particles);
        for (const Instance handle : handles) {
            digest.add(handle);
            digest.add(world.counts(handle));
            digest.add(world.time(handle));
            digest.add(world.bounds(handle));
            for (const ParticleState& particle : world.particles(handle)) {
                digest.add(std::array{particle.position, particle.velocity});
            }
        }
        return digest.value();
    }

    World world;
    std::vector<Instance> handles{};
};

/// A saved world, with the calls that led to it.
struct Checkpoint {
    Snapshot snapshot;
    std::vector<Instance> handles;
    std::vector<unsigned> history;
};

TEST(Snapshot, AnyMixOfCallsAndRestoresEndsAsTheSameCallsWithNoDetourDo) {
    const Library library = read(rollback_script);
    const std::array effects{library.effect("Late"), library.effect("Shell"),
                             library.effect("Comets"), library.effect("Flash"),
                             library.effect("Coded")};
    ASSERT_EQ(std::ranges::count(effects, Effect()), 0);
    std::uint64_t births = 0;
    for (unsigned seed = 1; seed <= 40 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 engine(seed);
        SpoilingAllocator memory;
        ThreadJobs jobs(seed % 4 == 0 ? 3 : 1);
        std::array hosts{Host{World({.allocator = &memory, .jobs = &jobs})},
                         Host{World({.allocator = &memory})}};
        std::array<Checkpoint, 3> checkpoints;
        Host* host = hosts.data();
        std::vector<unsigned> history;
        for (int turn = 0; turn < 150; ++turn) {
            Checkpoint& checkpoint = checkpoints.at(engine() % checkpoints.size());
            if (const auto action = engine() % 16; action == 0) {
                ASSERT_TRUE(host->world.save(checkpoint.snapshot));
                checkpoint.handles = host->handles;
                checkpoint.history = history;
            } else if (action == 1 && checkpoint.snapshot.bytes() != 0) {
                host = &hosts.at(engine() % 4 / 3);
                ASSERT_TRUE(host->world.restore(checkpoint.snapshot));
                host->handles = checkpoint.handles;
                history = checkpoint.history;
            } else {
                host->call(effects, history.emplace_back(engine()));
            }
        }

        Host straight{World()};
        for (const unsigned choice : history) {
            straight.call(effects, choice);
        }
        for (int frame = 0; frame < 3; ++frame) {
            EXPECT_EQ(host->state(), straight.state());
            host->world.update(0.1);
            straight.world.update(0.1);
            EXPECT_TRUE(std::ranges::equal(host->world.deaths(), straight.world.deaths()));
        }
        for (const Instance handle : host->handles) {
            EXPECT_TRUE(is_all_finite(host->world, handle));
        }
        births += straight.world.stats().particles.emitted;
        std::ranges::generate(hosts, [] { return Host{World()}; });
        EXPECT_EQ(memory.in_use, 0U);
    }
    EXPECT_GT(births, 50'000U);
}

TEST(Snapshot, RestoresASystemThatWasEmptyAtTheSaveAndHasGrownSince) {
    SpoilingAllocator memory;
    World world({.allocator = &memory});
    const Instance late = world.spawn(read(rollback_script).effect("Late"));
    run(world, 0.1);
    Snapshot snapshot;
    ASSERT_TRUE(world.save(snapshot));
    run(world, 0.4);
    const Particles first = world.particles(late);
    ASSERT_GT(first.size(), 800U);
    ASSERT_TRUE(world.restore(snapshot));
    run(world, 0.4);
    EXPECT_TRUE(world.particles(late) == first);
}

} // namespace
} // namespace mote::test
