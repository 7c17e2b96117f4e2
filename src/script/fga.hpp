#pragma once

#include <mote/core/grid.hpp>
#include <mote/core/result.hpp>

#include <string_view>

namespace mote::detail::script {

struct FgaFile {
    Grid<Vec3> grid;
    /// Says where the values beyond those needed start. It is empty if there are none.
    std::string warning;
};

/// Reads a vector field in Unreal's FGA text format: three counts of cells, a box's two corners,
/// and the vector at the centre of each cell, with X running fastest. Commas or spaces separate the
/// numbers.
Result<FgaFile> read_fga(std::string_view bytes);

} // namespace mote::detail::script
