#include "runtime/world/budget.hpp"

namespace mote::detail {

namespace {

/// What the emitters that exist now will ask for, from a trial run of their clocks.
std::uint64_t foreseen_births(InstanceState& instance, const CompiledEffect& effect, double dt) {
    if (const double interval = effect.description.iteration_interval; interval > 0) {
        const double steps = (instance.unplayed + dt) / interval + 1.0 / 64;
        dt = interval * std::floor(std::min<double>(steps, effect.most_steps));
    }
    const Interval span{0, dt, instance.time + dt, instance.emission_scale, effect.most_steps};
    const std::uint64_t quota =
        static_cast<std::uint64_t>(effect.description.quota) + effect.most_copies;
    std::uint64_t total = 0;
    const auto try_out = [&](Clock clock, std::size_t emitter) {
        clock.run(effect.emitters[emitter].schedule, span,
                  [&](const Births& births) { total += std::min(births.count, quota); });
    };
    for (std::size_t index = 0; dt > 0 && index < instance.source_count; ++index) {
        try_out(instance.sources()[index].clock, index);
    }
    for (const Carrier& carrier : instance.carriers) {
        if (dt > 0 && carrier.state != Carrier::State::vacant) {
            try_out(carrier.source.clock, carrier.pattern);
        }
    }
    return std::min(total, quota);
}

} // namespace

void allot_births(std::span<Pool* const> pools, std::uint64_t room, double dt,
                  Buffer<Claim>& claims) {
    claims.clear();
    std::uint64_t instances = 0;
    for (const Pool* pool : pools) {
        instances += pool->active.size();
        for (InstanceState* instance : pool->active) {
            instance->allowance = foreseen_births(*instance, pool->effect, dt);
            if (instance->allowance != 0) {
                claims.push_reserved({&instance->allowance, &instance->budget_credit,
                                      instance->slot, static_cast<double>(instance->allowance),
                                      instance->priority});
            }
        }
    }

    if (const std::uint64_t total = total_of(claims); total <= room) {
        // The rest is for what no trial foresees, such as the offspring of copies not yet born.
        for (const Pool* pool : pools) {
            for (InstanceState* instance : pool->active) {
                instance->allowance +=
                    std::min<std::uint64_t>((room - total) / instances, 1U << 31U);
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
