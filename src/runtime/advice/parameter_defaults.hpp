#pragma once

#include "runtime/compile/compiled_effect.hpp"

namespace mote::detail {

struct DefaultConflict {
    /// The system, and the index among its parameters, of the later of the two declarations.
    std::string_view system;
    std::size_t index;
    std::string message;
};

/// A host sets one value for each name, so all of an effect's parameters of that name should start
/// alike. Returns the first that does not.
std::optional<DefaultConflict> conflicting_default(const CompiledEffect& effect);

} // namespace mote::detail
