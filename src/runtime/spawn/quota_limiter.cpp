#include "runtime/spawn/quota_limiter.hpp"

namespace mote::detail {

namespace {

/// Gives up at most so many of the births that would be dead by the end of the step anyway.
void skip_short_lived(Births& births, double longest_life, double dt, std::uint64_t at_most) {
    const double too_early = dt * (1 + 1e-6) - longest_life - births.first;
    if (too_early > 0 && births.spacing > 0) {
        const auto most = static_cast<double>(std::min(births.count, at_most));
        const auto skipped =
            static_cast<std::uint64_t>(std::min(too_early / births.spacing + 1, most));
        births.first += static_cast<double>(skipped) * births.spacing;
        births.count -= skipped;
    }
}

/// Births that die within their own step hand their slots on to later ones. Returns for how many
/// births that makes room, if the emitters never need more than `room` slots at once.
std::uint64_t reused_slots(std::span<const SpawnBatch> batches, std::uint64_t room) {
    std::uint64_t total = 0;
    std::uint64_t at_once = 0;
    for (const SpawnBatch& batch : batches) {
        const auto [count, first, spacing] = batch.births;
        const double life = lives_of(*batch.system, batch.emitter).max;
        const bool is_short = life < spacing * static_cast<double>(count);
        total += count;
        at_once +=
            is_short ? static_cast<std::uint64_t>(std::ceil(life / spacing * (1 - 1e-6))) : count;
    }
    return at_once <= room ? std::min(total - at_once, room * most_reuses) : 0;
}

} // namespace

/// Cuts the batches that `includes` picks down to `room`, and returns how many births are left.
std::uint64_t QuotaLimiter::cut_to(std::uint64_t room, std::span<SpawnBatch> batches,
                                   const auto& includes) {
    const double dt = batches.front().system->instance.timeline.dt;
    std::uint64_t total = 0;
    std::uint64_t fresh = 0;
    bool is_contested = false;
    for (const SpawnBatch& batch : batches) {
        if (includes(batch)) {
            total += batch.births.count;
            fresh += batch.asked != 0 ? batch.births.count : 0;
            is_contested =
                is_contested || (can_defer(batch) && batch.emitter_state().deferred_births != 0);
        }
    }
    if (total <= room && (!is_contested || total + ample_room <= room)) {
        return total;
    }
    // While room is short, a deferred birth only ever takes the place of another emitter's.
    room = std::min(room, fresh);
    const bool can_share = room > 0 && demands_.reserve(batches.size());
    demands_.clear();
    for (SpawnBatch& batch : batches) {
        if (includes(batch) && can_share) {
            const std::uint64_t before = batch.births.count;
            skip_short_lived(batch.births, lives_of(*batch.system, batch.emitter).max, dt,
                             total - std::min(total, room));
            total -= before - batch.births.count;
            demands_.push_reserved(
                {&batch.births.count, &batch.emitter_state().credit,
                 static_cast<std::size_t>(&batch - batches.data()),
                 std::min(static_cast<double>(batch.births.count), most_weight_of(batch))});
        } else if (includes(batch)) {
            batch.births.count = 0;
        }
    }
    const std::uint64_t granted = share_out(demands_, room);
    // What is granted is spread over the time that all of it would have taken.
    for (const Demand& demand : demands_) {
        Births& births = batches[demand.order].births;
        if (births.count != 0 && demand.wanted > births.count) {
            births.spacing *=
                static_cast<double>(demand.wanted) / static_cast<double>(births.count);
        }
    }
    return granted;
}

/// Each prototype has a quota of its own. Returns how many emitted emitters live now.
std::uint64_t QuotaLimiter::limit_emitted_emitters(SystemState& system,
                                                   std::span<SpawnBatch> batches) {
    const CompiledSystem& compiled = system.compiled();
    std::uint64_t living = 0;
    std::size_t slots_needed = system.emitted_emitters.size();
    for (std::size_t prototype = 0; prototype < compiled.emitters.size(); ++prototype) {
        if (compiled.emitters[prototype].role.is_prototype) {
            const auto makes_it = [&](const SpawnBatch& batch) {
                return batch.compiled_emitter().role.target == prototype;
            };
            const std::uint32_t copies = system.emitters[prototype].copies;
            assert(copies <= compiled.copies_per_prototype);
            living += copies;
            slots_needed += cut_to(compiled.copies_per_prototype - copies, batches, makes_it);
            // The dead keep their slots until the step ends, so there can be more than the quota.
            const auto likely_most = std::min<std::size_t>(3 * compiled.most_emitted_emitters, 256);
            if (!system.emitted_emitters.reserve(std::max(slots_needed, likely_most))) {
                cut_to(0, batches, makes_it);
            }
        }
    }
    return living;
}

void QuotaLimiter::limit(SystemState& system, std::span<SpawnBatch> batches) {
    // Mostly there is one emitter, and room to spare.
    const std::uint64_t wanted = system.live + batches.front().births.count;
    if (batches.size() > 1 || system.emitters.size() > 1 ||
        system.compiled().most_emitted_emitters != 0 ||
        system.instance.budget.allowance != unlimited ||
        wanted > std::min(system.pages.capacity(),
                          static_cast<std::uint32_t>(system.description().quota))) {
        apply_all_limits(system, batches);
    }
}

void QuotaLimiter::apply_all_limits(SystemState& system, std::span<SpawnBatch> batches) {
    const auto all = [](const SpawnBatch&) { return true; };
    const auto quota = static_cast<std::uint64_t>(system.description().quota);
    std::uint64_t& allowance = system.instance.budget.allowance;
    std::uint64_t room = quota - system.live;
    std::uint64_t reused = 0;
    if (system.compiled().most_emitted_emitters == 0) {
        reused = reused_slots(batches, room);
    } else {
        cut_to(room + limit_emitted_emitters(system, batches), batches,
               [&](const SpawnBatch& batch) {
                   return system.description().emitters[batch.emitter].emit_emitter.empty();
               });
        room = unlimited;
    }
    std::uint64_t granted = cut_to(std::min(room + reused, allowance), batches, all);
    const std::uint64_t needed = system.live + std::min(granted, room);
    const std::size_t capacity =
        system.pages.make_room(static_cast<std::size_t>(needed), system.compiled(), memory_);
    if (capacity < needed) {
        granted = cut_to(capacity - system.live, batches, all);
    }
    assert(granted <= allowance);
    allowance -= allowance == unlimited ? 0 : granted;
    count_refusals(system, batches, system.live + granted + ample_room <= quota);
}

/// Unless room is ample, an emitter may also retry up to three of them.
void QuotaLimiter::count_refusals(SystemState& system, std::span<const SpawnBatch> batches,
                                  bool is_ample) {
    for (const SpawnBatch& batch : batches) {
        // A deferred birth counts as −1 here, since it was counted when it was refused.
        const std::uint64_t refused = batch.asked - batch.births.count;
        if (refused != 0) {
            drop(system, refused);
        }
        if (can_defer(batch)) {
            EmitterState& emitter = batch.emitter_state();
            emitter.deferred_births =
                is_ample
                    ? 0
                    : std::min<std::uint64_t>(emitter.deferred_births + refused, most_deferred) &
                          3U;
        }
    }
}

} // namespace mote::detail
