// Decides a step's births: runs the emitters' clocks, and holds what they ask for to the quota.
#pragma once

#include "runtime/world/pool.hpp"
#include "runtime/world/share.hpp"

namespace mote::detail {

/// Births that one emitter, or one copy of it, has been granted.
struct Litter {
    InstanceState* instance;
    Births births;
    std::uint32_t emitter;
    /// One more than the carrier's slot; 0 for the instance's own emitter.
    std::uint32_t carrier;
    /// How many the clock asked for; 0 for a birth in arrears.
    std::uint64_t asked;
};

class Emission {
public:
    Emission(Memory& memory, Tally& tally)
        : memory_(memory), tally_(tally), litters_(memory), claims_(memory) {}

    [[nodiscard]] bool reserve(std::size_t litters) {
        return litters_.reserve(litters) && claims_.reserve(litters);
    }

    /// Adds the litters of the instance's own emitters, if `with_own`, and of its carriers that are
    /// due. Room is made for all of them, so they must be born before it is planned for again.
    void plan(InstanceState& instance, const CompiledEffect& effect, double dt, bool with_own) {
        const std::size_t first = litters_.size();
        const Interval whole{0, dt, instance.time, instance.emission_scale, effect.most_steps};
        if (with_own) {
            const std::span<Source> sources = instance.sources();
            for (std::uint32_t index = 0; index < sources.size(); ++index) {
                const std::size_t before = litters_.size();
                Source& source = sources[index];
                tally_.skipped_time += source.clock.run(
                    effect.emitters[index].schedule, whole, [&](const Births& births) {
                        ask({&instance, births, index, 0, births.count});
                    });
                if (source.arrears != 0 && litters_.size() == before && source.clock.is_on()) {
                    ask({&instance, {1, dt, 0}, index, 0, 0});
                }
            }
        }
        if (effect.most_copies != 0) {
            plan_carriers(instance, effect, whole);
        }
        if (litters_.size() != first) {
            grant(instance, effect, litters().subspan(first), dt);
        }
    }

    [[nodiscard]] std::span<Litter> litters() const { return litters_; }
    void clear() { litters_.clear(); }

private:
    void ask(const Litter& litter) {
        if (!litters_.push_back(litter)) {
            drop(*litter.instance, litter.asked);
        }
    }

    void drop(InstanceState& instance, std::uint64_t count) {
        instance.dropped += count;
        tally_.dropped += count;
    }

    void plan_carriers(InstanceState& instance, const CompiledEffect& effect,
                       const Interval& whole);
    void grant(InstanceState& instance, const CompiledEffect& effect, std::span<Litter> litters,
               double dt);
    std::uint64_t grant_copies(InstanceState& instance, const CompiledEffect& effect,
                               std::span<Litter> litters, double dt);
    std::uint64_t ration(const CompiledEffect& effect, std::span<Litter> litters,
                         std::uint64_t room, double dt, const auto& includes);

    Memory& memory_;
    Tally& tally_;
    Buffer<Litter> litters_;
    Buffer<Claim> claims_;
};

} // namespace mote::detail
