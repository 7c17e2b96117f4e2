// A GPU as a world sees it. It decides which systems play there.
#pragma once

#include "gpu/instance/device_instance.hpp"

namespace mote::detail::gpu {

class Simulator final : public Gpu {
public:
    explicit Simulator(std::unique_ptr<ComputeDevice> device)
        : device_(std::make_shared<SharedDevice>(std::move(device))) {}

    void adopt(InstanceState& instance, std::optional<Simulation> choice, Memory& memory) override;
    void enter() override { context().enter(); }
    void leave() override { context().leave(); }

    /// False if the instance must play on the CPU.
    bool restore(InstanceState& instance, const InstanceImage& image, Memory& memory);
    /// Takes the old device for lost.
    void replace_device(std::unique_ptr<ComputeDevice> device);

    [[nodiscard]] Context& context() const { return device_->context; }
    /// If it is set, it hears of each system before its shaders are compiled.
    std::function<void(const SystemState&)> on_system;

private:
    std::shared_ptr<SharedDevice> device_;
};

struct ComputeSource {
    /// As in `Effect::system`.
    std::size_t system;
    std::string job;
    std::string source;
};

/// The shaders of the systems that can play on a GPU, for OpenGL 4.3. It needs no device. It adds
/// why the others cannot to `problems`.
std::vector<ComputeSource> compute_sources(const Effect& effect, std::optional<Simulation> choice,
                                           std::vector<std::string>& problems);

} // namespace mote::detail::gpu
