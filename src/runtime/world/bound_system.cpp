#include "runtime/world/bound_system.hpp"

#include "runtime/effect/stock_types.hpp"
#include "runtime/world/scenery.hpp"
#include "runtime/world/uneven_scale.hpp"

namespace mote::detail {

namespace {

/// Its state, if the stage is that stock behaviour.
template <class T>
const auto* state_if(const BoundStage& bound, std::size_t isa) {
    const StageKernels own = stock_kernels<T>()[isa];
    const bool is_it = bound.kernels.update == own.update && bound.kernels.sweep == own.sweep;
    return static_cast<const std::remove_reference_t<Prepared<const T>>*>(is_it ? bound.stage.state
                                                                                : nullptr);
}

} // namespace

void BoundSystem::bind(Vec3 shift) {
    std::size_t last_to_need_velocity = 0;
    stages_.clear();
    wrapped_.clear();
    shifted_states_.clear();
    const auto gather = [&](bool constraints) {
        const std::size_t first = stages_.size();
        if (!constraints && system.layout.heading != 0) {
            stages_.push_reserved(
                {system.heading_keeper.stage, system.heading_keeper.kernels[isa]});
        }
        for (std::size_t index = 0; index < system.affectors.size(); ++index) {
            const PortableStage& affector = system.affectors[index];
            BoundStage bound{affector.stage, affector.kernels[isa]};
            if (!(constraints ? affector.sweeps : affector.updates)) {
                continue;
            }
            if (affector.rebuild != nullptr && shift != Vec3{0, 0, 0}) {
                shifted_states_.push_back(affector
                                              .rebuild(system.description.affectors[index].settings,
                                                       {system.space(), shift})
                                              .state);
                bound.stage.state = shifted_states_.back().get();
            }
            last_to_need_velocity =
                !constraints && affector.needs_velocity ? stages_.size() : last_to_need_velocity;
            const auto add = [&](BoundStage stage) {
                if (constraints && affector.is_in_other_space && system.description.local_space) {
                    wrapped_.push_reserved(stage);
                    stage = {{&wrapped_.back(), 0, {}, all_components}, uneven_scale_kernels};
                }
                stages_.push_reserved(stage);
            };
            add(bound);
            if (scenery.rays != nullptr && state_if<SceneCollider>(bound, isa) != nullptr) {
                add({bound.stage, ray_kernels});
            }
        }
        return std::span<const BoundStage>(stages_).subspan(first);
    };
    program = {system.layout, gather(false), gather(true), system.needs_keys, system.needs_kick};
    find_shortcut(last_to_need_velocity);
}

void BoundSystem::find_shortcut(std::size_t last_to_need_velocity) {
    Shortcut& shortcut = program.shortcut;
    if (program.constraints.size() == 1) {
        shortcut.plane = state_if<DeflectorPlane>(program.constraints.front(), isa);
    }
    shortcut.is_open =
        system.layout.pace == 0 && (program.constraints.empty() || shortcut.plane != nullptr);
    shortcut.ages = system.layout.age_error == 0 &&
                    std::ranges::none_of(system.affectors, &PortableStage::needs_life);
    const std::size_t first = stages_.size();
    for (std::size_t index = 0; index < program.affectors.size(); ++index) {
        const auto* force = state_if<LinearForce>(program.affectors[index], isa);
        if (index == last_to_need_velocity && force != nullptr &&
            force->changed_components() == y_alone) {
            shortcut.gravity = force->force.y;
        } else {
            stages_.push_reserved(program.affectors[index]);
        }
    }
    shortcut.affectors = std::span<const BoundStage>(stages_).subspan(first);
}

} // namespace mote::detail
