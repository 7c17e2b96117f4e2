// What the names in a block of code stand for, and the values that its variables hold so far.
#pragma once

#include "language/compiler.hpp"

#include <mote/core/result.hpp>

#include <deque>

namespace mote::detail::language {

struct Variable {
    std::string_view name;
    Term value;
    /// Why it cannot be assigned to, as a phrase that follows its name. It is empty if it can.
    std::string_view why_fixed{};
    /// Its first field, if it is part of the particle.
    std::optional<std::uint32_t> field{};
    /// For a local variable, the condition under which its declaration is reached.
    std::optional<NodeId> condition{};
};

/// `invalid` unless it names a type.
Type type_named(std::string_view name);

class Names {
public:
    Names(Unit& unit, Stage stage) : unit_(unit), stage_(stage) {}

    /// The result stays valid until its scope ends.
    Result<Variable*> find(std::string_view name);
    /// False if the innermost scope has that name already.
    bool declare(const Variable& variable);

    /// Calls `parse` within a scope of its own.
    void in_scope(const auto& parse) {
        const std::size_t outer = std::exchange(scope_start_, locals_.size());
        parse();
        locals_.resize(std::exchange(scope_start_, outer));
    }

    /// The fields whose values have changed.
    [[nodiscard]] std::vector<Write> writes() const;

private:
    [[nodiscard]] Result<Variable> outer_variable(std::string_view name) const;
    [[nodiscard]] std::string unknown(std::string_view name) const;

    Unit& unit_;
    Stage stage_;
    std::deque<Variable> locals_;
    std::size_t scope_start_ = 0;
    /// Those of the language and of the system that have been used.
    std::map<std::string_view, Variable> outer_;
};

} // namespace mote::detail::language
