#pragma once

#include "runtime/effect/schedule.hpp"
#include "runtime/effect/types.hpp"
#include "runtime/kernels/kernels.hpp"

#include <mote/runtime/effect.hpp>

namespace mote::detail {

/// A stage with its kernels for every instruction set. An effect serves any world.
struct PortableStage {
    Stage stage;
    std::array<StageKernels, isa_count> kernels;
    bool is_constraint;
};

struct CompiledEmitter {
    Schedule schedule;
    Role role;
    double longest_life;
    /// They leave a newborn in the instance's own space.
    std::vector<PortableStage> stages;
};

/// How much storage an instance is likely to need, in particles.
struct Forecast {
    /// Within its first seconds.
    std::size_t early = 0;
    /// Ever, with room for chance.
    std::size_t peak = 0;
};

struct CompiledEffect {
    Description description;
    Layout layout;
    /// What each column holds at birth, before any stage.
    std::vector<float> initial_columns;
    /// Every particle's, if there is no colour column.
    Rgba colour{1, 1, 1, 1};

    std::vector<CompiledEmitter> emitters;
    std::vector<PortableStage> affectors;
    bool needs_keys = false;
    std::vector<std::shared_ptr<const void>> states;

    std::size_t copies_per_pattern = 0;
    /// Of all patterns together.
    std::size_t most_copies = 0;
    Forecast forecast;
    int most_steps = 0;
    /// How far a corner can be from its particle, for each unit of width and of height.
    Vec2 reach{0, 0};
};

/// The description must have passed `validate`.
Effect compile_valid(Description description, const Types& types, const Limits& limits);

} // namespace mote::detail
