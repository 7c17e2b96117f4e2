// For a build without mote::gl.
#include "tool/console.hpp"
#include "tool/device.hpp"

namespace mote::tool {

struct Device::State {
    const Options& options;
};

Device::Device(const Options& options, Context /*context*/) : state_(new State{options}) {}
Device::~Device() = default;

Gpu* Device::gpu_for(const Effect& effect) {
    if (asks_for_gpu(effect, state_->options)) {
        complain("warning", "particles play on the CPU: this mote was built without OpenGL");
    }
    return nullptr;
}

void Device::warn() {}

std::vector<ComputeFile> compute_files(const Effect& effect, const Options& options) {
    if (asks_for_gpu(effect, options)) {
        complain("warning", "this mote was built without OpenGL, so it writes no compute shaders");
    }
    return {};
}

} // namespace mote::tool
