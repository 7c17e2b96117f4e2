// The systems of one instance that play on a device.
#pragma once

#include "gpu/drawing/draw_job.hpp"
#include "gpu/instance/ending.hpp"
#include "gpu/instance/report_queue.hpp"
#include "gpu/instance/request_queue.hpp"
#include "gpu/simulation/shaders.hpp"
#include "runtime/draw/draw_item.hpp"

namespace mote::detail::gpu {

/// Instances hold on to it, so a simulator can move to a new context while they still refer to the
/// lost one.
struct SharedDevice {
    explicit SharedDevice(std::unique_ptr<ComputeDevice> device)
        : context(std::move(device)), draw_buffers(context) {}

    Context context;
    DrawBuffers draw_buffers;
};

/// All that a snapshot keeps of a `DeviceInstance`.
struct InstanceImage {
    /// For each system. It has nothing for those that are on the CPU.
    std::vector<std::optional<StoreImage>> stores;
    std::vector<Account> accounts;
    std::deque<ReportQueue::Pending> pending;
    Ending ending;
};

/// These say what plays on the CPU, and why.
std::string lost_message();
std::string fallback_message(const SystemState& system, std::string_view cause);

class DeviceInstance final : public GpuInstance {
public:
    /// It has no systems yet.
    DeviceInstance(std::shared_ptr<SharedDevice> device, InstanceState& instance, Memory& memory);

    /// Compiles a system's shaders. Returns why it cannot play on the device, if it cannot.
    std::string rehearse(const SystemState& system);
    /// Makes a system, which must be empty, play on the device.
    void hold(SystemState& system);
    /// False if the device cannot take it.
    bool load(const InstanceImage& image);

    bool simulate(const SystemState& system) override;
    bool spawn(const SystemState& system, std::span<const SpawnBatch> batches) override;
    bool spawn_offspring() override;
    void exchange_reports(Reports wanted, EventLog& log, StepCounters& counters) override;
    bool finish(bool has_played) override;
    [[nodiscard]] bool may_have_finished() const override { return ending_.is_host_done(); }
    void wake() override { ending_.wake(); }
    [[nodiscard]] std::uint64_t unreported_births() const override;
    void release() override;
    void shift(Vec3 by) override;
    [[nodiscard]] ParticleCopy read(const SystemState& system) override;
    [[nodiscard]] std::shared_ptr<const SavedGpuInstance> save() override;

    /// Writes what an item draws. It holds until the next call for any instance. If it fails, the
    /// systems move to the CPU in their next step.
    std::optional<WrittenBatch> draw(const DrawLayer& item, const Camera& camera);

private:
    struct System {
        System(Context& context, const CompiledSystem& compiled)
            : store(context, compiled), births(context, compiled.layout.attribute_numbers) {}

        ParticleStore store;
        HostBirths births;
    };

    [[nodiscard]] System& own(const SystemState& system) {
        return systems_[system.compiled().index];
    }
    [[nodiscard]] Account& account_of(const SystemState& system) {
        return accounts_[system.compiled().index];
    }
    [[nodiscard]] bool is_playing() const;
    [[nodiscard]] Job job_for(const SystemState& system);
    WrittenBatch queue_layer(const DrawLayer& item, const Camera& camera);
    void queue_lights_of(const SystemState& system);

    /// Makes room for the events of so many particles.
    bool expect_events(const SystemState& system, std::size_t particles, bool are_newborn);
    /// Makes room for so many births. It adds at most `slack` slots beyond the quota, for newborns
    /// that die at once.
    bool expect_births(const SystemState& system, std::uint64_t births, std::uint64_t slack);
    void note_sent(const SystemState& system, const Sent& added);
    void close_report(bool is_silent);
    bool take_reports(Reports wanted);
    /// Runs what is queued. If something has failed, it moves to the CPU instead and returns false.
    bool run_or_fall_back(const SystemState& system);

    std::shared_ptr<SharedDevice> device_;
    InstanceState& instance_;
    Memory& memory_;
    Launcher launcher_;
    std::deque<System> systems_;
    std::vector<Account> accounts_;
    RequestQueue requests_;
    ReportQueue reports_;
    Arrivals arrivals_;
    Ending ending_;
    /// Of sub-emitters, in the step under way.
    std::size_t generations_ = 0;
    /// The system whose drawing has failed.
    const SystemState* failed_ = nullptr;
};

/// Puts a store's particles into its system's pages, which are empty. Those that `system.live`
/// counts and it does not get are counted as dead.
void move_to_pages(const std::optional<StoreImage>& image, SystemState& system, Memory& memory,
                   StepCounters& counters);

std::shared_ptr<const SavedGpuInstance> saved_instance_of(InstanceImage image);

} // namespace mote::detail::gpu
