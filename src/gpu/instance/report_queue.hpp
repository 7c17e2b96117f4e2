// Brings reports back from the device without waiting for it.
#pragma once

#include "gpu/instance/accounts.hpp"

#include <deque>

namespace mote::detail::gpu {

class ReportQueue {
public:
    /// A report is taken in so many updates after its own, or later if the device is behind. So
    /// while it keeps up, every run sees the same counts in the same update.
    static constexpr int lag = 3;

    struct Pending {
        Report report;
        int age = 0;
        /// Both are null once its words have been read.
        std::shared_ptr<DeviceBuffer> buffer{};
        ComputeDevice::Fence fence = nullptr;
    };

    ReportQueue(Launcher& launcher, const CompiledEffect& effect)
        : layout(effect), launcher_(launcher), idle_(launcher.context) {}
    ~ReportQueue() { clear(); }
    ReportQueue(const ReportQueue&) = delete;
    ReportQueue& operator=(const ReportQueue&) = delete;

    /// Starts a report unless one is open, and makes room in it for so many more events.
    bool open(double step_time, std::size_t events);
    /// Null unless one is open.
    [[nodiscard]] const Report* current() const { return current_ ? &current_->report : nullptr; }
    /// With none open, it is a stand-in for compiling shaders.
    [[nodiscard]] const DeviceBuffer& buffer() const {
        return current_ ? *current_->buffer : idle_;
    }
    /// Once all its words have been asked for.
    void close(std::span<const Account> accounts, const Timeline& clock, bool is_silent);

    /// Calls `take` for each of those reports, oldest first. `Reports::due` counts as an update,
    /// and waits only if it is `punctual`. False if one cannot be read.
    bool collect(Reports wanted, bool punctual, const std::function<void(const Report&)>& take);

    void shift(Vec3 by);
    void clear();
    /// For a snapshot. It waits.
    [[nodiscard]] std::optional<std::deque<Pending>> save();
    void restore(const std::deque<Pending>& saved) { pending_ = saved; }

    const ReportLayout layout;

private:
    bool read(Pending& pending);
    void release_fence(Pending& pending) const;

    Launcher& launcher_;
    DeviceBuffer idle_;
    std::optional<Pending> current_;
    std::deque<Pending> pending_;
    std::vector<std::shared_ptr<DeviceBuffer>> spare_;
};

} // namespace mote::detail::gpu
