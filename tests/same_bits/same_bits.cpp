// Plays a set of scenes on every instruction set that runs here, with 1, 2 and 7 threads, and fails
// unless each gives the pinned hash. It needs only the library, so it builds for any target.
#include "core/digest.hpp"
#include "support/thread_jobs.hpp"

#include <mote/runtime/draw_list.hpp>
#include <mote/runtime/scene.hpp>
#include <mote/script/library.hpp>

#include <cinttypes>
#include <cstdio>

namespace {

using namespace mote;

/// It changes only when a result is meant to; say why in the commit.
constexpr std::uint64_t pinned = 0x3e288293824fbb61;

#if defined(__EMSCRIPTEN__)
constexpr std::array thread_counts{1U};
#else
constexpr std::array thread_counts{1U, 2U, 7U};
#endif

std::vector<Instance> populate(World& world, const Library& library) {
    std::vector<Instance> instances;
    for (const LibraryEntry& entry : library.systems()) {
        const int copies = entry.name == "crowd" ? 150 : entry.name == "large" ? 1 : 3;
        for (int copy = 0; copy < copies; ++copy) {
            instances.push_back(world.spawn(entry.effect, Vec3{to_float(copy), 0, 0},
                                            {.priority = copy % 3,
                                             .fade_distance = Range{200, 400},
                                             .report_deaths = copy == 2,
                                             .report_collisions = copy == 2}));
            world.set_time_scale(instances.back(), copy == 2 ? 1.3F : 1);
            world.set_scale(instances.back(), copy == 1 ? 1.7F : 1);
            world.set_tint(instances.back(), {1, 0.9F, to_float(copy % 2), 1});
        }
    }
    return instances;
}

void add_list(detail::Digest& digest, const DrawList& list) {
    for (const Sprite& sprite : list.sprites()) {
        digest.add(sprite);
    }
    for (const Vertex& vertex : list.strip_vertices()) {
        digest.add(vertex);
    }
    for (const Batch& batch : list.batches()) {
        digest.add(std::array<std::uint64_t, 2>{batch.count, batch.parts.size()});
    }
}

std::uint64_t hash_of_run(const Library& library, Isa isa, JobSystem& jobs) {
    World world({.seed = 2026, .isa = isa, .jobs = &jobs});
    const std::vector<Instance> instances = populate(world, library);
    const Camera camera = Camera::look_at({30, 60, 220}, {0, 10, 0});
    world.set_viewers({&camera, 1});
    detail::Digest digest;
    std::array lists{DrawList(), DrawList({.merges_batches = true}),
                     DrawList({.merges_batches = true, .sorts_across_instances = true})};
    for (int frame = 1; frame <= 60; ++frame) {
        const float time = to_float(frame);
        for (std::size_t index = 0; index < instances.size(); index += 2) {
            world.move(instances[index], {{time / 7, 1, time / 9},
                                          Quat::around({1, 5, 2}, time * 11),
                                          {index % 4 == 0 ? 1.0F : -1.0F, 1.2F, 0.9F}});
        }
        world.set_budget(frame > 50 ? std::optional<std::uint64_t>(36'000) : std::nullopt);
        const Obstacle paddle{.shape = Shape::box,
                              .position = {time / 5, 9, -4},
                              .rotation = Quat::around({0, 0, 1}, time * 3),
                              .size = {20, 1, 6},
                              .velocity = {9, 0, 0},
                              .spin = {0, 0, 140}};
        world.set_obstacles({&paddle, 1});
        world.shift_origin({frame == 30 ? 0.7F : 0, 0, 0});
        world.burst(instances[static_cast<std::size_t>(frame) * 37 % instances.size()], 5);
        world.update(frame % 3 == 0 ? 1.0 / 24 : 1.0 / 60);
        for (const std::span<const Event> events : {world.deaths(), world.collisions()}) {
            for (const Event& event : events) {
                digest.add(std::array{event.position, event.normal, event.velocity});
                digest.add(event.time);
            }
        }
        if (frame % 20 != 0) {
            continue;
        }
        for (const Instance instance : instances) {
            digest.add(world.bounds(instance));
            digest.add(world.counts(instance));
            for (const ParticleState& particle : world.particles(instance)) {
                digest.add(particle);
            }
        }
        for (DrawList& list : lists) {
            list.build(world, camera);
            add_list(digest, list);
        }
    }
    return digest.value();
}

} // namespace

int main() {
    const auto any_picture = [](std::string_view, std::size_t) {
        return Image{3, 1, {255, 0, 0, 0, 9, 200, 70, 255, 0, 0, 255, 30}};
    };
    const auto any_mesh = [](std::string_view) {
        return Mesh({{0, 0, 0},
                     {0, 2, 0},
                     {2, 0, 0},
                     {0, 0, 0},
                     {2, 0, 0},
                     {0, 0, 2},
                     {0, 0, 0},
                     {0, 0, 2},
                     {0, 2, 0},
                     {2, 0, 0},
                     {0, 2, 0},
                     {0, 0, 2}});
    };
    const Library library = load(MOTE_SOURCE_DIR "/tests/same_bits/scenes.particle",
                                 {.decode_image = any_picture, .decode_mesh = any_mesh});
    int failures = 0;
    for (const Diagnostic& diagnostic : library.diagnostics()) {
        std::puts(to_string(diagnostic).c_str());
        ++failures;
    }
    for (const Isa isa : {Isa::scalar, Isa::sse2, Isa::avx2, Isa::neon, Isa::wasm}) {
        for (const std::size_t threads : thread_counts) {
            if (is_available(isa)) {
                test::ThreadJobs jobs(threads);
                const std::uint64_t hash = hash_of_run(library, isa, jobs);
                const bool holds = hash == pinned && (jobs.runs > 0) == (threads > 1);
                std::printf("%-6s %zu threads: %016" PRIx64 " %s\n", to_string(isa).data(), threads,
                            hash, holds ? "ok" : "WRONG");
                failures += holds ? 0 : 1;
            }
        }
    }
    return failures == 0 ? 0 : 1;
}
