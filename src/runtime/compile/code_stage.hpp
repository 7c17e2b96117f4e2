#pragma once

#include "runtime/compile/column_allocator.hpp"
#include "runtime/kernels/code_program.hpp"

namespace mote::detail {

/// Whether either block reads or writes that one of `language::field`.
bool uses_field(const CodeBlocks& blocks, std::uint32_t field);

/// The stage for a `Code` affector's statements. It adds the columns that they use, and notes in
/// `system` what they need. The caller sets the `block_floats` of `state` once that is known.
CompiledStage code_stage_of(const CodeBlocks& blocks, std::uint32_t purpose, CodeStage& state,
                            CompiledSystem& system, ColumnAllocator& columns);

} // namespace mote::detail
