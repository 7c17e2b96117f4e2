// Runs a stage that each instance has its own version of. A tile may hold several instances, so it
// is handed on in parts.
#pragma once

#include "runtime/kernels/step_program.hpp"

namespace mote::detail {

/// `shared` gives the kernels and the columns, and must outlive the result. `own` says which of an
/// instance's `OwnStage`s gives the state.
BoundStage for_each_instance(const BoundStage& shared, std::uint32_t own);

} // namespace mote::detail
