// What in a valid description will play, but probably not as its author meant.
#pragma once

#include "runtime/description/validate.hpp"

namespace mote::detail {

/// What is known of a system beyond its description.
struct Usage {
    /// A sub-emitter starts it, so its first emitter does not fire by itself.
    bool is_target = false;
    /// Its material names shader programs, which may do anything with its colours.
    bool has_shaders = false;
};

std::vector<Problem> advise(const Description& description, const Types& types, Usage usage);

} // namespace mote::detail
