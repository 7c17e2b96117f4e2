#include "runtime/draw/strip_builder.hpp"

#include "runtime/draw/sorting.hpp"

namespace mote::detail {

namespace {

/// The slope of the parabola through a point and its neighbours, for a unit of distance. It is no
/// longer than 1, so a short piece beside a long one does not loop.
Vec3 tangent_at(std::span<const StripPoint> points, std::size_t index) {
    const StripPoint& here = points[index];
    const StripPoint& before = points[index - (index != 0 ? 1 : 0)];
    const StripPoint& after = points[std::min(index + 1, points.size() - 1)];
    const float back = length(here.position - before.position);
    const float on = length(after.position - here.position);
    const Vec3 coming = (here.position - before.position) / maximum(back, 1e-18F);
    const Vec3 going = (after.position - here.position) / maximum(on, 1e-18F);
    return back == 0 ? (on == 0 ? Vec3{0, 0, 0} : going)
           : on == 0 ? coming
                     : mix(coming, going, back / (back + on));
}

/// A cubic Hermite curve from one point to the next.
Vec3 on_curve(std::span<const StripPoint> points, std::size_t index, float t) {
    const Vec3 from = points[index].position;
    const Vec3 to = points[index + 1].position;
    const float rest = 1 - t;
    return mix(from, to, t * t * (3 - 2 * t)) +
           (tangent_at(points, index) * rest - tangent_at(points, index + 1) * t) *
               (t * rest * length(to - from));
}

/// From the middle of the strip to its edge where V is 1.
Vec3 half_width_at(std::span<const StripPoint> points, std::size_t index, const StripStyle& style,
                   const StripTarget& target) {
    const StripPoint& point = points[index];
    if (style.facing != StripFacing::camera) {
        return point.axis * (-0.5F * point.width);
    }
    const Vec3 heading = normalise(points[index - (index != 0 ? 1 : 0)].position -
                                   points[std::min(index + 1, points.size() - 1)].position);
    const Vec3 side = normalise(cross(heading, normalise(target.eye - point.position)));
    return side * ((target.program.is_mirrored ? -0.5F : 0.5F) * target.program.strip_scale(side) *
                   point.width);
}

} // namespace

std::span<const StripPoint> StripBuilder::curve_through(std::span<const StripPoint> points,
                                                        std::size_t segments) {
    const std::span<StripPoint> curve = at_least(curve_, (points.size() - 1) * segments + 1);
    for (std::size_t index = 0; index + 1 < curve.size(); ++index) {
        const StripPoint& from = points[index / segments];
        const StripPoint& to = points[index / segments + 1];
        const float t = static_cast<float>(index % segments) / static_cast<float>(segments);
        curve[index] = {on_curve(points, index / segments, t),
                        normalise(mix(from.axis, to.axis, t)) *
                            mix(length(from.axis), length(to.axis), t),
                        mix(from.width, to.width, t),
                        mix(from.colour, to.colour, t),
                        mix(from.age, to.age, t),
                        from.particle};
    }
    curve.back() = points.back();
    return curve;
}

void StripBuilder::write(std::span<const StripPoint> points, const StripStyle& style,
                         StripTarget& target) {
    if (points.size() < 2) {
        return;
    }
    const auto segments = static_cast<std::size_t>(style.segments);
    const std::span<const StripPoint> curve =
        segments > 1 ? curve_through(points, segments) : points;
    const bool goes_by_length =
        style.uv != StripUv::age || !style.width_keys.empty() || !style.colour_keys.empty();
    const auto piece_before = [&](std::size_t index) {
        return goes_by_length && index != 0
                   ? length(curve[index].position - curve[index - 1].position)
                   : 0;
    };
    float whole = 0;
    for (std::size_t index = 1; goes_by_length && index < curve.size(); ++index) {
        whole += piece_before(index);
    }

    float distance = 0;
    for (std::size_t index = 0; index < curve.size(); ++index) {
        const StripPoint& point = curve[index];
        distance += piece_before(index);
        const float along = whole > 0 ? distance / whole : 0;
        const Vec3 side = half_width_at(curve, index, style, target) *
                          (style.width_keys.empty() ? 1 : style.width_keys.at(along));
        Rgba colour =
            style.colour_keys.empty() ? point.colour : point.colour * style.colour_keys.at(along);
        colour = target.program.premultiplies ? premultiplied(colour) : colour;
        const float u = style.uv == StripUv::age ? point.age
                        : style.uv == StripUv::stretch
                            ? along
                            : distance / maximum(style.tile_length * target.scale, 1e-12F);
        const std::size_t firsts = index == 0 ? 2 : 1;
        const std::size_t seconds = index + 1 == curve.size() ? 2 : 1;
        target.vertices =
            std::fill_n(target.vertices, firsts, Vertex{point.position - side, {u, 0}, colour});
        target.vertices =
            std::fill_n(target.vertices, seconds, Vertex{point.position + side, {u, 1}, colour});
        target.data.add(
            point.particle, points[std::min(index / segments + 1, points.size() - 1)].particle,
            static_cast<float>(index % segments) / static_cast<float>(segments), firsts + seconds);
    }
}

} // namespace mote::detail
