#include "runtime/world/bound_system.hpp"

#include "runtime/world/scenery.hpp"

namespace mote::detail {

void BoundSystem::bind(Vec3 shift) {
    stages_.clear();
    shifted_states_.clear();
    const auto gather = [&](bool constraints) {
        const std::size_t first = stages_.size();
        for (std::size_t index = 0; index < system.affectors.size(); ++index) {
            const PortableStage& affector = system.affectors[index];
            BoundStage bound{affector.stage, affector.kernels[isa]};
            const bool sweeps = bound.kernels.sweep != nullptr && affector.is_constraint;
            if (sweeps != constraints || (!sweeps && bound.kernels.update == nullptr)) {
                continue;
            }
            if (affector.rebuild != nullptr && shift != Vec3{0, 0, 0}) {
                shifted_states_.push_back(affector
                                              .rebuild(system.description.affectors[index].settings,
                                                       {system.space(), shift})
                                              .state);
                bound.stage.state = shifted_states_.back().get();
            }
            stages_.push_reserved(bound);
            if (scenery.rays != nullptr && is_scene_collider(bound.kernels, isa)) {
                stages_.push_reserved({bound.stage, ray_kernels});
            }
        }
        return std::span<const BoundStage>(stages_).subspan(first);
    };
    program = {system.layout, gather(false), gather(true), system.needs_keys, system.needs_kick};
}

} // namespace mote::detail
