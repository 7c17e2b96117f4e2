// Turns a line of points into a triangle strip, as a `StripStyle` says.
#pragma once

#include "runtime/draw/particle_data.hpp"

namespace mote::detail {

struct StripPoint {
    /// In the world.
    Vec3 position;
    /// Unless the strip faces the camera: in the world, and as long as a unit of width is there.
    Vec3 axis;
    float width;
    Rgba colour;
    /// What U is for `StripUv::age`.
    float age;
    const float* particle;
};

/// Where strips go, and what they are seen from.
struct StripTarget {
    const SpriteProgram& program;
    Vec3 eye;
    /// The world's units in one of the effect's.
    float scale;
    /// These two move on as they are written.
    Vertex* vertices;
    ParticleDataWriter& data;
};

class StripBuilder {
public:
    /// A pair for each point of the curve, and a repeat at either end to part it from the next.
    static std::size_t vertices_for(std::size_t points, const StripStyle& style) {
        return 2 * (points - 1) * static_cast<std::size_t>(style.segments) + 4;
    }

    /// The points run from the head to the tail. Fewer than two give nothing.
    void write(std::span<const StripPoint> points, const StripStyle& style, StripTarget& target);

private:
    std::span<const StripPoint> curve_through(std::span<const StripPoint> points,
                                              std::size_t segments);

    std::vector<StripPoint> curve_;
};

} // namespace mote::detail
