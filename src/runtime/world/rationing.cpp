#include "runtime/world/rationing.hpp"

namespace mote::detail {

namespace {

/// Free slots beyond which emitters no longer count as rivals.
constexpr std::uint64_t ample_room = 8;

/// How often a slot may be handed on in one step. It keeps a very long update quick.
constexpr std::uint64_t most_reuses = 64;

/// Gives up those of a litter's births that would be dead by the end of the step anyway.
void skip_doomed(Births& births, double longest_life, double dt, std::uint64_t at_most) {
    const double too_early = dt * (1 + 1e-6) - longest_life - births.first;
    if (too_early > 0 && births.spacing > 0) {
        const auto most = static_cast<double>(std::min(births.count, at_most));
        const auto doomed =
            static_cast<std::uint64_t>(std::min(too_early / births.spacing + 1, most));
        births.first += static_cast<double>(doomed) * births.spacing;
        births.count -= doomed;
    }
}

/// Births that die within their own step hand their slots on to later ones. Returns for how many
/// births that makes room, if the emitters never need more than `room` slots at once.
std::uint64_t reused_slots(std::span<const Litter> litters, const CompiledSystem& system,
                           std::uint64_t room) {
    std::uint64_t total = 0;
    std::uint64_t at_once = 0;
    for (const Litter& litter : litters) {
        const auto [count, first, spacing] = litter.births;
        const double life = system.emitters[litter.emitter].longest_life;
        const bool is_short = life < spacing * static_cast<double>(count);
        total += count;
        at_once +=
            is_short ? static_cast<std::uint64_t>(std::ceil(life / spacing * (1 - 1e-6))) : count;
    }
    return at_once <= room ? std::min(total - at_once, room * most_reuses) : 0;
}

Source& source_of(const Litter& litter) {
    InstanceState& instance = *litter.instance;
    return litter.carrier != 0 ? instance.carriers[litter.carrier - 1].source
                               : instance.sources()[litter.emitter];
}

/// Whether its refused births go into arrears.
bool can_wait(const Litter& litter, const CompiledSystem& system) {
    return litter.carrier == 0 && litter.order == nullptr && system.emitters.size() > 1 &&
           !system.emitters[litter.emitter].schedule.bursts;
}

/// One that can wait claims in every step, so it weighs what it asks for in an average one.
double weight_of(const Litter& litter, const CompiledSystem& system, double dt) {
    const auto count = static_cast<double>(litter.births.count);
    const Schedule& schedule = system.emitters[litter.emitter].schedule;
    const bool is_steady = schedule.rate_over_distance == 0 && schedule.keyed == nullptr;
    return can_wait(litter, system) && is_steady ? std::min(count, schedule.rate * dt) : count;
}

} // namespace

/// Cuts the litters that `includes` picks down to `room`, and returns how many births are left.
std::uint64_t Rationing::ration(std::span<Litter> litters, std::uint64_t room,
                                const auto& includes) {
    const CompiledSystem& system = litters.front().instance->system();
    const double dt = litters.front().instance->dt;
    std::uint64_t total = 0;
    std::uint64_t fresh = 0;
    bool is_contested = false;
    for (const Litter& litter : litters) {
        if (includes(litter)) {
            total += litter.births.count;
            fresh += litter.asked != 0 ? litter.births.count : 0;
            is_contested =
                is_contested || (can_wait(litter, system) && source_of(litter).arrears != 0);
        }
    }
    if (total <= room && (!is_contested || total + ample_room <= room)) {
        return total;
    }
    room = std::min(room, fresh); // while room is short, arrears are made up only at a rival's cost
    const bool can_share = room > 0 && claims_.reserve(litters.size());
    claims_.clear();
    for (Litter& litter : litters) {
        if (includes(litter) && can_share) {
            const std::uint64_t before = litter.births.count;
            skip_doomed(litter.births, system.emitters[litter.emitter].longest_life, dt,
                        total - std::min(total, room));
            total -= before - litter.births.count;
            claims_.push_reserved({&litter.births.count, &source_of(litter).credit,
                                   static_cast<std::size_t>(&litter - litters.data()),
                                   weight_of(litter, system, dt)});
        } else if (includes(litter)) {
            litter.births.count = 0;
        }
    }
    const std::uint64_t granted = share_out(claims_, room);
    // What is granted is spread over the time that all of it would have taken.
    for (const Claim& claim : claims_) {
        Births& births = litters[claim.order].births;
        if (births.count != 0 && claim.wanted > births.count) {
            births.spacing *= static_cast<double>(claim.wanted) / static_cast<double>(births.count);
        }
    }
    return granted;
}

/// Copies have a quota for each pattern. Returns how many live now.
std::uint64_t Rationing::grant_copies(InstanceState& instance, std::span<Litter> litters) {
    const CompiledSystem& system = instance.system();
    std::uint64_t living = 0;
    std::size_t slots_needed = instance.carriers.size();
    for (std::size_t pattern = 0; pattern < system.emitters.size(); ++pattern) {
        if (system.emitters[pattern].role.is_pattern) {
            const auto makes_it = [&](const Litter& litter) {
                return system.emitters[litter.emitter].role.target == pattern;
            };
            const std::uint32_t copies = instance.sources()[pattern].copies;
            living += copies;
            slots_needed += ration(litters, system.copies_per_pattern - copies, makes_it);
            // The dead keep their slots until the step ends, so there can be more than the quota.
            if (!instance.carriers.reserve(
                    std::max(slots_needed, std::min<std::size_t>(3 * system.most_copies, 256)))) {
                ration(litters, 0, makes_it);
            }
        }
    }
    return living;
}

void Rationing::grant(InstanceState& instance, std::span<Litter> litters) {
    // Mostly there is no rival, and room to spare.
    const CompiledSystem& system = instance.system();
    const std::uint64_t wanted = instance.live + litters.front().births.count;
    if (litters.size() > 1 || system.emitters.size() > 1 || system.most_copies != 0 ||
        instance.root->allowance != unlimited ||
        wanted > std::min<std::uint64_t>(instance.pages.shape().capacity,
                                         static_cast<std::uint64_t>(system.description.quota))) {
        cut_down(instance, litters);
    }
}

void Rationing::cut_down(InstanceState& instance, std::span<Litter> litters) {
    const CompiledSystem& system = instance.system();
    const auto any = [](const Litter&) { return true; };
    const auto quota = static_cast<std::uint64_t>(system.description.quota);
    std::uint64_t& allowance = instance.root->allowance;
    std::uint64_t room = quota - instance.live;
    const std::uint64_t reused = system.most_copies == 0 ? reused_slots(litters, system, room) : 0;
    if (system.most_copies != 0) {
        ration(litters, room + grant_copies(instance, litters), [&](const Litter& litter) {
            return system.description.emitters[litter.emitter].emit_emitter.empty();
        });
        room = unlimited;
    }
    std::uint64_t granted = ration(litters, std::min(room + reused, allowance), any);
    const std::uint64_t needed = instance.live + std::min(granted, room);
    const std::size_t capacity = instance.pages.make_room(needed, system, memory_);
    if (capacity < needed) {
        granted = ration(litters, capacity - instance.live, any);
    }
    allowance -= allowance == unlimited ? 0 : granted;
    settle(instance, litters, instance.live + granted + ample_room <= quota);
}

/// Counts what was refused, and puts it into arrears unless room is ample.
void Rationing::settle(InstanceState& instance, std::span<const Litter> litters, bool is_ample) {
    for (const Litter& litter : litters) {
        // A birth that is made up counts as −1 here, since it was counted when it was refused.
        const std::uint64_t refused = litter.asked - litter.births.count;
        if (refused != 0) {
            drop(instance, refused);
        }
        if (can_wait(litter, instance.system())) {
            Source& source = source_of(litter);
            source.arrears =
                is_ample ? 0 : std::min<std::uint64_t>(source.arrears + refused, 3) & 3U;
        }
    }
}

} // namespace mote::detail
