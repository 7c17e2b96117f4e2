#include "runtime/compile/compile_system.hpp"

#include "runtime/description/stock_types.hpp"

#include <map>

namespace mote::detail {

namespace {

/// Up to this many seconds, adding steps to an age in floats errs by far less than a step.
constexpr double longest_plain_life = 16;

template <class Tag>
bool needs(const Implementation& implementation) {
    return std::ranges::any_of(implementation.needs,
                               [](const PartInfo& part) { return part.key == part_key<Tag>(); });
}

Vec2 axis_lengths(const Billboard& billboard) {
    Vec2 axes{1, 1};
    if (billboard.type == BillboardType::oriented_common) {
        axes.y = length(billboard.common_direction);
    } else if (billboard.type == BillboardType::perpendicular_common) {
        const Vec3 across = cross(billboard.common_up_vector, billboard.common_direction);
        axes = {length(across), length(cross(billboard.common_direction, across))};
    }
    return axes;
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
    const double expected = population(system.description, horizon, true);
    const double likely_most = expected * 1.03 + 2 * std::sqrt(expected) + 1;
    return static_cast<std::size_t>(std::min<double>(likely_most, system.description.quota)) +
           system.most_emitted_emitters;
}

/// Lays out the columns as the stages ask for them.
class Compiler {
public:
    Compiler(CompiledSystem& system, const GraphRole& graph_role, const Types& types)
        : system_(system), description_(system.description), graph_role_(graph_role), types_(types),
          has_tight_quota_(has_tight_quota(description_)) {
        system_.initial_columns.resize(column::first_optional / block_lanes);
    }

    void run() {
        // The affectors' purposes come first, so that adding an emitter leaves their draws alone.
        for (const Behaviour& affector : description_.affectors) {
            const Implementation& implementation =
                Access::implementation(*find_type(types_.affectors, affector.type));
            system_.affectors.push_back(
                stage_of(implementation, implementation.build(affector.settings, {system_.space()}),
                         system_.affectors.size()));
            system_.affectors.back().rebuild =
                implementation.is_staged ? implementation.build : nullptr;
            system_.needs_keys = system_.needs_keys || implementation.updates_at_random;
        }
        const auto may_stop = [](const CompiledStage& affector) {
            return affector.needs_velocity && !affector.traits.keeps_particles_moving;
        };
        if (follows_velocity(description_) && std::ranges::any_of(system_.affectors, may_stop)) {
            system_.heading_keeper = stock_stage(KeepHeading{}, life);
        }
        system_.layout.stepped = system_.initial_columns.size() * block_lanes;
        choose_colour();
        std::vector<EmitterRole> roles = roles_of(description_.emitters);
        for (std::size_t index = 0; index < roles.size(); ++index) {
            roles[index].waits = index == 0 && graph_role_.is_target;
            add_emitter(description_.emitters[index], roles[index]);
        }
        finish_layout();
    }

private:
    /// Birth stages have fixed purposes, apart from the affectors'.
    enum Purpose : std::uint32_t { life = 0x80000000, colour, shape, launch };

    std::size_t column_of(const PartInfo& part) {
        const auto [entry, is_new] =
            columns_.try_emplace(part.key, system_.initial_columns.size() * block_lanes);
        if (is_new) {
            system_.initial_columns.insert(system_.initial_columns.end(), part.initial.begin(),
                                           part.initial.end());
        }
        return entry->second;
    }

    template <class Tag>
    [[nodiscard]] std::size_t column_if_any() const {
        const auto found = columns_.find(part_key<Tag>());
        return found == columns_.end() ? 0 : found->second;
    }

    CompiledStage stage_of(const Implementation& implementation, const BuiltStage& built,
                           std::size_t purpose) {
        system_.states.push_back(built.state);
        system_.needs_kick |= built.traits.reads_kick;
        system_.needs_surroundings |= built.traits.reads_surroundings;
        Stage stage{built.state.get(),
                    static_cast<std::uint32_t>(purpose),
                    {},
                    built.traits.changed_components};
        for (std::size_t need = 0; need < implementation.needs.size(); ++need) {
            stage.offsets[need] = static_cast<std::uint16_t>(column_of(implementation.needs[need]));
        }
        const StageKernels& kernels = implementation.kernels.front();
        const bool sweeps = kernels.sweep != nullptr && built.traits.is_constraint;
        return {stage,
                implementation.kernels,
                built.traits,
                kernels.update != nullptr && (!sweeps || built.traits.always_updates),
                sweeps,
                needs<Velocity>(implementation),
                needs<Life>(implementation)};
    }

    template <class T>
    CompiledStage stock_stage(const T& behaviour, Purpose purpose) {
        Implementation implementation = implementation_of<T>();
        implementation.kernels = stock_kernels<T>();
        return stage_of(implementation, build_from(behaviour), purpose);
    }

    [[nodiscard]] const Implementation& shape_of(const Emitter& emitter) const {
        return Access::implementation(*find_type(types_.emitters, emitter.shape.type));
    }

    /// A colour that all particles share and nothing changes is not stored for each.
    void choose_colour() {
        if (graph_role_.inherits_colour) {
            column_of(part_info<Colour>());
        }
        for (const NamedParameter& parameter : description_.parameters) {
            if (!parameter.colour.empty()) {
                column_of(part_info<Colour>());
            }
            if (!parameter.size.empty()) {
                column_of(part_info<Size>());
            }
        }
        for (const Emitter& emitter : description_.emitters) {
            system_.colour = description_.emitters.front().colour_start;
            if (emitter.colour_start != system_.colour || emitter.colour_end != system_.colour ||
                needs<Colour>(shape_of(emitter))) {
                column_of(part_info<Colour>());
            }
        }
    }

    void add_emitter(const Emitter& emitter, const EmitterRole& role) {
        const Implementation& implementation = shape_of(emitter);
        const Range lives = emitter.time_to_live;
        std::vector<CompiledStage> stages{
            stock_stage(GiveLife{{lives.min, lives.max}, emitter.shortest_life}, life)};
        if (column_if_any<Colour>() != 0) {
            stages.push_back(
                stock_stage(ColourRange{emitter.colour_start, emitter.colour_end}, colour));
        }
        const BuiltStage built = implementation.build(emitter.shape.settings, {system_.space()});
        stages.push_back(stage_of(implementation, built, shape));
        Launch launching =
            launch_of(emitter, role, needs<Velocity>(implementation) && built.traits.aims);
        launching.axes = built.traits.keeps_its_axes ? Basis{} : launching.axes;
        stages.push_back(stock_stage(launching, launch));
        system_.depends_on_travel |=
            emitter.rate_over_distance != 0 || emitter.inherit_velocity != 0;
        const Schedule schedule(emitter);
        const Range raised{std::max(std::min(lives.min, lives.max), emitter.shortest_life),
                           std::max({lives.min, lives.max, emitter.shortest_life})};
        const bool fills_quota = has_tight_quota_ && !schedule.bursts && raised.min == raised.max;
        system_.emitters.push_back({schedule, role, raised, fills_quota, std::move(stages)});
        system_.has_steady_rates &= !schedule.bursts && schedule.keyed == nullptr &&
                                    schedule.rate_over_distance == 0 &&
                                    description_.parameters.empty();
    }

    static Launch launch_of(const Emitter& emitter, const EmitterRole& role, bool shape_aims) {
        PreparedCone cone = Cone{emitter.direction, emitter.angle}.prepare();
        const Vec3 up = emitter.up == Vec3{0, 0, 0} ? cone.up : normalise(emitter.up);
        cone.up = absolute(emitter.angle) >= 180 ? cone.up : up;
        const Vec4 reference = emitter.direction_position_reference;
        const Launch::Aim aim = shape_aims         ? Launch::Aim::as_shape_says
                                : reference.w != 0 ? Launch::Aim::from_reference
                                                   : Launch::Aim::along_direction;
        return {.axes = {cross(up, cone.axis), up, cone.axis},
                .origin = role.is_prototype ? Vec3{0, 0, 0} : emitter.position,
                .reference = {reference.x, reference.y, reference.z},
                .cone = cone,
                .speed = {emitter.velocity.min, emitter.velocity.max},
                .aim = aim};
    }

    /// Columns that no stage sees; 0 for none.
    std::size_t own_columns(int count) {
        const std::size_t first = system_.initial_columns.size();
        system_.initial_columns.resize(first + static_cast<std::size_t>(count));
        return count != 0 ? first * block_lanes : 0;
    }

    void finish_layout() {
        Layout& layout = system_.layout;
        layout.colour = column_if_any<Colour>();
        layout.size = column_if_any<Size>();
        layout.rotation = column_if_any<Rotation>();
        layout.cell = column_if_any<Cell>();
        layout.pace = column_if_any<Pace>();
        layout.heading = column_if_any<Heading>();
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
        const bool lives_long = std::ranges::any_of(system_.emitters,
                                                    [](const auto& one) {
                                                        return one.lives.max > longest_plain_life;
                                                    }) ||
                                std::ranges::any_of(description_.parameters, [](const auto& one) {
                                    return !one.life.empty();
                                });
        layout.age_error = own_columns(lives_long ? 1 : 0);
        layout.emitter_slot = own_columns(system_.most_emitted_emitters != 0 ? 1 : 0);
        layout.loops = own_columns(graph_role_.counts_loops ? 1 : 0);
        layout.ribbon_id = own_columns(description_.renderer == Look::ribbon ? 1 : 0);
        const int trail_points = description_.trail.time > 0 ? description_.trail.points : 0;
        // Last, since a step touches little of it.
        layout.trail = own_columns(3 * trail_points);
        layout.trail_points = static_cast<std::size_t>(trail_points);
        layout.block_floats = system_.initial_columns.size() * block_lanes;
    }

    CompiledSystem& system_;
    const Description& description_;
    GraphRole graph_role_;
    const Types& types_;
    bool has_tight_quota_;
    std::map<std::uintptr_t, std::size_t> columns_{{part_key<Position>(), column::position},
                                                   {part_key<Velocity>(), column::velocity},
                                                   {part_key<Life>(), column::age},
                                                   {part_key<Lifespan>(), column::lifespan}};
};

void settle_drawing(CompiledSystem& system) {
    const Description& description = system.description;
    if (description.renderer == Look::billboard) {
        const int origin = static_cast<int>(description.billboard.origin);
        system.centring = {to_float(1 - origin % 3), to_float(origin / 3 - 1)};
        system.reach =
            axis_lengths(description.billboard) * (1.0F + absolute(system.centring)) * 0.5F;
    } else if (description.renderer == Look::mesh) {
        system.reach = Vec2{1, 1} * description.mesh.radius();
    } else if (description.renderer == Look::ribbon) {
        system.reach = {0.5F, 0};
    }
    if (const Trail& trail = description.trail; trail.time > 0) {
        system.reach.x =
            maximum(0.5F * trail.width * maximum(trail.end_width, 1.0F), system.reach.x);
    }
    system.material = description.material;
    if (description.renderer == Look::mesh && description.material == Material{}) {
        system.material = {.blend = {BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha},
                           .depth_write = true,
                           .frames = {}};
    }
    system.trail_material = description.trail.material;
    if (description.premultiplied_alpha) {
        system.material.blend = {BlendFactor::one, BlendFactor::one_minus_src_alpha};
        system.trail_material.blend = system.material.blend;
    }
    system.last_cell = description.billboard.sheet_rows * description.billboard.sheet_columns - 1;
    for (const CompiledStage& affector : system.affectors) {
        if (const auto cells = affector.traits.cell_range) {
            system.first_cell = cells->x;
            system.last_cell = cells->y;
        }
    }
}

} // namespace

void compile_system(CompiledSystem& system, const GraphRole& graph_role, const Types& types) {
    Compiler(system, graph_role, types).run();
    if (!graph_role.is_target) {
        system.forecast = {forecast_within(system, 30), forecast_within(system, 1e10)};
    }
    settle_drawing(system);
}

} // namespace mote::detail
