// Fills the values that a script gives by a file's name.
#pragma once

#include "script/context.hpp"

namespace mote::detail::script {

/// False, with an error at `place`, if a mesh or a grid cannot be had. A missing picture of colours
/// is only a warning. Any other value is left alone.
bool fetch_asset(Context& context, Value& value, Place place);

} // namespace mote::detail::script
