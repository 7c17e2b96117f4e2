// From a page of particles to the strips of their trails.
#pragma once

#include "runtime/kernels/sprite_kernel.hpp"
#include "runtime/kernels/streaming_copy.hpp"

namespace mote::detail {

/// `Owner` keeps the symbols apart, as in `KernelsOf`.
template <class N, class Owner>
class TrailKernel {
public:
    MOTE_FLATTEN static void write_trails(const SpriteProgram& shared_program,
                                          const TrailProgram& shared_trail, const Page& page,
                                          Vertex* vertices, const std::uint32_t* places,
                                          Upcoming upcoming) {
        const SpriteProgram program = shared_program;
        const TrailProgram trail = shared_trail;
        const std::size_t each = trail.vertices_each() * vertex_floats;
        auto* const out = static_cast<float*>(static_cast<void*>(vertices));
        // A batch's strips are put together here, so that memory is then written from end to end.
        // If there is room for two batches, one is copied out while the next is made.
        // NOLINTNEXTLINE(*-member-init): scratch, written before it is read
        std::array<float, width * (2 * most_trail_points + 4) * vertex_floats> scratch;
        const std::size_t second = 2 * width * each <= scratch.size() ? width * each : 0;
        StreamingCopy<N> copy;
        upcoming.divide((page.count + width - 1) / width * (trail.points + 1));
        for (std::size_t first = 0; first < page.count; first += width) {
            float* strips = &scratch[first / width % 2 * second];
            write_batch(program, trail, program.layout.particle(page.data, first), strips, [&] {
                upcoming.fetch_share();
                copy.advance(2 * width * (vertex_floats + 1));
            });
            const std::size_t count = minimum(page.count - first, width);
            if (places == nullptr) {
                copy.begin(out + each * first, strips, each * count, program.streams);
            }
            for (std::size_t lane = 0; places != nullptr && lane < count; ++lane) {
                copy.begin(out + each * places[first + lane], strips + each * lane, each,
                           program.streams);
            }
            if (second == 0) {
                copy.finish();
            }
        }
        copy.finish();
    }

private:
    static constexpr std::size_t width = lane_count<N>;
    static constexpr std::size_t vertex_floats = sizeof(Vertex) / sizeof(float);

    using Point = TrailPoint<N>;

    /// Writes a strip for each lane, one after another. It calls `meanwhile` for each point.
    static void write_batch(const SpriteProgram& program, const TrailProgram& trail,
                            const float* at, float* strips, const auto& meanwhile) {
        const Layout& layout = program.layout;
        const auto in_world = [&](const float* position) {
            return program.point_in_world(load_vector<N>(position));
        };
        const N age = load<N>(at + column::age);
        const N length = minimum(age, trail.time);
        const auto behind = [&](const Point& ahead, std::size_t sample) {
            return trail.behind(ahead, sample,
                                in_world(at + layout.trail_point(trail.slot_of(sample))), age);
        };
        const N half = absolute(column_or<N>(at, layout.size, program.size).x) *
                       (trail.width * (program.is_mirrored ? -0.5F : 0.5F));
        const Channels<N> colour = tinted_colour<N>(program, at);

        const std::size_t stride = trail.vertices_each() * vertex_floats;
        Point here{in_world(at + column::position), 0.0F};
        Point next = behind(here, 0);
        // The latest sample may be at the head itself, so the head looks one further.
        Vector3<N> heading = here.position - behind(next, 1).position;
        // The way to the eye is shortened, so that its products cannot overflow.
        const Vector3<N> reach = absolute(trail.eye - here.position);
        const N shortening = 1.0F / maximum(reach.x + reach.y + reach.z, 1.0F);
        for (std::size_t index = 0; index <= trail.points; ++index) {
            meanwhile();
            const N u = clamp(here.lag / length, 0.0F, 1.0F);
            Vector3<N> side = normalise(cross(heading, (trail.eye - here.position) * shortening));
            side *= half * program.strip_scale(side) * mix(1.0F, trail.end_width, u);
            Channels<N> faded = colour * mix(Rgba{1, 1, 1, 1}, trail.end_colour, u);
            faded = program.premultiplies ? premultiplied(faded) : faded;
            float* pair = strips + (2 * index + 1) * vertex_floats;
            write_vertex(pair, stride, here.position - side, {u, 0.0F}, faded);
            write_vertex(pair + vertex_floats, stride, here.position + side, {u, 1.0F}, faded);

            heading = here.position;
            here = next;
            next = index + 1 < trail.points ? behind(here, index + 1) : here;
            heading -= next.position;
        }
        for (float* strip = strips; strip != strips + width * stride; strip += stride) {
            float* last = strip + stride - vertex_floats;
            std::memcpy(strip, strip + vertex_floats, sizeof(Vertex));
            std::memcpy(last, last - vertex_floats, sizeof(Vertex));
        }
    }

    /// Each lane's goes `stride` floats after the last.
    static void write_vertex(float* to, std::size_t stride, const Vector3<N>& position,
                             const Vector2<N>& uv, const Channels<N>& colour) {
        std::array<N, vertex_floats - 1> rows{position.x, position.y, position.z, uv.x,
                                              uv.y,       colour.r,   colour.g,   colour.b};
        const auto alphas = std::bit_cast<std::array<float, width>>(colour.a);
        for_indices<(vertex_floats - 1) / width>([&](auto group) {
            transpose(&rows[group * width]);
            for_indices<width>([&](auto lane) {
                store(to + lane * stride + group * width, rows[group * width + lane]);
            });
        });
        for_indices<width>(
            [&](auto lane) { to[lane * stride + vertex_floats - 1] = alphas[lane]; });
    }
};

} // namespace mote::detail
