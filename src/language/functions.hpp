// The functions that code can call. Type checking and the reference both read their declarations.
#pragma once

#include "language/term.hpp"

namespace mote::detail::language {

/// A call whose arguments fit the declaration.
struct Call {
    Graph& graph;
    /// Those that are declared as `T` have been widened to one size.
    std::array<Term, 3> arguments;
    /// How many random draws the block has so far.
    std::uint32_t& draws;
    bool is_at_birth = false;

    const Term& operator[](std::size_t index) const { return arguments[index]; }
};

struct Function {
    /// As in "T mix(T a, T b, T t)". `T` is a float or a vector, and a float fits any `T`.
    std::string_view declaration;
    /// Another spelling of its name, or nothing.
    std::string_view alias;
    std::string_view help;
    Term (*build)(const Call&);

    [[nodiscard]] std::string_view name() const;
    /// The declared type of each argument.
    [[nodiscard]] std::vector<std::string_view> argument_types() const;
};

/// Several may have one name.
std::span<const Function> functions();

} // namespace mote::detail::language
