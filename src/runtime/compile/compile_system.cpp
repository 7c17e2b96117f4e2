#include "runtime/compile/compile_system.hpp"

#include "runtime/compile/code_stage.hpp"
#include "runtime/compile/drawing.hpp"
#include "runtime/description/stock_types.hpp"

namespace mote::detail {

namespace {

/// Up to this many seconds, adding steps to an age in floats errs by far less than a step.
constexpr double longest_plain_life = 16;

template <class Tag>
bool needs(const Implementation& implementation) {
    return std::ranges::any_of(implementation.needs,
                               [](const PartInfo& part) { return part.key == part_key<Tag>(); });
}

/// Whether its particles are drawn turned to their velocity.
bool follows_velocity(const Description& description) {
    const Billboard& billboard = description.billboard;
    return description.renderer == Look::mesh
               ? description.mesh_orientation == MeshOrientation::along_velocity
               : description.renderer == Look::billboard &&
                     (billboard.type == BillboardType::oriented_self ||
                      billboard.type == BillboardType::perpendicular_self ||
                      (billboard.type == BillboardType::point && billboard.stretch > 0));
}

/// Whether the quota is enough for the emitters' steady population, but only just.
bool has_tight_quota(const Description& description) {
    const double expected = population(description, 1e10, true);
    return description.quota >= expected * (1 - 1e-6) &&
           description.quota < expected * 1.002 + static_cast<double>(description.emitters.size());
}

std::size_t forecast_within(const CompiledSystem& system, double horizon) {
    // The margin covers four standard deviations, and leaves gaps for births to fill in runs.
    const double expected = population(system.resolved(), horizon, true);
    const double likely_most = expected * 1.03 + 2 * std::sqrt(expected) + 1;
    return static_cast<std::size_t>(std::min<double>(likely_most, system.description.quota)) +
           system.most_emitted_emitters;
}

/// Whether an expression that can change gives an attribute whose name `matches`.
bool varies(const Emitter& emitter, const BoundBlock& block, const auto& matches) {
    return block.varies() && std::ranges::any_of(emitter.bindings, matches, &Binding::name);
}

/// Builds the stages, and lays out the columns as they ask for them.
class Compiler {
public:
    Compiler(CompiledSystem& system, const GraphRole& graph_role, const Types& types)
        : system_(system), description_(system.resolved()), graph_role_(graph_role), types_(types),
          has_tight_quota_(has_tight_quota(description_)), columns_(system) {}

    void run() {
        system_.affectors.reserve(description_.affectors.size());
        system_.emitters.reserve(description_.emitters.size());
        if (only_code_colours_alpha()) {
            columns_.of<OnlyAlpha>();
        }
        // The affectors' purposes come first, so that adding an emitter leaves their draws alone.
        for (std::uint32_t index = 0; index < description_.affectors.size(); ++index) {
            add_affector(index);
        }
        order_initialisers();
        const auto may_stop = [](const CompiledStage& affector) {
            return affector.needs_velocity && !affector.traits.keeps_particles_moving;
        };
        if (follows_velocity(description_) && std::ranges::any_of(system_.affectors, may_stop)) {
            system_.heading_keeper = stock_stage(KeepHeading{}, life);
        }
        if (columns_.if_any<Killed>() != 0) {
            system_.killer = std::make_shared<const CompiledStage>(stock_stage(EndKilled{}, life));
        }
        system_.layout.stepped = changed_end_ = columns_.end();
        add_columns_for_births();
        std::vector<EmitterRole> roles = roles_of(description_.emitters);
        for (std::size_t index = 0; index < roles.size(); ++index) {
            roles[index].waits = index == 0 && graph_role_.is_target;
            add_emitter(index, roles[index]);
        }
        finish_layout();
    }

private:
    /// Birth stages have fixed purposes, apart from the affectors'.
    enum Purpose : std::uint32_t { life = 0x80000000, colour, shape, launch, colour_pick };

    CompiledStage stage_of(const Implementation& implementation, const BuiltStage& built,
                           std::uint32_t purpose) {
        system_.states.push_back(built.state);
        system_.needs_kick |= built.traits.reads_kick;
        system_.needs_surroundings |= built.traits.reads_surroundings;
        system_.needs_birth_order |= built.traits.reads_birth_order;
        Stage stage{built.state.get(), purpose, {}, built.traits.changed_components};
        for (std::size_t need = 0; need < implementation.needs.size(); ++need) {
            stage.offsets[need] =
                static_cast<std::uint16_t>(columns_.of(implementation.needs[need]));
        }
        const OwnStage roles =
            own_stage_of({stage.state, built.traits}, implementation.kernels.front());
        return {.stage = stage,
                .kernels = system_.kernel_pool->keep(implementation.kernels),
                .tracers = implementation.tracers,
                .traits = built.traits,
                .updates = roles.updates,
                .sweeps = roles.sweeps,
                .needs_velocity = needs<Velocity>(implementation),
                .needs_life = needs<Life>(implementation),
                .make_tunable = implementation.make_tunable,
                .definition = implementation.definition.get()};
    }

    template <class T>
    CompiledStage stock_stage(const T& behaviour, Purpose purpose) {
        static const Implementation implementation = [] {
            Implementation made = implementation_of<T>();
            made.kernels = stock_kernels<T>();
            return made;
        }();
        return stage_of(implementation, build_from(behaviour), purpose);
    }

    std::uint32_t add_own_stages(std::uint32_t count) {
        return std::exchange(system_.own_stage_count, system_.own_stage_count + count);
    }

    /// Nothing may be assumed of a stage whose values are not known yet.
    void expect_any_values(CompiledStage& stage, const Implementation& implementation) {
        const StageKernels& kernels = implementation.kernels.front();
        stage.updates = kernels.update != nullptr;
        stage.sweeps = kernels.sweep != nullptr;
        stage.traits.is_plane = stage.traits.keeps_particles_moving = false;
        stage.traits.constant_acceleration = std::nullopt;
        system_.needs_surroundings |= implementation.may_read_surroundings;
        system_.needs_birth_order |= implementation.may_read_birth_order;
        system_.needs_stage_inputs |=
            stage.updates || stage.sweeps || kernels.initialise != nullptr;
    }

    void add_affector(std::uint32_t index) {
        if (const auto* blocks = system_.code ? &system_.code->statements[index] : nullptr;
            blocks != nullptr && *blocks) {
            const auto state = code_stages_.emplace_back(std::make_shared<CodeStage>());
            system_.states.push_back(state);
            system_.affectors.push_back(code_stage_of(**blocks, index, *state, system_, columns_));
            return;
        }
        const Behaviour& affector = description_.affectors[index];
        const Implementation& implementation = implementation_for(affector);
        const BuiltStage built = implementation.build_stage(affector.settings, {system_.space()});
        if (const auto fade = built.traits.constant_alpha_fade;
            fade && !system_.code && colours_differ_only_by_affectors(1)) {
            system_.affectors.push_back(stock_stage(FadeAlpha{*fade}, life));
            system_.affectors.back().traits.constant_alpha_fade = fade;
            return;
        }
        CompiledStage stage = stage_of(implementation, built, index);
        system_.needs_keys |= implementation.updates_at_random;
        system_.wrapper = stage.traits.wrap_size ? index : system_.wrapper;
        system_.animator =
            stage.traits.cell_range || (!affector.bindings.empty() && needs<Cell>(implementation))
                ? index
                : system_.animator;
        // The graph of systems reads a sub-emitter as it is written, so even a constant is its own.
        if (system_.bound(&SystemCode::affectors, index).varies() ||
            (!affector.bindings.empty() && as<SubEmitter>(affector))) {
            stage.own = add_own_stages(1);
            expect_any_values(stage, implementation);
        } else if (implementation.is_staged) {
            stage.rebuild = implementation.build;
        }
        system_.affectors.push_back(stage);
    }

    /// A curve over life starts from the value that `on_birth` leaves, wherever the two are listed.
    void order_initialisers() {
        std::vector<std::size_t>& order = system_.initialisers;
        std::ptrdiff_t through_code = 0;
        for (std::size_t index = 0; index < system_.affectors.size(); ++index) {
            if (system_.affectors[index].kernels.front().initialise != nullptr) {
                order.push_back(index);
                through_code = system_.code && system_.code->statements[index] ? std::ssize(order)
                                                                               : through_code;
            }
        }
        std::ranges::sort(order.begin(), order.begin() + through_code, {}, [&](std::size_t index) {
            return std::pair(system_.affectors[index].traits.keeps_birth_value, index);
        });
    }

    [[nodiscard]] const Implementation& shape_of(const Emitter& emitter) const {
        return Access::implementation(*find_type(types_.emitters, emitter.shape.type));
    }

    [[nodiscard]] const Implementation& implementation_for(const Behaviour& affector) const {
        return Access::implementation(*find_type(types_.affectors, affector.type));
    }

    [[nodiscard]] bool births_differ_in_colour() const {
        bool differ = graph_role_.inherits_colour ||
                      std::ranges::any_of(description_.parameters,
                                          [](const auto& one) { return !one.colour.empty(); });
        for (std::size_t index = 0; index < description_.emitters.size(); ++index) {
            const Emitter& emitter = description_.emitters[index];
            const Rgba first = description_.emitters.front().colour_start;
            differ = differ || emitter.colour_start != first || emitter.colour_end != first ||
                     needs<Colour>(shape_of(emitter)) || !emitter.colour_keys.empty() ||
                     varies(emitter, system_.bound(&SystemCode::emitters, index),
                            [](std::string_view name) { return name.starts_with("colour"); });
        }
        return differ;
    }

    /// Whether that many affectors in C++ are all that make colours differ, apart from code.
    /// Drawing between fixed steps reads all four channels.
    [[nodiscard]] bool colours_differ_only_by_affectors(std::ptrdiff_t count) const {
        return !graph_role_.has_fixed_steps && !births_differ_in_colour() &&
               std::ranges::count_if(description_.affectors, [&](const Behaviour& affector) {
                   return needs<Colour>(implementation_for(affector));
               }) == count;
    }

    [[nodiscard]] bool only_code_colours_alpha() const {
        namespace field = language::field;
        const auto is_used = [&](std::uint32_t channel) {
            return std::ranges::any_of(system_.code->statements, [&](const auto& blocks) {
                return blocks && uses_field(*blocks, channel);
            });
        };
        return system_.code && is_used(field::alpha) &&
               std::ranges::none_of(std::array{field::colour, field::colour + 1, field::colour + 2},
                                    is_used) &&
               colours_differ_only_by_affectors(0);
    }

    /// A value that all particles share and nothing changes is not stored for each.
    void add_columns_for_births() {
        if (!description_.emitters.empty()) {
            system_.colour = description_.emitters.front().colour_start;
        }
        if (births_differ_in_colour()) {
            columns_.of<Colour>();
        }
        if (graph_role_.inherits_size) {
            columns_.of<Size>();
        }
        if (graph_role_.inherits_rotation) {
            columns_.of<Rotation>();
        }
        for (const NamedParameter& parameter : description_.parameters) {
            if (!parameter.size.empty()) {
                columns_.of<Size>();
            }
        }
    }

    void add_emitter(std::size_t index, const EmitterRole& role) {
        const Emitter& emitter = description_.emitters[index];
        const BoundBlock& block = system_.bound(&SystemCode::emitters, index);
        CompiledEmitter& compiled = system_.emitters.emplace_back(
            CompiledEmitter{{emitter, system_.code_sets_life}, role, false, {}});
        add_birth_stages(compiled, system_.bound(&SystemCode::shapes, index).varies() ||
                                       varies(emitter, block, std::not_fn(is_timing)));

        const auto& [settings, schedule, lives, travel] = compiled.plan;
        compiled.fills_quota = has_tight_quota_ && !schedule.bursts && lives.min == lives.max;
        lives_long_ |=
            lives.max > longest_plain_life || varies(emitter, block, [](std::string_view name) {
                return name.starts_with("time_to_live");
            });
        system_.depends_on_travel |=
            emitter.rate_over_distance != 0 || emitter.inherit_velocity != 0 ||
            is_bound(emitter, "rate_over_distance") || is_bound(emitter, "inherit_velocity");
        system_.has_steady_rates &=
            !schedule.bursts && schedule.keyed == nullptr && schedule.rate_over_distance == 0 &&
            description_.parameters.empty() && !block.varies() && compiled.host_mesh.empty();
    }

    void add_birth_stages(CompiledEmitter& compiled, bool is_own) {
        const Emitter& emitter = *compiled.plan.settings;
        const Implementation& implementation = shape_of(emitter);
        const BuiltStage built =
            implementation.build_stage(emitter.shape.settings, {system_.space()});
        const EmitterStages around(emitter, compiled.role, built.traits,
                                   needs<Velocity>(implementation) && built.traits.aims);
        if (const auto surface =
                built.traits.is_mesh_surface ? as<MeshSurface>(emitter.shape) : std::nullopt) {
            compiled.host_mesh = surface->host_mesh;
        }
        if (is_own || !compiled.host_mesh.empty()) {
            compiled.first_own = add_own_stages(CompiledEmitter::own_count);
        }
        const auto add = [&](const CompiledStage& stage, std::uint32_t place) {
            compiled.stages.push_back(stage);
            compiled.stages.back().own =
                compiled.first_own ? std::optional(*compiled.first_own + place) : std::nullopt;
        };
        compiled.stages.reserve(CompiledEmitter::own_count);
        add(stock_stage(around.life, life), CompiledEmitter::life);
        if (columns_.if_any<Colour>() != 0) {
            add(stock_stage(around.colour, colour), CompiledEmitter::colour);
        }
        if (!emitter.colour_keys.empty()) {
            compiled.stages.push_back(stock_stage(colour_picker_of(emitter), colour_pick));
        }
        compiled.shape_stage = compiled.stages.size();
        add(stage_of(implementation, built, shape), CompiledEmitter::shape);
        if (compiled.first_own) {
            expect_any_values(compiled.stages.back(), implementation);
            system_.needs_stage_inputs = true;
        }
        add(stock_stage(around.launch, launch), CompiledEmitter::launch);
    }

    void add_previous_columns() {
        Layout& layout = system_.layout;
        const auto add = [&](std::size_t first, std::size_t count) {
            for (std::size_t index = 0; first < changed_end_ && index < count; ++index) {
                system_.extrapolated.push_back(first + index * block_lanes);
            }
        };
        add(column::position, system_.code_sets_position ? 3 : 0);
        for (const auto& [first, count] :
             {std::pair(layout.colour, 4U), std::pair(layout.size, 2U),
              std::pair(layout.rotation, 1U), std::pair(layout.cell, 1U),
              std::pair(layout.mesh_rotation, 4U), std::pair(layout.mesh_scale, 3U)}) {
            add(first, first != 0 ? count : 0);
        }
        layout.previous = columns_.add_private(static_cast<int>(system_.extrapolated.size()));
        std::fill_n(system_.initial_columns.rbegin(), system_.extrapolated.size(),
                    language::not_a_number);
    }

    void finish_layout() {
        Layout& layout = system_.layout;
        layout.colour = columns_.if_any<Colour>();
        layout.alpha = columns_.if_any<OnlyAlpha>();
        if (layout.alpha != 0) {
            // A fader clamps the colour at birth, and code does not.
            if (!system_.code) {
                system_.colour = clamp(system_.colour, 0.0F, 1.0F);
            }
            system_.initial_columns[layout.alpha / block_lanes] = system_.colour.a;
        }
        layout.size = columns_.if_any<Size>();
        layout.rotation = columns_.if_any<Rotation>();
        layout.cell = columns_.if_any<Cell>();
        layout.pace = columns_.if_any<Pace>();
        layout.heading = columns_.if_any<Heading>();
        layout.mesh_rotation = columns_.if_any<MeshRotation>();
        layout.mesh_scale = description_.renderer == Look::mesh ? columns_.if_any<MeshScale>() : 0;
        if (layout.size != 0) {
            layout.stepped = std::max(layout.stepped, layout.size + 2 * block_lanes);
            system_.initial_columns[layout.size / block_lanes] = description_.particle_size.x;
            system_.initial_columns[layout.size / block_lanes + 1] = description_.particle_size.y;
        }
        system_.copies_per_prototype = copies_per_prototype(description_);
        for (const CompiledEmitter& emitter : system_.emitters) {
            system_.most_emitted_emitters +=
                emitter.role.is_prototype ? system_.copies_per_prototype : 0;
        }
        lives_long_ |= std::ranges::any_of(description_.parameters,
                                           [](const auto& one) { return !one.life.empty(); });
        layout.age_error = columns_.add_private(lives_long_ ? 1 : 0);
        layout.emitter_slot = columns_.add_private(system_.most_emitted_emitters != 0 ? 1 : 0);
        layout.loops = columns_.add_private(graph_role_.counts_loops ? 1 : 0);
        layout.ribbon_id = columns_.add_private(description_.renderer == Look::ribbon ? 1 : 0);
        layout.ribbon_axis = columns_.add_private(
            layout.ribbon_id != 0 && description_.ribbon.facing == StripFacing::source &&
                    !description_.local_space
                ? 3
                : 0);
        if (graph_role_.has_fixed_steps && description_.draw_between_steps) {
            add_previous_columns();
        }
        const int trail_points = description_.trail.time > 0 ? description_.trail.points : 0;
        // Last, since a step touches little of it.
        layout.trail = columns_.add_private(3 * trail_points);
        layout.trail_points = static_cast<std::size_t>(trail_points);
        layout.block_floats = columns_.end();
        for (const auto& stage : code_stages_) {
            stage->block_floats = layout.block_floats;
        }
    }

    CompiledSystem& system_;
    const Description& description_;
    GraphRole graph_role_;
    const Types& types_;
    bool has_tight_quota_;
    bool lives_long_ = false;
    /// No affector uses a column from here on.
    std::size_t changed_end_ = 0;
    ColumnAllocator columns_;
    std::vector<std::shared_ptr<CodeStage>> code_stages_;
};

} // namespace

void compile_system(CompiledSystem& system, const GraphRole& graph_role, const Types& types,
                    const Limits& limits) {
    if (std::vector<Problem> problems; has_code(system.description)) {
        system.code = std::make_shared<const SystemCode>(
            compile_code(system.description, types, limits, problems));
    }
    Compiler(system, graph_role, types).run();
    system.takes_spawn_values = !system.attributes.empty() || graph_role.inherits_size ||
                                graph_role.inherits_rotation || graph_role.inherits_direction;
    if (!graph_role.is_target) {
        system.forecast = {forecast_within(system, 30), forecast_within(system, 1e10)};
    }
    settle_drawing(system, limits);
    system.states.shrink_to_fit();
}

} // namespace mote::detail
