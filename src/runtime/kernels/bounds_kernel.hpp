// What bounds need beyond the extent that a step leaves in each page.
#pragma once

#include "runtime/kernels/bounds_accumulator.hpp"

#include <span>

namespace mote::detail {

/// `Owner` keeps the symbols apart, as in `KernelsOf`.
template <class N, class Owner>
class BoundsKernel {
public:
    MOTE_FLATTEN static void include_trails(const Layout& layout, std::span<const Page> pages,
                                            Extent& extent) {
        const std::size_t first = layout.trail;
        const std::size_t end = layout.trail_point(layout.trail_points);
        BoundsAccumulator<N> bounds;
        for_each_batch(layout, pages, first, end, [&](const float* at, auto is_unused) {
            for (std::size_t point = first; point < end; point += 3 * block_lanes) {
                bounds.include(load_vector<N>(at + point), is_unused);
            }
        });
        bounds.write(extent, extent);
    }

    MOTE_FLATTEN static float greatest_speed(const Layout& layout, std::span<const Page> pages) {
        const std::size_t pace = layout.pace;
        N greatest = 0.0F;
        for_each_batch(layout, pages, column::velocity, column::velocity + 4 * block_lanes,
                       [&](const float* at, auto is_unused) {
                           Vector3<N> velocity = load_vector<N>(at + column::velocity);
                           velocity = pace != 0 ? velocity * load<N>(at + pace) : velocity;
                           greatest =
                               maximum(select(is_unused, 0.0F, dot(velocity, velocity)), greatest);
                       });
        float squared = 0;
        for (const float lane : std::bit_cast<std::array<float, lane_count<N>>>(greatest)) {
            squared = maximum(lane, squared);
        }
        return std::bit_cast<std::array<float, lane_count<N>>>(square_root(N(squared)))[0];
    }

private:
    /// Calls `visit(batch, lanes that hold no particle)`. Meanwhile it fetches the columns from
    /// `first` to `end` of the next page.
    static void for_each_batch(const Layout& layout, std::span<const Page> pages, std::size_t first,
                               std::size_t end, const auto& visit) {
        const std::size_t stride = layout.block_floats;
        for (std::size_t index = 0; index < pages.size(); ++index) {
            const Page& page = pages[index];
            const Page& next = pages[minimum(index + 1, pages.size() - 1)];
            for (std::size_t done = 0, at = 0; done < page.count;
                 done += block_lanes, at += stride) {
                if (&next != &page && done < next.count) {
                    prefetch(std::bit_cast<std::uintptr_t>(next.data + at + first),
                             (end - first) * sizeof(float));
                }
                for (std::size_t lane = 0; lane < block_lanes; lane += lane_count<N>) {
                    visit(page.data + at + lane,
                          is_among<N>(~first_lanes(page.count - done), lane));
                }
            }
        }
    }
};

} // namespace mote::detail
