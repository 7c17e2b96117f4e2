// A compiled system, made ready for one world: its instruction set, its scene and its origin.
#pragma once

#include "runtime/compile/compiled_effect.hpp"
#include "runtime/storage/memory.hpp"

namespace mote::detail {

/// Random numbers at birth must differ from those of the first step, which has the same keys.
inline Stage at_birth(Stage stage) {
    stage.purpose ^= 0x40000000U;
    return stage;
}

class BoundSystem {
public:
    BoundSystem(const CompiledSystem& system, Isa chosen, const CollisionScene& host,
                Memory& memory)
        : compiled(system), isa(static_cast<std::size_t>(chosen)), scene(host), stages_(memory),
          wrapped_(memory) {}

    /// False if memory is short.
    [[nodiscard]] bool reserve();
    /// Makes `program`, for a world whose origin has moved by `shift`.
    void bind(Vec3 shift);
    /// The version that all instances share.
    [[nodiscard]] BoundStage stage_of(std::size_t affector) const;

    const CompiledSystem& compiled;
    std::size_t isa;
    const CollisionScene& scene;
    StepProgram program;
    /// The affectors that act on a newborn.
    std::span<const BoundStage> initialisers;
    Vec3 origin_shift{0, 0, 0};

private:
    /// It leaves out those two, which the move takes over.
    std::span<const BoundStage> bind_affectors(std::optional<std::size_t> gravity = {},
                                               std::optional<std::size_t> fade = {});
    std::span<const BoundStage> bind_constraints();
    std::span<const BoundStage> bind_initialisers();
    /// The stage itself, unless each instance has its own version of that affector.
    BoundStage for_instances(const BoundStage& stage, std::size_t affector);
    void find_fast_path();

    Buffer<BoundStage> stages_;
    /// The stages that others pass their work on to.
    Buffer<BoundStage> wrapped_;
    /// Empty until the origin shifts. Then it has the affectors' states, where those have changed.
    std::vector<std::shared_ptr<const void>> shifted_states_;
};

} // namespace mote::detail
