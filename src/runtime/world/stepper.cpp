#include "runtime/world/stepper.hpp"

#include "runtime/world/attention.hpp"
#include "runtime/world/crew.hpp"

#include <cstring>

namespace mote::detail {

namespace {

/// Pages that one thread takes at a time from a large instance.
constexpr std::size_t pages_per_task = 8;

std::size_t blocks_in(std::uint32_t count) {
    return (count + block_lanes - 1) / block_lanes;
}

} // namespace

Tally Stepper::play(const Pool& pool, Group instances, double dt,
                    std::span<const Viewpoint> viewers, Crew* crew) {
    pool_ = &pool;
    crew_ = crew;
    tally_ = {};

    std::array<InstanceState*, most_instances> awake;
    if (!viewers.empty()) {
        std::size_t count = 0;
        for (InstanceState* instance : instances) {
            if (attend(*instance, pool.effect, viewers, dt)) {
                awake[count++] = instance;
            } else {
                instance->put_at(instance->target);
            }
        }
        instances = std::span(awake).first(count);
    }

    if (pool.effect.description.iteration_interval > 0) {
        play_fixed_steps(instances, dt);
    } else {
        for (InstanceState* instance : instances) {
            if (instance->is_moving) {
                instance->head_for(instance->target);
            }
        }
        step(instances, dt);
    }

    for (InstanceState* instance : instances) {
        instance->is_finished = instance->has_nothing_left();
        tally_.finished += instance->is_finished ? 1U : 0U;
    }
    return tally_;
}

void Stepper::play_fixed_steps(Group group, double dt) {
    const double interval = pool_->effect.description.iteration_interval;
    const double most_time = interval * pool_->effect.most_steps;
    for (InstanceState* instance : group) {
        instance->unplayed += dt;
        if (instance->unplayed >= most_time + interval) {
            tally_.skipped_time += instance->unplayed - most_time;
            instance->unplayed = most_time;
        }
    }

    std::array<InstanceState*, most_instances> due;
    for (std::size_t count = 1; count != 0;) {
        count = 0;
        for (InstanceState* instance : group) {
            if (instance->unplayed + rounding_allowance(instance->time + interval, interval) >=
                interval) {
                instance->unplayed -= interval;
                if (instance->is_moving) {
                    const auto fraction =
                        static_cast<float>(std::clamp(1 - instance->unplayed / dt, 0.0, 1.0));
                    const bool has_arrived =
                        fraction == 1 || instance->previous_target == instance->target;
                    instance->head_for(has_arrived ? instance->target
                                                   : between(instance->previous_target,
                                                             instance->target, fraction));
                }
                due[count++] = instance;
            }
        }
        step(std::span(due).first(count), interval);
    }
    for (InstanceState* instance : group) {
        instance->previous_target = instance->target;
    }
}

void Stepper::step(Group group, double dt) {
    const bool has_carriers = pool_->effect.most_copies != 0;
    for (std::size_t index = 0; index < group.size(); ++index) {
        InstanceState* instance = group[index];
        instance->time += dt;
        ++instance->steps;
        const std::span<Page> pages = instance->pages.all();
        if (crew_ != nullptr && pages.size() >= 2 * pages_per_task && !has_carriers) {
            step_particles_together(*instance, dt);
            continue;
        }
        // A tile holds one full page, or about four small instances.
        const std::size_t ahead = std::min(index + (pages.size() > 1 ? 1 : 4), group.size() - 1);
        for (Page& page : pages) {
            queue(*instance, page,
                  &page != &pages.back() ? *(&page + 1) : group[ahead]->pages.all().front(), dt);
        }
    }
    run_tile();

    if (has_carriers) {
        for (InstanceState* instance : group) {
            give_births_with_carriers(*instance, dt);
        }
    } else {
        give_births(group, dt);
    }
}

void Stepper::step_particles_together(InstanceState& instance, double dt) {
    run_tile();
    const std::span<Page> pages = instance.pages.all();
    const Pool* pool = pool_;
    crew_->share((pages.size() + pages_per_task - 1) / pages_per_task, [&](Stepper& helper,
                                                                           std::size_t task) {
        const std::span<Page> rest = pages.subspan(task * pages_per_task);
        if (&helper != this) {
            helper.pool_ = pool;
        }
        helper.shares_instance_ = true;
        for (Page& page : rest.first(std::min(pages_per_task, rest.size()))) {
            helper.queue(instance, page, &page != &pages.back() ? *(&page + 1) : page, dt);
        }
        helper.run_tile();
        helper.shares_instance_ = false;
    });

    std::uint32_t live = 0;
    for (const Page& page : pages) {
        live += page.count;
    }
    tally_.died += std::exchange(instance.live, live) - live;
}

void Stepper::queue(InstanceState& instance, Page& page, const Page& upcoming, double dt) {
    if (page.count == 0) {
        return;
    }
    if (queued_blocks_ + blocks_in(page.count) > tile_blocks) {

        run_tile();
    }
    const auto time = static_cast<float>(dt);
    const float travel = pool_->effect.description.local_space ? time : time * instance.scale;
    queued_[queued_pages_] = {&page, instance.seed, instance.steps,
                              time,  travel,        std::bit_cast<std::uintptr_t>(upcoming.data)};
    owners_[queued_pages_++] = &instance;
    queued_blocks_ += blocks_in(page.count);
}

void Stepper::run_tile() {
    if (queued_pages_ == 0) {
        return;
    }
    kernels_.step_pages(pool_->program, std::span(queued_).first(queued_pages_), work_);

    const Layout& layout = pool_->effect.layout;
    const std::uint8_t* dead = work_.dead.data();
    for (std::size_t index = 0; index < queued_pages_; ++index) {
        Page& page = *queued_[index].page;
        InstanceState& owner = *owners_[index];
        for (std::size_t lane = 0; layout.carrier != 0 && lane < page.count; ++lane) {
            follow_carrier(owner, layout.particle(page.data, lane), layout);
        }
        const std::size_t blocks = blocks_in(page.count);
        const std::uint32_t died = remove_dead(page, dead);
        dead += blocks;
        if (!shares_instance_) {
            owner.live -= died;
            tally_.died += died;
        }
    }
    queued_pages_ = queued_blocks_ = 0;
}

/// Fills each dead slot with the page's last particle; backwards, so that the last one is alive.
std::uint32_t Stepper::remove_dead(Page& page, const std::uint8_t* dead) const {
    const Layout& layout = pool_->effect.layout;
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

void Stepper::give_births(Group group, double dt) {
    for (InstanceState* instance : group) {
        emission_.plan(*instance, pool_->effect, dt, true);
        if (emission_.litters().size() >= most_instances) {
            deliver(dt);
        }
    }
    deliver(dt);
}

/// A copy born in this step emits for the rest of it, so births come in generations.
void Stepper::give_births_with_carriers(InstanceState& instance, double dt) {
    emission_.plan(instance, pool_->effect, dt, true);
    while (!emission_.litters().empty()) {
        deliver(dt);
        emission_.plan(instance, pool_->effect, dt, false);
    }
    for (Carrier& carrier : instance.carriers) {
        carrier.from = carrier.to;
        carrier.start = 0;
        carrier.state = carrier.life_left > 0 ? Carrier::State::done : Carrier::State::vacant;
    }
}

void Stepper::deliver(double dt) {
    nursery_.deliver(*pool_, emission_.litters(), dt);
    emission_.clear();
}

} // namespace mote::detail
