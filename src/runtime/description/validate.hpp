// What is wrong with a description.
#pragma once

#include "core/codes.hpp"
#include "runtime/description/types.hpp"

#include <mote/runtime/limits.hpp>

namespace mote::detail {

struct Problem {
    enum class Owner : std::uint8_t { system, emitter, affector, parameter, member };

    Owner owner;
    std::size_t index;
    /// The script word at fault, or the start of it; empty for the whole block.
    std::string attribute;
    std::string message;
    Code code;
};

/// Why the system cannot be played; empty if it can. Its `systems` are not looked at.
std::vector<Problem> validate(const Description& description, const Types& types,
                              const Limits& limits);

} // namespace mote::detail
