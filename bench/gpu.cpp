// Times a step of `fountain` on the GPU, beside a shader that only copies as many bytes, and beside
// the CPU. It uses whatever device it finds: gpu_bench [MILLIONS OF PARTICLES]
#include "gl/compute.hpp"
#include "gpu/instance/simulator.hpp"
#include "tool/canvas.hpp"

#include <mote/script/library.hpp>

#include <fmt/core.h>

#include <chrono>

namespace {

using namespace mote;
namespace gpu = detail::gpu;

constexpr double dt = 1.0 / 60;
constexpr int rounds = 7;

/// It can leave out the shaders' work. That leaves the host's, even on a device that is the CPU.
class TimedDevice final : public gl::Compute {
public:
    void dispatch(const gpu::Dispatch& dispatch) override {
        gpu::Dispatch idle = dispatch;
        idle.groups = idle.groups_buffer = 0;
        Compute::dispatch(is_idle ? idle : dispatch);
    }

    bool is_idle = false;
};

Effect fountain_of(double millions) {
    Description fountain =
        load(MOTE_SOURCE_DIR "/bench/speed.particle").effect("fountain/1M").description();
    fountain.quota = static_cast<int>(fountain.quota * millions);
    fountain.emitters.front().emission_rate *= static_cast<float>(millions);
    return *compile(std::move(fountain));
}

/// Of one call, over as many as take about a tenth of a second.
double milliseconds_of(const std::function<void()>& work) {
    using Clock = std::chrono::steady_clock;
    glFinish();
    const Clock::time_point start = Clock::now();
    int calls = 0;
    for (; calls < 3 || (calls < 50 && Clock::now() - start < std::chrono::milliseconds(100));
         ++calls) {
        work();
    }
    glFinish();
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count() / calls;
}

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// Each thread reads and writes half of `bytes`, in columns as the particles have them.
class Copier {
public:
    Copier(gpu::Context& context, std::size_t particles, std::size_t bytes)
        : launcher_(context), buffer_(context), particles_(particles),
          columns_(bytes / 2 / sizeof(gpu::Word)) {
        const gpu::ContextScope scope(context);
        launcher_.reserve(buffer_, (particles + gpu::group_size) * columns_, 0, 0);
    }

    void run() {
        const gpu::ContextScope scope(launcher_.context);
        launcher_.queue("copy", particles_, [&] {
            const gpu::Bits thread = gpu::thread_index();
            const gpu::Bits first =
                gpu::group_of(thread) * gpu::literal(columns_ * gpu::group_size) +
                gpu::lane_of(thread);
            const auto word = [&](std::size_t column) {
                return first + gpu::literal(column % columns_ * gpu::group_size);
            };
            std::vector<gpu::Bits> values;
            values.reserve(columns_);
            for (std::size_t column = 0; column < columns_; ++column) {
                values.push_back(buffer_.load(word(column)));
            }
            for (std::size_t column = 0; column < columns_; ++column) {
                buffer_.store(word(column + 1), values[column]);
            }
        });
        launcher_.run();
    }

private:
    gpu::Launcher launcher_;
    gpu::DeviceBuffer buffer_;
    std::size_t particles_;
    std::size_t columns_;
};

/// False if the fountain could not play on the GPU.
bool print_row(double millions, gpu::Simulator& simulator, TimedDevice& device) {
    const Effect fountain = fountain_of(millions);
    World on_cpu;
    World on_gpu({.gpu = &simulator, .simulation = Simulation::gpu});
    on_cpu.prewarm(on_cpu.spawn(fountain), 5);
    const Instance instance = on_gpu.spawn(fountain);
    on_gpu.prewarm(instance, 5);
    on_gpu.wait_for_gpu();
    if (on_gpu.simulation(instance) != Simulation::gpu) {
        fmt::print("{}\n", simulator.context().problems.back());
        return false;
    }

    const gpu::Statistics before = simulator.context().statistics;
    on_gpu.update(dt);
    const std::uint64_t dispatches = simulator.context().statistics.dispatches - before.dispatches;
    const std::uint64_t live = on_gpu.counts(instance).live;
    Copier copier(simulator.context(), live, before.step_bytes);
    copier.run();

    std::array<std::vector<double>, 5> figures;
    auto& [steps, copies, of_copy, cpu_steps, of_cpu] = figures;
    for (int round = 0; round < rounds; ++round) {
        steps.push_back(milliseconds_of([&] { on_gpu.update(dt); }));
        copies.push_back(milliseconds_of([&] { copier.run(); }));
        cpu_steps.push_back(milliseconds_of([&] { on_cpu.update(dt); }));
        of_copy.push_back(steps.back() / copies.back());
        of_cpu.push_back(steps.back() / cpu_steps.back());
    }
    device.is_idle = true;
    const double host = milliseconds_of([&] { on_gpu.update(dt); });
    device.is_idle = false;
    fmt::print("| {} | {} | {} | {:.3f} | {:.3f} | {:.2f} | {:.3f} | {:.2f} | {:.3f} |\n", live,
               before.step_bytes, dispatches, median_of(steps), median_of(copies),
               median_of(of_copy), median_of(cpu_steps), median_of(of_cpu), host);
    return true;
}

} // namespace

int main(int count, char** arguments) try {
    const tool::Canvas canvas(1, 1);
    if (!gl::Features::has(43, 31, {})) {
        fmt::print("This OpenGL has no compute shaders.\n");
        return 1;
    }
    auto* device = new TimedDevice;
    gpu::Simulator simulator{std::unique_ptr<TimedDevice>(device)};
    const std::size_t room = device->most_words() / gpu::words_in<Sprite>;
    const double millions = count > 1 ? std::stod(arguments[1]) : room > 12'000'000 ? 10 : 1;

    fmt::print("On {}, in milliseconds:\n\n",
               static_cast<const char*>(static_cast<const void*>(glGetString(GL_RENDERER))));
    fmt::print("| Particles | Bytes each | Dispatches | Step | Copy | Step ÷ copy | CPU's step | "
               "Step ÷ CPU's | Host's part |\n"
               "|---|---|---|---|---|---|---|---|---|\n");
    return print_row(millions / 100, simulator, *device) && print_row(millions, simulator, *device)
               ? 0
               : 1;
} catch (const std::exception& error) {
    fmt::print("{}\n", error.what());
    return 1;
}
