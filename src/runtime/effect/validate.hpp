// What is wrong with a description, and what in it will surprise.
#pragma once

#include "runtime/effect/types.hpp"

#include <mote/runtime/limits.hpp>

namespace mote::detail {

struct Problem {
    enum class Owner : std::uint8_t { system, emitter, affector };

    Owner owner;
    std::size_t index;
    /// The script word at fault, or the start of it; empty for the whole block.
    std::string attribute;
    std::string message;
};

/// Why the description cannot be played; empty if it can.
std::vector<Problem> validate(const Description& description, const Types& types,
                              const Limits& limits);

/// What will play, but probably not as meant. The description must be valid.
std::vector<Problem> advise(const Description& description);

} // namespace mote::detail
