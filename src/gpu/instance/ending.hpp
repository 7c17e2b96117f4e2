// Finds the moment at which an instance finished, which reports show only some updates later. A
// finished instance's clock stands still, and its random numbers go by that if it is used again.
#pragma once

#include "runtime/instance/instance_state.hpp"

namespace mote::detail::gpu {

class Ending {
public:
    /// After each update that it has played.
    void note_update(const InstanceState& instance);
    /// For each report in turn, with the clock as it was at the end of that report's update.
    void note_report(const Timeline& then, bool shows_nothing);
    void wake() { host_done_.reset(); }

    /// Its emitters have stopped, and it has no particles on the CPU.
    [[nodiscard]] bool is_host_done() const { return host_done_.has_value(); }
    /// For an instance that has nothing left, and whose host is done.
    void put_clock_back(InstanceState& instance) const;

private:
    /// Each is the clock at the first of the updates since which that has held.
    std::optional<Timeline> host_done_;
    std::optional<Timeline> device_empty_;
};

} // namespace mote::detail::gpu
