#pragma once

#include "tool/options.hpp"

#include <mote/script/library.hpp>

namespace mote::tool {

/// Stops the tool if a media folder does not exist.
LoadOptions load_options(const Options& options);

/// Stops the tool if the file cannot be read.
Library load_script(const Options& options);

/// The system that the options choose. Prints the file's errors and that system's warnings, and
/// stops the tool if it cannot be played.
Effect load_effect(const Options& options);

} // namespace mote::tool
