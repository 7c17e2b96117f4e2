// How a world reaches a GPU. The `gpu` layer implements these classes, so the runtime links no
// graphics library. A world calls them only on the thread that called it.
#pragma once

#include "runtime/kernels/layout.hpp"

#include <mote/runtime/description.hpp>
#include <mote/runtime/host.hpp>

#include <memory>

namespace mote {

namespace detail {

class EventLog;
class Memory;
struct InstanceState;
struct SpawnBatch;
struct StepCounters;
struct SystemState;

/// Particles that have been read back from a GPU.
struct ParticleCopy {
    std::vector<float> blocks;
    std::uint32_t count = 0;
    std::uint32_t next_id = 0;

    void for_each(const Layout& layout, const auto& visit) const {
        for (std::size_t index = 0; index < count; ++index) {
            visit(layout.particle(blocks.data(), index));
        }
    }
};

/// What a GPU last reported of a system, which is a few updates old. So are the system's counts.
struct GpuReadings {
    /// It holds the trails too.
    Extent extent{};
    float greatest_speed = 0;
    float largest_mesh_scale = 1;
    /// The brightest particles, if they are lights.
    ParticleCopy lights{};
    /// It is false from the moment that the system may have had a birth.
    bool is_empty = true;
};

/// Which reports to take in.
enum class Reports : std::uint8_t {
    /// Those that are due in this update and have arrived.
    due,
    /// Those that were due in earlier updates. This and the next wait for them.
    overdue,
    all
};

class SavedGpuInstance;

/// The systems of one instance that play on a GPU. Their pages are empty. If the GPU fails them,
/// they all move to the CPU, and the call that finds that out returns false.
class GpuInstance {
public:
    virtual ~GpuInstance() = default;

    /// These two are a system's step. `spawn` applies the quota, and must be called even if there
    /// are no batches.
    virtual bool simulate(const SystemState& system) = 0;
    virtual bool spawn(const SystemState& system, std::span<const SpawnBatch> batches) = 0;
    /// Spawns one generation of what sub-emitters have asked for. False if there can be none.
    virtual bool spawn_offspring() = 0;
    /// Asks for a report of the steps since the last call, and takes in earlier ones.
    virtual void exchange_reports(Reports wanted, EventLog& log, StepCounters& counters) = 0;
    /// Whether the whole instance has finished. Reports show that late, so if it has, its clock is
    /// put back to when it did. `has_played` is true at the end of an update that it took part in.
    virtual bool finish(bool has_played) = 0;
    /// Whether only reports can tell that it has not.
    [[nodiscard]] virtual bool may_have_finished() const = 0;
    /// For when the host has given it more to do.
    virtual void wake() = 0;
    /// The most that there can have been which no report has counted yet.
    [[nodiscard]] virtual std::uint64_t unreported_births() const = 0;

    /// Gives back the memory of its particles.
    virtual void release() = 0;
    virtual void shift(Vec3 by) = 0;
    /// These two wait for the GPU.
    [[nodiscard]] virtual ParticleCopy read(const SystemState& system) = 0;
    [[nodiscard]] virtual std::shared_ptr<const SavedGpuInstance> save() = 0;
};

class SavedGpuInstance {
public:
    virtual ~SavedGpuInstance() = default;

    /// For an instance whose other state has just been restored. If `gpu` is null or cannot take
    /// the particles, they go to the CPU, and `counters` gets what had not been reported.
    virtual void restore(InstanceState& instance, Gpu* gpu, Memory& memory,
                         StepCounters& counters) const = 0;
    [[nodiscard]] virtual std::size_t bytes() const = 0;
};

} // namespace detail

class Gpu {
public:
    virtual ~Gpu() = default;

    /// Takes over those systems of a new instance that ask for a GPU and can run on one. With a
    /// `choice`, all of them ask for that instead.
    virtual void adopt(detail::InstanceState& instance, std::optional<Simulation> choice,
                       detail::Memory& memory) = 0;

    /// The host's graphics state is saved and restored once for the outermost pair of these.
    virtual void enter() = 0;
    virtual void leave() = 0;
};

namespace detail {

class GpuScope {
public:
    /// `gpu` may be null.
    explicit GpuScope(Gpu* gpu) : gpu_(gpu) {
        if (gpu_ != nullptr) {
            gpu_->enter();
        }
    }
    ~GpuScope() {
        if (gpu_ != nullptr) {
            gpu_->leave();
        }
    }
    GpuScope(const GpuScope&) = delete;
    GpuScope& operator=(const GpuScope&) = delete;

private:
    Gpu* gpu_;
};

} // namespace detail

} // namespace mote
