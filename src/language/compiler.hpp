// Checks the text of code, and turns it into nodes of a graph.
#pragma once

#include "language/term.hpp"

#include <string>

namespace mote::detail::language {

struct Symbol {
    std::string_view name;
    Type type;
    /// Its first input, field, or place in `Tables::curves`.
    std::uint32_t first;
};

/// What a system's code shares.
struct Unit {
    Graph graph;
    std::size_t most_depth;
    std::size_t most_bytes;
    std::vector<Symbol> parameters{};
    std::vector<Symbol> attributes{};
    std::vector<Symbol> curves{};
};

struct Error {
    /// In the bytes of the text.
    std::size_t offset;
    std::size_t length;
    std::string message;
    bool is_past_limit = false;
};

/// Where code stands, which decides what it may read and write.
enum class Stage : std::uint8_t { binding, birth, step, shade };

/// For `WORD = expression`. The result is invalid if there is an error.
Term compile_expression(Unit& unit, std::string_view text, std::vector<Error>& errors);

/// For the statements of `on_birth`, `on_step` or `shade`.
std::vector<Write> compile_block(Unit& unit, Stage stage, std::string_view text,
                                 std::vector<Error>& errors);

/// Whether the language itself gives the name a meaning, other than as a function.
bool is_reserved(std::string_view name);

} // namespace mote::detail::language
