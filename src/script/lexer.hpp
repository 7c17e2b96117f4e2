// Splits a script into words and punctuation.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace mote::detail::script {

inline bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

struct Token {
    enum class Kind : std::uint8_t {
        word,
        /// Its text lies between the quotes.
        quoted,
        /// An expression with the `=` before it, or statements with their braces.
        code,
        colon,
        open_brace,
        close_brace,
        /// A line end or a semicolon.
        statement_end,
        unclosed_quote,
        unclosed_comment,
        unclosed_code,
        end
    };

    std::uint32_t offset;
    std::uint32_t length;
    Kind kind;
};

class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}

    /// What the next statement may be, if one starts at the next token.
    enum class Code : std::uint8_t { none, blocks, blocks_and_expressions };

    Token next(Code allowed = Code::none);

private:
    Token take(Token::Kind kind, std::size_t length);
    Token take_quoted();
    std::optional<Token> take_code_name(Code allowed);
    [[nodiscard]] bool starts_comment(std::size_t at) const;

    std::string_view text_;
    std::size_t at_ = 0;
    /// The code that follows the name just taken.
    std::optional<Token> code_;
};

} // namespace mote::detail::script
