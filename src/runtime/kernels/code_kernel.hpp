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
                map(stretch.blocks, column, std::array{stretch.slots[field.slot], column},
                    [&](N velocity, N stored) { return stored_velocity(velocity, stored, scale); });
            }
        }
    }

    static void for_lanes(const auto& visit) {
        for_indices<block_lanes / lane_count<N>>([&](auto batch) { visit(batch * lane_count<N>); });
    }

    /// Bit i of `Shared`: operand i is one number for all, which then stays in a register.
    /// With `Assigns`, the results are assigned over the last operand.
    template <unsigned Shared = 0, bool Assigns = false, std::size_t Unrolled = 1,
              std::size_t Count>
    static void map(std::size_t blocks, Operand target, std::array<Operand, Count> operands,
                    const auto& compute) {
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            const std::array<N, Count> shared{load<N>(operands[I].data)...};
            const auto take = [&]<std::size_t Blocks>() {
                std::array<N, Blocks * block_lanes / lane_count<N>> results{};
                for_indices<results.size()>([&](auto batch) {
                    results[batch] =
                        compute(((Shared >> I & 1U) != 0
                                     ? shared[I]
                                     : load<N>(at(operands[I], batch * lane_count<N>)))...);
                });
                if constexpr (Assigns) {
                    assign(results, operands.back());
                }
                for_indices<results.size()>(
                    [&](auto batch) { store(at(target, batch * lane_count<N>), results[batch]); });
                target.data += Blocks * target.stride;
                ((operands[I].data += Blocks * operands[I].stride), ...);
            };
            for (; Unrolled > 1 && blocks >= Unrolled; blocks -= Unrolled) {
                take.template operator()<Unrolled>();
            }
            for (; blocks > 0; --blocks) {
                take.template operator()<1>();
            }
        }(std::make_index_sequence<Count>{});
    }

    /// Nearly all values are in range, and one look at their sum shows that.
    template <std::size_t Count>
    static void assign(std::array<N, Count>& values, Operand old) {
        const N sum = std::apply([](auto... value) { return (absolute(value) + ...); }, values);
        if (lane_bits(sum <= largest_magnitude) == (1U << lane_count<N>)-1) [[likely]] {
            for_indices<Count>([&](auto i) { values[i] = language::flushed(values[i]); });
        } else {
            for_indices<Count>([&](auto i) {
                values[i] = language::assigned(values[i], load<N>(at(old, i * lane_count<N>)));
            });
        }
    }

    /// Has a loop for each common choice of shared operands among the first three. `Rest` says
    /// which of the others are.
    template <unsigned Rest, bool Assigns, std::size_t Count>
    static void map_quickly(std::size_t blocks, Operand target,
                            const std::array<Operand, Count>& operands, const auto& compute) {
        constexpr std::size_t unrolled = lane_count<N> == block_lanes ? 2 : 1;
        if constexpr (!Batched<N>) {
            map<0, Assigns>(blocks, target, operands, compute);
        } else if (operands[1].stride == 0 && operands[2].stride == 0) {
            map<Rest | 0b110U, Assigns, unrolled>(blocks, target, operands, compute);
        } else if (operands[0].stride == 0 && operands[2].stride == 0) {
            map<Rest | 0b101U, Assigns, unrolled>(blocks, target, operands, compute);
        } else if (operands[1].stride == 0) {
            map<Rest | 0b010U, Assigns, unrolled>(blocks, target, operands, compute);
        } else {
            map<Rest, Assigns, unrolled>(blocks, target, operands, compute);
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
        } else if constexpr (language::operand_count(O) != 0 && O != Op::assign) {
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
        if constexpr (language::is_cheap(O)) {
            if (instruction.old) {
                return compute_and_assign(instruction, stretch, {a, b, c},
                                          stretch.slots[*instruction.old], apply);
            }
        }
        const Operand target = target_of(instruction, stretch,
                                         (a.stride | b.stride | c.stride) != 0 ? block_lanes : 0);
        const std::size_t blocks = target.stride != 0 ? stretch.blocks : 1;
        if constexpr (language::is_cheap(O)) {
            map_quickly<0, false>(blocks, target, std::array{a, b, c}, apply);
        } else {
            map(blocks, target, std::array{a, b, c}, apply);
        }
    }

    static void compute_and_assign(const Instruction& instruction, const Stretch& stretch,
                                   const std::array<Operand, 3>& given, Operand old,
                                   const auto& apply) {
        const auto [a, b, c] = given;
        const Operand target = target_of(instruction, stretch, block_lanes);
        if (!instruction.factor) {
            return map_quickly<0, true>(stretch.blocks, target, std::array{a, b, c, old},
                                        [&](N x, N y, N z, N /*old*/) { return apply(x, y, z); });
        }
        const std::array operands{a, b, c, stretch.slots[*instruction.factor], old};
        const auto accumulate = [&](const auto& compute) {
            if (operands[3].stride == 0) {
                map_quickly<0b1000, true>(stretch.blocks, target, operands, compute);
            } else {
                map<0, true>(stretch.blocks, target, operands, compute);
            }
        };
        if (instruction.drag) {
            const N drag = load<N>(stretch.slots[*instruction.drag].data);
            accumulate([&](N x, N y, N z, N factor, N sum) {
                return (sum * drag + apply(x, y, z)) * factor + sum;
            });
        } else {
            accumulate(
                [&](N x, N y, N z, N factor, N sum) { return apply(x, y, z) * factor + sum; });
        }
    }

    static void draw(const Instruction& instruction, const Stretch stretch) {
        const Operand target = target_of(instruction, stretch, block_lanes);
        const std::uint32_t purpose = purpose_of_draw(stretch.purpose, instruction.index);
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
