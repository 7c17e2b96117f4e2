#include "gpu/simulation/stages.hpp"

#include "core/text.hpp"
#include "runtime/instance/spaces.hpp"

namespace mote::detail::gpu {

bool is_traceable(const CompiledStage& stage) {
    const StageKernels& kernels = stage.kernels.front();
    const StageTracers* tracers = tracers_of(stage);
    return stage.traits.is_scene_collider ||
           (tracers != nullptr &&
            (kernels.initialise == nullptr || tracers->initialise != nullptr) &&
            (kernels.update == nullptr || tracers->update != nullptr));
}

Stages::Stages(const Job& job) : job_(job) {
    float* row = surroundings_.data();
    StepSurroundings<float> plain = surroundings_of(job.system);
    for_rows(plain,
             [&](float number) { Real(number).store(std::exchange(row, row + block_lanes)); });
}

void Stages::set_birth_order(const BirthOrder<Real>& order) {
    store_columns(birth_order_.data(),
                  Vector4<Real>{order.serial, order.rank, order.count, order.burst_key});
}

void Stages::run_emitter(const CompiledEmitter& emitter, TracedParticle& particle, Real dt,
                         Bits key) const {
    for (const CompiledStage& stage : emitter.stages) {
        initialise(ready(stage, stage.stage), tile_for(particle, dt, key));
    }
}

void Stages::run_initialisers(TracedParticle& particle, Real dt, Bits key) const {
    for (const std::size_t index : job_.compiled().initialisers) {
        initialise(affector(index), tile_for(particle, dt, key));
    }
}

void Stages::run_affectors(TracedParticle& particle, Real dt, Bits key) const {
    const CompiledSystem& compiled = job_.compiled();
    const TracedTile tile = tile_for(particle, dt, key);
    if (compiled.layout.heading != 0) {
        update(ready(compiled.heading_keeper, compiled.heading_keeper.stage), tile);
    }
    for (std::size_t index = 0; index < compiled.affectors.size(); ++index) {
        update(affector(index), tile);
    }
    if (compiled.killer) {
        update(ready(*compiled.killer, compiled.killer->stage), tile);
    }
}

std::vector<ReadyStage> Stages::constraints() const {
    std::vector<ReadyStage> found;
    for (std::size_t index = 0; index < job_.compiled().affectors.size(); ++index) {
        if (const ReadyStage stage = affector(index); stage.sweeps) {
            found.push_back(stage);
        }
    }
    return found;
}

ReadyStage Stages::ready(const CompiledStage& compiled, const Stage& stage) const {
    ReadyStage result{
        compiled, stage, compiled.updates, compiled.sweeps, stage.state != compiled.stage.state,
        false};
    if (compiled.own) {
        const OwnStage& own = job_.system.inputs->stage_inputs().stages[*compiled.own];
        result.stage.state = own.state;
        result.updates = own.updates;
        result.sweeps = own.sweeps;
        result.may_change = true;
    }
    return result;
}

ReadyStage Stages::affector(std::size_t index) const {
    const CompiledSystem& compiled = job_.compiled();
    ReadyStage stage = ready(compiled.affectors[index], job_.system.bound.stage_of(index).stage);
    stage.is_code = compiled.code && compiled.code->statements[index];
    stage.name = compiled.description.affectors[index].type;
    return stage;
}

void Stages::call(void (*tracer)(const Stage&, const TracedTile&), std::string_view name,
                  const Stage& stage, const TracedTile& tile) const {
    const Trace& trace = *Trace::current();
    const std::size_t before = trace.nodes.size();
    tracer(stage, tile);
    if (trace.fault == Trace::Fault::too_long && before < Trace::most_nodes / 2) {
        job_.launcher.fail(
            concat(name.empty() ? "an emitter" : quote(name),
                   " cannot be traced: it makes too many operations, as a loop on 'any' does"));
    }
}

void Stages::initialise(const ReadyStage& ready, const TracedTile& tile) const {
    const Stage stage = at_birth(ready.stage);
    job_.launcher.tables.may_change = ready.may_change;
    const Settings settings(!ready.may_change);
    if (ready.is_code) {
        trace_code(static_cast<const CodeStage*>(stage.state)->birth, stage.purpose,
                   job_.system.inputs->stage_inputs(), tile);
    } else if (ready.compiled.kernels.front().initialise != nullptr) {
        call(tracers_of(ready.compiled)->initialise, ready.name, stage, tile);
    }
}

void Stages::update(const ReadyStage& ready, const TracedTile& tile) const {
    job_.launcher.tables.may_change = ready.may_change;
    const Settings settings(!ready.may_change);
    if (ready.updates && ready.is_code) {
        trace_code(static_cast<const CodeStage*>(ready.stage.state)->step, ready.stage.purpose,
                   job_.system.inputs->stage_inputs(), tile);
    } else if (ready.updates) {
        call(tracers_of(ready.compiled)->update, ready.name, ready.stage, tile);
    }
}

} // namespace mote::detail::gpu
