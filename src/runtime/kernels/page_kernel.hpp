// Particles joining pages and leaving them. Those born together mostly die together too, so both
// copy whole runs where they can.
#pragma once

#include "runtime/kernels/bounds_accumulator.hpp"
#include "runtime/kernels/step_program.hpp"

namespace mote::detail {

/// `Owner` keeps the symbols apart, as in `KernelsOf`.
template <class N, class Owner>
class PageKernel {
public:
    MOTE_FLATTEN static void append_all(const Layout& shared, const float* storage,
                                        std::span<const PageAppend> appends) {
        const Layout layout = shared;
        for (const PageAppend& append : appends) {
            if (append.count < shortest_run) {
                append_as<float>(layout, storage, append);
            } else {
                append_as<N>(layout, storage, append);
            }
        }
    }

    /// Backwards, so that the page's last particles are alive.
    MOTE_FLATTEN static void remove_dead(const Layout& shared, Page& page,
                                         const std::uint8_t* dead) {
        const Layout layout = shared;
        float* const data = page.data;
        std::size_t count = page.count;
        for (std::size_t word = (count + 63) / 64; word-- > 0;) {
            for (std::uint64_t bits = dead_among(dead, word, page.count); bits != 0;) {
                const auto above = static_cast<std::size_t>(std::countl_zero(bits));
                const auto run = static_cast<std::size_t>(std::countl_one(bits << above));
                const std::size_t first = 64 - above - run;
                bits &= (std::uint64_t{1} << first) - 1;
                const std::size_t moved = minimum(run, count - (word * 64 + first + run));
                if (moved < shortest_run) {
                    copy<float>(layout, data, count - moved, data, word * 64 + first, moved);
                } else {
                    copy<N>(layout, data, count - moved, data, word * 64 + first, moved);
                }
                count -= run;
            }
        }
        page.count = static_cast<std::uint32_t>(count);
    }

    MOTE_FLATTEN static void copy_blocks(float* to, const float* from, std::size_t floats,
                                         std::uintptr_t upcoming) {
        constexpr std::size_t stride = 2 * line_bytes / sizeof(float);
        std::size_t done = 0;
        for (; done + stride <= floats; done += stride) {
            prefetch(upcoming + done * sizeof(float), 2 * line_bytes);
            for_indices<stride / lane_count<N>>([&](auto i) {
                store(to + done + i * lane_count<N>, load<N>(from + done + i * lane_count<N>));
            });
        }
        for (; done < floats; done += lane_count<N>) {
            store(to + done, load<N>(from + done));
        }
    }

private:
    /// Fewer particles than this are copied faster one by one.
    static constexpr std::size_t shortest_run = 3;

    template <class M>
    static void append_as(const Layout& layout, const float* storage, const PageAppend append) {
        BoundsAccumulator<M> bounds;
        copy<M>(layout, storage, append.lane, append.page->data, append.slot, append.count,
                [&](const float* at, auto left_out) {
                    bounds.include(load_vector<M>(at + column::position), left_out);
                    if (layout.size != 0) {
                        bounds.include_size(at + layout.size, left_out);
                    }
                });
        bounds.write(append.page->extent, append.page->extent);
    }

    /// Copies `count` particles, and shows them to each `visit(batch, lanes left out)`. It reads up
    /// to `padding_floats` floats to either side of their blocks.
    template <class M>
    static void copy(const Layout& layout, const float* source, std::size_t from, float* target,
                     std::size_t to, std::size_t count, const auto&... visit) {
        constexpr std::size_t width = lane_count<M>;
        for (const std::size_t end = from + count; from < end;) {
            const std::size_t kept = to % width;
            const std::size_t taken =
                minimum(minimum(end - from, width - kept), block_lanes - from % block_lanes);
            const auto is_kept = is_among<M>(~(((1U << taken) - 1) << kept), 0);
            const float* read = layout.particle(source, from) - kept;
            float* written = layout.particle(target, to) - kept;
            (visit(read, is_kept), ...);
            const auto copy_column = [&](std::size_t at) {
                store(written + at, select(is_kept, load<M>(written + at), load<M>(read + at)));
            };
            for_indices<column::first_optional / block_lanes>(
                [&](auto i) { copy_column(i * block_lanes); });
            for (std::size_t at = column::first_optional; at < layout.block_floats;
                 at += block_lanes) {
                copy_column(at);
            }
            from += taken;
            to += taken;
        }
    }
};

} // namespace mote::detail
