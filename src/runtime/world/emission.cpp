#include "runtime/world/emission.hpp"

namespace mote::detail {

namespace {

/// Free slots beyond which emitters no longer count as rivals.
constexpr std::uint64_t ample_room = 8;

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

Source& source_of(const Litter& litter) {
    InstanceState& instance = *litter.instance;
    return litter.carrier != 0 ? instance.carriers[litter.carrier - 1].source
                               : instance.sources()[litter.emitter];
}

/// Whether its refused births go into arrears.
bool can_wait(const Litter& litter, const CompiledEffect& effect) {
    return litter.carrier == 0 && effect.emitters.size() > 1 &&
           !effect.emitters[litter.emitter].schedule.bursts;
}

/// One that can wait claims in every step, so it weighs what it asks for in an average one.
double weight_of(const Litter& litter, const CompiledEffect& effect, double dt) {
    const auto count = static_cast<double>(litter.births.count);
    return can_wait(litter, effect)
               ? std::min(count, effect.emitters[litter.emitter].schedule.rate * dt)
               : count;
}

} // namespace

void Emission::plan_carriers(InstanceState& instance, const CompiledEffect& effect,
                             const Interval& whole) {
    for (std::uint32_t slot = 0; slot < instance.carriers.size(); ++slot) {
        Carrier& carrier = instance.carriers[slot];
        if (carrier.state != Carrier::State::due) {
            continue;
        }
        carrier.state = Carrier::State::done;
        Interval span = whole;
        // All the copies together get as many cycles as one emitter has in 256 frames.
        span.most_cycles = static_cast<int>(std::clamp<std::int64_t>(
            std::int64_t{256} * whole.most_cycles / std::ssize(instance.carriers), 1,
            whole.most_cycles));
        span.from = carrier.start;
        span.to = std::max(span.from, whole.to + minimum(carrier.life_left, 0.0F));
        tally_.skipped_time += carrier.source.clock.run(
            effect.emitters[carrier.pattern].schedule, span, [&](const Births& births) {
                ask({&instance, births, carrier.pattern, slot + 1, births.count});
            });
    }
}

/// Cuts the litters that `includes` picks down to `room`, and returns how many births are left.
std::uint64_t Emission::ration(const CompiledEffect& effect, std::span<Litter> litters,
                               std::uint64_t room, double dt, const auto& includes) {
    std::uint64_t total = 0;
    std::uint64_t fresh = 0;
    bool is_contested = false;
    for (const Litter& litter : litters) {
        if (includes(litter)) {
            total += litter.births.count;
            fresh += litter.asked != 0 ? litter.births.count : 0;
            is_contested =
                is_contested || (can_wait(litter, effect) && source_of(litter).arrears != 0);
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
            skip_doomed(litter.births, effect.emitters[litter.emitter].longest_life, dt,
                        total - std::min(total, room));
            total -= before - litter.births.count;
            claims_.push_reserved({&litter.births.count, &source_of(litter).credit,
                                   static_cast<std::size_t>(&litter - litters.data()),
                                   weight_of(litter, effect, dt)});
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
std::uint64_t Emission::grant_copies(InstanceState& instance, const CompiledEffect& effect,
                                     std::span<Litter> litters, double dt) {
    std::uint64_t living = 0;
    std::size_t slots_needed = instance.carriers.size();
    for (std::size_t pattern = 0; pattern < effect.emitters.size(); ++pattern) {
        if (effect.emitters[pattern].role.is_pattern) {
            const auto makes_it = [&](const Litter& litter) {
                return effect.emitters[litter.emitter].role.target == pattern;
            };
            const std::uint32_t copies = instance.sources()[pattern].copies;
            living += copies;
            slots_needed +=
                ration(effect, litters, effect.copies_per_pattern - copies, dt, makes_it);
            // The dead keep their slots until the step ends, so there can be more than the quota.
            if (!instance.carriers.reserve(
                    std::max(slots_needed, std::min<std::size_t>(3 * effect.most_copies, 256)))) {
                ration(effect, litters, 0, dt, makes_it);
            }
        }
    }
    return living;
}

void Emission::grant(InstanceState& instance, const CompiledEffect& effect,
                     std::span<Litter> litters, double dt) {
    const auto any = [](const Litter&) { return true; };
    const auto quota = static_cast<std::uint64_t>(effect.description.quota);
    std::uint64_t room = quota - instance.live;
    if (effect.most_copies != 0) {
        const std::uint64_t copies = grant_copies(instance, effect, litters, dt);
        ration(effect, litters, quota + copies - instance.live, dt, [&](const Litter& litter) {
            return effect.description.emitters[litter.emitter].emit_emitter.empty();
        });
        room = unlimited;
    }
    std::uint64_t granted = ration(effect, litters, std::min(room, instance.allowance), dt, any);
    const std::size_t capacity = instance.pages.make_room(instance.live + granted, effect, memory_);
    if (capacity < instance.live + granted) {
        granted = ration(effect, litters, capacity - instance.live, dt, any);
    }
    const bool is_ample = instance.live + granted + ample_room <= quota;
    instance.allowance -= instance.allowance == unlimited ? 0 : granted;
    for (const Litter& litter : litters) {
        // A birth that is made up counts as −1 here, since it was counted when it was refused.
        const std::uint64_t refused = litter.asked - litter.births.count;
        drop(instance, refused);
        if (can_wait(litter, effect)) {
            Source& source = source_of(litter);
            source.arrears =
                is_ample ? 0 : std::min<std::uint64_t>(source.arrears + refused, 3) & 3U;
        }
    }
}

} // namespace mote::detail
