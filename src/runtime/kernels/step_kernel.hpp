// One step over one tile: age, affectors, constraints, move, and who died.
#pragma once

#include "runtime/kernels/collision_kernel.hpp"
#include "runtime/kernels/move_kernel.hpp"

namespace mote::detail {

/// `Owner` keeps the symbols apart, as in `KernelsOf`.
template <class N, class Owner>
class StepKernel {
public:
    MOTE_FLATTEN static void step_pages(const StepProgram& program, std::span<const PageStep> steps,
                                        Workspace& work) {
        const bool is_fast = program.fast_path.is_usable && !work.records_events;
        if (!is_fast) {
            affect(program, open_pages(program, steps, true, work), work);
        } else if (const FastPath& fast_path = program.fast_path;
                   !fast_path.affectors.empty() || !fast_path.ages) {
            run(fast_path.affectors, work.tile(open_pages(program, steps, !fast_path.ages, work)));
        }
        MoveKernel<N, Owner>::move_pages(program, steps, is_fast, work);
    }

    MOTE_FLATTEN static void step_newborn(const StepProgram& program, std::size_t blocks,
                                          Workspace& work) {
        for (const Block& block : std::span(work.blocks).first(blocks)) {
            for_lanes([&](std::size_t lane) {
                age(block.data + lane, load<N>(&work.times[block.time_index + lane]));
            });
        }
        affect(program, blocks, work);
        for (std::size_t index = 0; index < blocks; ++index) {
            const Block block = work.blocks[index];
            std::uint32_t dead = 0;
            for_lanes([&](std::size_t lane) {
                float* at = block.data + lane;
                store_vector(at + column::position,
                             load_path<N>(at, &work.travels[block.travel_index + lane]).end());
                dead |=
                    lane_bits(has_died(load<N>(at + column::age), load<N>(at + column::lifespan)))
                    << lane;
            });
            work.dead[index] = static_cast<std::uint8_t>(dead & block.live);
        }
    }

private:
    static constexpr std::uint32_t all_lanes = (1U << block_lanes) - 1;

    static void for_lanes(const auto& visit) { for_batches<N>(all_lanes, visit); }

    static void run(std::span<const BoundStage> affectors, const Tile& tile) {
        for (const BoundStage& affector : affectors) {
            affector.kernels.update(affector.stage, tile);
        }
    }

    static void age(float* at, N dt) { store(at + column::age, load<N>(at + column::age) + dt); }

    /// Returns how many blocks they have.
    static std::size_t open_pages(const StepProgram& program, std::span<const PageStep> steps,
                                  bool ages, Workspace& work) {
        std::size_t blocks = 0;
        for (std::size_t index = 0; index < steps.size(); ++index) {
            blocks = open_page(program, steps[index], index * block_lanes, blocks, ages, work);
        }
        return blocks;
    }

    /// Lists a page's blocks from `first` on. Returns where they end.
    static std::size_t open_page(const StepProgram& program, const PageStep& step,
                                 std::size_t time_index, std::size_t first, bool ages,
                                 Workspace& work) {
        const N dt = step.dt;
        for_lanes([&](std::size_t lane) {
            store(&work.times[time_index + lane], dt);
            store(&work.travels[time_index + lane], N(step.travel));
        });
        const std::size_t count = step.page->count;
        const std::size_t end = first + blocks_in(count);
        const std::size_t stride = program.layout.block_floats;
        const auto times = static_cast<std::uint16_t>(time_index);
        auto block = std::bit_cast<std::array<std::uintptr_t, sizeof(Block) / sizeof(float*)>>(
            Block{step.page->data, times, times, all_lanes});
        static_assert(offsetof(Block, data) == 0);
        // As whole words, four at a time: a page's blocks differ only in their first.
        for (std::size_t index = first; index < end; index += 4) {
            for_indices<4>([&](auto i) {
                std::memcpy(&work.blocks[index + i], &block, sizeof block);
                block[0] += stride * sizeof(float);
            });
        }
        if (const std::size_t error = program.layout.age_error; ages && error != 0) {
            for (std::size_t index = first; index < end; ++index) {
                for_lanes([&](std::size_t lane) {
                    float* at = work.blocks[index].data + lane;
                    store(at + column::age, aged_exactly(at, error, dt));
                });
            }
        } else if (ages) {
            for (std::size_t index = first; index < end; ++index) {
                for_lanes([&](std::size_t lane) { age(work.blocks[index].data + lane, dt); });
            }
        }
        work.blocks[end - 1].live = last_lanes(count);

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

    static void affect(const StepProgram& program, std::size_t blocks, Workspace& work) {
        using Collisions = CollisionKernel<N, Owner>;
        const bool is_constrained = !program.constraints.empty();
        const bool has_kick = is_constrained && (program.needs_kick || work.records_events);
        for (std::size_t index = 0; has_kick && index < blocks; ++index) {
            for_lanes([&](std::size_t lane) {
                store_vector(&work.first_velocities[3 * index * block_lanes + lane],
                             load_vector<N>(work.blocks[index].data + column::velocity + lane));
            });
        }
        run(program.affectors, work.tile(blocks));
        if (const std::size_t pace = program.layout.pace; pace != 0) {
            for (std::size_t index = 0; index < blocks; ++index) {
                Collisions::scale_travel(index, work, [&](const float* at, std::size_t /*lane*/) {
                    return load<N>(at + pace);
                });
            }
        }
        if (work.records_events) {
            stop_the_dying(blocks, work);
        }
        work.impact_count = 0;
        if (is_constrained) {
            Collisions::constrain(program.constraints, blocks, has_kick, work);
        }
    }

    static void stop_the_dying(std::size_t blocks, Workspace& work) {
        for (std::size_t index = 0; index < blocks; ++index) {
            const float* times = &work.times[work.blocks[index].time_index];
            CollisionKernel<N, Owner>::scale_travel(
                index, work, [&](const float* at, std::size_t lane) {
                    return share_alive(at, load<N>(times + lane));
                });
        }
    }
};

} // namespace mote::detail
