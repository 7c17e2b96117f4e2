#pragma once

#include <mote/core/grid.hpp>

namespace mote::detail::script {

/// Makes a grid, whose outermost points lie on the faces of its box, from vectors that lie at the
/// centres of a box's cells. Between an outermost centre and the face, the field is constant. Along
/// an axis of more than 64 cells that half cell is left out instead, to save memory.
Grid<Vec3> grid_of_cells(Vector3<int> counts, Vec3 min, Vec3 max, std::vector<Vec3> vectors);

} // namespace mote::detail::script
