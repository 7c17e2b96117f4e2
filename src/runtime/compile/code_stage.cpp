#include "runtime/compile/code_stage.hpp"

namespace mote::detail {

namespace {

bool is_velocity_field(std::uint32_t field) {
    return field >= language::field::velocity && field < language::field::colour;
}

bool uses_field(const language::Bytecode& bytecode, std::uint32_t field) {
    return std::ranges::count(bytecode.fields, field, &language::Bytecode::Field::field) != 0;
}

CodeProgram program_of(const language::Bytecode& bytecode, ColumnAllocator& columns) {
    CodeProgram program{&bytecode};
    for (const auto& [slot, field, is_written] : bytecode.fields) {
        program.fields.push_back({slot, static_cast<std::uint32_t>(columns.of_field(field)),
                                  is_velocity_field(field), is_written});
    }
    for (const auto& [slot, value] : bytecode.constants) {
        program.constants.emplace_back(CodeProgram::Constant{{}, slot}).lanes.fill(value);
    }
    return program;
}

} // namespace

bool uses_field(const CodeBlocks& blocks, std::uint32_t field) {
    return uses_field(blocks.birth, field) || uses_field(blocks.step, field);
}

CompiledStage code_stage_of(const CodeBlocks& blocks, std::uint32_t purpose, CodeStage& state,
                            CompiledSystem& system, ColumnAllocator& columns) {
    state = {program_of(blocks.birth, columns), program_of(blocks.step, columns)};
    system.needs_stage_inputs = true;
    system.needs_keys |= blocks.step.draws;
    system.code_slots =
        std::max({system.code_slots, blocks.birth.slot_count, blocks.step.slot_count});
    system.code_sets_life |= std::ranges::any_of(blocks.birth.fields, [](const auto& one) {
        return one.field == language::field::life && one.is_written;
    });

    system.code_sets_position |= std::ranges::any_of(blocks.step.fields, [](const auto& one) {
        return one.field < language::field::velocity && one.is_written;
    });

    CompiledStage stage{
        .stage = {&state, purpose, {}, all_components},
        .updates = !blocks.step.instructions.empty(),
        .needs_velocity = std::ranges::any_of(state.step.fields, &CodeProgram::Field::is_velocity),
        .needs_life =
            uses_field(blocks.step, language::field::age) || columns.if_any<Killed>() != 0};
    KernelsByIsa by_isa{};
    for (std::size_t isa = 0; isa < isa_count; ++isa) {
        if (const Kernels* kernels = kernels_for(static_cast<Isa>(isa))) {
            by_isa[isa].initialise =
                blocks.birth.instructions.empty() ? nullptr : kernels->code.initialise;
            by_isa[isa].update = kernels->code.update;
        }
    }
    stage.kernels = system.kernel_pool->keep(by_isa);
    return stage;
}

} // namespace mote::detail
