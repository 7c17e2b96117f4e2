// Turns a block's statements into attributes, with `$variables` expanded.
#pragma once

#include "script/inheritance.hpp"

namespace mote::detail::script {

struct Attribute {
    Word name;
    std::vector<Word> values;
    const Node* statement = nullptr;
};

/// The variables that a block can see. Of its own the last `set` wins, wherever it stands.
class Scope {
public:
    Scope(Context& context, const Block& block, const Scope* outer);

    /// Calls `read(attribute)` for each statement but the `set`s and those that fail to expand.
    void for_each_attribute(const auto& read) const {
        Attribute attribute;
        for (const Node* statement : block_.statements) {
            attribute.name = (*statement)[0];
            attribute.values.clear();
            attribute.statement = statement;
            if (!is_set(*statement) && expand(*statement, attribute)) {
                read(attribute);
            }
        }
    }

    /// Adds what a `$variable` stands for to `values`. False, with an error, if it cannot.
    bool expand_variable(const Word& use, std::vector<Word>& values, const Document& home) const {
        std::vector<std::string_view> trail;
        return expand(use, trail, values, home);
    }

private:
    static bool is_set(const Node& statement);
    [[nodiscard]] const Node* find(std::string_view name, const Document& home) const;
    bool expand(const Node& statement, Attribute& attribute) const;
    bool expand(const Word& use, std::vector<std::string_view>& trail, std::vector<Word>& values,
                const Document& home) const;

    Context& context_;
    const Block& block_;
    const Scope* outer_;
    std::map<std::string_view, const Node*> variables_;
};

/// The words of a quoted list, each with the place of the whole.
std::vector<Word> split(const Word& list);

} // namespace mote::detail::script
