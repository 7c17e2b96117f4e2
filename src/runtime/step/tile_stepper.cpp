#include "runtime/step/tile_stepper.hpp"

#include "runtime/instance/detached_trails.hpp"
#include "runtime/instance/extrapolation.hpp"
#include "runtime/instance/spaces.hpp"
#include "runtime/instance/trails.hpp"
#include "runtime/spawn/emitted_emitters.hpp"

namespace mote::detail {

void TileStepper::queue(SystemState& system, Page& page, const Page& upcoming, Prefetch prefetch) {
    if (page.count == 0) {
        return;
    }
    if (queued_blocks_ + blocks_in(page.count) > tile_blocks) {
        flush();
    }
    if (system.compiled().needs_surroundings) {
        write_surroundings(system, work_.surroundings.data(), queued_pages_ * block_lanes,
                           (queued_pages_ + 1) * block_lanes);
    }
    if (system.inputs != nullptr) {
        work_.inputs[queued_pages_] = &system.inputs->stage_inputs();
    }
    if (system.layout().trail != 0) {
        begin_trails(system, page);
    }
    if (system.layout().previous != 0) {
        keep_previous_columns(system, page);
    }
    const InstanceState& instance = system.instance;
    const auto dt = static_cast<float>(instance.timeline.dt);
    queued_[queued_pages_] = {
        .page = &page,
        .seed = system.seed,
        .step = instance.timeline.steps,
        .dt = dt,
        .travel = system.description().local_space ? dt : dt * instance.motion.scale,
        .upcoming = std::bit_cast<std::uintptr_t>(upcoming.data),
        .prefetch = prefetch};
    owners_[queued_pages_++] = &system;
    queued_blocks_ += blocks_in(page.count);
    watched_ |= system.watched;
}

void TileStepper::flush() {
    if (queued_pages_ == 0) {
        return;
    }
    const BoundSystem& bound = owners_.front()->bound;
    const Layout& layout = bound.program.layout;
    work_.records_events = needs_watching(layout, std::exchange(watched_, 0));
    work_.scene = &bound.scene;
    kernels_.step_pages(bound.program, std::span(queued_).first(queued_pages_), work_);

    std::size_t first_block = 0;
    for (std::size_t index = 0; index < queued_pages_; ++index) {
        if (work_.records_events || layout.trail != 0) {
            follow_particles(index, first_block);
        }
        Page& page = *queued_[index].page;
        const std::uint32_t before = page.count;
        const std::uint8_t* dead = &work_.dead[first_block];
        first_block += blocks_in(before);
        if (before <= 64 && dead_among(dead, 0, before) == 0) {
            continue;
        }
        kernels_.remove_dead(layout, page, dead);
        if (!shares_system) {
            owners_[index]->live -= before - page.count;
            counters_.died += before - page.count;
        }
    }
    queued_pages_ = queued_blocks_ = 0;
}

/// Updates a page's trails, emitted emitters and events while its dead are still in place.
void TileStepper::follow_particles(std::size_t index, std::size_t first_block) {
    const Page& page = *queued_[index].page;
    SystemState& owner = *owners_[index];
    const Layout& layout = owner.layout();
    if (layout.trail != 0) {
        end_trails(owner, page);
    }
    if (layout.emitter_slot != 0) {
        follow_emitted_emitters(owner, page);
    }
    if (owner.watched == 0) {
        return;
    }
    for (const Impact& impact : std::span(work_.impacts).first(work_.impact_count)) {
        if (const std::size_t lane = impact.lane - first_block * block_lanes; lane < page.count) {
            log_.log_collision(owner, layout.particle(page.data, lane), impact);
        }
    }
    for (std::size_t block = 0; block < blocks_in(page.count); ++block) {
        for (unsigned dead = work_.dead[first_block + block]; dead != 0; dead &= dead - 1) {
            const auto lane =
                block * block_lanes + static_cast<std::size_t>(std::countr_zero(dead));
            log_.log_death(owner, layout.particle(page.data, lane));
            if (owner.compiled().keeps_detached_trails()) {
                detach_trail(owner, layout.particle(page.data, lane));
            }
        }
    }
}

} // namespace mote::detail
