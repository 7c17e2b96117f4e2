#include "core/digest.hpp"
#include "tool/console.hpp"
#include "tool/device.hpp"
#include "tool/loading.hpp"
#include "tool/output_file.hpp"
#include "tool/particle_files.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

namespace mote::tool {

namespace {

/// The systems that played on the GPU to the end, in every instance.
std::set<std::string> systems_on_gpu(const Playback& playback) {
    std::set<std::string> names;
    for (std::size_t index = 0; index < playback.effect().system_count(); ++index) {
        if (std::ranges::all_of(playback.instances(), [&](Instance instance) {
                return playback.world().simulation(instance, index) == Simulation::gpu;
            })) {
            names.insert(playback.effect().system(index).name);
        }
    }
    return names;
}

void summarise(const Playback& playback, const std::string& name, bool as_json) {
    const World& world = playback.world();
    Bounds bounds;
    detail::Digest digest;
    for (const Instance instance : playback.instances()) {
        bounds.include(world.bounds(instance));
        digest.add(world.counts(instance).live);
        for (const ParticleState& particle : world.particles(instance)) {
            digest.add(particle);
        }
        for (const std::string& attribute : attribute_names(playback.effect())) {
            for (const Floats& value : world.attribute(instance, attribute)) {
                digest.add(value);
            }
        }
    }
    const Counts counts = world.stats().particles;
    const std::string hash = fmt::format("{:016x}", digest.value());
    const auto [low, high] = bounds;
    const std::set<std::string> on_gpu = systems_on_gpu(playback);

    if (as_json) {
        const Json box = bounds.empty() ? Json()
                                        : Json{{"min", {low.x, low.y, low.z}},
                                               {"max", {high.x, high.y, high.z}}};
        say_json({{"system", name},
                  {"steps", playback.steps()},
                  {"live", counts.live},
                  {"emitted", counts.emitted},
                  {"died", counts.died},
                  {"dropped", counts.dropped},
                  {"bounds", box},
                  {"hash", hash},
                  {"isa", to_string(world.isa())},
                  {"device", on_gpu.empty() ? "cpu" : "gpu"},
                  {"on_gpu", on_gpu}});
        return;
    }
    say(fmt::format("{} after {:g} s ({}, {})", detail::printable(name), playback.time(),
                    counted(playback.steps(), "step"),
                    on_gpu.empty() ? to_string(world.isa()) : "gpu"));
    say(fmt::format("  live     {}\n  emitted  {}\n  died     {}\n  dropped  {}", counts.live,
                    counts.emitted, counts.died, counts.dropped));
    say(bounds.empty() ? "  bounds   none"
                       : fmt::format("  bounds   {:g} {:g} {:g} to {:g} {:g} {:g}", low.x, low.y,
                                     low.z, high.x, high.y, high.z));
    say(fmt::format("  hash     {}", hash));
}

} // namespace

int sim(const Options& options) {
    const std::string extension = extension_of(options.out);
    if (!options.out.empty() && extension != ".csv" && extension != ".ply") {
        throw Stop(fmt::format("--out '{}' must end in .csv or .ply", options.out),
                   exit_wrong_call);
    }
    const Effect effect = load_effect(options);
    const bool is_sequence = !numbered(options.out, 1).empty();
    if (!options.out.empty()) {
        check_writable(is_sequence ? numbered(options.out, 1) : options.out);
    }
    Device device(options, Device::Context::own);
    Playback playback(effect, options, device.gpu_for(effect));
    const auto write = extension == ".csv" ? write_csv : write_ply;
    for (Progress progress("Playing", step_count(options)); playback.steps() < step_count(options);
         progress.advance()) {
        playback.step();
        if (is_sequence) {
            write(numbered(options.out, playback.steps()), playback);
        }
    }
    check_complete(playback.world());
    if (!options.out.empty() && !is_sequence) {
        write(options.out, playback);
    }
    summarise(playback, effect.description().name, options.json);
    return exit_worked;
}

} // namespace mote::tool
