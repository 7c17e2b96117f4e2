#pragma once

#include <mote/core/vector.hpp>

#include <span>
#include <vector>

namespace mote::detail {

/// Cuts a face of three or more corners, convex or not. Returns three of its corners for each
/// triangle, running the way that the face does.
std::vector<std::size_t> triangles_of(std::span<const Vec3> outline);

} // namespace mote::detail
