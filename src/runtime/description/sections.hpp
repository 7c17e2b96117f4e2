// A description as the blocks of a script, for code that shows or edits every attribute alike.
#pragma once

#include "runtime/description/types.hpp"

namespace mote::detail {

struct Section {
    /// The block's keyword, its place among those of that keyword, and the word after it.
    std::string_view kind;
    std::size_t index;
    std::string name;
    /// With their present values. They assign to the description, which must outlive them.
    std::vector<Parameter> parameters;
    /// The expressions that override some of those.
    std::vector<Binding> bindings{};
};

/// A parameter of the behaviour's type, made to assign to its settings.
Parameter as_setting(Parameter parameter, Behaviour& behaviour);

/// Every type that the description names must be among `types`.
std::vector<Section> sections_of(Description& description, const Types& types);

} // namespace mote::detail
