// Names what is drawn of one system of an instance. A batch whose particles are on a GPU has only
// this.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mote::detail {

struct SystemState;

/// One system of an instance is drawn in up to two layers.
enum class Layer : std::uint8_t { trails, ribbons, sprites };

struct DrawLayer {
    const SystemState* system = nullptr;
    /// For each sprite or vertex; 0 if it has no particle data.
    std::size_t data_floats = 0;
    Layer layer = Layer::sprites;
    bool has_z_axes = false;
};

} // namespace mote::detail
