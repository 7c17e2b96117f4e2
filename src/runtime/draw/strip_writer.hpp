// Finds the points of ribbons, and of the trails that the SIMD kernel does not draw.
#pragma once

#include "runtime/draw/strip_builder.hpp"

namespace mote::detail {

class StripWriter {
public:
    /// At worst the particles pair off.
    static std::size_t most_ribbon_vertices(const SystemState& system) {
        return system.live *
               (2 * static_cast<std::size_t>(system.description().ribbon.segments) + 1);
    }

    void write_ribbons(const SystemState& system, std::span<const Page> pages, StripTarget& target);
    void write_trail(const SystemState& system, const TrailProgram& trail, const float* particle,
                     StripTarget& target);

private:
    struct RibbonParticle {
        /// Its ribbon_id, and then newest first.
        std::uint64_t rank;
        const float* particle;
    };

    std::vector<RibbonParticle> particles_;
    std::vector<StripPoint> points_;
    StripBuilder builder_;
};

} // namespace mote::detail
