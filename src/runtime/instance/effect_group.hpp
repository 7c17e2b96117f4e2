#pragma once

#include "runtime/common/access.hpp"
#include "runtime/instance/instance_state.hpp"

namespace mote::detail {

/// A world's instances of one effect. They are stepped together, sharing tiles.
struct EffectGroup {
    EffectGroup(Effect played, Memory& memory)
        : handle(std::move(played)), effect(*Access::compiled(handle)), systems(memory),
          active(memory), memory_(memory) {}

    ~EffectGroup() {
        for (BoundSystem* system : systems) {
            memory_.destroy(system);
        }
    }

    EffectGroup(const EffectGroup&) = delete;
    EffectGroup& operator=(const EffectGroup&) = delete;

    /// False if memory is short.
    [[nodiscard]] bool bind(Isa isa, const CollisionScene& scene, Vec3 shift) {
        if (!systems.reserve(effect.systems.size())) {
            return false;
        }
        for (const CompiledSystem& system : effect.systems) {
            auto* bound = memory_.create<BoundSystem>(system, isa, scene, memory_);
            if (bound == nullptr) {
                return false;
            }
            systems.push_reserved(bound);
            if (!bound->reserve()) {
                return false;
            }
            bound->bind(shift);
        }
        return true;
    }

    /// Roughly, since its systems' particles differ in size.
    [[nodiscard]] std::uint64_t particle_bytes() const {
        return live * systems.back()->program.layout.block_floats / block_lanes * sizeof(float);
    }

    Effect handle;
    const CompiledEffect& effect;
    Buffer<BoundSystem*> systems;
    /// The instances that have not finished. There is room for all `instances`.
    Buffer<InstanceState*> active;
    std::size_t instances = 0;
    std::uint64_t live = 0;
    /// Active instances that a worker has marked as finished.
    std::size_t just_finished = 0;
    /// Some instance has started on a GPU.
    bool uses_gpu = false;

private:
    Memory& memory_;
};

/// What stepping some instances did.
struct StepCounters {
    std::uint64_t emitted = 0;
    std::uint64_t died = 0;
    std::uint64_t dropped = 0;
    std::size_t finished = 0;
    double skipped_time = 0;
};

} // namespace mote::detail
