// The tile interpreter. Each instruction runs over all of one instance's blocks in the tile before
// the next begins, and works on the particles' columns where they lie.
#pragma once

#include "runtime/kernels/code_program.hpp"

#include <mote/runtime/detail/stage.hpp>

namespace mote::detail {

/// `Owner` keeps the symbols apart, as in `KernelsOf`.
template <class N, class Owner>
class CodeKernel {
public:
    static constexpr StageKernels table() {
        return {run<&CodeStage::birth>, run<&CodeStage::step>, nullptr, nullptr};
    }

private:
    using Op = language::Op;
    using Instruction = language::Instruction;

    /// Blocks of one instance that follow one another in memory.
    struct Stretch {
        Operand* slots;
        float* rows;
        const std::uint32_t* keys;
        const language::Tables* tables;
        std::size_t blocks;
        std::uint32_t purpose;

        [[nodiscard]] MOTE_INLINE float* row_of(language::Slot slot) const {
            return rows + slot * tile_lanes;
        }
    };

    template <CodeProgram CodeStage::* Which>
    MOTE_FLATTEN static void run(const Stage& stage, const Tile& tile) {
        const auto& state = *static_cast<const CodeStage*>(stage.state);
        const CodeProgram& program = state.*Which;
        auto* const rows = static_cast<float*>(static_cast<void*>(tile.scratch));
        auto* const slots = static_cast<Operand*>(
            static_cast<void*>(rows + program.bytecode->slot_count * tile_lanes));
        for (const CodeProgram::Constant& constant : program.constants) {
            slots[constant.slot] = {const_cast<float*>(constant.lanes.data()),
                                    0}; // NOLINT(*-const-cast): only read
        }
        for (std::size_t first = 0, end = 0; first < tile.size; first = end) {
            const Block* blocks = tile.blocks;
            end = end_of_stretch(tile, first, state.block_floats);
            const Stretch stretch{slots,
                                  rows,
                                  tile.keys + first * block_lanes,
                                  program.bytecode->tables.get(),
                                  end - first,
                                  stage.purpose};
            if (const auto dt = program.bytecode->dt) {
                slots[*dt] = times_of(tile, blocks[first], blocks[end - 1]);
            }
            run_stretch(program, stretch, {blocks[first].data, state.block_floats},
                        inputs_of(tile, blocks[first]));
        }
    }

    static std::size_t end_of_stretch(const Tile& tile, std::size_t first,
                                      std::size_t block_floats) {
        const Block* blocks = tile.blocks;
        // Blocks with the same times are of one page, which mostly is the rest of the tile.
        std::size_t end =
            blocks[tile.size - 1].time_index == blocks[first].time_index ? tile.size : first + 1;
        while (end < tile.size && blocks[end].data == blocks[end - 1].data + block_floats &&
               &inputs_of(tile, blocks[end]) == &inputs_of(tile, blocks[first])) {
            ++end;
        }
        return end;
    }

    /// A page's particles share one time, and newborns have their own.
    static Operand times_of(const Tile& tile, const Block& first, const Block& last) {
        auto* times =
            const_cast<float*>(tile.times) + first.time_index; // NOLINT(*-const-cast): only read
        bool differ = last.time_index != first.time_index;
        for_lanes(
            [&](std::size_t lane) { differ = differ || any(load<N>(times + lane) != times[0]); });
        return {times, differ ? block_lanes : 0};
    }

    static void run_stretch(const CodeProgram& program, const Stretch& stretch, Operand particles,
                            const StageInputs& inputs) {
        for (const auto& [slot, instance_register] : program.bytecode->uniforms) {
            stretch.slots[slot] = {stretch.row_of(slot), 0};
            for_lanes([&, row = stretch.row_of(slot), value = inputs.registers[instance_register]](
                          std::size_t lane) { store(row + lane, N(value)); });
        }
        const float scale = inputs.velocity_scale;
        for (const CodeProgram::Field& field : program.fields) {
            const Operand column{particles.data + field.column, particles.stride};
            const bool is_scaled = field.is_velocity && scale != 1;
            stretch.slots[field.slot] =
                is_scaled ? Operand{stretch.row_of(field.slot), block_lanes} : column;
            if (is_scaled) {
                map(stretch.blocks, stretch.slots[field.slot], std::array{column},
                    [&](N stored) { return stored * scale; });
            }
        }
        for (const Instruction& instruction : program.bytecode->instructions) {
            operations[static_cast<std::size_t>(instruction.op)](instruction, stretch);
        }
        for (const CodeProgram::Field& field : program.fields) {
            if (field.is_velocity && field.is_written && scale != 1) {
                const Operand column{particles.data + field.column, particles.stride};
                // Where it is unchanged, the way there and back must not round it.
                map(stretch.blocks, column, std::array{stretch.slots[field.slot], column},
                    [&](N velocity, N stored) {
                        return select(velocity == stored * scale, stored,
                                      language::assigned(velocity / scale, stored));
                    });
            }
        }
    }

    static void for_lanes(const auto& visit) {
        for_indices<block_lanes / lane_count<N>>([&](auto batch) { visit(batch * lane_count<N>); });
    }

    /// Bit i of `Shared`: operand i is one number for all, which then stays in a register.
    template <unsigned Shared = 0, std::size_t Unrolled = 1, std::size_t Count>
    static void map(std::size_t blocks, Operand target, std::array<Operand, Count> operands,
                    const auto& compute) {
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            const std::array<N, Count> shared{load<N>(operands[I].data)...};
            const auto take_block = [&] {
                for (std::size_t lane = 0; lane < block_lanes; lane += lane_count<N>) {
                    store(target.data + lane,
                          compute(((Shared >> I & 1U) != 0 ? shared[I]
                                                           : load<N>(operands[I].data + lane))...));
                }
                target.data += target.stride;
                ((operands[I].data += operands[I].stride), ...);
            };
            for (; Unrolled > 1 && blocks >= Unrolled; blocks -= Unrolled) {
                for_indices<Unrolled>([&](auto /*turn*/) { take_block(); });
            }
            for (; blocks > 0; --blocks) {
                take_block();
            }
        }(std::make_index_sequence<Count>{});
    }

    /// Has a loop for each common choice of shared operands among the first three. `Rest` says
    /// which of the others are.
    template <unsigned Rest, std::size_t Count>
    static void map_quickly(std::size_t blocks, Operand target,
                            const std::array<Operand, Count>& operands, const auto& compute) {
        constexpr std::size_t unrolled = lane_count<N> == block_lanes ? 2 : 1;
        if (operands[1].stride == 0 && operands[2].stride == 0) {
            map<Rest | 0b110U, unrolled>(blocks, target, operands, compute);
        } else if (operands[0].stride == 0 && operands[2].stride == 0) {
            map<Rest | 0b101U, unrolled>(blocks, target, operands, compute);
        } else if (operands[1].stride == 0) {
            map<Rest | 0b010U, unrolled>(blocks, target, operands, compute);
        } else {
            map<Rest, unrolled>(blocks, target, operands, compute);
        }
    }

    /// A field's slot stays where it is. Any other target becomes its slot's row.
    static Operand target_of(const Instruction& instruction, const Stretch& stretch,
                             std::size_t stride) {
        const language::Slot slot = instruction.targets[0];
        return instruction.writes_field ? stretch.slots[slot]
                                        : stretch.slots[slot] = {stretch.row_of(slot), stride};
    }

    template <Op O>
    MOTE_FLATTEN static void execute(const Instruction& instruction, const Stretch& stretch) {
        if constexpr (O == Op::random) {
            draw(instruction, stretch);
        } else if constexpr (O == Op::curl) {
            swirl(instruction, stretch);
        } else if constexpr (language::operand_count(O) != 0) {
            compute<O>(instruction, stretch);
        }
    }

    template <Op O>
    static void compute(const Instruction& instruction, const Stretch& stretch) {
        const Operand a = stretch.slots[instruction.operands[0]];
        const Operand b = stretch.slots[instruction.operands[1]];
        const Operand c = stretch.slots[instruction.operands[2]];
        const auto apply = [index = instruction.index, tables = stretch.tables](N x, N y, N z) {
            return language::apply<O>(x, y, z, index, *tables);
        };
        constexpr bool is_tuned = language::is_cheap(O) && Batched<N>;
        if constexpr (language::is_cheap(O)) {
            if (const auto& slots = instruction.accumulation) {
                const std::array operands{a, b, c, stretch.slots[(*slots)[0]],
                                          stretch.slots[(*slots)[1]]};
                const Operand target = target_of(instruction, stretch, block_lanes);
                const auto accumulate = [&](N x, N y, N z, N factor, N old) {
                    return language::assigned(apply(x, y, z) * factor + old, old);
                };
                if constexpr (is_tuned) {
                    if (operands[3].stride == 0) {
                        return map_quickly<0b1000>(stretch.blocks, target, operands, accumulate);
                    }
                }
                return map(stretch.blocks, target, operands, accumulate);
            }
        }
        const Operand target = target_of(instruction, stretch,
                                         (a.stride | b.stride | c.stride) != 0 ? block_lanes : 0);
        const std::size_t blocks = target.stride != 0 ? stretch.blocks : 1;
        if constexpr (is_tuned) {
            map_quickly<0>(blocks, target, std::array{a, b, c}, apply);
        } else {
            map(blocks, target, std::array{a, b, c}, apply);
        }
    }

    static void draw(const Instruction& instruction, const Stretch stretch) {
        const Operand target = target_of(instruction, stretch, block_lanes);
        const std::uint32_t purpose = stretch.purpose + ((instruction.index + 1) << 16U);
        for (std::size_t lane = 0; lane < stretch.blocks * block_lanes; lane += lane_count<N>) {
            store(at(target, lane), BasicRandom<N>(load<N>(stretch.keys + lane), purpose).unit());
        }
    }

    static void swirl(const Instruction& instruction, const Stretch stretch) {
        std::array<Operand, 3> point{};
        std::array<Operand, 3> flow{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            point[axis] = stretch.slots[instruction.operands[axis]];
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            flow[axis] = stretch.slots[instruction.targets[axis]] = {
                stretch.row_of(instruction.targets[axis]), block_lanes};
        }
        for (std::size_t lane = 0; lane < stretch.blocks * block_lanes; lane += lane_count<N>) {
            const Vector3<N> result = language::curl_at(
                *stretch.tables, instruction.index,
                assemble<Vec3>([&](auto i) { return load<N>(at(point[i], lane)); }));
            for_components<Vec3>([&](auto i) { store(at(flow[i], lane), component<i>(result)); });
        }
    }

    static float* at(Operand operand, std::size_t lane) {
        return operand.data + lane / block_lanes * operand.stride + lane % block_lanes;
    }

    static constexpr auto operations = []<std::size_t... I>(std::index_sequence<I...>) {
        return std::array{execute<static_cast<Op>(I)>...};
    }(std::make_index_sequence<language::op_count>{});
};

} // namespace mote::detail
