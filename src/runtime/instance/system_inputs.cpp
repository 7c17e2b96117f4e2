#include "runtime/instance/system_inputs.hpp"

#include "runtime/instance/instance_state.hpp"

namespace mote::detail {

namespace {

/// The values of `language::input` from `origin` up to the parameters.
struct PoseInputs {
    Vec3 origin{};
    Vec3 drift{};
    Basis axes;
    Basis inverse_axes;
};

using PoseNumbers = std::array<float, language::input::first_parameter - language::input::origin>;

PoseNumbers pose_inputs_of(const InstanceState& instance) {
    const Motion& motion = instance.motion;
    const Basis rotation = basis_of(motion.pose.rotation);
    const Vec3 scale = motion.pose.scale * motion.scale;
    const auto held = [](Vec3 vector) {
        return clamp(vector, -largest_magnitude, largest_magnitude);
    };
    const auto inverse = [&](Vec3 axis) { return held(divided(rotation.transposed(axis), scale)); };
    return std::bit_cast<PoseNumbers>(
        PoseInputs{motion.pose.position,
                   held(motion.travel_of({0, 0, 0}) /
                        static_cast<float>(std::max(instance.timeline.dt, 1e-9))),
                   rotation.scaled(scale),
                   {inverse({1, 0, 0}), inverse({0, 1, 0}), inverse({0, 0, 1})}});
}

} // namespace

SystemInputs::SystemInputs(const SystemState& system, Memory& memory)
    : request_values(memory), detached_trails(memory), trail_axes(memory), system_(system),
      compiled_(system.compiled()), memory_(memory), registers_(memory), accepted_(memory),
      stages_(memory), emitters_(memory), affectors_(memory) {}

SystemInputs::~SystemInputs() {
    const auto destroy = [&](auto* own) {
        if (own != nullptr) {
            memory_.destroy(own);
        }
    };
    std::ranges::for_each(emitters_, destroy);
    std::ranges::for_each(affectors_, destroy);
}

bool SystemInputs::allocate() {
    if (!trail_axes.assign_blank(compiled_.keeps_trail_axes() ? compiled_.layout.trail_points
                                                              : 0)) {
        return false;
    }
    const SystemCode* code = compiled_.code.get();
    if (!(registers_.assign_blank(code != nullptr ? code->instance.register_count() : 0) &&
          accepted_.assign_blank(code != nullptr ? code->initial_values.size() : 0) &&
          stages_.assign_blank(compiled_.own_stage_count) &&
          emitters_.assign_blank(compiled_.emitters.size()) &&
          affectors_.assign_blank(compiled_.affectors.size()))) {
        return false;
    }
    const Description& description = compiled_.resolved();
    for (std::size_t index = 0; index < emitters_.size(); ++index) {
        const CompiledEmitter& shared = compiled_.emitters[index];
        const Emitter& emitter = description.emitters[index];
        const BoundBlock& block = compiled_.bound(&SystemCode::emitters, index);
        if (!block.varies() && !shared.first_own) {
            continue;
        }
        emitters_[index] = memory_.create<OwnEmitter>(BlockTuner(block, tunable_emitter(emitter)),
                                                      shared.plan, memory_);
        if (emitters_[index] == nullptr) {
            return false;
        }
        if (shared.first_own) {
            emitters_[index]->shape.emplace(
                compiled_.bound(&SystemCode::shapes, index),
                shared.stages[shared.shape_stage].make_tunable(
                    emitter.shape.settings, shared.stages[shared.shape_stage].definition));
        }
    }
    for (std::size_t index = 0; index < affectors_.size(); ++index) {
        if (const CompiledStage& shared = compiled_.affectors[index]; shared.own) {
            affectors_[index] = memory_.create<OwnAffector>(BlockTuner(
                compiled_.bound(&SystemCode::affectors, index),
                shared.make_tunable(description.affectors[index].settings, shared.definition)));
            if (affectors_[index] == nullptr) {
                return false;
            }
        }
    }
    stage_inputs_ = {stages_.begin(), registers_.begin()};
    reset();
    return true;
}

void SystemInputs::reset() {
    if (compiled_.code) {
        accepted_.assign_reserved(compiled_.code->initial_values);
    }
    rebuild();
}

void SystemInputs::rebuild() {
    are_registers_stale_ = true;
    shift_ = system_.bound.origin_shift;
    const auto restore = [&](BlockTuner& tuner) { tuner.assign(accepted_by(tuner)); };
    for (std::size_t index = 0; index < emitters_.size(); ++index) {
        if (OwnEmitter* own = emitters_[index]) {
            restore(own->common);
            if (own->shape) {
                restore(*own->shape);
            }
            prepare_emitter(index);
        }
    }
    for (std::size_t index = 0; index < affectors_.size(); ++index) {
        if (affectors_[index] != nullptr) {
            restore(affectors_[index]->tuner);
            prepare_affector(index);
        }
    }
}

void SystemInputs::update(double time) {
    const InstanceState& instance = system_.instance;
    stage_inputs_.velocity_scale = compiled_.description.local_space ? 1 : instance.motion.scale;
    if (shift_ != system_.bound.origin_shift) {
        rebuild();
    }
    bool has_changed = false;
    if (compiled_.code) {
        namespace input = language::input;
        const language::InstanceProgram& program = compiled_.code->instance;
        const PoseNumbers pose =
            (program.depends() & language::on_pose) != 0 ? pose_inputs_of(instance) : PoseNumbers{};
        has_changed = program.load_inputs(registers_, [&](std::uint32_t at) {
            const std::uint32_t number = at - input::first_parameter;
            return at >= input::first_parameter ? system_.parameters[number / 4][number % 4]
                   : at >= input::origin        ? pose[at - input::origin]
                   : at == input::scale         ? instance.motion.scale
                                                : static_cast<float>(time);
        });
        has_changed |= std::exchange(are_registers_stale_, false);
        if (has_changed) {
            program.run(registers_);
        }
    }
    for (std::size_t index = 0; index < emitters_.size(); ++index) {
        if (OwnEmitter* own = emitters_[index]) {
            const bool has_new_shape = has_changed && own->shape && follow(*own->shape);
            if ((has_changed && follow(own->common)) || has_new_shape) {
                prepare_emitter(index);
            }
            use_host_mesh(index);
        }
    }
    for (std::size_t index = 0; has_changed && index < affectors_.size(); ++index) {
        if (affectors_[index] != nullptr && follow(affectors_[index]->tuner)) {
            prepare_affector(index);
        }
    }
}

void SystemInputs::begin_step() {
    const Timeline& timeline = system_.instance.timeline;
    const auto for_moving = [&](const auto& visit) {
        for (OwnEmitter* own : emitters_) {
            if (own != nullptr && own->common.block().moves_with_time) {
                visit(*own, own->plan.settings->position);
            }
        }
    };
    // Before the first step it had the first values, which the game may have changed since.
    if (timeline.steps == 1) {
        update(0);
        for_moving([](OwnEmitter& own, Vec3 position) { own.path.position = position; });
    }
    update(timeline.time);
    for_moving([](OwnEmitter& own, Vec3 position) {
        own.path = {position, position - own.path.position};
        own.plan.travel = own.path.travel;
    });
}

std::span<Floats> SystemInputs::accepted_by(const BlockTuner& tuner) {
    return std::span<Floats>(accepted_).subspan(tuner.block().first,
                                                tuner.block().attributes.size());
}

void SystemInputs::prepare_emitter(std::size_t index) {
    OwnEmitter& own = *emitters_[index];
    const CompiledEmitter& shared = compiled_.emitters[index];
    const auto& emitter = *static_cast<const Emitter*>(own.common.copy().prepare({}).state);
    own.plan = {emitter, compiled_.code_sets_life};
    own.plan.travel = own.path.travel;
    if (!own.shape || !shared.first_own) {
        return;
    }
    const auto [shape, traits] = own.shape->copy().prepare({compiled_.space()});
    const EmitterStages& around =
        own.stages.emplace(emitter, shared.role, traits,
                           shared.stages[shared.shape_stage].needs_velocity && traits.aims);
    own.scripted_surface =
        shared.host_mesh.empty() ? nullptr : static_cast<const SurfaceSampler*>(shape);
    OwnStage* stages = &stages_[*shared.first_own];
    stages[CompiledEmitter::life].state = &around.life;
    stages[CompiledEmitter::colour].state = &around.colour;
    stages[CompiledEmitter::shape].state = shared.host_mesh.empty() ? shape : &own.surface;
    stages[CompiledEmitter::launch].state = &around.launch;
}

/// With no surface to emit from, the emitter's clock runs but has no births.
void SystemInputs::use_host_mesh(std::size_t index) {
    OwnEmitter& own = *emitters_[index];
    if (own.scripted_surface == nullptr) {
        return;
    }
    own.surface = *own.scripted_surface;
    if (!own.mesh.corners.empty()) {
        own.surface.corners = own.mesh.corners;
        own.surface.areas = own.mesh.running_areas;
    }
    const bool has_area = !own.surface.areas.empty() && own.surface.areas.back() > 0;
    own.plan.schedule.rate = has_area ? own.plan.settings->emission_rate : 0;
    own.plan.schedule.rate_over_distance = has_area ? own.plan.settings->rate_over_distance : 0;
}

void SystemInputs::prepare_affector(std::size_t index) {
    auto& [tuner, ready] = *affectors_[index];
    const CompiledStage& shared = compiled_.affectors[index];
    ready =
        tuner.copy().prepare({compiled_.space(), tuner.block().has_place ? Vec3{0, 0, 0} : shift_});
    if (shared.own) {
        stages_[*shared.own] = own_stage_of(ready, shared.kernels.front());
    }
}

const EmitterPlan& SystemInputs::plan_of(std::size_t emitter) const {
    return emitters_[emitter] != nullptr ? emitters_[emitter]->plan
                                         : compiled_.emitters[emitter].plan;
}

const Tunable::Ready* SystemInputs::own_affector(std::size_t affector) const {
    return affectors_[affector] != nullptr ? &affectors_[affector]->ready : nullptr;
}

HostMesh* SystemInputs::host_mesh(std::size_t emitter) const {
    return compiled_.emitters[emitter].host_mesh.empty() ? nullptr : &emitters_[emitter]->mesh;
}

} // namespace mote::detail
