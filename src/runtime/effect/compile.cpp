#include "core/text.hpp"
#include "runtime/access.hpp"
#include "runtime/effect/compiled_effect.hpp"
#include "runtime/effect/stock_types.hpp"
#include "runtime/effect/validate.hpp"
#include "runtime/float_mode.hpp"

#include <map>

namespace mote {

namespace detail {

namespace {

template <class Tag>
bool needs(const Implementation& implementation) {
    return std::ranges::any_of(implementation.needs,
                               [](const PartInfo& part) { return part.key == part_key<Tag>(); });
}

Vec2 reach_of(const Billboard& billboard) {
    Vec2 axes{1, 1};
    if (billboard.type == BillboardType::oriented_common) {
        axes.y = length(billboard.common_direction);
    } else if (billboard.type == BillboardType::perpendicular_common) {
        const Vec3 across = cross(billboard.common_up_vector, billboard.common_direction);
        axes = {length(across), length(cross(billboard.common_direction, across))};
    }
    const int origin = static_cast<int>(billboard.origin);
    return axes * Vec2{origin % 3 == 1 ? 0.5F : 1.0F, origin / 3 == 1 ? 0.5F : 1.0F};
}

std::size_t forecast_within(const CompiledEffect& effect, double horizon) {
    // The margin covers four standard deviations, and leaves gaps for births to fill in runs.
    const double expected = population(effect.description, horizon, true);
    const double likely_most = expected * 1.03 + 2 * std::sqrt(expected) + 1;
    return static_cast<std::size_t>(std::min<double>(likely_most, effect.description.quota)) +
           effect.most_copies;
}

/// Lays out the columns as the stages ask for them.
class Compiler {
public:
    Compiler(CompiledEffect& effect, const Types& types)
        : effect_(effect), description_(effect.description), types_(types) {
        effect_.initial_columns.resize(column::first_optional / block_lanes);
    }

    void run() {
        // The affectors' purposes come first, so that adding an emitter leaves their draws alone.
        for (const Behaviour& affector : description_.affectors) {
            const Implementation& implementation =
                find_type(types_.affectors, affector.type)->implementation;
            effect_.affectors.push_back(stage_of(
                implementation, implementation.build(affector.settings), effect_.affectors.size()));
            effect_.needs_keys = effect_.needs_keys || implementation.updates_at_random;
        }
        choose_colour();
        const std::vector<Role> roles = roles_of(description_.emitters);
        for (std::size_t index = 0; index < roles.size(); ++index) {
            add_emitter(description_.emitters[index], roles[index]);
        }
        finish_layout();
    }

private:
    /// Birth stages have fixed purposes, apart from the affectors'.
    enum Purpose : std::uint32_t { life = 0x80000000, colour, shape, launch };

    std::size_t column_of(const PartInfo& part) {
        const auto [entry, is_new] =
            columns_.try_emplace(part.key, effect_.initial_columns.size() * block_lanes);
        if (is_new) {
            effect_.initial_columns.insert(effect_.initial_columns.end(), part.initial.begin(),
                                           part.initial.end());
        }
        return entry->second;
    }

    template <class Tag>
    [[nodiscard]] std::size_t column_if_any() const {
        const auto found = columns_.find(part_key<Tag>());
        return found == columns_.end() ? 0 : found->second;
    }

    PortableStage stage_of(const Implementation& implementation, const Built& built,
                           std::size_t purpose) {
        effect_.states.push_back(built.state);
        Stage stage{built.state.get(), static_cast<std::uint32_t>(purpose), {}, built.changes};
        for (std::size_t need = 0; need < implementation.needs.size(); ++need) {
            stage.offsets[need] = static_cast<std::uint16_t>(column_of(implementation.needs[need]));
        }
        return {stage, implementation.kernels, built.is_constraint};
    }

    template <class T>
    PortableStage stock_stage(const T& behaviour, Purpose purpose) {
        Implementation implementation = implementation_of<T>();
        implementation.kernels = stock_kernels<T>();
        return stage_of(implementation, build_from(behaviour), purpose);
    }

    [[nodiscard]] const Implementation& shape_of(const Emitter& emitter) const {
        return find_type(types_.emitters, emitter.shape.type)->implementation;
    }

    /// A colour that all particles share and nothing changes is not stored for each.
    void choose_colour() {
        for (const Emitter& emitter : description_.emitters) {
            effect_.colour = description_.emitters.front().colour_start;
            if (emitter.colour_start != effect_.colour || emitter.colour_end != effect_.colour ||
                needs<Colour>(shape_of(emitter))) {
                column_of(part_info<Colour>());
            }
        }
    }

    void add_emitter(const Emitter& emitter, const Role& role) {
        const Implementation& implementation = shape_of(emitter);
        const Range lives = emitter.time_to_live;
        std::vector<PortableStage> stages{
            stock_stage(GiveLife{{lives.min, lives.max}, emitter.shortest_life}, life)};
        if (column_if_any<Colour>() != 0) {
            stages.push_back(
                stock_stage(ColourRange{emitter.colour_start, emitter.colour_end}, colour));
        }
        stages.push_back(
            stage_of(implementation, implementation.build(emitter.shape.settings), shape));
        stages.push_back(
            stock_stage(launch_of(emitter, role, needs<Velocity>(implementation)), launch));
        effect_.emitters.push_back({Schedule(emitter), role,
                                    std::max({lives.min, lives.max, emitter.shortest_life}),
                                    std::move(stages)});
    }

    static Launch launch_of(const Emitter& emitter, const Role& role, bool shape_aims) {
        PreparedCone cone = Cone{emitter.direction, emitter.angle}.prepare();
        const Vec3 up = emitter.up == Vec3{0, 0, 0} ? cone.up : normalise(emitter.up);
        cone.up = absolute(emitter.angle) >= 180 ? cone.up : up;
        const Vec4 reference = emitter.direction_position_reference;
        const Launch::Aim aim = shape_aims         ? Launch::Aim::as_shape_says
                                : reference.w != 0 ? Launch::Aim::from_reference
                                                   : Launch::Aim::along_direction;
        return {.axes = {cross(up, cone.axis), up, cone.axis},
                .origin = role.is_pattern ? Vec3{0, 0, 0} : emitter.position,
                .reference = {reference.x, reference.y, reference.z},
                .cone = cone,
                .speed = {emitter.velocity.min, emitter.velocity.max},
                .aim = aim};
    }

    void finish_layout() {
        Layout& layout = effect_.layout;
        layout.colour = column_if_any<Colour>();
        layout.size = column_if_any<Size>();
        layout.rotation = column_if_any<Rotation>();
        layout.cell = column_if_any<Cell>();
        if (layout.size != 0) {
            effect_.initial_columns[layout.size / block_lanes] = description_.particle_size.x;
            effect_.initial_columns[layout.size / block_lanes + 1] = description_.particle_size.y;
        }
        effect_.copies_per_pattern = copies_per_pattern(description_);
        for (const CompiledEmitter& emitter : effect_.emitters) {
            effect_.most_copies += emitter.role.is_pattern ? effect_.copies_per_pattern : 0;
        }
        if (effect_.most_copies != 0) {
            layout.carrier = column_of({0, {0.0F}});
        }
        layout.block_floats = effect_.initial_columns.size() * block_lanes;
    }

    CompiledEffect& effect_;
    const Description& description_;
    const Types& types_;
    std::map<std::uintptr_t, std::size_t> columns_{{part_key<Position>(), column::position},
                                                   {part_key<Velocity>(), column::velocity},
                                                   {part_key<Life>(), column::age},
                                                   {part_key<Lifespan>(), column::lifespan}};
};

std::string describe(const Problem& problem) {
    if (problem.owner == Problem::Owner::system) {
        return problem.message;
    }
    return concat(problem.owner == Problem::Owner::emitter ? "emitters[" : "affectors[",
                  problem.index, "]: ", problem.message);
}

} // namespace

Effect compile_valid(Description description, const Types& types, const Limits& limits) {
    const StandardFloatMode mode;
    const auto compiled = std::make_shared<CompiledEffect>();
    compiled->description = std::move(description);
    Compiler(*compiled, types).run();
    compiled->forecast = {forecast_within(*compiled, 30), forecast_within(*compiled, 1e10)};
    compiled->most_steps = limits.fixed_steps;
    compiled->reach = reach_of(compiled->description.billboard);

    Effect effect;
    Access::compiled(effect) = compiled;
    return effect;
}

} // namespace detail

const Description& Effect::description() const {
    static const Description none;
    return compiled_ ? compiled_->description : none;
}

Result<Effect> compile(Description description, const Registry* registry, const Limits& limits) {
    const detail::Types types = detail::types_in(registry);
    std::string reasons;
    for (const detail::Problem& problem : validate(description, types, limits)) {
        reasons += detail::concat(reasons.empty() ? "" : "\n", detail::describe(problem));
    }
    if (!reasons.empty()) {
        return Failure{reasons};
    }
    return compile_valid(std::move(description), types, limits);
}

} // namespace mote
