#pragma once

#include <cstdint>

namespace mote {

/// The shape of a collider or an obstacle. A capsule lies along its Y axis. Beyond its edges, a
/// height field continues for ever at the height of the edge.
enum class Shape : std::uint8_t { plane, sphere, box, capsule, height_field, distance_grid };

} // namespace mote
