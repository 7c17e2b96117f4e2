#include "script/variables.hpp"

#include <algorithm>

namespace mote::detail::script {

namespace {

bool is_variable(const Word& word) {
    return !word.is_quoted && word.text.starts_with('$');
}

} // namespace

std::vector<Word> split(const Word& list) {
    std::vector<Word> words;
    for (std::size_t first = list.text.find_first_not_of(" \t"); first != std::string_view::npos;) {
        const std::size_t end = list.text.find_first_of(" \t", first);
        words.push_back({list.text.substr(first, end - first), list.place});
        first = list.text.find_first_not_of(" \t", end);
    }
    return words;
}

bool Scope::is_set(const Node& statement) {
    return statement[0].text.size() == 3 && statement.keyword() == "set";
}

Scope::Scope(Context& context, const Block& block, const Scope* outer)
    : context_(context), block_(block), outer_(outer) {
    for (const Node* statement : block.statements) {
        if (!is_set(*statement)) {
            continue;
        }
        if (statement->size() > 2 && is_variable((*statement)[1])) {
            variables_[(*statement)[1].text] = statement;
        } else {
            context_.report.error(code::syntax, statement->place(),
                                  "a variable is set with: set $name value");
        }
    }
}

const Node* Scope::find(std::string_view name, const Document& home) const {
    for (const Scope* scope = this; scope != nullptr; scope = scope->outer_) {
        if (const auto found = scope->variables_.find(name); found != scope->variables_.end()) {
            return found->second;
        }
    }
    for (const Document* document : {&context_.script, &home}) {
        if (const auto found = document->variables.find(name); found != document->variables.end()) {
            return found->second;
        }
    }
    return nullptr;
}

bool Scope::expand(const Node& statement, Attribute& attribute) const {
    std::vector<std::string_view> trail;
    for (std::size_t index = 1; index < statement.size(); ++index) {
        if (!expand(statement[index], trail, attribute.values, *statement.document)) {
            return false;
        }
    }
    return true;
}

/// What a variable expands to keeps the place where it was used.
bool Scope::expand(const Word& use, std::vector<std::string_view>& trail, std::vector<Word>& values,
                   const Document& home) const {
    if (!is_variable(use)) {
        values.push_back(use);
        return true;
    }
    const auto fail = [&](Code code, std::string message) {
        context_.report.error(code, use.place, std::move(message));
        return false;
    };
    const Node* set = find(use.text, home);
    if (set == nullptr) {
        return fail(code::missing_variable,
                    concat("the variable ", quote(use.text), " is never set"));
    }
    if (std::ranges::find(trail, use.text) != trail.end()) {
        return fail(code::cycle, concat("a cycle of variables: ", quote(use.text),
                                        " ends up containing itself"));
    }
    if (trail.size() >= context_.options.limits.depth) {
        return fail(code::past_limit, concat("variables are nested deeper than the limit of ",
                                             context_.options.limits.depth));
    }
    if (!context_.expand(weight_of(*set), use.place)) {
        return false;
    }
    if (set->size() > 3) {
        context_.report.warn(
            code::misread_value, (*set)[3].place,
            "OGRE would take only the first word of this value; put the whole of it in quotes");
    }

    trail.push_back(use.text);
    for (std::size_t index = 2; index < set->size(); ++index) {
        const std::vector<Word> words = split({(*set)[index].text, use.place});
        if (!context_.expand(words.size(), use.place) ||
            !std::ranges::all_of(
                words, [&](const Word& word) { return expand(word, trail, values, home); })) {
            return false;
        }
    }
    trail.pop_back();
    return true;
}

} // namespace mote::detail::script
