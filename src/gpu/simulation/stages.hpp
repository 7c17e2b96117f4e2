// Traces a system's stages: stock behaviours, a user's, and the code of scripts.
#pragma once

#include "gpu/simulation/job.hpp"

#include <mote/runtime/detail/stage_tracers.hpp>

namespace mote::detail::gpu {

/// Null for a stage that has none, such as a callback of the C interface.
const StageTracers* tracers_of(const CompiledStage& stage);

/// Whether a GPU can do all that a behaviour does. It is false for the code of a script.
bool is_traceable(const CompiledStage& stage);

/// Traces one block of a script's code.
void trace_code(const CodeProgram& program, std::uint32_t purpose, const StageInputs& inputs,
                const TracedTile& tile);

/// A stage as one instance has it now.
struct ReadyStage {
    const CompiledStage& compiled;
    Stage stage;
    bool updates;
    bool sweeps;
    /// Its numbers and its tables may differ from one step to the next.
    bool may_change;
    bool is_code;
    /// For messages. It is empty for a stage that is not an affector.
    std::string_view name{};
};

/// The stages of one system, for one particle of one shader.
class Stages {
public:
    explicit Stages(const Job& job);

    void set_birth_order(const BirthOrder<Real>& order);
    void run_emitter(const CompiledEmitter& emitter, TracedParticle& particle, Real dt,
                     Bits key) const;
    void run_initialisers(TracedParticle& particle, Real dt, Bits key) const;
    void run_affectors(TracedParticle& particle, Real dt, Bits key) const;

    [[nodiscard]] std::vector<ReadyStage> constraints() const;
    [[nodiscard]] StepSurroundings<Real> surroundings() const {
        return load_rows<StepSurroundings<Real>>(surroundings_.data());
    }

private:
    [[nodiscard]] ReadyStage ready(const CompiledStage& compiled, const Stage& stage) const;
    [[nodiscard]] ReadyStage affector(std::size_t index) const;
    void initialise(const ReadyStage& stage, const TracedTile& tile) const;
    void update(const ReadyStage& stage, const TracedTile& tile) const;
    /// Calls a behaviour's tracer, and names the behaviour if that never ends.
    void call(void (*tracer)(const Stage&, const TracedTile&), std::string_view name,
              const Stage& stage, const TracedTile& tile) const;
    [[nodiscard]] TracedTile tile_for(TracedParticle& particle, Real dt, Bits key) const {
        return {particle.data(), surroundings_.data(), birth_order_.data(), dt, key};
    }

    const Job& job_;
    std::array<float, surrounding_rows * block_lanes> surroundings_{};
    Rows<BirthOrder<float>> birth_order_{};
};

} // namespace mote::detail::gpu
