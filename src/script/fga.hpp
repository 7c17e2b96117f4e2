#pragma once

#include <mote/core/grid.hpp>
#include <mote/core/result.hpp>

#include <string_view>

namespace mote::detail::script {

/// A vector field in the FGA text format: three counts, a box's two corners, and a vector for each
/// point, X running fastest, with commas or spaces between all numbers.
Result<Grid<Vec3>> read_fga(std::string_view text);

} // namespace mote::detail::script
