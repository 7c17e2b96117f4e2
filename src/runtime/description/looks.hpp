// The attributes of a system that shape its trails and ribbons, shade it, and make it give light.
#pragma once

#include <mote/runtime/description.hpp>

namespace mote::detail {

void declare_looks(Parameters& list, Description& description);

} // namespace mote::detail
