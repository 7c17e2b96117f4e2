#include "language/expressions.hpp"

#include "core/number_prefix.hpp"
#include "language/functions.hpp"
#include "language/glsl.hpp"

namespace mote::detail::language {

namespace {

/// From the loosest to the tightest.
constexpr std::array<std::array<std::string_view, 4>, 7> precedence{
    {{"||"}, {"^^"}, {"&&"}, {"==", "!="}, {"<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "%"}}};

bool are_equal_sizes_or_single(const Term& a, const Term& b) {
    return a.size() == b.size() || a.size() == 1 || b.size() == 1;
}

Term all_equal(const Term& a, const Term& b) {
    Term equal = each(Op::equal, a[0], b[0]);
    for (std::size_t index = 1; index < a.size(); ++index) {
        equal = each(Op::logical_and, equal, each(Op::equal, a[index], b[index]));
    }
    return equal;
}

Term arithmetic(char symbol, const Term& a, const Term& b) {
    return symbol == '+'   ? a + b
           : symbol == '-' ? a - b
           : symbol == '*' ? a * b
           : symbol == '/' ? a / b
                           : modulo(a, b);
}

/// The arguments with those of type `T` widened to one size, if they fit the function.
std::optional<std::array<Term, 3>> fitted(const Function& function, std::span<const Term> given) {
    const std::vector<std::string_view> types = function.argument_types();
    if (types.size() != given.size()) {
        return std::nullopt;
    }
    std::size_t size = 1;
    for (std::size_t index = 0; index < types.size(); ++index) {
        size = types[index] == "T" ? std::max(size, given[index].size()) : size;
    }
    std::array<Term, 3> arguments;
    for (std::size_t index = 0; index < types.size(); ++index) {
        const Term& term = given[index];
        const Type wanted = types[index] == "T" ? type_of_size(size) : type_named(types[index]);
        if (term.type != wanted && (types[index] != "T" || term.type != Type::scalar)) {
            return std::nullopt;
        }
        arguments[index] =
            term_from(*term.graph, size_of(wanted), [&](auto i) { return term.node(i); });
    }
    return arguments;
}

std::string types_of(std::span<const Term> terms) {
    std::string text;
    for (const Term& term : terms) {
        text += concat(text.empty() ? "" : ", ", name_of(term.type));
    }
    return concat("(", text, ")");
}

} // namespace

std::string conversion_hint(Type from, Type to) {
    if (from == Type::truth || to == Type::truth) {
        return to == Type::truth ? "; compare it with something"
                                 : "; write float(...) to get 0 or 1";
    }
    if (size_of(from) > size_of(to)) {
        return concat("; pick components, as in '.", std::string_view("xyz", size_of(to)), "'");
    }
    return concat("; write ", name_of(to), "(...)",
                  from == Type::scalar ? " to give every component that value"
                                       : " with the missing components");
}

Term ExpressionParser::expression() {
    return tokens_.nested([&] {
        const std::size_t first = tokens_.peek().offset;
        const Term head = binary(0);
        if (tokens_.peek().text != "?") {
            return head;
        }
        const Term test = require_truth(head, first, "'?'");
        Term yes;
        in_brackets(":", [&] { yes = expression(); });
        tokens_.skip_lines();
        const Term no = expression();
        if (test.type == Type::invalid || yes.type == Type::invalid || no.type == Type::invalid) {
            return Term{};
        }
        if (yes.type != no.type) {
            return tokens_.refuse(first,
                                  concat("the two sides of ':' are a ", name_of(yes.type),
                                         " and a ", name_of(no.type), ", but must be alike"));
        }
        Term chosen = each(Op::select, test, yes, no);
        chosen.type = yes.type;
        return chosen;
    });
}

Term ExpressionParser::condition(std::string_view user) {
    const std::size_t first = tokens_.peek().offset;
    const Term term = expression();
    return tokens_.peek().text == "=" ? tokens_.expected("')'", "; to compare, write '=='")
                                      : require_truth(term, first, user);
}

Term ExpressionParser::require_truth(const Term& term, std::size_t first, std::string_view user) {
    return !term.is_number()
               ? term
               : tokens_.refuse(first, concat(user, " needs a bool, not a ", name_of(term.type),
                                              conversion_hint(term.type, Type::truth)));
}

Term ExpressionParser::binary(std::size_t level) {
    if (level == precedence.size()) {
        return unary();
    }
    const std::size_t first = tokens_.peek().offset;
    Term left = binary(level + 1);
    while (!tokens_.is_lost && !tokens_.is_at_end() &&
           std::ranges::count(precedence[level], tokens_.peek().text) != 0) {
        const std::string_view symbol = tokens_.take().text;
        tokens_.skip_lines();
        const Term right = binary(level + 1);
        left = combine(symbol, left, right, first);
    }
    return left;
}

Term ExpressionParser::combine(std::string_view symbol, const Term& a, const Term& b,
                               std::size_t first) {
    if (a.type == Type::invalid || b.type == Type::invalid) {
        return {};
    }
    std::string_view rule = "it takes two vectors of one size, or a float with anything but a bool";
    if (symbol == "&&" || symbol == "||" || symbol == "^^") {
        if (a.type == Type::truth && b.type == Type::truth) {
            return symbol == "^^" ? each(Op::logical_not, all_equal(a, b))
                                  : each(symbol == "&&" ? Op::logical_and : Op::logical_or, a, b);
        }
        rule = "it takes two bools";
    } else if (symbol == "==" || symbol == "!=") {
        if (a.type == b.type) {
            return symbol == "==" ? all_equal(a, b) : each(Op::logical_not, all_equal(a, b));
        }
        rule = "it takes two values of one type";
    } else if (symbol[0] == '<' || symbol[0] == '>') {
        if (a.type == Type::scalar && b.type == Type::scalar) {
            const Op op = symbol.size() == 1 ? Op::less : Op::less_equal;
            return symbol[0] == '<' ? each(op, a, b) : each(op, b, a);
        }
        rule = a.type == Type::truth ? "join two comparisons with '&&'"
                                     : "it takes two floats, such as a component or a length()";
    } else if (a.is_number() && b.is_number() && are_equal_sizes_or_single(a, b)) {
        return arithmetic(symbol[0], a, b);
    }
    return tokens_.refuse(first, concat("cannot apply ", quote(symbol), " to a ", name_of(a.type),
                                        " and a ", name_of(b.type), ": ", rule));
}

Term ExpressionParser::unary() {
    const Token token = tokens_.peek();
    if (token.text != "-" && token.text != "+" && token.text != "!") {
        return components_of(primary(), token.offset);
    }
    tokens_.take();
    tokens_.skip_lines();
    const Term term = tokens_.nested([&] { return unary(); });
    if (term.type == Type::invalid) {
        return term;
    }
    if ((token.text == "!") == term.is_number()) {
        return tokens_.refuse(
            token.offset, concat("cannot apply ", quote(token.text), " to a ", name_of(term.type)));
    }
    return token.text == "!" ? each(Op::logical_not, term) : token.text == "-" ? -term : term;
}

Term ExpressionParser::primary() {
    const Token token = tokens_.peek();
    if (token.text == "(") {
        Term inner;
        in_brackets(")", [&] { inner = expression(); });
        return inner;
    }
    if (token.kind == Token::Kind::number) {
        return number(tokens_.take());
    }
    if (token.kind != Token::Kind::name || token.text == "kill" || token.text == "if" ||
        token.text == "else") {
        return tokens_.expected("a value");
    }
    tokens_.take();
    if (token.text == "true" || token.text == "false") {
        return {&unit_.graph, Type::truth, {unit_.graph.truth(token.text == "true")}};
    }
    if (tokens_.peek().text == "(") {
        return call(token);
    }
    const Result<Variable*> variable = names_.find(token.text);
    return variable ? (*variable)->value : tokens_.refuse(token.offset, variable.reason());
}

Term ExpressionParser::number(const Token& token) {
    const auto [value, rest] = decimal_prefix(token.text);
    if (!rest.empty() && rest != "f" && rest != "F") {
        return tokens_.refuse(token.offset, concat(quote(token.text), " is not a number"));
    }
    if (value > std::numeric_limits<float>::max()) {
        return tokens_.refuse(token.offset, concat(quote(token.text), " is too large for a float"));
    }
    return Term{&unit_.graph}.constant(static_cast<float>(value));
}

Term ExpressionParser::components_of(Term term, std::size_t first) {
    while (!tokens_.is_lost && (tokens_.peek().text == "." || tokens_.peek().text == "[")) {
        term = tokens_.peek().text == "." ? swizzle(term, first) : element(term, first);
    }
    return term;
}

Term ExpressionParser::swizzle(const Term& term, std::size_t first) {
    tokens_.take();
    if (tokens_.peek().kind != Token::Kind::name) {
        return tokens_.expected("components such as 'x' or 'rgb'");
    }
    const Token letters = tokens_.take();
    if (!term.is_number()) {
        return term.type == Type::truth ? tokens_.refuse(first, "a bool has no components") : term;
    }
    for (const std::string_view all : {"xyzw", "rgba", "stpq"}) {
        if (letters.text.size() <= 4 &&
            letters.text.find_first_not_of(all.substr(0, term.size())) == std::string_view::npos) {
            return term_from(unit_.graph, letters.text.size(),
                             [&](auto index) { return term.node(all.find(letters.text[index])); });
        }
    }
    return tokens_.refuse(letters.offset,
                          concat("a ", name_of(term.type), " has no ", quote(letters.text),
                                 "; use up to four letters of '",
                                 std::string_view("xyzw", term.size()), "' or of '",
                                 std::string_view("rgba", term.size()), "'"));
}

Term ExpressionParser::element(const Term& term, std::size_t first) {
    Term index;
    in_brackets("]", [&] { index = expression(); });
    if (term.type == Type::invalid || index.type == Type::invalid) {
        return {};
    }
    const Node node = unit_.graph[index.nodes[0]];
    for (std::size_t place = 0; term.is_number() && place < term.size(); ++place) {
        if (index.type == Type::scalar && node.depends == 0 &&
            node.value() == static_cast<float>(place)) {
            return term[place];
        }
    }
    return tokens_.refuse(first, concat("the index of a ", name_of(term.type),
                                        " must be a constant from 0 to ", term.size() - 1));
}

Term ExpressionParser::call(const Token& name) {
    std::vector<Term> arguments;
    in_brackets(")", [&] {
        while (arguments.empty() ? tokens_.peek().text != ")" : tokens_.take_if(",")) {
            arguments.push_back(expression());
        }
        if (tokens_.peek().kind == Token::Kind::number) {
            tokens_.expected("',' or ')'");
        }
    });
    if (std::ranges::count(arguments, Type::invalid, &Term::type) != 0) {
        return {};
    }
    if (const Type type = type_named(name.text); type != Type::invalid) {
        return construct(type, arguments, name);
    }
    const auto curve = std::ranges::find(unit_.curves, name.text, &Symbol::name);
    if (curve == unit_.curves.end()) {
        return call_function(name, arguments);
    }
    if (stage_ == Stage::shade &&
        unit_.graph.tables->curves[curve->first].keys.keys().size() > most_shader_keys) {
        return tokens_.refuse(name.offset,
                              concat(quote(name.text), " has more keys than the limit of ",
                                     most_shader_keys, " for 'shade'"));
    }
    if (arguments.size() != 1 || arguments[0].type != Type::scalar) {
        return tokens_.refuse(
            name.offset, concat(quote(name.text), " takes (float), not ", types_of(arguments)));
    }
    return term_from(unit_.graph, size_of(curve->type), [&](std::uint32_t index) {
        return unit_.graph.add(Op::curve, {arguments[0].nodes[0]}, curve->first + index);
    });
}

/// As in GLSL, one number fills a vector, and the last argument may have components to spare.
Term ExpressionParser::construct(Type type, std::span<const Term> arguments, const Token& name) {
    std::vector<NodeId> nodes;
    for (const Term& given : arguments) {
        const Term term = given.is_number()
                              ? given
                              : each(Op::select, given, given.constant(1), given.constant(0));
        nodes.insert(nodes.end(), term.nodes.begin(),
                     term.nodes.begin() + static_cast<std::ptrdiff_t>(term.size()));
    }
    const std::size_t size = size_of(type);
    if (nodes.size() != 1 &&
        (nodes.size() < size || nodes.size() - arguments.back().size() >= size)) {
        return tokens_.refuse(name.offset, concat("a ", name.text, " takes ", size,
                                                  size == 1 ? " number" : " numbers", ", but ",
                                                  types_of(arguments), " gives ", nodes.size()));
    }
    const Term term =
        term_from(unit_.graph, size, [&](auto index) { return nodes[index % nodes.size()]; });
    return type == Type::truth ? each(Op::logical_not, all_equal(term, term.constant(0))) : term;
}

std::string_view ExpressionParser::why_not(std::string_view function,
                                           std::span<const Term> arguments) const {
    if (function.starts_with("random") && stage_ == Stage::binding) {
        return "is for each particle, in 'affector Code'; for a value that wanders, use "
               "noise(time)";
    }
    if ((function.starts_with("to_") || function == "effect_scale") && stage_ == Stage::shade) {
        return "cannot be used in 'shade'; copy its result to an 'attribute' in 'on_step'";
    }
    if (function != "sample") {
        return {};
    }
    const Node unit = unit_.graph[arguments[0].node(0)];
    const bool is_unit = unit.depends == 0 && unit.value() >= 0 && unit.value() <= 7 &&
                         unit.value() == std::floor(unit.value());
    return stage_ != Stage::shade ? "can only be used in 'shade'"
           : is_unit              ? ""
                     : "needs the texture's unit as a constant whole number from 0 to 7";
}

Term ExpressionParser::call_function(const Token& name, std::span<const Term> arguments) {
    std::string declarations;
    for (const Function& function : functions()) {
        if (function.name() != name.text && function.alias != name.text) {
            continue;
        }
        if (const auto fitting = fitted(function, arguments)) {
            if (const std::string_view why = why_not(function.name(), *fitting); !why.empty()) {
                return tokens_.refuse(name.offset, concat(quote(name.text), " ", why));
            }
            return function.build({unit_.graph, *fitting, draws_, stage_ == Stage::birth});
        }
        declarations += concat(declarations.empty() ? "" : ", or ", function.declaration);
    }
    if (!declarations.empty()) {
        const bool is_generic = declarations.find("T ") != std::string::npos;
        return tokens_.refuse(
            name.offset,
            concat(quote(name.text), " cannot take ", types_of(arguments), ": it is ", declarations,
                   is_generic ? ", where T is one type of number or vector" : ""));
    }
    std::vector<std::string_view> known{"float", "vec2", "vec3", "vec4"};
    std::ranges::transform(unit_.curves, std::back_inserter(known), &Symbol::name);
    for (const Function& function : functions()) {
        known.insert(known.end(), {function.name(), function.alias});
    }
    std::erase(known, std::string_view());
    return tokens_.refuse(
        name.offset, concat("unknown function ", quote(name.text),
                            name.text == "int" ? "; every number is a float, so use floor or trunc"
                            : name.text == "rand" ? "; did you mean 'random'?"
                                                  : suggest(name.text, known)));
}

} // namespace mote::detail::language
