// One step over one tile: age, affectors, constraints, move, and who died.
#pragma once

#include "runtime/kernels/kernels.hpp"

#include <mote/runtime/detail/stage.hpp>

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
            load_path<N>(block.data + lane, &work.travels[block.time_index + lane]).end();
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
        const std::size_t end = first + (count + block_lanes - 1) / block_lanes;
        const std::size_t stride = program.layout.block_floats;
        float* data = step.page->data;
        for (std::size_t index = first; index < end; ++index, data += stride) {
            work.blocks[index] = {data, static_cast<std::uint32_t>(time_index), all_lanes};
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
        const Tile tile{work.blocks.data(), blocks, work.times.data(), work.keys.data()};
        for (const BoundStage& affector : program.affectors) {
            affector.kernels.update(affector.stage, tile);
        }
        if (!program.constraints.empty()) {
            constrain(program.constraints, blocks, work);
        }
    }

    /// Takes each particle to its last contact, and leaves the rest of its travel to the move.
    static void constrain(std::span<const BoundStage> constraints, std::size_t blocks,
                          Workspace& work) {
        const Tile tile{work.blocks.data(), blocks, work.travels.data(), work.keys.data()};
        std::array<std::uint8_t, tile_blocks> suspects{};
        for (const BoundStage& constraint : constraints) {
            constraint.kernels.screen(constraint.stage, tile, suspects.data());
        }

        std::array<Sweep*, tile_blocks> sweeps;
        std::size_t count = 0;
        for (std::size_t first = 0; first < blocks; first += 8) {
            for (std::uint64_t marks = marks_in(&suspects[first]); marks != 0; marks &= marks - 1) {
                const auto index = first + static_cast<std::size_t>(std::countr_zero(marks)) / 8;
                sweeps[count] = &open_sweep(work.blocks[index], count, work);
                ++count;
            }
        }

        for (int hits = 1; hits <= most_hits && count > 0; ++hits) {
            for (const BoundStage& constraint : constraints) {
                constraint.kernels.sweep(constraint.stage, sweeps.data(), count);
            }
            std::size_t kept = 0;
            for (Sweep* sweep : std::span(sweeps).first(count)) {
                sweeps[kept] = sweep;
                kept += take_hits(*sweep, hits == most_hits) ? 1U : 0U;
            }
            count = kept;
        }
    }

    /// The top bit of each of eight bytes that is not 0.
    static std::uint64_t marks_in(const std::uint8_t* bytes) {
        static_assert(std::endian::native == std::endian::little);
        constexpr std::uint64_t low_bits = 0x7F7F7F7F7F7F7F7F;
        std::uint64_t word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return (((word & low_bits) + low_bits) | word) & ~low_bits;
    }

    /// Gives the block travel times of its own.
    static Sweep& open_sweep(Block& block, std::size_t index, Workspace& work) {
        Sweep& sweep = work.sweeps[index];
        const std::size_t own_index = tile_lanes + index * block_lanes;
        sweep.data = block.data;
        sweep.time_left = &work.travels[own_index];
        sweep.live = block.live;
        for_lanes([&](std::size_t lane) {
            store(sweep.time_left + lane, load<N>(&work.travels[block.time_index + lane]));
            store(&sweep.hit[lane], Hit<N>{}.fraction);
        });
        block.time_index = static_cast<std::uint32_t>(own_index);
        return sweep;
    }

    /// Whether there were any.
    static bool take_hits(Sweep& sweep, bool is_last) {
        std::uint32_t found = 0;
        for_batches<N>(sweep.live, [&](std::size_t lane) {
            float* at = sweep.data + lane;
            const Hit<N> hit = load_hit<N>(&sweep.hit[lane]);
            const Path<N> rest = after_hit(load_path<N>(at, sweep.time_left + lane), hit, is_last);
            store_vector(at + column::position, rest.start);
            store_vector(at + column::velocity, rest.velocity);
            store(sweep.time_left + lane, rest.time);
            store(&sweep.hit[lane], Hit<N>{}.fraction);
            found |= lane_bits(hit.found()) << lane;
        });
        return (found & sweep.live) != 0;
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
        const std::size_t block_bytes = stride * sizeof(float);
        const std::size_t end = first + (page.count + block_lanes - 1) / block_lanes;
        // Particles left, counted down in each lane: where it is above 0 the lane is in use.
        auto left =
            static_cast<std::int32_t>(page.count) - reinterpret<std::int32_t>(count_from<N>(0));

        float* data = page.data;
        for (std::size_t index = first; index < end; ++index, data += stride) {
            const Block block{data, work.blocks[index].time_index, work.blocks[index].live};
            prefetch(upcoming, block_bytes);
            upcoming += block_bytes;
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
