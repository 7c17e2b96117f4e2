#include "runtime/world/budget.hpp"

#include "runtime/world/emission.hpp"

namespace mote::detail {

namespace {

/// What the emitters that exist now will ask for, from a trial run of their clocks.
std::uint64_t foreseen_births(InstanceState& instance, double dt) {
    const CompiledSystem& system = instance.system();
    const std::uint64_t quota =
        static_cast<std::uint64_t>(system.description.quota) + system.most_copies;
    const float distance =
        length(instance.root->target.position - instance.root->pose.position) / instance.scale;
    std::uint64_t total = 0;
    const auto try_out = [&](Clock clock, std::size_t emitter) {
        clock.run(system.emitters[emitter].schedule,
                  interval_of(instance, emitter, dt, instance.time + dt, distance),
                  [&](const Births& births) { total += std::min(births.count, quota); });
    };
    for (std::size_t index = 0; index < instance.sources().size(); ++index) {
        try_out(instance.sources()[index].clock, index);
    }
    for (const Carrier& carrier : instance.carriers) {
        if (carrier.state != Carrier::State::vacant) {
            try_out(carrier.source.clock, carrier.pattern);
        }
    }
    for (const Order& order : instance.orders) {
        total += order.count;
    }
    return std::min(total, quota);
}

/// Sub-emitters are taken to ask for as much as they did last time.
std::uint64_t wanted_by(InstanceState& root, double dt) {
    dt *= root.is_paused ? 0 : root.time_scale;
    if (const double interval = root.pool->effect.interval; interval > 0) {
        const double steps = (root.unplayed + dt) / interval + 1.0 / 64;
        dt = interval * std::floor(std::min<double>(steps, root.system().most_steps));
    }
    std::uint64_t total = 0;
    if (dt > 0) {
        total = std::min<std::uint64_t>(std::exchange(root.offspring, 0), 1U << 31U);
        for_systems(root, [&](InstanceState& instance) { total += foreseen_births(instance, dt); });
    }
    return total;
}

} // namespace

void allot_births(std::span<Pool* const> pools, std::uint64_t room, double dt,
                  Buffer<Claim>& claims) {
    claims.clear();
    std::uint64_t instances = 0;
    std::uint64_t with_offspring = 0;
    for (const Pool* pool : pools) {
        instances += pool->active.size();
        with_offspring += pool->effect.has_offspring ? pool->active.size() : 0;
        for (InstanceState* instance : pool->active) {
            instance->allowance = wanted_by(*instance, dt);
            if (instance->allowance != 0) {
                claims.push_reserved(
                    {&instance->allowance, &instance->budget_credit, instance->handle.slot,
                     static_cast<double>(instance->allowance), instance->priority});
            }
        }
    }

    if (const std::uint64_t total = total_of(claims); total <= room) {
        // The rest is for what no trial foresees, which is mostly offspring.
        const std::uint64_t for_offspring = with_offspring != 0 ? (room - total) / 8 * 7 : 0;
        for (const Pool* pool : pools) {
            for (InstanceState* instance : pool->active) {
                const std::uint64_t extra =
                    (room - total - for_offspring) / instances +
                    (pool->effect.has_offspring ? for_offspring / with_offspring : 0);
                instance->allowance += std::min<std::uint64_t>(extra, 1U << 31U);
            }
        }
        return;
    }
    std::ranges::sort(claims, std::greater{}, &Claim::priority);
    for (std::span<Claim> rest = claims; !rest.empty();) {
        const int priority = rest.front().priority;
        const auto equals = static_cast<std::size_t>(
            std::ranges::find_if(rest,
                                 [&](const Claim& claim) { return claim.priority != priority; }) -
            rest.begin());
        room -= share_out(rest.first(equals), room);
        rest = rest.subspan(equals);
    }
}

} // namespace mote::detail
