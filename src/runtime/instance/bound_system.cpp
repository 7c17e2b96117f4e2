#include "runtime/instance/bound_system.hpp"

#include "runtime/collision/ray_casting.hpp"
#include "runtime/collision/uneven_scale.hpp"
#include "runtime/instance/own_stage.hpp"

#include <mote/behaviours/scene_collider.hpp>

namespace mote::detail {

bool BoundSystem::reserve() {
    // An affector is listed with and without the fast path and for newborns, and may be a
    // constraint or two. Each of those may be wrapped, and a constraint twice.
    const std::size_t affectors = compiled.affectors.size();
    return stages_.reserve(5 * affectors + 4) &&
           wrapped_.reserve((compiled.description.local_space ? 2 * affectors : 0) +
                            std::size_t{5} * compiled.own_stage_count);
}

void BoundSystem::bind(Vec3 shift) {
    stages_.clear();
    wrapped_.clear();
    shifted_states_.clear();
    origin_shift = shift;
    for (std::size_t index = 0; shift != Vec3{0, 0, 0} && index < compiled.affectors.size();
         ++index) {
        const auto rebuild = compiled.affectors[index].rebuild;
        const auto& settings = compiled.resolved().affectors[index].settings;
        shifted_states_.push_back(rebuild != nullptr ? rebuild(settings, {compiled.space(), shift},
                                                               compiled.affectors[index].definition)
                                                           .state
                                                     : nullptr);
    }
    program = {compiled.layout, bind_affectors(), bind_constraints(), compiled.needs_keys,
               compiled.needs_kick};
    initialisers = bind_initialisers();
    find_fast_path();
}

BoundStage BoundSystem::stage_of(std::size_t affector) const {
    BoundStage bound{compiled.affectors[affector].stage, compiled.affectors[affector].kernels[isa]};
    if (!shifted_states_.empty() && shifted_states_[affector] != nullptr) {
        bound.stage.state = shifted_states_[affector].get();
    }
    return bound;
}

BoundStage BoundSystem::for_instances(const BoundStage& stage, std::size_t affector) {
    const std::optional<std::uint32_t> own = compiled.affectors[affector].own;
    if (!own) {
        return stage;
    }
    wrapped_.push_reserved(stage);
    return for_each_instance(wrapped_.back(), *own);
}

std::span<const BoundStage> BoundSystem::bind_initialisers() {
    const std::size_t first = stages_.size();
    for (const std::size_t index : compiled.initialisers) {
        const BoundStage bound = stage_of(index);
        stages_.push_reserved(for_instances({at_birth(bound.stage), bound.kernels}, index));
    }
    return std::span<const BoundStage>(stages_).subspan(first);
}

std::span<const BoundStage> BoundSystem::bind_affectors(std::optional<std::size_t> gravity,
                                                        std::optional<std::size_t> fade) {
    const std::size_t first = stages_.size();
    if (compiled.layout.heading != 0) {
        stages_.push_reserved(
            {compiled.heading_keeper.stage, compiled.heading_keeper.kernels[isa]});
    }
    for (std::size_t index = 0; index < compiled.affectors.size(); ++index) {
        if (compiled.affectors[index].updates && index != gravity && index != fade) {
            stages_.push_reserved(for_instances(stage_of(index), index));
        }
    }
    if (compiled.killer) {
        stages_.push_reserved({compiled.killer->stage, compiled.killer->kernels[isa]});
    }
    return std::span<const BoundStage>(stages_).subspan(first);
}

std::span<const BoundStage> BoundSystem::bind_constraints() {
    const std::size_t first = stages_.size();
    for (std::size_t index = 0; index < compiled.affectors.size(); ++index) {
        const Traits& traits = compiled.affectors[index].traits;
        const auto add = [&](BoundStage stage) {
            stage = for_instances(stage, index);
            if (traits.is_in_other_space && compiled.description.local_space) {
                wrapped_.push_reserved(stage);
                stage = {{&wrapped_.back(), 0, {}, all_components}, uneven_scale_kernels};
            }
            stages_.push_reserved(stage);
        };
        if (compiled.affectors[index].sweeps) {
            add(stage_of(index));
        }
        if (traits.is_scene_collider && scene.rays != nullptr) {
            add({stage_of(index).stage, ray_kernels});
        }
    }
    return std::span<const BoundStage>(stages_).subspan(first);
}

void BoundSystem::find_fast_path() {
    FastPath& fast = program.fast_path;
    std::optional<std::size_t> gravity;
    std::optional<std::size_t> fade;
    for (std::size_t index = 0; index < compiled.affectors.size(); ++index) {
        const CompiledStage& affector = compiled.affectors[index];
        if (affector.sweeps && affector.traits.is_plane && program.constraints.size() == 1) {
            fast.plane = static_cast<const PlaneWith<Vec3>*>(stage_of(index).stage.state);
        }
        if (compiled.layout.alpha != 0 && affector.traits.constant_alpha_fade) {
            fade = index;
            fast.faded_column = compiled.layout.alpha;
            fast.fade = *affector.traits.constant_alpha_fade;
        }
        if (affector.updates && affector.needs_velocity) {
            const Vec3 pull = affector.traits.constant_acceleration.value_or(Vec3{0, 0, 0});
            const bool is_along_y = nonzero_components(pull) == y_alone;
            gravity = is_along_y ? std::optional(index) : std::nullopt;
            fast.gravity = is_along_y ? pull.y : FastPath{}.gravity;
        }
    }
    fast.is_usable =
        compiled.layout.pace == 0 && (program.constraints.empty() || fast.plane != nullptr);
    fast.ages = std::ranges::none_of(compiled.affectors, &CompiledStage::needs_life);
    fast.affectors = bind_affectors(gravity, fade);
}

} // namespace mote::detail
