#include "runtime/draw/strip_builder.hpp"

#include "runtime/draw/sorting.hpp"

namespace mote::detail {

namespace {

/// The positions of the point before `index`, of that point, and of those after it. Beyond the
/// line's ends, its first or its last point stands in.
template <std::size_t Count>
std::array<Vec3, Count> positions_around(std::span<const StripPoint> points, std::size_t index) {
    std::array<Vec3, Count> positions{};
    for (std::size_t step = 0; step < Count; ++step) {
        positions[step] =
            points[std::clamp<std::size_t>(index + step, 1, points.size()) - 1].position;
    }
    return positions;
}

} // namespace

std::span<const StripPoint> StripBuilder::curve_through(std::span<const StripPoint> points,
                                                        std::size_t segments) {
    const std::span<StripPoint> curve = at_least(curve_, (points.size() - 1) * segments + 1);
    for (std::size_t index = 0; index + 1 < curve.size(); ++index) {
        const StripPoint& from = points[index / segments];
        const StripPoint& to = points[index / segments + 1];
        const float t = static_cast<float>(index % segments) / static_cast<float>(segments);
        curve[index] = {
            point_between<float>(from, to, positions_around<4>(points, index / segments), t),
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
    const bool goes_by_length = measures_length(style);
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
        const auto [before, here, after] = positions_around<3>(curve, index);
        const auto [side, u, colour] =
            section_at<float>(point, before - after, {distance, along}, style, target);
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
