#pragma once

#include "core/codes.hpp"

#include <array>
#include <cstdint>
#include <string>

namespace mote::detail {

/// Something that is wrong with a description, or probably not meant, and where it is.
struct Problem {
    enum class Owner : std::uint8_t {
        system,
        emitter,
        affector,
        parameter,
        member,
        attribute,
        curve,
        ramp
    };

    Owner owner;
    std::size_t index;
    /// The script word at fault, or the start of it; empty for the whole block.
    std::string attribute;
    std::string message;
    Code code;
    /// If the fault is in that attribute's code, these are its bytes. Otherwise the length is 0.
    std::size_t offset = 0;
    std::size_t length = 0;
};

/// The keyword of each `Problem::Owner`'s block.
inline constexpr std::array<std::string_view, 8> block_kinds{
    "particle_system", "emitter", "affector", "parameter", "member", "attribute", "curve", "ramp"};

inline std::string_view kind_of(Problem::Owner owner) {
    return block_kinds[static_cast<std::size_t>(owner)];
}

/// Calls `visit(owner, blocks)` for each list of blocks that have a name in place of a type.
void for_named_blocks(auto& description, const auto& visit) {
    visit(Problem::Owner::parameter, description.parameters);
    visit(Problem::Owner::member, description.members);
    visit(Problem::Owner::attribute, description.attributes);
    visit(Problem::Owner::curve, description.curves);
    visit(Problem::Owner::ramp, description.ramps);
}

/// The word after such a block's keyword.
auto& name_of_block(auto& block) {
    if constexpr (requires { block.system; }) {
        return block.system;
    } else {
        return block.name;
    }
}

/// By its public contract, a behaviour's `problem()` may start with an attribute in single quotes.
inline std::string attribute_at_fault(const std::string& problem) {
    return problem.starts_with('\'') ? problem.substr(1, problem.find('\'', 1) - 1) : "";
}

} // namespace mote::detail
