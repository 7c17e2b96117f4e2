#include "runtime/world/tiler.hpp"

#include "runtime/world/nursery.hpp"
#include "runtime/world/survey.hpp"
#include "runtime/world/trails.hpp"

namespace mote::detail {

namespace {

/// Few particles carry an emitter, so it looks at a block's slots all at once.
void follow_carriers(InstanceState& owner, const Page& page) {
    const Layout& layout = owner.system().layout;
    for (std::size_t first = 0; first < page.count; first += block_lanes) {
        const float* block = layout.particle(page.data, first);
        std::array<std::uint64_t, block_lanes / 2> pairs{};
        std::memcpy(pairs.data(), block + layout.carrier, sizeof pairs);
        const bool has_any = (pairs[0] | pairs[1] | pairs[2] | pairs[3]) != 0;
        for (std::size_t lane = 0; has_any && lane < std::min(page.count - first, block_lanes);
             ++lane) {
            follow_carrier(owner, block + lane);
        }
    }
}

} // namespace

void Tiler::queue(InstanceState& instance, Page& page, const Page& upcoming, Fetch fetch) {
    if (page.count == 0) {
        return;
    }
    if (queued_blocks_ + blocks_in(page.count) > tile_blocks) {
        flush();
    }
    const CompiledSystem& system = instance.system();
    if (system.needs_surroundings) {
        write_surroundings(instance, work_.surroundings.data(), queued_pages_ * block_lanes,
                           (queued_pages_ + 1) * block_lanes);
    }
    if (system.layout.trail != 0) {
        open_trails(instance, page);
    }
    const auto time = static_cast<float>(instance.dt);
    const float travel = system.description.local_space ? time : time * instance.scale;
    queued_[queued_pages_] = {&page, instance.seed, instance.steps,
                              time,  travel,        std::bit_cast<std::uintptr_t>(upcoming.data),
                              fetch};
    owners_[queued_pages_++] = &instance;
    queued_blocks_ += blocks_in(page.count);
    watched_ |= instance.watched;
}

void Tiler::flush() {
    if (queued_pages_ == 0) {
        return;
    }
    const BoundSystem& bound = *owners_.front()->bound;
    const Layout& layout = bound.program.layout;
    work_.is_watched = needs_watching(bound.system, std::exchange(watched_, 0));
    work_.scenery = &bound.scenery;
    kernels_.step_pages(bound.program, std::span(queued_).first(queued_pages_), work_);

    std::size_t first_block = 0;
    for (std::size_t index = 0; index < queued_pages_; ++index) {
        if (work_.is_watched || layout.trail != 0) {
            look_after(index, first_block);
        }
        Page& page = *queued_[index].page;
        const std::uint32_t before = page.count;
        const std::uint8_t* dead = &work_.dead[first_block];
        first_block += blocks_in(before);
        if (before <= 64 && dead_among(dead, 0, before) == 0) {
            continue;
        }
        kernels_.remove_dead(layout, page, dead);
        if (!shares_instance) {
            owners_[index]->live -= before - page.count;
            tally_.died += before - page.count;
        }
    }
    queued_pages_ = queued_blocks_ = 0;
}

/// Sees to a page's trails, carriers and events while its dead are still in place.
void Tiler::look_after(std::size_t index, std::size_t first_block) {
    const Page& page = *queued_[index].page;
    InstanceState& owner = *owners_[index];
    const Layout& layout = owner.system().layout;
    if (layout.trail != 0) {
        close_trails(owner, page);
    }
    if (layout.carrier != 0) {
        follow_carriers(owner, page);
    }
    if (owner.watched == 0) {
        return;
    }
    for (const Impact& impact : std::span(work_.impacts).first(work_.impact_count)) {
        if (const std::size_t lane = impact.lane - first_block * block_lanes; lane < page.count) {
            journal_.note_impact(owner, layout.particle(page.data, lane), impact);
        }
    }
    for (std::size_t block = 0; block < blocks_in(page.count); ++block) {
        for (unsigned dead = work_.dead[first_block + block]; dead != 0; dead &= dead - 1) {
            const auto lane =
                block * block_lanes + static_cast<std::size_t>(std::countr_zero(dead));
            journal_.note_death(owner, layout.particle(page.data, lane));
        }
    }
}

} // namespace mote::detail
