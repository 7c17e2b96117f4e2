// Parses expressions, checks their types and builds their nodes, all in one pass.
#pragma once

#include "language/names.hpp"
#include "language/token_stream.hpp"

namespace mote::detail::language {

class ExpressionParser {
public:
    ExpressionParser(Unit& unit, Stage stage, TokenStream& tokens, Names& names)
        : unit_(unit), stage_(stage), tokens_(tokens), names_(names) {}

    Term expression();
    /// An expression that must be a bool.
    Term condition(std::string_view user);
    /// Calls `parse` between the brackets, of which the first is the next token.
    void in_brackets(std::string_view closing, const auto& parse) {
        const Token opening = tokens_.take();
        ++tokens_.open_brackets;
        parse();
        const bool is_closed = tokens_.take_if(closing);
        --tokens_.open_brackets;
        if (!is_closed) {
            tokens_.expected(concat(quote(closing), " to close the ", quote(opening.text)));
        }
    }

    /// Applies any swizzles and indices that follow. `first` is where the term starts.
    Term components_of(Term term, std::size_t first);
    /// `symbol` is a binary operator.
    Term combine(std::string_view symbol, const Term& a, const Term& b, std::size_t first);

private:
    Term binary(std::size_t level);
    Term unary();
    Term primary();
    Term number(const Token& token);
    Term swizzle(const Term& term, std::size_t first);
    Term element(const Term& term, std::size_t first);
    Term call(const Token& name);
    Term construct(Type type, std::span<const Term> arguments, const Token& name);
    Term call_function(const Token& name, std::span<const Term> arguments);
    /// Why that call cannot stand here, as a phrase that follows its name. It is empty if it can.
    [[nodiscard]] std::string_view why_not(std::string_view function,
                                           std::span<const Term> arguments) const;
    Term require_truth(const Term& term, std::size_t first, std::string_view user);

    Unit& unit_;
    Stage stage_;
    TokenStream& tokens_;
    Names& names_;
    std::uint32_t draws_ = 0;
};

/// Says how to turn a value of one type into another, as the end of a message.
std::string conversion_hint(Type from, Type to);

} // namespace mote::detail::language
