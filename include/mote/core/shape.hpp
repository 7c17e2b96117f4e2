#pragma once

#include <cstdint>

namespace mote {

/// Of a collider or an obstacle. A capsule lies along Y. A height field's edges run on for ever.
enum class Shape : std::uint8_t { plane, sphere, box, capsule, height_field, distance_grid };

} // namespace mote
