// Splits code into tokens, and finds where code ends within a script.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace mote::detail::language {

struct Token {
    enum class Kind : std::uint8_t {
        number,
        name,
        /// A script's `$variable`.
        variable,
        /// An operator, a bracket, or any other character.
        symbol,
        line_end,
        unclosed_comment,
        end
    };

    Kind kind;
    std::size_t offset;
    std::string_view text;

    [[nodiscard]] std::size_t end() const { return offset + text.size(); }
};

class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text) {}

    /// Passes over blanks and comments.
    Token next();

private:
    Token take(Token::Kind kind, std::size_t length);
    [[nodiscard]] std::size_t name_end(std::size_t from) const;

    std::string_view text_;
    std::size_t at_ = 0;
};

/// Whether code could use it as a name.
bool is_name(std::string_view text);

/// How much of the text belongs to the expression at its start. That ends at a `;`, a brace or the
/// end of a line, unless a bracket or an operator is left open.
std::size_t expression_length(std::string_view text);

/// How much of the text belongs to the block of code whose `{` starts it. If the block is never
/// closed, that is all of it up to the next `particle_system`.
std::size_t block_length(std::string_view text, bool& is_closed);

} // namespace mote::detail::language
