// Splits a script into words and punctuation.
#pragma once

#include <cstdint>
#include <string_view>

namespace mote::detail::script {

struct Token {
    enum class Kind : std::uint8_t {
        word,
        /// Its text lies between the quotes.
        quoted,
        colon,
        open_brace,
        close_brace,
        /// A line end or a semicolon.
        statement_end,
        unclosed_quote,
        unclosed_comment,
        end
    };

    std::uint32_t offset;
    std::uint32_t length;
    Kind kind;
};

class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}

    Token next();

private:
    Token take(Token::Kind kind, std::size_t length);
    Token take_quoted();
    [[nodiscard]] bool starts_comment(std::size_t at) const;

    std::string_view text_;
    std::size_t at_ = 0;
};

} // namespace mote::detail::script
