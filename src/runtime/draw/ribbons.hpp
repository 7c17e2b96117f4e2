// Joins a system's particles into ribbons.
#pragma once

#include "runtime/instance/instance_state.hpp"

#include <mote/runtime/draw_list.hpp>

namespace mote::detail {

class RibbonWriter {
public:
    /// At worst the particles pair off, and each pair has a repeat at either end.
    static std::size_t most_vertices(std::size_t particles) { return 3 * particles; }

    /// Returns how many vertices it wrote.
    std::size_t write(const SpriteProgram& program, const SystemState& system, Vec3 eye,
                      Vertex* vertices);

private:
    struct RibbonPoint {
        /// Its ribbon_id, and then newest first.
        std::uint64_t rank;
        const float* particle;
        Vec3 position;
    };

    std::vector<RibbonPoint> points_;
};

} // namespace mote::detail
