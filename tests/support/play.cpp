#include "support/play.hpp"

#include <numeric>

namespace mote::test {

Result<std::string> MemoryFiles::read(const std::string& path, std::size_t most_bytes) {
    reads.push_back(path);
    const auto found = contents.find(path);
    if (found == contents.end() || found->second.size() > most_bytes) {
        return Failure{found == contents.end() ? "no such file" : "too large"};
    }
    return found->second;
}

std::vector<std::string> MemoryFiles::list(const std::string& folder,
                                           std::size_t /*most_entries*/) {
    std::vector<std::string> paths;
    for (const auto& [path, bytes] : contents) {
        if (folder.empty() || path.starts_with(folder + "/")) {
            paths.push_back(path);
        }
    }
    return paths;
}

Library read(std::string_view script, LoadOptions options) {
    static MemoryFiles none;
    options.files = options.files != nullptr ? options.files : &none;
    Library library(std::move(options));
    library.load_text(script, "fx/test.particle");
    return library;
}

std::vector<Diagnostic> diagnostics_of(const Library& library) {
    return {library.diagnostics().begin(), library.diagnostics().end()};
}

Effect effect_of(const std::string& body, const Registry* registry) {
    const Library library =
        read("particle_system test { quota 1000000;" + body + "\n}", {.registry = registry});
    EXPECT_THAT(diagnostics_of(library), IsEmpty());
    return library.effect("test");
}

std::string burst(int count, const std::string& more) {
    return "emitter Point { duration -1; time_to_live 100; velocity 0; emission_rate " +
           std::to_string(count) + ";" + more + " }\n";
}

void run(World& world, double seconds, double fps) {
    for (long step = std::lround(seconds * fps); step > 0; --step) {
        ASSERT_TRUE(world.update(1 / fps));
    }
}

Particles play(const Effect& effect, double seconds, double fps, const WorldOptions& options) {
    World world(options);
    const Instance instance = world.spawn(effect);
    run(world, seconds, fps);
    return world.particles(instance);
}

Particles play(const std::string& body, double seconds, double fps) {
    return play(effect_of(body), seconds, fps);
}

ParticleState play_one(const std::string& body, double seconds, double fps) {
    const Particles particles = play(body, seconds, fps);
    EXPECT_EQ(particles.size(), 1U);
    return particles.at(0);
}

Spread spread_of(const std::vector<double>& values) {
    if (values.empty()) {
        return {};
    }
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }
    return {mean, std::sqrt(squares / count), std::ranges::min(values), std::ranges::max(values)};
}

bool is_all_finite(const World& world, Instance instance) {
    bool finite = true;
    const auto check = [&](const auto&... values) {
        finite = finite && ((distance_between(values, values) == 0) && ...);
    };
    for (const ParticleState& p : world.particles(instance)) {
        check(p.position, p.velocity, p.colour, p.size, p.rotation, p.cell, p.age, p.lifespan);
    }
    if (const Bounds bounds = world.bounds(instance); world.counts(instance).live != 0) {
        check(bounds.min, bounds.max);
    }
    DrawList list;
    list.build(world, Camera::look_at({0, 0, 1000}, {0, 0, 0}, {.field_of_view = 120}));
    for (const Sprite& sprite : list.sprites()) {
        check(sprite.centre, sprite.right, sprite.up, sprite.colour, sprite.texture_rotation,
              sprite.cell);
    }
    for (const Vertex& vertex : list.strip_vertices()) {
        check(vertex.position, vertex.uv, vertex.colour);
    }
    return finite;
}

} // namespace mote::test
