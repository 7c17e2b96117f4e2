#include "runtime/world/tiler.hpp"

#include "runtime/world/nursery.hpp"
#include "runtime/world/survey.hpp"
#include "runtime/world/trails.hpp"

#include <cstring>

namespace mote::detail {

void Tiler::queue(InstanceState& instance, Page& page, const Page* upcoming) {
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
    queued_[queued_pages_] = {
        &page,          instance.seed,
        instance.steps, time,
        travel,         upcoming != nullptr ? std::bit_cast<std::uintptr_t>(upcoming->data) : 0};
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
        const std::size_t blocks = blocks_in(page.count);
        const std::uint32_t died = remove_dead(layout, page, &work_.dead[first_block]);
        first_block += blocks;
        if (!shares_instance) {
            owners_[index]->live -= died;
            tally_.died += died;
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
    for (std::size_t lane = 0; layout.carrier != 0 && lane < page.count; ++lane) {
        follow_carrier(owner, layout.particle(page.data, lane));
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

/// Fills each dead slot with the page's last particle; backwards, so that the last one is alive.
std::uint32_t Tiler::remove_dead(const Layout& layout, Page& page, const std::uint8_t* dead) const {
    const std::uint32_t before = page.count;
    for (std::size_t word = (before + 63) / 64; word-- > 0;) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, dead + word * sizeof bits, sizeof bits);
        bits &= ~std::uint64_t{0} >> (64 - std::min<std::size_t>(64, before - word * 64));
        while (bits != 0) {
            const auto bit = static_cast<std::size_t>(63 - std::countl_zero(bits));
            bits ^= std::uint64_t{1} << bit;
            copy_particle(layout, layout.particle(page.data, --page.count),
                          layout.particle(page.data, word * 64 + bit));
        }
    }
    return before - page.count;
}

} // namespace mote::detail
