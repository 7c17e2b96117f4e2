#include "script/lexer.hpp"

#include "core/text.hpp"
#include "language/scanner.hpp"

#include <algorithm>
#include <utility>

namespace mote::detail::script {

namespace {

using Kind = Token::Kind;

/// `word` for anything that is not punctuation.
Kind kind_of(char byte) {
    switch (byte) {
    case '{':
        return Kind::open_brace;
    case '}':
        return Kind::close_brace;
    case ':':
        return Kind::colon;
    case '\n':
    case ';':
        return Kind::statement_end;
    default:
        return Kind::word;
    }
}

bool is_code_block_name(std::string_view word) {
    return (word.size() == 5 && lower_case(word) == "shade") ||
           (word.size() == 7 && lower_case(word) == "on_step") ||
           (word.size() == 8 && lower_case(word) == "on_birth");
}

} // namespace

Token Lexer::next(Code allowed) {
    if (code_) {
        const Token code = *std::exchange(code_, std::nullopt);
        at_ = code.offset + code.length;
        return code;
    }
    while (at_ < text_.size() && (is_blank(text_[at_]) || starts_comment(at_))) {
        if (is_blank(text_[at_])) {
            ++at_;
        } else if (text_[at_ + 1] == '/') {
            at_ = std::min(text_.find('\n', at_), text_.size());
        } else if (const std::size_t close = text_.find("*/", at_ + 2);
                   close != std::string_view::npos) {
            at_ = close + 2;
        } else {
            const Token opening = take(Kind::unclosed_comment, 2);
            at_ = text_.size();
            return opening;
        }
    }
    if (at_ == text_.size()) {
        return take(Kind::end, 0);
    }
    if (text_[at_] == '"') {
        return take_quoted();
    }
    if (const Kind kind = kind_of(text_[at_]); kind != Kind::word) {
        return take(kind, 1);
    }
    if (const std::optional<Token> name =
            allowed != Code::none ? take_code_name(allowed) : std::nullopt) {
        return *name;
    }
    std::size_t end = at_;
    while (end < text_.size() && !is_blank(text_[end]) && !starts_comment(end)) {
        if (kind_of(text_[end]) == Kind::word) {
            ++end;
        } else if (text_.substr(end, 2) == "::") { // part of a name like Fx::Fire
            end += 2;
        } else {
            break;
        }
    }
    return take(Kind::word, end - at_);
}

Token Lexer::take(Kind kind, std::size_t length) {
    const Token token{static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(length), kind};
    at_ += length;
    return token;
}

/// The word before an `=`, or before a block of code. It is empty if no code follows.
std::optional<Token> Lexer::take_code_name(Code allowed) {
    language::Scanner scanner(text_.substr(at_));
    const language::Token name = scanner.next();
    const bool names_block =
        name.kind == language::Token::Kind::name && is_code_block_name(name.text);
    if (!names_block &&
        (allowed != Code::blocks_and_expressions || name.kind != language::Token::Kind::name)) {
        return std::nullopt;
    }
    language::Token opening = scanner.next();
    while (names_block && opening.kind == language::Token::Kind::line_end) {
        opening = scanner.next();
    }
    if (opening.text != (names_block ? "{" : "=")) {
        return std::nullopt;
    }
    const std::size_t start = at_ + opening.offset;
    bool is_closed = true;
    const std::size_t length = names_block
                                   ? language::block_length(text_.substr(start), is_closed)
                                   : 1 + language::expression_length(text_.substr(start + 1));
    code_ = {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(length),
             is_closed ? Kind::code : Kind::unclosed_code};
    return take(Kind::word, name.text.size());
}

Token Lexer::take_quoted() {
    std::size_t end = at_ + 1;
    while (end < text_.size() && text_[end] != '"' && text_[end] != '\n') {
        end += text_.substr(end, 2) == "\\\"" ? 2U : 1U;
    }
    if (end == text_.size() || text_[end] == '\n') {
        return take(Kind::unclosed_quote, end - at_);
    }
    ++at_;
    const Token token = take(Kind::quoted, end - at_);
    ++at_;
    return token;
}

bool Lexer::starts_comment(std::size_t at) const {
    return text_[at] == '/' && at + 1 < text_.size() &&
           (text_[at + 1] == '/' || text_[at + 1] == '*');
}

} // namespace mote::detail::script
