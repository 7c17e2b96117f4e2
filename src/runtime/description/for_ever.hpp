#pragma once

#include <mote/core/random.hpp>

namespace mote::detail {

/// The longest time that a description holds, in seconds. It is over 300 years.
inline constexpr float for_ever = 1e10F;

/// The `key_times` of a curve whose keys are seconds since the system started.
inline constexpr Range keys_in_seconds{0, for_ever};

} // namespace mote::detail
