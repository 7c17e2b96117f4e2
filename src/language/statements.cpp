// Parses statements. An `if` becomes a condition on each assignment within it.
#include "language/expressions.hpp"

namespace mote::detail::language {

namespace {

class StatementParser {
public:
    StatementParser(Unit& unit, Stage stage, std::string_view text, std::vector<Error>& errors)
        : graph_(unit.graph), tokens_(unit, text, errors), names_(unit, stage),
          expressions_(unit, stage, tokens_, names_),
          condition_{&graph_, Type::truth, {graph_.truth(true)}} {}

    std::vector<Write> block() {
        for (statements(); !tokens_.is_at_end(); statements()) {
            tokens_.refuse(tokens_.take().offset, "this '}' closes nothing");
        }
        check_size();
        return names_.writes();
    }

    Term lone_expression() {
        tokens_.skip_lines();
        const Term term = expressions_.expression();
        tokens_.skip_lines();
        if (!tokens_.is_at_end()) {
            const bool is_list =
                tokens_.peek().kind == Token::Kind::number || tokens_.peek().text == ",";
            tokens_.expected("an operator or the end of the line",
                             is_list ? "; write a vector as vec3(1, 2, 3), and a half as 0.5" : "");
        }
        check_size();
        return term;
    }

private:
    void check_size() {
        if (graph_.is_full()) {
            tokens_.stop_for_size();
        }
    }

    [[nodiscard]] bool is_at_statement_end() {
        const Token& token = tokens_.peek();
        return token.kind == Token::Kind::line_end || token.kind == Token::Kind::end ||
               token.text == ";" || token.text == "}";
    }

    /// Up to a `}` or the end.
    void statements() {
        while (!tokens_.is_at_end() && tokens_.peek().text != "}") {
            if (is_at_statement_end()) {
                tokens_.take();
            } else {
                statement();
            }
        }
    }

    void statement() {
        if (tokens_.peek().text == "{") {
            braces();
        } else if (tokens_.peek().text == "if") {
            branches();
        } else {
            simple_statement();
            if (!is_at_statement_end() && tokens_.peek().text != "else") {
                tokens_.expected("an operator, a ';' or the end of the line");
            }
        }
        if (tokens_.is_lost) {
            skip_statement();
        }
    }

    /// With any brackets and braces that it opens.
    void skip_statement() {
        for (std::ptrdiff_t open = 0;
             !tokens_.is_at_end() && (open > 0 || !is_at_statement_end());) {
            const std::string_view text = tokens_.take().text;
            open += text == "{" || text == "(" ? 1 : 0;
            open -= open > 0 && (text == "}" || text == ")") ? 1 : 0;
        }
        tokens_.is_lost = false;
    }

    void braces() {
        const Token opening = tokens_.take();
        tokens_.nested([&] { names_.in_scope([&] { statements(); }); });
        if (!tokens_.take_if("}")) {
            tokens_.refuse(opening.offset, "this '{' is never closed");
        }
    }

    /// An `if`, with all its `else if`s.
    void branches() {
        const Term outer = condition_;
        Term none_taken = outer;
        for (bool goes_on = true; goes_on && !tokens_.is_lost;) {
            Term test{&graph_, Type::truth, {graph_.truth(true)}};
            const bool has_test = tokens_.take_if("if");
            if (has_test && tokens_.peek().text != "(") {
                tokens_.expected("'('", ": a condition goes in brackets");
            } else if (has_test) {
                expressions_.in_brackets(")", [&] {
                    const Term given = expressions_.condition("'if'");
                    test = given.type == Type::truth ? given : test;
                });
            }
            if (tokens_.is_lost) {
                break;
            }
            condition_ = each(Op::logical_and, none_taken, test);
            branch_body();
            goes_on = has_test && takes_else();
            if (goes_on) {
                none_taken = each(Op::logical_and, none_taken, each(Op::logical_not, test));
            }
        }
        condition_ = outer;
    }

    void branch_body() {
        tokens_.skip_lines();
        if (is_at_statement_end()) {
            tokens_.expected("a statement");
        } else if (tokens_.peek().text == "{") {
            braces();
        } else {
            tokens_.nested([&] { names_.in_scope([&] { statement(); }); });
        }
    }

    bool takes_else() {
        tokens_.take_if(";");
        tokens_.skip_lines();
        const bool has_else = tokens_.take_if("else");
        tokens_.skip_lines();
        return has_else;
    }

    void simple_statement() {
        const Token first = tokens_.peek();
        constexpr std::array<std::string_view, 3> loops{"for", "while", "do"};
        if (tokens_.take_if("kill")) {
            if (const Result<Variable*> killed = names_.find("kill")) {
                (*killed)->value = each(Op::logical_or, (*killed)->value, condition_);
            } else {
                tokens_.refuse(first.offset, killed.reason());
            }
        } else if (first.text == "const" || type_named(first.text) != Type::invalid) {
            declarations();
        } else if (first.text == "++" || first.text == "--") {
            assignment(tokens_.take());
        } else if ((first.text == "return" || first.text == "discard") &&
                   !names_.find(first.text)) {
            tokens_.expected("a statement",
                             "; use 'if' to skip statements, and 'kill' to end a particle");
        } else if (first.kind == Token::Kind::name && first.text != "else") {
            const bool is_loop = std::ranges::count(loops, first.text) != 0;
            is_loop
                ? static_cast<void>(tokens_.expected("a statement", ": the language has no loops"))
                : assignment();
        } else {
            const bool is_operator = first.text.find_first_of("+-*/?&|") == 0;
            tokens_.expected("a statement", first.text == "else" ? ": it follows no 'if'"
                                            : first.text == "#"  ? ": comments start with '//'"
                                            : is_operator
                                                ? "; to continue a line, end it with the operator"
                                                : "");
        }
    }

    void declarations() {
        const bool is_constant = tokens_.take_if("const");
        const Type type = type_named(tokens_.peek().text);
        if (type == Type::invalid) {
            tokens_.expected("a type");
            return;
        }
        tokens_.take();
        declaration(type, is_constant);
        while (!tokens_.is_lost && tokens_.take_if(",")) {
            tokens_.skip_lines();
            declaration(type, is_constant);
        }
    }

    void declaration(Type type, bool is_constant) {
        constexpr std::array<std::string_view, 6> keywords{"if",   "else",  "kill",
                                                           "true", "false", "const"};
        const Token name = tokens_.peek();
        if (name.kind != Token::Kind::name || type_named(name.text) != Type::invalid ||
            std::ranges::count(keywords, name.text) != 0) {
            tokens_.expected("a name for the variable");
            return;
        }
        tokens_.take();
        Term value{&graph_, type, {type == Type::truth ? graph_.truth(false) : 0}};
        if (tokens_.take_if("=")) {
            tokens_.skip_lines();
            const std::size_t first = tokens_.peek().offset;
            const Term given = expressions_.expression();
            value = fits(given, type, name.text, first) ? given : value;
        }
        if (!names_.declare(
                {name.text, value, is_constant ? "is const" : "", {}, condition_.nodes[0]})) {
            tokens_.refuse(name.offset, concat(quote(name.text), " is already declared"));
        }
    }

    bool fits(const Term& given, Type type, std::string_view name, std::size_t first) {
        if (given.type != type && given.type != Type::invalid) {
            tokens_.refuse(first,
                           concat("cannot assign a ", name_of(given.type), " to ", quote(name),
                                  ", which is a ", name_of(type),
                                  given.type == Type::vec3 && (name == "colour" || name == "color")
                                      ? concat("; write '", name, ".rgb = …' to keep its alpha")
                                      : conversion_hint(given.type, type)));
        }
        return given.type == type;
    }

    /// `prefix` is a `++` or a `--` that stands before it.
    void assignment(const std::optional<Token>& prefix = {}) {
        if (tokens_.peek().kind != Token::Kind::name) {
            tokens_.expected("a variable");
            return;
        }
        const Token name = tokens_.take();
        if (tokens_.peek().kind == Token::Kind::name && !names_.find(name.text)) {
            unknown_type(name);
            return;
        }
        const Result<Variable*> variable = names_.find(name.text);
        // The components are numbered in place of their nodes, to see which a swizzle picks.
        Term places;
        if (!variable || !(*variable)->why_fixed.empty()) {
            const bool is_call = tokens_.peek().text == "(";
            tokens_.refuse(name.offset,
                           is_call    ? concat("a statement cannot start with a call of ",
                                               quote(name.text), "; assign its result to something")
                           : variable ? concat(quote(name.text), " ", (*variable)->why_fixed)
                                      : variable.reason());
        } else {
            places = {&graph_, (*variable)->value.type, {0, 1, 2, 3}};
        }
        places = expressions_.components_of(places, name.offset);
        const std::string_view written = tokens_.taken_since(name.offset);
        if (places.type == Type::invalid) {
            tokens_.is_lost = true;
            return;
        }
        for (std::size_t index = 1; index < places.size(); ++index) {
            if (std::count(places.nodes.data(), &places.nodes[index], places.nodes[index]) != 0) {
                tokens_.refuse(name.offset, "this assigns to one component twice");
            }
        }
        Term old = term_from(graph_, places.size(), [&](auto index) {
            return (*variable)->value.nodes[places.nodes[index]];
        });
        old.type = places.type;
        const Term value = prefix ? expressions_.combine(prefix->text.substr(1), old,
                                                         old.constant(1), prefix->offset)
                                  : assigned_value(old, written);
        if (value.type != Type::invalid) {
            store(**variable, places, old, value);
        }
    }

    /// It is declared as something invalid, so that its uses cause no more errors.
    void unknown_type(const Token& type) {
        constexpr std::array<std::string_view, 5> types{"float", "vec2", "vec3", "vec4", "bool"};
        tokens_.refuse(type.offset, concat("unknown type ", quote(type.text),
                                           type.text == "int" || type.text == "double"
                                               ? "; every number is a float"
                                               : suggest_or_list(type.text, types)));
        names_.declare({tokens_.take().text, {}});
        tokens_.is_lost = true;
    }

    /// Reads the operator and what follows it.
    Term assigned_value(const Term& old, std::string_view name) {
        constexpr std::array<std::string_view, 8> symbols{
            "=", "+=", "-=", "*=", "/=", "%=", "++", "--"};
        const Token symbol = tokens_.peek();
        if (std::ranges::count(symbols, symbol.text) == 0) {
            return tokens_.expected("'=' or an operator such as '+='");
        }
        tokens_.take();
        const bool counts = symbol.text == "++" || symbol.text == "--";
        if (!counts) {
            tokens_.skip_lines();
        }
        const std::size_t first = counts ? symbol.offset : tokens_.peek().offset;
        Term value = counts ? old.constant(1) : expressions_.expression();
        if (symbol.text != "=") {
            value = expressions_.combine(symbol.text.substr(0, 1), old, value, symbol.offset);
        }
        return fits(value, old.type, name, first) ? value : Term{};
    }

    void store(Variable& variable, const Term& places, const Term& old, Term value) {
        if (variable.field) {
            value = each(Op::assign, value, old);
        }
        if (variable.field == field::life) {
            value = each(Op::maximum, value, value.constant(0));
        }
        if (variable.condition != condition_.nodes[0]) {
            value = each(Op::select, condition_, value, old);
        }
        for (std::size_t index = 0; index < places.size(); ++index) {
            variable.value.nodes[places.nodes[index]] = value.nodes[index];
        }
    }

    Graph& graph_;
    TokenStream tokens_;
    Names names_;
    ExpressionParser expressions_;
    /// Under which the present statement is reached.
    Term condition_;
};

} // namespace

Term compile_expression(Unit& unit, std::string_view text, std::vector<Error>& errors) {
    const Term term = StatementParser(unit, Stage::binding, text, errors).lone_expression();
    return errors.empty() ? term : Term{};
}

std::vector<Write> compile_block(Unit& unit, Stage stage, std::string_view text,
                                 std::vector<Error>& errors) {
    return StatementParser(unit, stage, text, errors).block();
}

} // namespace mote::detail::language
