#include "tool/playback.hpp"

#include "tool/console.hpp"

namespace mote::tool {

void set_parameters(World& world, Instance instance, const Options& options) {
    for (const auto& [name, value] : options.parameters) {
        if (instance && !world.set_parameter(instance, name, value)) {
            const std::size_t size = world.parameter_vector(instance, name).size();
            throw Stop(size == 0 ? detail::concat("--set: the effect declares no parameter ",
                                                  detail::quote(name))
                                 : detail::concat("--set: ", detail::quote(name), " takes ",
                                                  counted(size, "number"), ", not ", value.size()));
        }
    }
}

std::uint64_t step_count(const Options& options) {
    return static_cast<std::uint64_t>(std::llround(options.time * options.fps));
}

Playback::Playback(const Effect& effect, const Options& options, Gpu* gpu)
    : effect_(effect), options_(options), jobs_(jobs_for(options.threads)),
      world_({.seed = options.seed,
              .isa = options.isa,
              .jobs = jobs_.get(),
              .gpu = gpu,
              .simulation = options.device}) {
    for (std::size_t index = 0; index < options.instances; ++index) {
        instances_.push_back(world_.spawn(effect));
        set_parameters(world_, instances_.back(), options);
    }
}

void Playback::step() {
    ++steps_;
    if (options_.source_velocity != Vec3{0, 0, 0}) {
        const Vec3 position = detail::assemble<Vec3>([&](auto i) {
            return static_cast<float>(detail::component<i>(options_.source_velocity) * time());
        });
        for (const Instance instance : instances_) {
            if (!world_.move(instance, {.position = position}) && instance) {
                throw Stop("--move takes the source more than 10000000000 units away",
                           exit_wrong_call);
            }
        }
    }
    world_.update(1 / options_.fps);
    world_.wait_for_gpu();
}

void check_complete(const World& world) {
    const WorldStats stats = world.stats();
    if (stats.failed_allocations != 0) {
        throw Stop("out of memory");
    }
    if (stats.lost_events != 0) {
        complain("warning",
                 detail::concat("sub-emitters lost ", counted(stats.lost_events, "event"),
                                "; in one step, the GPU takes 262,144, and goes round a cycle of "
                                "sub-emitters 16 times"));
    }
    if (stats.skipped_time > 0) {
        complain("warning",
                 detail::concat("time was skipped: a frame would take more than the limit of ",
                                Limits{}.fixed_steps,
                                " fixed steps or restarts of an emitter; raise --fps"));
    }
}

} // namespace mote::tool
