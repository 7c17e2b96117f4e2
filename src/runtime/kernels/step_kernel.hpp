// One step over one tile: age, affectors, constraints, move, and who died.
#pragma once

#include "runtime/kernels/sweep_kernel.hpp"

namespace mote::detail {

/// `Owner` keeps the symbols apart, as in `KernelsOf`.
template <class N, class Owner>
class StepKernel {
public:
    MOTE_FLATTEN static void step_pages(const Program& program, std::span<const PageStep> steps,
                                        Workspace& work) {
        std::size_t blocks = 0;
        for (std::size_t index = 0; index < steps.size(); ++index) {
            blocks = open_page(program, steps[index], index * block_lanes, blocks, work);
        }
        affect(program, blocks, work);
        blocks = 0;
        for (const PageStep& step : steps) {
            blocks =
                program.layout.size != 0
                    ? close_page<true>(program.layout, *step.page, step.upcoming, blocks, work)
                    : close_page<false>(program.layout, *step.page, step.upcoming, blocks, work);
        }
    }

    MOTE_FLATTEN static void step_newborn(const Program& program, std::size_t blocks,
                                          Workspace& work) {
        for (const Block& block : std::span(work.blocks).first(blocks)) {
            for_lanes([&](std::size_t lane) {
                age(block.data + lane, load<N>(&work.times[block.time_index + lane]));
            });
        }
        affect(program, blocks, work);
        for (const Block& block : std::span(work.blocks).first(blocks)) {
            for_lanes([&](std::size_t lane) { move(block, lane, work); });
        }
    }

private:
    static constexpr std::uint32_t all_lanes = (1U << block_lanes) - 1;

    static void for_lanes(const auto& visit) { for_batches<N>(all_lanes, visit); }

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

    static void age(float* at, N dt) { store(at + column::age, load<N>(at + column::age) + dt); }

    static Vector3<N> move(const Block& block, std::size_t lane, const Workspace& work) {
        const Vector3<N> end =
            load_path<N>(block.data + lane, &work.travels[block.travel_index + lane]).end();
        store_vector(block.data + lane + column::position, end);
        return end;
    }

    /// Ages a page and lists its blocks from `first` on. Returns where they end.
    static std::size_t open_page(const Program& program, const PageStep& step,
                                 std::size_t time_index, std::size_t first, Workspace& work) {
        const N dt = step.dt;
        for_lanes([&](std::size_t lane) {
            store(&work.times[time_index + lane], dt);
            store(&work.travels[time_index + lane], N(step.travel));
        });
        const std::size_t count = step.page->count;
        const std::size_t end = first + blocks_in(count);
        const std::size_t stride = program.layout.block_floats;
        float* data = step.page->data;
        for (std::size_t index = first; index < end; ++index, data += stride) {
            work.blocks[index] = {data, static_cast<std::uint16_t>(time_index),
                                  static_cast<std::uint16_t>(time_index), all_lanes};
            for_lanes([&](std::size_t lane) { age(data + lane, dt); });
        }
        work.blocks[end - 1].live = all_lanes >> ((0 - count) % block_lanes);

        if (program.needs_keys) {
            const Stream stream(step.seed, step.step);
            for (std::size_t index = first; index < end; ++index) {
                for_lanes([&](std::size_t lane) {
                    const auto id = reinterpret<std::uint32_t>(
                        load<N>(work.blocks[index].data + column::id + lane));
                    store(&work.keys[index * block_lanes + lane], stream.key(id));
                });
            }
        }
        return end;
    }

    static void affect(const Program& program, std::size_t blocks, Workspace& work) {
        using Sweeper = SweepKernel<N, Owner>;
        const bool is_constrained = !program.constraints.empty();
        const bool has_kick = is_constrained && (program.needs_kick || work.is_watched);
        for (std::size_t index = 0; has_kick && index < blocks; ++index) {
            for_lanes([&](std::size_t lane) {
                store_vector(&work.first_velocities[3 * index * block_lanes + lane],
                             load_vector<N>(work.blocks[index].data + column::velocity + lane));
            });
        }
        const Tile tile = work.tile(blocks);
        for (const BoundStage& affector : program.affectors) {
            affector.kernels.update(affector.stage, tile);
        }
        if (const std::size_t pace = program.layout.pace; pace != 0) {
            for (std::size_t index = 0; index < blocks; ++index) {
                Sweeper::scale_travel(index, work, [&](const float* at, std::size_t /*lane*/) {
                    return load<N>(at + pace);
                });
            }
        }
        if (work.is_watched) {
            stop_the_dying(blocks, work);
        }
        work.impact_count = 0;
        if (is_constrained) {
            Sweeper::constrain(program.constraints, blocks, has_kick, work);
        }
    }

    static void stop_the_dying(std::size_t blocks, Workspace& work) {
        for (std::size_t index = 0; index < blocks; ++index) {
            const float* times = &work.times[work.blocks[index].time_index];
            SweepKernel<N, Owner>::scale_travel(
                index, work, [&](const float* at, std::size_t lane) {
                    const N overdue = time_dead<N>(at);
                    return select(overdue > 0.0F,
                                  maximum(1.0F - overdue / load<N>(times + lane), 0.0F), 1.0F);
                });
        }
    }

    /// Moves a page's blocks, marks its dead and measures the rest. Returns where its blocks end.
    template <bool HasSize>
    static std::size_t close_page(const Layout& layout, Page& page, std::uintptr_t upcoming,
                                  std::size_t first, Workspace& work) {
        Vector3<N> low = Bounds{}.min;
        Vector3<N> high = Bounds{}.max;
        Vector2<N> largest{0.0F, 0.0F};
        const std::size_t size_column = layout.size;
        const std::size_t stride = layout.block_floats;
        const std::size_t hot_bytes = (layout.trail != 0 ? layout.trail : stride) * sizeof(float);
        const std::size_t end = first + blocks_in(page.count);
        // Particles left, counted down in each lane: where it is above 0 the lane is in use.
        auto left =
            static_cast<std::int32_t>(page.count) - reinterpret<std::int32_t>(count_from<N>(0));

        float* data = page.data;
        for (std::size_t index = first; index < end; ++index, data += stride) {
            const Block block{data, 0, work.blocks[index].travel_index, work.blocks[index].live};
            prefetch(upcoming, hot_bytes);
            upcoming += stride * sizeof(float);
            std::uint32_t survivors = 0;
            for_lanes([&](std::size_t lane) {
                const float* at = block.data + lane;
                const Vector3<N> position = move(block, lane, work);
                const auto survives =
                    load<N>(at + column::age) < load<N>(at + column::lifespan) && left > 0;
                left -= static_cast<std::int32_t>(lane_count<N>);
                survivors |= lane_bits(survives) << lane;

                // All bits set is a NaN, which `minimum` and `maximum` pass over.
                const auto gone = ~lane_mask(survives);
                const auto unless_gone = [&](N value) {
                    return reinterpret<float>(reinterpret<std::uint32_t>(value) | gone);
                };
                const Vector3<N> counted{unless_gone(position.x), unless_gone(position.y),
                                         unless_gone(position.z)};
                low = minimum(counted, low);
                high = maximum(counted, high);
                if constexpr (HasSize) {
                    const Vector2<N> size{
                        unless_gone(absolute(load<N>(at + size_column))),
                        unless_gone(absolute(load<N>(at + size_column + block_lanes)))};
                    largest = maximum(size, largest);
                }
            });
            work.dead[index] = static_cast<std::uint8_t>(block.live & ~survivors);
        }
        reduce({-low.x, -low.y, -low.z, high.x, high.y, high.z, largest.x, largest.y}, page.extent);
        return end;
    }

    /// The greatest lane of each row.
    static void reduce(std::array<N, 8> rows, Extent& extent) {
        for (std::size_t first = 0; first < rows.size(); first += lane_count<N>) {
            transpose(&rows[first]);
            for (std::size_t half = lane_count<N> / 2; half > 0; half /= 2) {
                for (std::size_t row = first; row < first + half; ++row) {
                    rows[row] = maximum(rows[row], rows[row + half]);
                }
            }
            store(&extent[first], rows[first]);
        }
    }
};

} // namespace mote::detail
