// What is wrong with a description.
#pragma once

#include "runtime/description/problem.hpp"
#include "runtime/description/types.hpp"

#include <mote/runtime/limits.hpp>

namespace mote::detail {

/// Why the system cannot be played; empty if it can. Its `systems` are not looked at.
std::vector<Problem> validate(const Description& description, const Types& types,
                              const Limits& limits);

} // namespace mote::detail
