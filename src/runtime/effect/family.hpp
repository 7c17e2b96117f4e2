// The systems that one effect plays: its own, its members, and those that sub-emitters start.
#pragma once

#include "runtime/effect/effect_source.hpp"
#include "runtime/effect/types.hpp"

#include <mote/behaviours/sub_emitter.hpp>
#include <mote/core/result.hpp>

namespace mote::detail {

struct Link {
    SubEmitter rule;
    /// In the family.
    std::size_t target = 0;
    bool is_in_cycle = false;
    /// Every cycle has one such link. It counts the loops, and its rule has the cycle's limit.
    bool closes_cycle = false;
};

struct Relative {
    SharedDescription description{};
    double delay = 0;
    /// Its first emitter fires only when a link tells it to.
    bool is_target = false;
    std::vector<Link> links{};
};

using Family = std::vector<Relative>;

std::vector<SubEmitter> sub_emitters_of(const Description& description);

/// The root comes first, in `parts` and in the result. The descriptions must each be valid.
Result<Family> family_of(std::span<const SharedDescription> parts, std::size_t most_systems);

} // namespace mote::detail
