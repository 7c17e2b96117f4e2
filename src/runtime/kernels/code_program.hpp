// The plain data that the interpreter of code works on, and what an instance adds to a tile.
#pragma once

#include "language/bytecode.hpp"
#include "runtime/kernels/layout.hpp"

namespace mote::detail {

/// One instance's version of a stage that has bound attributes.
struct OwnStage {
    const void* state = nullptr;
    std::uint32_t changes = all_components;
    bool updates = false;
    bool sweeps = false;
};

/// What differs from one instance to another within a tile.
struct StageInputs {
    const OwnStage* stages = nullptr;
    /// Those of the system's `InstanceProgram`.
    const float* registers = nullptr;
    /// Takes a stored velocity to the units of the positions.
    float velocity_scale = 1;
};

MOTE_INLINE const StageInputs& inputs_of(const Tile& tile, const Block& block) {
    return *tile.inputs[block.time_index / block_lanes];
}

/// A block of code, with the columns of its fields found.
struct CodeProgram {
    struct Field {
        language::Slot slot;
        std::uint32_t column;
        bool is_velocity;
        bool is_written;
    };
    struct alignas(32) Constant {
        std::array<float, block_lanes> lanes;
        language::Slot slot;
    };

    const language::Bytecode* bytecode = nullptr;
    std::vector<Field> fields{};
    std::vector<Constant> constants{};
};

/// The state of a `Code` affector's stage.
struct CodeStage {
    CodeProgram birth;
    CodeProgram step;
    std::size_t block_floats = 0;
};

/// Tells the random numbers of one `random` in the text from those of the stage's others.
MOTE_INLINE std::uint32_t purpose_of_draw(std::uint32_t stage_purpose, std::uint32_t draw) {
    return stage_purpose + ((draw + 1) << 16U);
}

/// Code sees a velocity times `scale`. Where it leaves that unchanged, the way there and back must
/// not round it.
template <class N>
MOTE_INLINE N stored_velocity(N velocity, N before, auto scale) {
    return select(velocity == before * scale, before, language::assigned(velocity / scale, before));
}

/// Where a slot's values are. With a stride of 0, it is one number, which fills one block.
struct Operand {
    float* data;
    std::size_t stride;
};

/// The interpreter needs a row of a tile for each slot, and after those an `Operand` for each.
constexpr std::size_t scratch_bytes_for(std::size_t slots) {
    return slots * (tile_lanes * sizeof(float) + sizeof(Operand));
}

/// It is 1 once code has run `kill`.
struct Killed : Part<float> {};

/// It runs after all the affectors, so that each of them still sees the particle's whole life.
struct EndKilled {
    using Needs = Parts<Killed, Lifespan>;

    void update(auto& p, auto dt) const {
        auto& lifespan = get<Lifespan>(p);
        lifespan = select(get<const Killed>(p) > 0.0F,
                          minimum(maximum(p.exact_age() - dt, 0.0F), lifespan), lifespan);
    }
};

} // namespace mote::detail
