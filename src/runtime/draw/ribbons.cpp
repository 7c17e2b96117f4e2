#include "runtime/draw/ribbons.hpp"

#include "runtime/draw/sorting.hpp"

namespace mote::detail {

std::size_t RibbonWriter::write(const SpriteProgram& program, const SystemState& system, Vec3 eye,
                                Vertex* vertices) {
    const Layout& layout = program.layout;
    const std::span<RibbonPoint> points = at_least(points_, system.live);
    auto next = points.begin();
    system.pages.for_each(layout, [&](const float* at) {
        const std::uint32_t births_since = static_cast<std::uint32_t>(system.emitted) -
                                           std::bit_cast<std::uint32_t>(at[column::id]);
        const auto position = read_columns<Vec3>(at + column::position);
        *next++ = {
            std::uint64_t{std::bit_cast<std::uint32_t>(at[layout.ribbon_id])} << 32U | births_since,
            at, program.is_local ? program.to_world(position) + program.world_origin : position};
    });
    std::ranges::sort(points, {}, &RibbonPoint::rank);

    Vertex* out = vertices;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const RibbonPoint& point = points[index];
        const auto neighbour = [&](std::size_t other) {
            return other < points.size() && points[other].rank >> 32U == point.rank >> 32U ? other
                                                                                           : index;
        };
        const std::size_t newer = neighbour(index - 1);
        const std::size_t older = neighbour(index + 1);
        if (newer == older) {
            continue;
        }
        const float* at = point.particle;
        const Vec3 heading = normalise(points[newer].position - points[older].position);
        Vec3 side = normalise(cross(heading, normalise(eye - point.position)));
        side *= (program.is_mirrored ? -0.5F : 0.5F) * program.strip_scale(side) *
                absolute(columns_or(at, layout.size, program.size).x);
        Rgba colour = columns_or(at, layout.colour, program.colour) * program.tint;
        colour = program.premultiplies ? premultiplied(colour) : colour;
        const float u = clamp(at[column::age] / at[column::lifespan], 0.0F, 1.0F);
        out =
            std::fill_n(out, newer == index ? 2 : 1, Vertex{point.position - side, {u, 0}, colour});
        out =
            std::fill_n(out, older == index ? 2 : 1, Vertex{point.position + side, {u, 1}, colour});
    }
    return static_cast<std::size_t>(out - vertices);
}

} // namespace mote::detail
