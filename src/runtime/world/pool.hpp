#pragma once

#include "runtime/access.hpp"
#include "runtime/world/instance.hpp"

namespace mote::detail {

/// A world's instances of one effect. They are stepped together, sharing tiles.
struct Pool {
    Pool(Effect played, Memory& memory)
        : handle(std::move(played)), effect(*Access::compiled(handle)), active(memory),
          stages(memory) {}

    /// Picks the effect's kernels for an instruction set. False if memory is short.
    [[nodiscard]] bool bind(Isa chosen) {
        isa = static_cast<std::size_t>(chosen);
        if (!stages.reserve(effect.affectors.size())) {
            return false;
        }
        const auto gather = [&](bool constraints) {
            const std::size_t first = stages.size();
            for (const PortableStage& affector : effect.affectors) {
                const StageKernels& kernels = affector.kernels[isa];
                const bool sweeps = kernels.sweep != nullptr && affector.is_constraint;
                if (constraints ? sweeps : !sweeps && kernels.update != nullptr) {
                    stages.push_reserved({affector.stage, kernels});
                }
            }
            return std::span<const BoundStage>(stages).subspan(first);
        };
        program = {effect.layout, gather(false), gather(true), effect.needs_keys};
        return true;
    }

    Effect handle;
    const CompiledEffect& effect;
    /// Those that have not finished. There is room for all `members`.
    Buffer<InstanceState*> active;
    std::size_t members = 0;
    std::uint64_t live = 0;
    /// Active instances that a stepper has marked as finished.
    std::size_t just_finished = 0;

    std::size_t isa = 0;
    Buffer<BoundStage> stages;
    Program program;
};

/// What some stepping did.
struct Tally {
    std::uint64_t emitted = 0;
    std::uint64_t died = 0;
    std::uint64_t dropped = 0;
    std::size_t finished = 0;
    double skipped_time = 0;
};

} // namespace mote::detail
