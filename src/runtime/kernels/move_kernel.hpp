// The last pass of a step: moves a tile's particles, marks the dead, and measures the rest.
#pragma once

#include "runtime/kernels/kernels.hpp"

#include <mote/behaviours/deflector_plane.hpp>
#include <mote/runtime/detail/stage.hpp>

namespace mote::detail {

/// `Owner` keeps the symbols apart, as in `KernelsOf`.
template <class N, class Owner>
class MoveKernel {
public:
    /// With `is_short` it also does what the program's shortcut leaves to it.
    static void move_pages(const Program& program, std::span<const PageStep> steps, bool is_short,
                           Workspace& work) {
        const auto loop = program.layout.size != 0 ? loop_for<true>(program, is_short)
                                                   : loop_for<false>(program, is_short);
        loop(program, steps, work);
    }

private:
    enum class Way : std::uint8_t { by_travels, short_and_free, short_over_plane };

    template <bool HasSize>
    static auto loop_for(const Program& program, bool is_short) {
        return !is_short                           ? move_all<HasSize, Way::by_travels>
               : program.shortcut.plane == nullptr ? move_all<HasSize, Way::short_and_free>
                                                   : move_all<HasSize, Way::short_over_plane>;
    }

    template <bool HasSize, Way How>
    MOTE_FLATTEN static void move_all(const Program& program, std::span<const PageStep> steps,
                                      Workspace& work) {
        std::size_t first = 0;
        for (const PageStep& step : steps) {
            move_page<HasSize, How>(program, step, first, work);
            first += blocks_in(step.page->count);
        }
    }

    /// The greatest and least of the survivors so far, in each lane.
    struct Reach {
        Vector3<N> low = Bounds{}.min;
        Vector3<N> high = Bounds{}.max;
        Vector2<N> largest{0.0F, 0.0F};

        void include(const Vector3<N>& position, auto left_out) {
            const Vector3<N> counted{unless(left_out, position.x), unless(left_out, position.y),
                                     unless(left_out, position.z)};
            low = minimum(counted, low);
            high = maximum(counted, high);
        }
    };

    /// All bits set is a NaN, which `minimum` and `maximum` pass over.
    static N unless(auto left_out, N value) {
        return reinterpret<float>(reinterpret<std::uint32_t>(value) | lane_mask(left_out));
    }

    template <bool HasSize, Way How>
    static void move_page(const Program& program, const PageStep& step, std::size_t first,
                          Workspace& work) {
        const Layout& layout = program.layout;
        const std::size_t size_column = layout.size;
        const std::size_t stride = layout.block_floats;
        const std::size_t fetched_bytes =
            step.upcoming == 0 ? 0 : (layout.trail != 0 ? layout.trail : stride) * sizeof(float);
        const std::uint32_t count = step.page->count;
        const std::size_t end = first + blocks_in(count);
        const N ageing = program.shortcut.ages ? step.dt : 0;
        const N fall = program.shortcut.gravity * step.dt;
        const N travel = step.travel;
        const PreparedPlane plane =
            How == Way::short_over_plane ? *program.shortcut.plane : PreparedPlane{};
        // Particles left, counted down in each lane: where it is above 0 the lane is in use.
        auto left = static_cast<std::int32_t>(count) - reinterpret<std::int32_t>(count_from<N>(0));
        Reach reach;
        // The lanes that are held back, since they may hit the plane.
        std::array<std::uint8_t, tile_blocks> held{};

        float* data = step.page->data;
        const std::uintptr_t ahead = step.upcoming - std::bit_cast<std::uintptr_t>(data);
        for (std::size_t index = first; index < end; ++index, data += stride) {
            if (fetched_bytes != 0) {
                prefetch(std::bit_cast<std::uintptr_t>(data) + ahead, fetched_bytes);
            }
            std::uint32_t dead = 0;
            std::uint32_t waiting = 0;
            for_batches<N>(~0U, [&](std::size_t lane) {
                float* at = data + lane;
                N age = load<N>(at + column::age);
                Path<N> path{load_vector<N>(at + column::position),
                             load_vector<N>(at + column::velocity), travel};
                if constexpr (How == Way::by_travels) {
                    path.time = load<N>(&work.travels[work.blocks[index].travel_index + lane]);
                } else {
                    store(at + column::age, age += ageing);
                    store(at + column::velocity + block_lanes, path.velocity.y += fall);
                }
                const auto survives = age < load<N>(at + column::lifespan) && left > 0;
                const auto is_gone = !survives;
                left -= static_cast<std::int32_t>(lane_count<N>);
                dead |= lane_bits(is_gone) << lane;

                const Vector3<N> position = path.end();
                if constexpr (How == Way::short_over_plane) {
                    // With no branch, since hits are rare and fall at random.
                    const auto waits = plane.may_hit(path) && survives;
                    waiting |= lane_bits(waits) << lane;
                    store_vector(at + column::position, select(waits, path.start, position));
                    reach.include(position, is_gone || waits);
                } else {
                    store_vector(at + column::position, position);
                    reach.include(position, is_gone);
                }
                if constexpr (HasSize) {
                    reach.largest = maximum(
                        Vector2<N>{
                            unless(is_gone, absolute(load<N>(at + size_column))),
                            unless(is_gone, absolute(load<N>(at + size_column + block_lanes)))},
                        reach.largest);
                }
            });
            work.dead[index] = static_cast<std::uint8_t>(dead);
            held[index - first] = static_cast<std::uint8_t>(waiting);
        }
        work.dead[end - 1] &= static_cast<std::uint8_t>(0xFFU >> ((0 - count) % block_lanes));
        for (std::uint32_t marks = How == Way::short_over_plane ? marks_in(held) : 0; marks != 0;
             marks &= marks - 1) {
            const auto index = static_cast<std::size_t>(std::countr_zero(marks));
            for_batches<N>(held[index], [&](std::size_t lane) {
                deflect(step.page->data + index * stride + lane, is_among<N>(held[index], lane),
                        plane, travel, reach);
            });
        }
        reduce(reach, step.page->extent);
    }

    static void deflect(float* at, auto waited, const PreparedPlane& plane, N travel,
                        Reach& reach) {
        const Vector3<N> start = load_vector<N>(at + column::position);
        Path<N> path{start, load_vector<N>(at + column::velocity), select(waited, travel, 0.0F)};
        take_hits(path, plane);
        const Vector3<N> position = path.end();
        store_vector(at + column::position, select(waited, position, start));
        store_vector(at + column::velocity,
                     select(waited, path.velocity, load_vector<N>(at + column::velocity)));
        reach.include(position, !waited);
    }

    /// Never faults, wherever it points.
    static void prefetch([[maybe_unused]] std::uintptr_t address,
                         [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__)
        for (std::size_t line = 0; line < 5; ++line) { // every block is this long
            __builtin_prefetch(std::bit_cast<const void*>(address + 64 * line));
        }
        for (std::size_t done = std::size_t{64} * 5; done < bytes; done += 64) {
            __builtin_prefetch(std::bit_cast<const void*>(address + done));
        }
#endif
    }

    /// The greatest lane of each of an extent's rows.
    static void reduce(const Reach& reach, Extent& extent) {
        constexpr std::size_t width = lane_count<N>;
        const std::array<N, 8> all{-reach.low.x, -reach.low.y, -reach.low.z,    reach.high.x,
                                   reach.high.y, reach.high.z, reach.largest.x, reach.largest.y};
        for_indices<8 / width>([&](auto group) {
            std::array<N, width> rows;
            for_indices<width>([&](auto row) { rows[row] = all[group * width + row] + 0.0F; });
            transpose(rows.data());
            for_indices<width - 1>([&](auto pair) {
                rows[width - 2 - pair] = maximum(rows[width - 2 - pair], rows[width - 1 - pair]);
            });
            store(&extent[group * width], rows[0]);
        });
    }
};

} // namespace mote::detail
