#include "tool/device.hpp"

#include "gpu/instance/simulator.hpp"
#include "tool/canvas.hpp"
#include "tool/console.hpp"

#include <mote/gl/simulator.hpp>

namespace mote::tool {

struct Device::State {
    const Options& options;
    Context context;
    bool has_started = false;
    std::optional<Canvas> canvas{};
    gl::Simulator simulator{};
};

Device::Device(const Options& options, Context context) : state_(new State{options, context}) {}

Device::~Device() {
    warn();
}

Gpu* Device::gpu_for(const Effect& effect) {
    if (!asks_for_gpu(effect, state_->options)) {
        return nullptr;
    }
    if (!std::exchange(state_->has_started, true)) {
        try {
            if (state_->context == Context::own) {
                state_->canvas.emplace(1, 1);
            }
            state_->simulator = or_stop(gl::Simulator::create());
        } catch (const Stop& stop) {
            complain("warning", detail::concat("particles play on the CPU: ", stop.what()));
        }
    }
    return state_->simulator.gpu();
}

void Device::warn() {
    for (const std::string& problem : state_->simulator.take_problems()) {
        complain("warning", problem);
    }
}

std::vector<ComputeFile> compute_files(const Effect& effect, const Options& options) {
    std::vector<std::string> problems;
    std::vector<ComputeFile> files;
    for (auto& [system, job, source] :
         detail::gpu::compute_sources(effect, options.device, problems)) {
        files.push_back({system, std::move(job), std::move(source)});
    }
    for (const std::string& problem : problems) {
        complain("warning", problem);
    }
    return files;
}

} // namespace mote::tool
