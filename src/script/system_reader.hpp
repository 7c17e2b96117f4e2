#pragma once

#include "script/material_reader.hpp"

namespace mote::detail::script {

/// Reads a `particle_system` block and compiles it. Null if it has an error.
Effect read_system(Context& context, MaterialReader& materials, const Block& block);

} // namespace mote::detail::script
