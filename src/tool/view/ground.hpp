// Draws the test floor and the grid.
#pragma once

#include "tool/view/orbit.hpp"

namespace mote::tool {

/// It belongs to the OpenGL context that is current when it is made.
class Ground {
public:
    Ground();
    ~Ground();
    Ground(const Ground&) = delete;
    Ground& operator=(const Ground&) = delete;

    /// Opaque, with depth, and only from above. Far away it fades to the background's colour.
    void draw_floor(const Orbit& orbit, float height, Vec3 colour, Vec3 background) const;
    /// Faint lines at a height of 0, with no depth.
    void draw_grid(const Orbit& orbit) const;

private:
    void draw(const Orbit& orbit, Vec3 middle, float reach, bool is_floor) const;

    unsigned program_ = 0;
    unsigned vertex_array_ = 0;
};

} // namespace mote::tool
