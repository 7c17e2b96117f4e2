// The shape of a strip at one of its points, for plain numbers and for traced ones.
#pragma once

#include "runtime/kernels/draw_program.hpp"

namespace mote::detail {

template <class N>
struct StripSample {
    /// In the world.
    Vector3<N> position;
    /// Unless the strip faces the camera: in the world, and as long as a unit of width is there.
    Vector3<N> axis;
    N width;
    Channels<N> colour;
    /// What U is for `StripUv::age`.
    N age;
};

/// What strips are seen from.
struct StripView {
    const SpriteProgram& program;
    Vec3 eye;
    /// The world's units in one of the effect's.
    float scale;
};

/// A point of a trail, `u` of the way from its `head` to its tail.
template <class N>
StripSample<N> trail_sample(const StripSample<N>& head, const Vector3<N>& position,
                            const Vector3<N>& axis, N u, const Trail& trail) {
    const StripStyle& style = trail.style;
    return {position, axis,
            head.width * trail.width *
                (style.width_keys.empty() ? mix(1.0F, trail.end_width, u) : N(1.0F)),
            style.colour_keys.empty() ? head.colour * mix(Rgba{1, 1, 1, 1}, trail.end_colour, u)
                                      : head.colour,
            u};
}

/// The slope of the parabola through a point and its neighbours, for a unit of distance. It is no
/// longer than 1, so a short piece beside a long one does not loop.
template <class N>
Vector3<N> tangent_at(const Vector3<N>& before, const Vector3<N>& here, const Vector3<N>& after) {
    const N back = length(here - before);
    const N on = length(after - here);
    const Vector3<N> coming = (here - before) / maximum(back, 1e-18F);
    const Vector3<N> going = (after - here) / maximum(on, 1e-18F);
    return select(back == 0.0F, select(on == 0.0F, Vec3{0, 0, 0}, going),
                  select(on == 0.0F, coming, mix(coming, going, back / (back + on))));
}

/// On a cubic Hermite curve from one point to the next, which are the middle two of `around`.
template <class N>
StripSample<N> point_between(const StripSample<N>& from, const StripSample<N>& to,
                             const std::array<Vector3<N>, 4>& around, N t) {
    const auto& [before, start, end, after] = around;
    const N rest = 1 - t;
    return {mix(start, end, t * t * (3 - 2 * t)) +
                (tangent_at(before, start, end) * rest - tangent_at(start, end, after) * t) *
                    (t * rest * length(end - start)),
            normalise(mix(from.axis, to.axis, t)) * mix(length(from.axis), length(to.axis), t),
            mix(from.width, to.width, t), mix(from.colour, to.colour, t), mix(from.age, to.age, t)};
}

/// Whether a style needs to know how far along the strip each point is.
inline bool measures_length(const StripStyle& style) {
    return style.uv != StripUv::age || !style.width_keys.empty() || !style.colour_keys.empty();
}

/// How far a point is from the head: in the world's units, and as a share of the whole strip.
template <class N>
struct StripDistance {
    N units;
    N share;
};

template <class N>
struct StripSection {
    /// From the middle of the strip to its edge where V is 1.
    Vector3<N> side;
    N u;
    Channels<N> colour;
};

/// `heading` leads from the next point to the one before.
template <class N>
StripSection<N> section_at(const StripSample<N>& point, const Vector3<N>& heading,
                           const StripDistance<N>& distance, const StripStyle& style,
                           const StripView& view) {
    const SpriteProgram& program = view.program;
    Vector3<N> side = point.axis * (-0.5F * point.width);
    if (style.facing == StripFacing::camera) {
        side = normalise(cross(normalise(heading), normalise(view.eye - point.position)));
        side *= (program.is_mirrored ? -0.5F : 0.5F) * program.strip_scale(side) * point.width;
    }
    const Channels<N> colour = style.colour_keys.empty()
                                   ? point.colour
                                   : point.colour * style.colour_keys.at(distance.share);
    return {style.width_keys.empty() ? side : side * style.width_keys.at(distance.share),
            style.uv == StripUv::age ? point.age
            : style.uv == StripUv::stretch
                ? distance.share
                : distance.units / maximum(style.tile_length * view.scale, 1e-12F),
            program.premultiplies ? premultiplied(colour) : colour};
}

} // namespace mote::detail
