// Steps the particles that are already alive: gathers pages of one system into tiles, runs the
// kernels on each, and removes the dead.
#pragma once

#include "runtime/events/event_log.hpp"
#include "runtime/instance/effect_group.hpp"

namespace mote::detail {

class TileStepper {
public:
    TileStepper(const Kernels& kernels, Workspace& work, EventLog& log, StepCounters& counters)
        : kernels_(kernels), work_(work), log_(log), counters_(counters) {}

    /// `upcoming` is a page to prefetch meanwhile. Flush before turning to another of an effect's
    /// systems.
    void queue(SystemState& system, Page& page, const Page& upcoming, Prefetch prefetch);
    void flush();

    /// Other threads have pages of the same system, so the caller counts its dead.
    bool shares_system = false;

private:
    void follow_particles(std::size_t index, std::size_t first_block);

    const Kernels& kernels_;
    Workspace& work_;
    EventLog& log_;
    StepCounters& counters_;

    std::array<PageStep, tile_blocks> queued_{};
    /// Of the queued pages.
    std::array<SystemState*, tile_blocks> owners_{};
    std::size_t queued_pages_ = 0;
    std::size_t queued_blocks_ = 0;
    EventKinds watched_ = 0;
};

} // namespace mote::detail
