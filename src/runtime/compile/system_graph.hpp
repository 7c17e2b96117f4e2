// The systems that one effect plays: its own, its members, and those that sub-emitters start.
#pragma once

#include "runtime/compile/effect_source.hpp"
#include "runtime/description/types.hpp"

#include <mote/behaviours/sub_emitter.hpp>
#include <mote/core/result.hpp>

namespace mote::detail {

/// A `SubEmitter`, which leads from the system that has it to the one that it starts.
struct SystemEdge {
    /// As `rule.loops`, this says that an expression gives the limit.
    static constexpr int bound_loops = -1;

    /// Read it through `SystemState::rule_of`, since bound attributes change it.
    SubEmitter rule;
    /// Its index among its system's affectors.
    std::size_t affector = 0;
    /// The index of that system in the graph.
    std::size_t target = 0;
    bool is_in_cycle = false;
    /// Every cycle has one such edge. It counts the loops, and its rule has the cycle's limit.
    bool closes_cycle = false;
};

struct SystemNode {
    SharedDescription description{};
    double delay = 0;
    /// Its first emitter fires only when an edge tells it to.
    bool is_target = false;
    std::vector<SystemEdge> edges{};
};

using SystemGraph = std::vector<SystemNode>;

/// The root comes first, in `parts` and in the result. The descriptions must each be valid.
Result<SystemGraph> system_graph_of(std::span<const SharedDescription> parts,
                                    std::size_t most_systems);

} // namespace mote::detail
