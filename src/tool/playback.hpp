// One run of an effect, as the shared flags describe it.
#pragma once

#include "tool/options.hpp"
#include "tool/platform.hpp"

#include <mote/runtime/world.hpp>

namespace mote::tool {

/// round(time × fps).
std::uint64_t step_count(const Options& options);

/// Those of `--set`. It stops the tool if the effect lacks one.
void set_parameters(World& world, Instance instance, const Options& options);

/// Warns if time was skipped, and stops the tool if memory ran out.
void check_complete(const World& world);

class Playback {
public:
    /// With no `gpu` it plays on the CPU. With one, each step waits for it, so nothing comes late.
    Playback(const Effect& effect, const Options& options, Gpu* gpu = nullptr);

    void step();

    [[nodiscard]] const Effect& effect() const { return effect_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] std::span<const Instance> instances() const { return instances_; }
    [[nodiscard]] std::uint64_t steps() const { return steps_; }
    [[nodiscard]] double time() const { return static_cast<double>(steps_) / options_.fps; }

private:
    Effect effect_;
    const Options& options_;
    std::unique_ptr<JobSystem> jobs_;
    World world_;
    std::vector<Instance> instances_;
    std::uint64_t steps_ = 0;
};

} // namespace mote::tool
