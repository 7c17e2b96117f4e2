// Runs a script's bytecode on traced numbers. Each operation is the interpreter's own `apply`.
#include "gpu/simulation/stages.hpp"

namespace mote::detail::gpu {

namespace {

using language::Instruction;
using language::Op;

template <Op O>
Real apply_traced(const Vector& operands, std::uint32_t index, const language::Tables& tables) {
    if constexpr (language::operand_count(O) == 0 || O == Op::curl) {
        return {};
    } else {
        return language::apply<O>(operands.x, operands.y, operands.z, index, tables);
    }
}

constexpr auto traced_operations = []<std::size_t... I>(std::index_sequence<I...>) {
    return std::array{apply_traced<static_cast<Op>(I)>...};
}(std::make_index_sequence<language::op_count>{});

void execute(const Instruction& instruction, const language::Tables& tables,
             std::vector<Real>& slots) {
    const Vector operands = assemble<Vec3>([&](auto i) { return slots[instruction.operands[i]]; });
    if (instruction.op == Op::curl) {
        const Vector flow = language::curl_at(tables, instruction.index, operands);
        for_components<Vec3>([&](auto i) { slots[instruction.targets[i]] = component<i>(flow); });
        return;
    }
    Real result = traced_operations[static_cast<std::size_t>(instruction.op)](
        operands, instruction.index, tables);
    if (instruction.old) {
        const Real old = slots[*instruction.old];
        result = instruction.drag ? old * slots[*instruction.drag] + result : result;
        result = instruction.factor ? result * slots[*instruction.factor] + old : result;
        result = language::assigned(result, old);
    }
    slots[instruction.targets[0]] = result;
}

} // namespace

void trace_code(const CodeProgram& program, std::uint32_t purpose, const StageInputs& inputs,
                const TracedTile& tile) {
    const language::Bytecode& bytecode = *program.bytecode;
    std::vector<Real> slots(bytecode.slot_count);
    for (const auto& [slot, value] : bytecode.constants) {
        slots[slot] = value;
    }
    for (const auto& [slot, instance_register] : bytecode.uniforms) {
        slots[slot] = constants_of<Real>(inputs.registers[instance_register]);
    }
    if (bytecode.dt) {
        slots[*bytecode.dt] = tile.dt;
    }
    const auto scale = constants_of<Real>(inputs.velocity_scale);
    for (const CodeProgram::Field& field : program.fields) {
        const Real stored = Real::load(tile.block + field.column);
        slots[field.slot] = field.is_velocity ? stored * scale : stored;
    }

    for (const Instruction& instruction : bytecode.instructions) {
        if (instruction.op == Op::random) {
            slots[instruction.targets[0]] =
                BasicRandom<Real>(tile.key, purpose_of_draw(purpose, instruction.index)).unit();
        } else {
            execute(instruction, *bytecode.tables, slots);
        }
    }

    for (const CodeProgram::Field& field : program.fields) {
        float* column = tile.block + field.column;
        if (field.is_written) {
            (field.is_velocity ? stored_velocity(slots[field.slot], Real::load(column), scale)
                               : slots[field.slot])
                .store(column);
        }
    }
}

} // namespace mote::detail::gpu
