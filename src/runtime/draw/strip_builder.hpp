// Turns a line of points into a triangle strip, as a `StripStyle` says.
#pragma once

#include "runtime/draw/particle_data.hpp"
#include "runtime/draw/strip_shape.hpp"

namespace mote::detail {

struct StripPoint : StripSample<float> {
    const float* particle;
};

/// Where strips go.
struct StripTarget : StripView {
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
