// Finds the words of a look that do nothing, because another word is missing.
#pragma once

#include "runtime/description/problem.hpp"

#include <mote/runtime/description.hpp>

namespace mote::detail {

std::vector<Problem> advice_on_looks(const Description& description);

} // namespace mote::detail
