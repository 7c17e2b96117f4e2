#include "gpu/instance/simulator.hpp"

#include <mote/runtime/world.hpp>

namespace mote::detail::gpu {

namespace {

/// It takes every shader, and does nothing.
class NoDevice final : public ComputeDevice {
public:
    void leave() override {}
    void abandon() override {}
    bool is_lost() override { return false; }
    [[nodiscard]] std::size_t most_words() const override { return ~Word{0}; }
    Word allocate(std::size_t /*words*/, bool /*is_for_reading*/) override { return 1; }
    void release(Word /*buffer*/) override {}
    void write(Word /*buffer*/, std::size_t /*offset*/, std::span<const Word> /*words*/) override {}
    void copy(Word /*from*/, Word /*to*/, std::size_t /*offset*/, std::size_t /*words*/) override {}
    bool read(Word /*buffer*/, std::size_t /*offset*/, std::span<Word> /*words*/) override {
        return false;
    }
    Result<Word> compile(const std::string& /*source*/) override { return 1; }
    void release_shader(Word /*shader*/) override {}
    void dispatch(const Dispatch& /*dispatch*/) override {}
    Fence add_fence() override { return nullptr; }
    bool has_passed(Fence /*fence*/) override { return true; }
    void release_fence(Fence /*fence*/) override {}
};

} // namespace

std::vector<ComputeSource> compute_sources(const Effect& effect, std::optional<Simulation> choice,
                                           std::vector<std::string>& problems) {
    std::vector<ComputeSource> sources;
    std::size_t system = 0;
    Simulator simulator(std::make_unique<NoDevice>());
    simulator.on_system = [&](const SystemState& state) { system = state.compiled().index; };
    simulator.context().on_shader = [&](std::string_view job, const Shader& shader) {
        if (std::ranges::none_of(
                sources, [&](const auto& one) { return one.system == system && one.job == job; })) {
            sources.push_back({system, std::string(job), "#version 430\n" + shader.text.source});
        }
    };
    World world({.gpu = &simulator, .simulation = choice});
    const Instance instance = world.spawn(effect);
    std::erase_if(sources, [&](const ComputeSource& one) {
        return world.simulation(instance, one.system) != Simulation::gpu;
    });
    std::ranges::move(simulator.context().problems, std::back_inserter(problems));
    return sources;
}

} // namespace mote::detail::gpu
