// What is wrong with a description.
#pragma once

#include "runtime/description/problem.hpp"
#include "runtime/description/types.hpp"

#include <mote/runtime/limits.hpp>

namespace mote::detail {

/// Whether each attribute of a system and of its emitters is known to pass `Parameter::check`.
enum class Fields : std::uint8_t { unchecked, checked };

/// Why the system cannot be played; empty if it can. Its `systems` are not looked at.
std::vector<Problem> validate(const Description& description, const Types& types,
                              const Limits& limits, Fields fields = Fields::unchecked);

} // namespace mote::detail
