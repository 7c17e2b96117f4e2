// Holds the births that an instance asks for to its quotas, the budget and the memory there is.
#pragma once

#include "runtime/world/journal.hpp"
#include "runtime/world/pool.hpp"
#include "runtime/world/share.hpp"

namespace mote::detail {

/// Births of one emitter, or of one copy of it.
struct Litter {
    InstanceState* instance;
    Births births;
    /// How many were asked for; 0 for a birth in arrears.
    std::uint64_t asked;
    std::uint32_t emitter;
    /// One more than the carrier's slot; 0 for the instance's own emitter.
    std::uint32_t carrier;
    /// Null if a clock fired them.
    const Order* order;
    /// For a ribbon: the same for all of one unbroken run.
    std::uint32_t strand;
};

class Rationing {
public:
    Rationing(Memory& memory, Tally& tally) : memory_(memory), tally_(tally), claims_(memory) {}

    [[nodiscard]] bool reserve(std::size_t litters) { return claims_.reserve(litters); }

    /// Cuts one instance's litters down to what it may have, and makes room for that.
    void grant(InstanceState& instance, std::span<Litter> litters);

    void drop(InstanceState& instance, std::uint64_t count) {
        instance.dropped += count;
        tally_.dropped += count;
    }

private:
    void cut_down(InstanceState& instance, std::span<Litter> litters);
    std::uint64_t grant_copies(InstanceState& instance, std::span<Litter> litters);
    void settle(InstanceState& instance, std::span<const Litter> litters, bool is_ample);
    std::uint64_t ration(std::span<Litter> litters, std::uint64_t room, const auto& includes);

    Memory& memory_;
    Tally& tally_;
    Buffer<Claim> claims_;
};

} // namespace mote::detail
