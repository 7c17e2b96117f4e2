// A compiled system, made ready for one world: its instruction set, its scene and its origin.
#pragma once

#include "runtime/compile/compiled_effect.hpp"
#include "runtime/storage/memory.hpp"

namespace mote::detail {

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

    const CompiledSystem& compiled;
    std::size_t isa;
    const CollisionScene& scene;
    StepProgram program;

private:
    std::span<const BoundStage> bind_affectors(std::optional<std::size_t> left_out);
    std::span<const BoundStage> bind_constraints();
    [[nodiscard]] BoundStage stage_of(std::size_t affector) const;
    void find_fast_path();

    Buffer<BoundStage> stages_;
    /// The constraints that `uneven_scale_kernels` pass their work on to.
    Buffer<BoundStage> wrapped_;
    /// Empty until the origin shifts. Then it has the affectors' states, where those have changed.
    std::vector<std::shared_ptr<const void>> shifted_states_;
};

} // namespace mote::detail
