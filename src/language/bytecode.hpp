// The part of a block of code that differs from particle to particle, as the tile interpreter runs
// it. Each instruction works on slots, and a slot holds one number for every particle of a tile.
#pragma once

#include "language/instance_program.hpp"

namespace mote::detail::language {

using Slot = std::uint32_t;

struct Instruction {
    Op op{};
    /// Its target is a field's slot, so it must write every particle.
    bool writes_field = false;
    std::uint32_t index = 0;
    /// Only `curl` has more than one.
    std::array<Slot, 3> targets{};
    /// Those beyond its count repeat the first.
    std::array<Slot, 3> operands{};
    /// The result is assigned over this value. Only an operation that `is_cheap` has it.
    std::optional<Slot> old{};
    /// As in `velocity += force * dt`: before it is assigned, the result is multiplied by this and
    /// added to `old`.
    std::optional<Slot> factor{};
    /// As in `velocity += (force + velocity * drag) * dt`: before that, `old` times this is added
    /// to the result. It is the same for all particles.
    std::optional<Slot> drag{};
};

struct Bytecode {
    struct Field {
        Slot slot = 0;
        std::uint32_t field = 0;
        bool is_written = false;
    };
    struct Constant {
        Slot slot;
        float value;
    };
    /// A value that the `InstanceProgram` computes.
    struct Uniform {
        Slot slot;
        std::uint32_t instance_register;
    };

    std::vector<Instruction> instructions;
    std::vector<Field> fields;
    std::vector<Constant> constants;
    std::vector<Uniform> uniforms;
    std::optional<Slot> dt;
    std::size_t slot_count = 0;
    bool draws = false;
    std::shared_ptr<const Tables> tables;
};

/// Leaves out what no write needs, and hands what is the same for a whole instance to `instance`.
Bytecode lower(const Graph& graph, std::span<const Write> writes, InstanceProgram& instance);

} // namespace mote::detail::language
