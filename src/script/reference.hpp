// The words of scripts with their help, for a manual or an editor. They come from the declarations.
#pragma once

#include <mote/core/parameters.hpp>

namespace mote::detail::script {

/// A kind of block, or a type of emitter or affector.
struct Topic {
    /// "block", "emitter" or "affector".
    std::string_view kind;
    std::string_view name;
    std::string_view help;
    Parameters parameters;
};

/// The second is the block `emitter`, which has the attributes that every emitter has.
std::vector<Topic> all_topics();

/// As in "3 numbers".
std::string_view type_of(const Parameter& parameter);
/// It is empty for the usual range.
std::string range_of(const Parameter& parameter);
/// The type, the unit and the range.
std::string takes(const Parameter& parameter);

} // namespace mote::detail::script
