#pragma once

#include "runtime/description/types.hpp"

namespace mote::detail {

/// Why nothing that the system draws can ever be seen. It is empty unless that is certain.
std::string why_transparent(const Description& description, const Types& types);

} // namespace mote::detail
