// Times a game's frame: 500 instances of the first release's ten gallery effects, at different ages
// and all in view. It prints the median milliseconds of `update` and of `build`, the number of
// particles, and the number of batches.
//
//     frame EFFECTS OBSTACLES THREADS [merged]
//
// It builds against any release, so that two can be compared.
#include "timing.hpp"

#include <mote/image/codec.hpp>
#include <mote/integrations/tbb_jobs.hpp>
#include <mote/mesh/obj.hpp>
#include <mote/mote.hpp>

#include <cctype>
#include <cstdio>
#include <string>

namespace {

using namespace mote;

constexpr int instances = 500;
constexpr int frames = 21;
constexpr float spacing = 900;

Vec3 on_grid(int index, int columns, float step) {
    const int column = index % columns - columns / 2;
    const int row = index / columns;
    return {step * static_cast<float>(column), 0, -step * static_cast<float>(row)};
}

/// They lie below the effects, as most of a level lies away from them.
std::vector<Obstacle> level_of(int count) {
    std::vector<Obstacle> obstacles;
    obstacles.reserve(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index) {
        obstacles.push_back(
            {.position = on_grid(index, 71, spacing / 3) + Vec3{0, -900, 0}, .radius = 40});
    }
    return obstacles;
}

/// The first release cannot merge.
template <class List = DrawList>
List list_that(bool merges) {
    if constexpr (requires { List({.merges_batches = merges}); }) {
        return List({.merges_batches = merges});
    } else {
        return {};
    }
}

bool spawn_all(World& world, const std::string& folder) {
    Library library({.decode_image = decode_image, .decode_mesh = decode_obj});
    std::vector<Effect> effects;
    for (const std::string name : {"Campfire", "Explosion", "Fireworks", "Portal", "Rain", "Rocket",
                                   "Snow", "Sparks", "Tornado", "Waterfall"}) {
        std::string path = folder + '/';
        path += static_cast<char>(std::tolower(name[0]));
        if (!library.load(path + name.substr(1) + ".particle")) {
            return false;
        }
        effects.push_back(library.effect(name));
    }
    for (int index = 0; index < instances; ++index) {
        const Instance instance = world.spawn(
            effects[static_cast<std::size_t>(index) % effects.size()], on_grid(index, 23, spacing));
        world.prewarm(instance, 0.5 + 0.5 * (index % 11), 1.0 / 30);
    }
    return true;
}

} // namespace

int main(int count, char** arguments) try {
    if (count < 4) {
        std::fputs("usage: frame EFFECTS OBSTACLES THREADS [merged]\n", stderr);
        return 2;
    }
    const std::vector<Obstacle> obstacles = level_of(std::stoi(arguments[2]));
    TbbJobs jobs(std::stoi(arguments[3]));
    World world({.jobs = jobs.concurrency() > 1 ? &jobs : nullptr});
    if (!spawn_all(world, arguments[1])) {
        std::fprintf(stderr, "frame: cannot load the effects in %s\n", arguments[1]);
        return 1;
    }
    const Camera camera = Camera::look_at({0, 14'000, 14'000}, {0, 0, -9'000},
                                          {.field_of_view = 60, .aspect = 16.0F / 9});
    DrawList list = list_that(count > 4);
    bench::Frames updates;
    bench::Frames builds;
    for (int frame = 0; frame < frames; ++frame) {
        updates.push_back(bench::timed([&] {
            return world.set_obstacles(obstacles) && world.update(bench::frame_time) ? 1U : 0U;
        }));
        builds.push_back(bench::timed([&] {
            list.build(world, camera);
            return 1U;
        }));
    }
    std::printf("%.3f %.3f %llu %zu\n", bench::cost_at(updates, 0.5) / 1e6,
                bench::cost_at(builds, 0.5) / 1e6,
                static_cast<unsigned long long>(world.stats().particles.live),
                list.batches().size());
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "frame: %s\n", error.what());
    return 1;
}
