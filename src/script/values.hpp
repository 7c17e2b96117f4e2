// From an attribute's words to a parameter's value.
#pragma once

#include "script/variables.hpp"

#include <mote/core/parameters.hpp>

namespace mote::detail::script {

/// The value as it was meant, with a warning where OGRE would read something else. If that is not
/// clear, or the parameter cannot take it, it is empty and a problem of that severity is reported.
std::optional<Value> read_value(const Attribute& attribute, const Parameter& parameter,
                                Report& report, Severity severity = Severity::error);

/// How many numbers its values start with, from 1 to 4.
std::size_t count_numbers(const Attribute& attribute);

/// The index of the name that the word is, or is another spelling of, which gets a warning.
std::optional<std::size_t> match_name(const Word& word, std::span<const std::string_view> names,
                                      Report& report);

/// The parameter that the word names, in the same way; null if there is none.
const Parameter* match_parameter(const Word& word, const Parameters& parameters, Report& report);

} // namespace mote::detail::script
