// From a page of particles to the strips of their trails.
#pragma once

#include "runtime/kernels/sprite_kernel.hpp"

namespace mote::detail {

/// `Owner` keeps the symbols apart, as in `KernelsOf`.
template <class N, class Owner>
class TrailKernel {
public:
    MOTE_FLATTEN static void write_trails(const SpriteProgram& program, const TrailProgram& trail,
                                          const Page& page, Vertex* vertices,
                                          const std::uint32_t* places) {
        for (std::size_t first = 0; first < page.count; first += width) {
            std::array<Vertex*, width> strips{};
            const std::size_t count = minimum(page.count - first, width);
            for (std::size_t lane = 0; lane < count; ++lane) {
                strips[lane] =
                    vertices + trail.vertices_each() *
                                   (places != nullptr ? places[first + lane] : first + lane);
            }
            write_batch(program, trail, program.layout.particle(page.data, first),
                        std::span(strips).first(count));
        }
    }

private:
    static constexpr std::size_t width = lane_count<N>;

    /// Two vertices across a strip: their positions, their U and their colour, for each lane.
    using Pair = std::array<std::array<float, width>, 11>;

    using Point = TrailPoint<N>;

    static void write_batch(const SpriteProgram& program, const TrailProgram& trail,
                            const float* at, std::span<Vertex* const> strips) {
        const Layout& layout = program.layout;
        const auto in_world = [&](const float* position) {
            const Vector3<N> own = load_vector<N>(position);
            return program.is_local ? program.to_world(own) + program.world_origin : own;
        };
        const N age = load<N>(at + column::age);
        const N length = minimum(age, trail.time);
        const auto behind = [&](const Point& ahead, std::size_t sample) {
            return trail.behind(ahead, sample,
                                in_world(at + layout.trail_point(trail.slot_of(sample))), age);
        };
        const N half = absolute(column_or<N>(at, layout.size, program.size).x) *
                       (trail.width * (program.is_mirrored ? -0.5F : 0.5F));
        const Channels<N> colour = column_or<N>(at, layout.colour, program.colour) * program.tint;

        // Gathered first, so that each strip is then written from end to end, as memory likes.
        // NOLINTNEXTLINE(*-member-init): scratch, written before it is read
        std::array<Pair, most_trail_points + 1> pairs;
        Point here{in_world(at + column::position), 0.0F};
        Point next = behind(here, 0);
        // The latest sample may be at the head itself, so the head looks one further.
        Vector3<N> heading = here.position - behind(next, 1).position;
        for (std::size_t index = 0; index <= trail.points; ++index) {
            const N u = clamp(here.lag / length, 0.0F, 1.0F);
            Vector3<N> side =
                normalise(cross(normalise(heading), normalise(trail.eye - here.position)));
            side *= half * program.strip_scale(side) * mix(1.0F, trail.end_width, u);
            Channels<N> faded = colour * mix(Rgba{1, 1, 1, 1}, trail.end_colour, u);
            faded = program.premultiplies ? premultiplied(faded) : faded;
            keep(pairs[index], here.position - side, here.position + side, u, faded);

            heading = here.position;
            here = next;
            next = index + 1 < trail.points ? behind(here, index + 1) : here;
            heading -= next.position;
        }
        for (std::size_t lane = 0; lane < strips.size(); ++lane) {
            Vertex* out = strips[lane];
            *out++ = vertex_of(pairs[0], lane, 0);
            for (const Pair& pair : std::span(pairs).first(trail.points + 1)) {
                *out++ = vertex_of(pair, lane, 0);
                *out++ = vertex_of(pair, lane, 1);
            }
            *out = vertex_of(pairs[trail.points], lane, 1);
        }
    }

    static void keep(Pair& pair, const Vector3<N>& left, const Vector3<N>& right, N u,
                     const Channels<N>& colour) {
        std::size_t row = 0;
        const auto put = [&](const auto&... values) { (store(pair[row++].data(), values), ...); };
        put(left.x, left.y, left.z, right.x, right.y, right.z, u, colour.r, colour.g, colour.b,
            colour.a);
    }

    static Vertex vertex_of(const Pair& pair, std::size_t lane, std::size_t side) {
        const auto at = [&](std::size_t row) { return pair[row][lane]; };
        return {{at(3 * side), at(3 * side + 1), at(3 * side + 2)},
                {at(6), static_cast<float>(side)},
                {at(7), at(8), at(9), at(10)}};
    }
};

} // namespace mote::detail
