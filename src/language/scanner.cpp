#include "language/scanner.hpp"

#include "core/encoding.hpp"

#include <algorithm>
#include <array>

namespace mote::detail::language {

namespace {

bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_';
}

} // namespace

Token Scanner::next() {
    using enum Token::Kind;
    for (std::string_view rest = text_.substr(at_); !rest.empty(); rest = text_.substr(at_)) {
        if (rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\r') {
            ++at_;
        } else if (rest.starts_with("//")) {
            at_ += std::min(rest.find('\n'), rest.size());
        } else if (rest.starts_with("/*")) {
            const std::size_t close = rest.find("*/", 2);
            if (close == std::string_view::npos) {
                return take(unclosed_comment, rest.size());
            }
            at_ += close + 2;
        } else if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) {
            // All that clings to it is taken too, so that "1.5x" is one bad number.
            std::size_t length = name_end(at_) - at_;
            while (
                length < rest.size() &&
                (rest[length] == '.' || ((rest[length] == '-' || rest[length] == '+') &&
                                         (rest[length - 1] == 'e' || rest[length - 1] == 'E')))) {
                length = name_end(at_ + length + 1) - at_;
            }
            return take(number, length);
        } else if (is_letter(rest[0]) || rest[0] == '$') {
            return take(rest[0] == '$' ? variable : name, name_end(at_ + 1) - at_);
        } else {
            constexpr std::array<std::string_view, 14> pairs{
                "+=", "-=", "*=", "/=", "%=", "==", "!=", "<=", ">=", "&&", "||", "^^", "++", "--"};
            std::size_t length = std::ranges::count(pairs, rest.substr(0, 2)) != 0 ? 2 : 1;
            while (length < rest.size() && continues_utf8(rest[length])) {
                ++length;
            }
            return take(rest[0] == '\n' ? line_end : symbol, length);
        }
    }
    return take(end, 0);
}

Token Scanner::take(Token::Kind kind, std::size_t length) {
    at_ += length;
    return {kind, at_ - length, text_.substr(at_ - length, length)};
}

std::size_t Scanner::name_end(std::size_t from) const {
    while (from < text_.size() && (is_letter(text_[from]) || is_digit(text_[from]))) {
        ++from;
    }
    return from;
}

bool is_name(std::string_view text) {
    const Token token = Scanner(text).next();
    return token.kind == Token::Kind::name && token.text == text;
}

std::size_t expression_length(std::string_view text) {
    using enum Token::Kind;
    Scanner scanner(text);
    std::size_t length = 0;
    std::ptrdiff_t open = 0;
    bool wants_more = true;
    for (Token token = scanner.next(); token.kind != end && token.kind != unclosed_comment &&
                                       token.text != ";" && token.text != "{" && token.text != "}";
         token = scanner.next()) {
        if (token.kind != line_end) {
            const bool closes = token.text == ")" || token.text == "]";
            open += token.text == "(" || token.text == "[" || token.text == "?" ? 1 : 0;
            open -= closes || token.text == ":" ? 1 : 0;
            wants_more = token.kind == symbol && !closes;
            length = token.end();
        } else if (open <= 0 && !wants_more) {
            break;
        }
    }
    return length;
}

std::size_t block_length(std::string_view text, bool& is_closed) {
    using enum Token::Kind;
    Scanner scanner(text);
    std::size_t open = 0;
    for (Token token = scanner.next();; token = scanner.next()) {
        open += token.text == "{" ? 1U : 0U;
        open -= token.text == "}" ? 1U : 0U;
        is_closed = open == 0;
        if (is_closed || token.kind == end || token.kind == unclosed_comment ||
            token.text == "particle_system") {
            return is_closed ? token.end() : token.offset;
        }
    }
}

} // namespace mote::detail::language
