#pragma once

#include "runtime/description/problem.hpp"
#include "runtime/description/types.hpp"

#include <mote/behaviours/sub_emitter.hpp>
#include <mote/runtime/description.hpp>

namespace mote::detail::script {

/// Calls `visit(name, owner, index)` for each member and each sub-emitter, with the name of its
/// system.
void for_named_systems(const Description& description, const auto& visit) {
    for (std::size_t index = 0; index < description.members.size(); ++index) {
        visit(description.members[index].system, Problem::Owner::member, index);
    }
    for (std::size_t index = 0; index < description.affectors.size(); ++index) {
        if (const auto rule = as<SubEmitter>(description.affectors[index])) {
            visit(rule->system, Problem::Owner::affector, index);
        }
    }
}

} // namespace mote::detail::script
