#include "runtime/spawn/spawner.hpp"

#include "runtime/instance/detached_trails.hpp"
#include "runtime/instance/own_stage.hpp"
#include "runtime/instance/spaces.hpp"
#include "runtime/instance/trails.hpp"
#include "runtime/spawn/birth_rules.hpp"
#include "runtime/spawn/emitted_emitters.hpp"
#include "runtime/spawn/spawn_transform.hpp"

namespace mote::detail {

namespace {

/// Whether `apply_parameters` has anything to do for births that no request asked for.
bool has_values_to_apply(const CompiledSystem& system) {
    return !system.description.parameters.empty() || system.layout.ribbon_id != 0 ||
           system.layout.loops != 0;
}

void initialise(const CompiledStage& compiled, std::size_t isa, const Tile& tile) {
    const StageKernels& kernels = compiled.kernels[isa];
    if (kernels.initialise != nullptr && compiled.own) {
        const BoundStage shared{at_birth(compiled.stage), kernels};
        const BoundStage each = for_each_instance(shared, *compiled.own);
        each.kernels.initialise(each.stage, tile);
    } else if (kernels.initialise != nullptr) {
        kernels.initialise(at_birth(compiled.stage), tile);
    }
}

} // namespace

bool Spawner::reserve(const Layout& layout) {
    return storage_.reserve(tile_blocks * layout.block_floats + 2 * padding_floats);
}

void Spawner::spawn(std::span<const SpawnBatch> batches) {
    bound_ = &batches.front().system->bound;
    for (std::size_t emitter = 0; emitter < compiled().emitters.size(); ++emitter) {
        for (const SpawnBatch& batch : batches) {
            assert(&batch.system->bound == bound_);
            if (batch.emitter == emitter) {
                add_to_tile(batch);
            }
        }
        flush_tile();
    }
}

void Spawner::add_to_tile(const SpawnBatch& batch) {
    SystemState& system = *batch.system;
    const Motion& motion = system.instance.motion;
    const double dt = system.instance.timeline.dt;
    const bool is_local = compiled().description.local_space;
    const bool is_simple = SpawnTransform::is_simple(batch);
    const double start = batch.emitter_slot != 0 ? batch.emitted_emitter()->start : 0;
    const Vec3 origin = motion.pose.position;
    const auto first_id = static_cast<std::uint32_t>(system.emitted);
    const auto total = static_cast<std::uint32_t>(batch.births.count);
    system.emitted += total;
    counters_.emitted += total;
    if (compiled().needs_stage_inputs && total != 0 && run_count_ != 0 &&
        batches_[run_count_ - 1]->system != &system) {
        lanes_ = static_cast<std::uint32_t>(blocks_in(lanes_) * block_lanes);
        if (lanes_ == tile_lanes) {
            flush_tile();
        }
    }
    for (std::uint32_t done = 0; done < total;) {
        const auto count = std::min(total - done, static_cast<std::uint32_t>(tile_lanes) - lanes_);
        batches_[run_count_] = &batch;
        runs_[run_count_++] = {.first = lanes_,
                               .end = lanes_ + count,
                               .earlier = done,
                               .first_id = first_id,
                               .first_time = static_cast<float>(dt - batch.births.first),
                               .spacing = static_cast<float>(std::min(batch.births.spacing, dt)),
                               .longest_time = static_cast<float>(dt - start),
                               .travel_scale = is_local ? 1 : motion.scale,
                               .stream = {system.seed, 0},
                               .place = !is_local && is_simple
                                            ? Vec4{origin.x, origin.y, origin.z, motion.scale}
                                            : Vec4{0, 0, 0, 1}};
        watched_ |= system.watched;
        has_only_simple_transforms_ = has_only_simple_transforms_ && is_simple;
        has_short_burst_ = has_short_burst_ || is_short_burst(batch);
        has_values_ = has_values_ || batch.values;
        lanes_ += count;
        done += count;
        if (lanes_ == tile_lanes) {
            flush_tile();
        }
    }
}

void Spawner::flush_tile() {
    if (lanes_ == 0) {
        return;
    }
    const Tile tile = work_.tile(blocks_in(lanes_));
    const CompiledEmitter& emitter = batches_.front()->compiled_emitter();
    open_tile();
    run_emitter_stages(emitter, tile);
    if (!has_only_simple_transforms_ || has_values_to_apply(compiled())) {
        for_runs<&Spawner::apply_parameters>();
    }
    if (has_values_) {
        for_runs<&Spawner::apply_values>();
    }
    if (has_short_burst_) {
        for_runs<&Spawner::delay_short_burst>();
    }
    if (!has_only_simple_transforms_ || emitter.role.target) {
        for_runs<&Spawner::apply_transform>();
    }
    if (may_need_margin(compiled(), emitter)) {
        for_runs<&Spawner::add_rounding_margin>();
    }
    for (const BoundStage& affector : bound_->initialisers) {
        affector.kernels.initialise(affector.stage, tile);
    }
    if (has_values_ && layout().rotation != 0) {
        for_runs<&Spawner::add_parent_rotation>();
    }

    const bool needs_pass_over_each =
        watched_ != 0 || layout().trail != 0 || layout().emitter_slot != 0;
    if (needs_pass_over_each) {
        for_runs<&Spawner::before_first_step>();
    }
    work_.records_events = needs_watching(layout(), watched_);
    work_.scene = &bound_->scene;
    kernels_.step_newborn(bound_->program, tile.size, work_);
    if (needs_pass_over_each) {
        for_runs<&Spawner::after_first_step>();
    }
    append_to_pages();

    run_count_ = lanes_ = watched_ = 0;
    has_only_simple_transforms_ = true;
    has_short_burst_ = has_values_ = false;
}

void Spawner::open_tile() {
    kernels_.initialise_newborn(std::span(runs_).first(run_count_), compiled().initial_columns,
                                particle(0), work_);
    if (compiled().needs_birth_order) {
        for_runs<&Spawner::write_birth_order>();
    }
    if (compiled().needs_stage_inputs) {
        for_runs<&Spawner::write_stage_inputs>();
    }
}

void Spawner::write_birth_order(const SpawnBatch& batch, const SpawnRun& run) {
    const bool is_burst = batch.births.spacing == 0 && batch.asked != 0;
    const auto count = static_cast<float>(is_burst ? static_cast<double>(batch.births.count)
                                                   : births_in_a_second(batch.plan()));
    const std::uint32_t key =
        Stream(batch.system->instance.systems.front().seed, 0).key(run.first_id);
    for (std::uint32_t lane = run.first; lane < run.end; ++lane) {
        const std::uint32_t rank = run.earlier + lane - run.first;
        // Floats hold whole numbers only up to 2²⁴.
        write_columns(
            &work_.birth_orders[lane / block_lanes * 4 * block_lanes + lane % block_lanes],
            Vec4{static_cast<float>((batch.serial + rank) & 0xFFFFFFU),
                 is_burst ? static_cast<float>(rank) : -1, count,
                 is_burst ? static_cast<float>(key >> 8U) : 0});
    }
}

/// Each instance's newborns start a block, so the last lanes of the block before may be unused.
void Spawner::write_stage_inputs(const SpawnBatch& batch, const SpawnRun& run) {
    for (std::size_t block = run.first / block_lanes; block < blocks_in(run.end); ++block) {
        work_.inputs[block] = &batch.system->inputs->stage_inputs();
        work_.blocks[block].live = first_lanes(run.end - block * block_lanes);
    }
}

void Spawner::run_emitter_stages(const CompiledEmitter& emitter, const Tile& tile) {
    const auto aims_from_reference = [](const SpawnBatch& batch) {
        return batch.emitter_slot != 0 &&
               batch.plan().settings->direction_position_reference.w != 0;
    };
    const bool aims_from_copy =
        emitter.role.is_prototype &&
        (emitter.first_own || emitter.plan.settings->direction_position_reference.w != 0);
    for (std::size_t index = 0;
         (aims_from_copy || compiled().needs_surroundings) && index < run_count_; ++index) {
        const SpawnBatch& batch = *batches_[index];
        const SpawnRun& run = runs_[index];
        write_surroundings(*batch.system, work_.surroundings.data(), run.first, run.end);
        // The emitted emitter's position goes to `Launch` in the velocity column, which `Launch`
        // then overwrites.
        for (std::size_t lane = run.first; aims_from_reference(batch) && lane < run.end; ++lane) {
            write_columns(particle(lane) + column::velocity,
                          SpawnTransform(batch).emitter_in_instance(work_.times[lane]));
        }
    }
    for (const CompiledStage& stage : emitter.stages) {
        initialise(stage, bound_->isa, tile);
    }
    kernels_.place_newborn(tile.size, work_);
}

/// Applies the system's named parameters and the request's colour to newborns, and writes their
/// ribbon's id and axis, and their count of sub-emitter loops.
void Spawner::apply_parameters(const SpawnBatch& batch, const SpawnRun& run) {
    if (batch.request == nullptr && !has_values_to_apply(compiled())) {
        return;
    }
    const auto [speed, size, life, colour] = factors_of(batch);
    const std::uint32_t loops = batch.emitter_slot != 0    ? batch.emitted_emitter()->loops
                                : batch.request != nullptr ? batch.request->loops
                                                           : 0;
    for (std::size_t lane = run.first; lane < run.end; ++lane) {
        float* at = particle(lane);
        const auto multiply = [at]<class T>(std::size_t offset, const T& by) {
            if (offset != 0) {
                write_columns(at + offset, clamp(read_columns<T>(at + offset) * by,
                                                 -largest_magnitude, largest_magnitude));
            }
        };
        multiply(column::velocity, Vec3{speed, speed, speed});
        multiply(column::lifespan, life);
        multiply(layout().size, size);
        multiply(layout().colour, colour);
        if (layout().ribbon_id != 0) {
            at[layout().ribbon_id] = std::bit_cast<float>(batch.ribbon_id);
        }
        if (layout().ribbon_axis != 0) {
            write_columns(at + layout().ribbon_axis,
                          source_axis(compiled().description.ribbon,
                                      batch.system->instance.pose_before_end(work_.times[lane])));
        }
        if (layout().loops != 0) {
            at[layout().loops] = std::bit_cast<float>(loops);
        }
    }
}

/// Gives newborns the attributes that their burst or their parent hands them.
void Spawner::apply_values(const SpawnBatch& batch, const SpawnRun& run) {
    for (std::size_t index = 0; batch.values && index < layout().attribute_numbers; ++index) {
        const float number = batch.values.attribute_number(index);
        for (std::size_t lane = run.first; !std::isnan(number) && lane < run.end; ++lane) {
            particle(lane)[layout().attributes + index * block_lanes] = number;
        }
    }
}

/// It comes after the affectors, since a `Rotator` sets the rotation afresh.
void Spawner::add_parent_rotation(const SpawnBatch& batch, const SpawnRun& run) {
    for (std::size_t lane = run.first; batch.values && lane < run.end; ++lane) {
        particle(lane)[layout().rotation] += batch.values.inheritance().rotation;
    }
}

/// A particle that would die in the step of its birth is born later, so that the step ends halfway
/// through its life.
void Spawner::delay_short_burst(const SpawnBatch& batch, const SpawnRun& run) {
    for (std::size_t lane = is_short_burst(batch) ? run.first : run.end; lane < run.end; ++lane) {
        if (const float life = particle(lane)[column::lifespan];
            life > 0 && life <= work_.times[lane]) {
            work_.times[lane] = life / 2;
            work_.travels[lane] = life / 2 * run.travel_scale;
        }
    }
}

/// Moves newborns into the particles' space, unless the kernels have done so (see
/// `SpawnTransform::is_simple`). Then attaches any emitted emitters.
void Spawner::apply_transform(const SpawnBatch& batch, const SpawnRun& run) {
    if (compiled().description.local_space ? batch.emitter_slot != 0 || batch.request != nullptr ||
                                                 SpawnTransform::moves_by_itself(batch)
                                           : !SpawnTransform::is_simple(batch)) {
        const SpawnTransform transform(batch);
        for (std::size_t lane = run.first; lane < run.end; ++lane) {
            transform.apply(particle(lane), work_.times[lane]);
            if (layout().mesh_rotation != 0) {
                write_columns(particle(lane) + layout().mesh_rotation,
                              transform.rotation(work_.times[lane]));
            }
        }
    }
    if (const auto prototype = batch.compiled_emitter().role.target) {
        std::size_t slot = 0;
        for (std::size_t lane = run.first; lane < run.end; ++lane) {
            attach_emitter(*batch.system, *prototype, particle(lane), scramble(work_.keys[lane]),
                           work_.times[lane], slot);
        }
    }
}

void Spawner::add_rounding_margin(const SpawnBatch& batch, const SpawnRun& run) {
    const float margin = rounding_margin_of(batch);
    for (std::size_t lane = run.first; margin != 0 && lane < run.end; ++lane) {
        particle(lane)[column::age] += margin;
    }
}

void Spawner::before_first_step(const SpawnBatch& batch, const SpawnRun& run) {
    for (std::size_t lane = run.first; lane < run.end; ++lane) {
        if (layout().trail != 0) {
            begin_trail(*batch.system, particle(lane));
        }
        if (layout().emitter_slot != 0) {
            place_emitted_emitter(*batch.system, particle(lane));
        }
        log_.log_birth(*batch.system, particle(lane), work_.times[lane]);
    }
}

void Spawner::after_first_step(const SpawnBatch& batch, const SpawnRun& run) {
    SystemState& system = *batch.system;
    for (const Impact& impact : std::span(work_.impacts).first(work_.impact_count)) {
        if (impact.lane >= run.first && impact.lane < run.end) {
            log_.log_collision(system, particle(impact.lane), impact);
        }
    }
    for (std::size_t lane = run.first; lane < run.end; ++lane) {
        float* newborn = particle(lane);
        if (layout().trail != 0) {
            end_trail(system, newborn, work_.times[lane]);
        }
        if (layout().emitter_slot != 0) {
            follow_emitted_emitter(system, newborn);
        }
        if (!is_alive(newborn)) {
            log_.log_death(system, newborn);
            if (compiled().keeps_detached_trails()) {
                detach_trail(system, newborn);
            }
        }
    }
}

/// Copies the survivors, in unbroken stretches of lanes.
void Spawner::append_to_pages() {
    bool some_died = false;
    for (std::size_t word = 0; word * 64 < lanes_; ++word) {
        some_died = some_died || dead_among(work_.dead.data(), word, lanes_) != 0;
    }
    const auto most_live = static_cast<std::uint32_t>(compiled().description.quota) +
                           static_cast<std::uint32_t>(compiled().most_emitted_emitters);
    std::size_t appends = 0;
    for (std::size_t index = 0; index < run_count_; ++index) {
        SystemState& system = *batches_[index]->system;
        const SpawnRun& run = runs_[index];
        for (std::uint32_t lane = run.first; lane < run.end;) {
            std::uint32_t end = some_died ? lane : run.end;
            while (end < run.end && is_alive(particle(end))) {
                ++end;
            }
            // Only a behaviour that lengthens lives can leave more than there is room for.
            end =
                std::min(end, lane + (std::min(system.pages.capacity(), most_live) - system.live));
            for (system.live += end - lane; lane < end;) {
                Page& page = system.pages.page_with_room();
                const std::uint32_t count = std::min(end - lane, page.capacity - page.count);
                appends_[appends++] = {&page, static_cast<std::uint16_t>(page.count),
                                       static_cast<std::uint16_t>(lane),
                                       static_cast<std::uint16_t>(count)};
                page.count += count;
                lane += count;
            }
            counters_.died += end < run.end ? 1U : 0U;
            ++lane;
        }
        assert(system.live <= most_live);
    }
    kernels_.append_newborn(layout(), particle(0), std::span(appends_).first(appends));
}

} // namespace mote::detail
