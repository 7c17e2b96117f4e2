#include "runtime/world/stepper.hpp"

#include "runtime/world/attention.hpp"
#include "runtime/world/crew.hpp"
#include "runtime/world/trails.hpp"

namespace mote::detail {

namespace {

/// Pages that one thread takes at a time from a large instance.
constexpr std::size_t pages_per_task = 8;

/// By the sizes of common caches. A lone page is too short for the processor to follow.
Fetch fetch_for(const Pool& pool, const Layout& layout) {
    const bool has_long_pages = pool.live > pool.active.size() * tile_lanes;
    const std::size_t megabytes =
        pool.live * layout.block_floats / block_lanes * sizeof(float) >> 20U;
    return megabytes < 1                      ? Fetch::nothing
           : megabytes < 12 && has_long_pages ? Fetch::start
                                              : Fetch::all;
}

double time_for(const InstanceState& root, const Turn& turn) {
    return turn.is_alone ? turn.dt : root.is_paused ? 0 : turn.dt * root.time_scale;
}

void end_carriers_step(InstanceState& instance) {
    for (Carrier& carrier : instance.carriers) {
        carrier.from = carrier.to;
        carrier.start = 0;
        carrier.state = carrier.life_left > 0 ? Carrier::State::done : Carrier::State::vacant;
    }
}

} // namespace

bool Stepper::reserve(const CompiledEffect& effect) {
    return emission_.reserve(4 * most_instances) &&
           std::ranges::all_of(effect.systems, [&](const CompiledSystem& system) {
               return nursery_.reserve(system.layout) &&
                      (system.links.empty() ||
                       (due_.reserve(tile_lanes) && journal_.summonses.reserve(tile_lanes)));
           });
}

Tally Stepper::play(const Pool& pool, Group roots, const Turn& turn, Crew* crew) {
    pool_ = &pool;
    crew_ = crew;
    tally_ = {};
    journal_.tells_host = !turn.is_alone;

    // NOLINTNEXTLINE(*-member-init): scratch, written before it is read
    std::array<InstanceState*, most_instances> awake;
    std::size_t count = 0;
    for (InstanceState* root : roots) {
        if (turn.is_by_priority &&
            (root->priority < turn.lowest_priority || root->priority > turn.highest_priority)) {
            continue;
        }
        root->dt = time_for(*root, turn);
        if (root->dt > 0 && (turn.viewers.empty() || attend(*root, turn.viewers, turn.dt))) {
            awake[count++] = root;
        } else {
            root->jump_to_target();
        }
    }
    roots = std::span(awake).first(count);

    if (pool.effect.interval > 0) {
        play_fixed_steps(roots, turn);
    } else {
        for (InstanceState* root : roots) {
            if (root->is_moving) {
                root->head_for(root->target);
            }
        }
        step(roots);
    }

    for (InstanceState* root : roots) {
        root->is_finished = root->live == 0 && root->has_nothing_left();
        tally_.finished += root->is_finished ? 1U : 0U;
    }
    return tally_;
}

void Stepper::play_fixed_steps(Group roots, const Turn& turn) {
    const double interval = pool_->effect.interval;
    const double most_time = interval * pool_->effect.systems.front().most_steps;
    std::array<bool, most_instances> may_wait{};
    std::size_t waiters = 0;
    for (InstanceState* root : roots) {
        // One that is already behind must catch up, whatever it leaves undrawn.
        may_wait[waiters++] =
            !turn.is_alone && root->unplayed < interval && is_frame(*root, root->dt);
        root->flash_ends = std::numeric_limits<double>::infinity();
        root->unplayed += std::exchange(root->dt, interval);
        if (root->unplayed >= most_time + interval) {
            tally_.skipped_time += root->unplayed - most_time;
            root->unplayed = most_time;
        }
    }

    // NOLINTNEXTLINE(*-member-init): scratch, written before it is read
    std::array<InstanceState*, most_instances> due;
    for (std::size_t count = 1; count != 0;) {
        count = 0;
        for (std::size_t index = 0; index < roots.size(); ++index) {
            InstanceState* root = roots[index];
            const double allowance = rounding_allowance(root->time + interval, interval);
            // A step that would end a burst before it is ever drawn waits for the next update.
            if (root->unplayed + allowance < interval ||
                (may_wait[index] && root->flash_ends <= root->time + interval * (1 + 1e-3))) {
                continue;
            }
            root->unplayed -= interval;
            if (root->is_moving) {
                root->head_for(root->target_before_end(root->unplayed, time_for(*root, turn)));
            }
            due[count++] = root;
        }
        step(std::span(due).first(count));
    }
    for (InstanceState* root : roots) {
        root->previous_target = root->target;
    }
}

/// Every system plays its step before any sub-emitter fires, so that a newborn plays only the rest.
void Stepper::step(Group roots) {
    // NOLINTNEXTLINE(*-member-init): scratch, written before it is read
    std::array<InstanceState*, most_instances> next;
    for (Group group = roots; !group.empty();) {
        step_particles(group);
        give_births(group);
        if (group.front()->next == nullptr) {
            break;
        }
        for (std::size_t index = 0; index < group.size(); ++index) {
            next[index] = group[index]->next;
            next[index]->follow_root();
        }
        group = std::span(next).first(group.size());
    }
    if (pool_->effect.has_offspring) {
        answer_summonses();
        for (InstanceState* root : roots) {
            for_systems(*root, end_carriers_step);
        }
    }
}

void Stepper::step_particles(Group group) {
    const Layout& layout = group.front()->system().layout;
    const Fetch fetch = fetch_for(*pool_, layout);
    for (std::size_t index = 0; index < group.size(); ++index) {
        InstanceState& instance = *group[index];
        instance.time += instance.dt;
        ++instance.steps;
        if (layout.trail != 0) {
            count_trail_samples(instance);
        }
        const std::span<Page> pages = instance.pages.all();
        if (crew_ != nullptr && pages.size() >= 2 * pages_per_task && layout.carrier == 0) {
            step_particles_together(instance);
            continue;
        }
        // A tile holds one full page, or about four small instances.
        const std::size_t ahead = std::min(index + (pages.size() > 1 ? 1 : 4), group.size() - 1);
        for (Page& page : pages) {
            tiler_.queue(instance, page,
                         instance.pages.after(page, group[ahead]->pages.all().front()), fetch);
        }
    }
    tiler_.flush();
}

void Stepper::step_particles_together(InstanceState& instance) {
    tiler_.flush();
    const std::span<Page> pages = instance.pages.all();
    const bool tells_host = journal_.tells_host;
    const Fetch fetch = fetch_for(*pool_, instance.system().layout);
    const std::size_t tasks = (pages.size() + pages_per_task - 1) / pages_per_task;
    crew_->share(tasks, [&](Stepper& helper, std::size_t task) {
        const std::span<Page> rest = pages.subspan(task * pages_per_task);
        helper.journal_.tells_host = tells_host;
        helper.tiler_.shares_instance = true;
        for (Page& page : rest.first(std::min(pages_per_task, rest.size()))) {
            helper.tiler_.queue(instance, page, instance.pages.after(page, page), fetch);
        }
        helper.tiler_.flush();
        helper.tiler_.shares_instance = false;
    });
    for (Stepper* helper : crew_->steppers()) {
        journal_.absorb(helper->journal_);
    }

    std::uint32_t live = 0;
    for (const Page& page : pages) {
        live += page.count;
    }
    tally_.died += std::exchange(instance.live, live) - live;
}

void Stepper::give_births(Group group) {
    const bool has_carriers = group.front()->system().most_copies != 0;
    for (InstanceState* instance : group) {
        emission_.plan(*instance);
        if (has_carriers) {
            deliver_with_carriers(*instance);
        } else if (emission_.litters().size() >= most_instances) {
            deliver();
        }
    }
    deliver();
}

/// Newborns may summon more in their turn. Every cycle counts its loops, so this ends.
void Stepper::answer_summonses() {
    while (!journal_.summonses.empty()) {
        due_.swap(journal_.summonses);
        std::ranges::sort(due_, {}, &Summons::rank);
        for (std::span<const Summons> rest = due_; !rest.empty();) {
            InstanceState& target = *rest.front().target;
            const auto is_for_it = [&](const Summons& summons) {
                return summons.target == &target;
            };
            const std::span own(rest.begin(), std::ranges::find_if_not(rest, is_for_it));
            rest = rest.subspan(own.size());
            emission_.plan(own);
            if (target.system().most_copies != 0) {
                deliver_with_carriers(target);
            } else if (rest.empty() || rest.front().target->bound != target.bound) {
                deliver();
            }
        }
        due_.clear();
    }
}

/// A copy born in this step emits for the rest of it, so births come in generations.
void Stepper::deliver_with_carriers(InstanceState& instance) {
    while (!emission_.litters().empty()) {
        deliver();
        emission_.plan_carriers(instance);
    }
}

void Stepper::deliver() {
    if (!emission_.litters().empty()) {
        nursery_.deliver(emission_.litters());
        emission_.clear();
    }
}

} // namespace mote::detail
