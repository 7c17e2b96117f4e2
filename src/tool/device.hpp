// The GPU that the tool simulates on. It is started only when some effect asks for it.
#pragma once

#include "tool/options.hpp"

#include <mote/runtime/effect.hpp>
#include <mote/runtime/host.hpp>

namespace mote::tool {

class Device {
public:
    /// Whether an OpenGL context is current for as long as it lives, or it must make its own.
    enum class Context : std::uint8_t { current, own };

    Device(const Options& options, Context context);
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    /// Null if no system of the effect asks for a GPU, or if there is none. It warns of that once.
    Gpu* gpu_for(const Effect& effect);
    /// Says why systems have had to play on the CPU since the last call.
    void warn();

private:
    struct State;

    std::unique_ptr<State> state_;
};

inline bool asks_for_gpu(const Effect& effect, const Options& options) {
    bool asks = false;
    for (std::size_t index = 0; index < effect.system_count(); ++index) {
        asks = asks || options.device.value_or(effect.system(index).simulation) == Simulation::gpu;
    }
    return asks;
}

struct ComputeFile {
    /// As in `Effect::system`.
    std::size_t system;
    std::string job;
    std::string source;
};

/// The compute shaders of the systems that ask for a GPU. It warns of those that cannot have any.
std::vector<ComputeFile> compute_files(const Effect& effect, const Options& options);

} // namespace mote::tool
