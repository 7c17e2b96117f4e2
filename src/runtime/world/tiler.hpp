// Steps the particles that are already alive: gathers pages of one system into tiles, runs each,
// and removes the dead.
#pragma once

#include "runtime/world/journal.hpp"
#include "runtime/world/pool.hpp"

namespace mote::detail {

class Tiler {
public:
    Tiler(const Kernels& kernels, Workspace& work, Journal& journal, Tally& tally)
        : kernels_(kernels), work_(work), journal_(journal), tally_(tally) {}

    /// `upcoming` is a page to fetch meanwhile. Flush before turning to another system.
    void queue(InstanceState& instance, Page& page, const Page& upcoming, Fetch fetch);
    void flush();

    /// Other threads have pages of the same instance, so the caller counts its dead.
    bool shares_instance = false;

private:
    void look_after(std::size_t index, std::size_t first_block);

    const Kernels& kernels_;
    Workspace& work_;
    Journal& journal_;
    Tally& tally_;

    std::array<PageStep, tile_blocks> queued_{};
    /// Of the queued pages.
    std::array<InstanceState*, tile_blocks> owners_{};
    std::size_t queued_pages_ = 0;
    std::size_t queued_blocks_ = 0;
    EventKinds watched_ = 0;
};

/// Whether the kernels must list impacts and stop the dying.
inline bool needs_watching(const CompiledSystem& system, EventKinds watched) {
    return (watched & ~kind_bit(SubEmitter::On::birth)) != 0 || system.layout.carrier != 0;
}

} // namespace mote::detail
