// The parser's place in the code, and the errors that it has found.
#pragma once

#include "core/text.hpp"
#include "language/compiler.hpp"
#include "language/scanner.hpp"

namespace mote::detail::language {

class TokenStream {
public:
    TokenStream(const Unit& unit, std::string_view text, std::vector<Error>& errors)
        : unit_(unit), text_(text), scanner_(text), errors_(errors), next_(scanner_.next()) {
        if (text.size() > unit.most_bytes) {
            stop(concat("this code is longer than the limit of ", unit.most_bytes, " bytes"));
        }
    }

    /// Within brackets, it passes over the ends of lines.
    const Token& peek() {
        if (open_brackets > 0) {
            skip_lines();
        }
        return next_;
    }
    Token take() {
        const Token token = peek();
        if (token.kind != Token::Kind::end) {
            taken_end_ = token.kind != Token::Kind::line_end ? token.end() : taken_end_;
            next_ = scanner_.next();
        }
        return token;
    }
    bool take_if(std::string_view text) { return peek().text == text && !take().text.empty(); }
    void skip_lines() {
        while (next_.kind == Token::Kind::line_end) {
            next_ = scanner_.next();
        }
    }
    [[nodiscard]] bool is_at_end() { return peek().kind == Token::Kind::end; }
    [[nodiscard]] std::string_view taken_since(std::size_t first) const {
        return text_.substr(first, taken_end_ - first);
    }

    /// Reports an error in what has been taken since `first`. The statement can still be read.
    Term refuse(std::size_t first, std::string message) {
        if (!is_lost) {
            add({first, std::max(taken_end_, first + 1) - first, std::move(message)});
        }
        return {};
    }
    /// Reports that the next token makes no sense. The rest of the statement is then passed over.
    Term expected(std::string_view what, std::string_view hint = {}) {
        using enum Token::Kind;
        const Token token = peek();
        const bool is_nothing = token.kind == end || token.kind == line_end;
        if (std::exchange(is_lost, true)) {
            return {};
        }
        if (token.kind == unclosed_comment) {
            add({token.offset, 2, "this comment is never closed with '*/'"});
        } else if (is_nothing) {
            add({std::max<std::size_t>(taken_end_, 1) - 1, 1,
                 concat("expected ", what, " after this", hint)});
        } else {
            add({token.offset, token.text.size(),
                 concat("expected ", what, ", not ", quote(token.text), hint)});
        }
        return {};
    }

    /// Calls `parse` one level deeper, unless that is past the limit.
    auto nested(const auto& parse) -> decltype(parse()) {
        if (depth_ >= unit_.most_depth) {
            stop(concat("this code is nested deeper than the limit of ", unit_.most_depth));
        } else if (unit_.graph.is_full()) {
            stop_for_size();
        }
        if (has_stopped_) {
            return decltype(parse())();
        }
        struct Level {
            std::size_t& depth;
            ~Level() { --depth; }
        } const level{++depth_};
        return parse();
    }
    void stop_for_size() {
        stop(concat("the system's code has more than the limit of ", unit_.graph.most_nodes(),
                    " operations"));
    }

    std::size_t open_brackets = 0;
    /// The statement has a syntax error, so further errors in it would mislead.
    bool is_lost = false;

private:
    static constexpr std::size_t most_errors = 20;

    void add(Error error) {
        if (!has_stopped_) {
            const bool is_last = error.is_past_limit || errors_.size() + 1 >= most_errors;
            errors_.push_back(std::move(error));
            has_stopped_ = is_last;
        }
        if (has_stopped_) {
            next_ = {Token::Kind::end, taken_end_, {}};
            scanner_ = Scanner({});
        }
    }
    void stop(std::string message) { add({next_.offset, 1, std::move(message), true}); }

    const Unit& unit_;
    std::string_view text_;
    Scanner scanner_;
    std::vector<Error>& errors_;
    Token next_;
    std::size_t taken_end_ = 0;
    std::size_t depth_ = 0;
    bool has_stopped_ = false;
};

} // namespace mote::detail::language
