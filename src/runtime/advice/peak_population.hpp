#pragma once

#include <mote/runtime/description.hpp>

namespace mote::detail {

/// The most plain particles that are alive at once if no quota stops them, taking each random
/// duration and delay at its mean. It may be too low, whereas `population` may be too high.
double peak_population(const Description& description);

} // namespace mote::detail
