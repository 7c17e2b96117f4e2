#pragma once

#include "runtime/compile/effect_source.hpp"
#include "runtime/compile/emitter_plan.hpp"
#include "runtime/compile/kernel_pool.hpp"
#include "runtime/compile/system_graph.hpp"
#include "runtime/description/system_code.hpp"
#include "runtime/kernels/code_program.hpp"
#include "runtime/kernels/kernels.hpp"
#include "runtime/shaders/shader_plan.hpp"

#include <mote/runtime/effect.hpp>

#include <ranges>

namespace mote::detail {

/// A stage with its kernels for every instruction set. An effect serves any world.
struct CompiledStage {
    Stage stage{};
    PooledKernels kernels = no_kernels;
    const StageTracers* tracers = nullptr;
    Traits traits{};
    /// Whether it runs among the affectors of a step, and whether among its constraints.
    bool updates = false;
    bool sweeps = false;
    bool needs_velocity = false;
    bool needs_life = false;
    /// Null unless it must be built again when the origin shifts.
    decltype(Implementation::build) rebuild = nullptr;
    /// If each instance has its own version of it, that is this one of its `OwnStage`s.
    std::optional<std::uint32_t> own{};
    decltype(Implementation::make_tunable) make_tunable = nullptr;
    /// What to pass to those two functions.
    const void* definition = nullptr;
};

/// The part that a prepared behaviour plays in a step.
inline OwnStage own_stage_of(const Tunable::Ready& ready, const StageKernels& kernels) {
    const bool sweeps = kernels.sweep != nullptr && ready.traits.is_constraint;
    return {ready.state, ready.traits.changed_components,
            kernels.update != nullptr && (!sweeps || ready.traits.always_updates), sweeps};
}

struct CompiledEmitter {
    /// Its stages that an instance may have its own version of, in the order of their `own`.
    enum Own : std::uint8_t { life, colour, shape, launch, own_count };

    /// Read it through `SystemState::plan_of`, since bound attributes change it.
    EmitterPlan plan;
    EmitterRole role;
    /// It has one life and a steady rate, and the system's quota has no slot to spare.
    bool fills_quota;
    /// They leave a newborn in the instance's own space.
    std::vector<CompiledStage> stages;
    /// The index of the shape among those.
    std::size_t shape_stage = 0;
    /// The first of its `OwnStage`s, if it has any.
    std::optional<std::uint32_t> first_own{};
    /// The name under which the host supplies its triangles, if it does.
    std::string host_mesh{};
};

/// One of a script's attributes.
struct AttributeColumn {
    /// Of its name.
    std::uint64_t digest;
    /// Where it starts among the system's attribute numbers, and how many it has.
    std::uint32_t first;
    std::uint32_t size;
};

/// How much storage an instance is likely to need, in particles.
struct StorageForecast {
    /// Within its first seconds.
    std::size_t early = 0;
    /// Ever, with room for chance.
    std::size_t peak = 0;
};

/// Effects that play a system in the same way share it.
struct CompiledSystem {
    CompiledSystem(SharedDescription shared, std::shared_ptr<KernelPool> pool)
        : owner(std::move(shared)), description(*owner), kernel_pool(std::move(pool)),
          material(description.material), trail_material(description.trail.material) {}

    SharedDescription owner;
    /// Its `systems` may be empty even if it names others.
    const Description& description;
    std::shared_ptr<KernelPool> kernel_pool;
    /// Null if it has none.
    std::shared_ptr<const SystemCode> code;
    /// Its place in the effect, and how long after the effect it starts.
    std::uint32_t index = 0;
    double delay = 0;
    Layout layout;
    /// What each column holds at birth, before any stage.
    std::vector<float> initial_columns;
    /// Every particle's, if there is no colour column.
    Rgba colour{1, 1, 1, 1};

    std::vector<CompiledEmitter> emitters;
    std::vector<CompiledStage> affectors;
    /// It runs before the affectors, if the system has a `heading` column.
    CompiledStage heading_keeper;
    /// It runs after them. Null unless code can kill.
    std::shared_ptr<const CompiledStage> killer;
    /// The affectors that act on a newborn, in the order in which they do.
    std::vector<std::size_t> initialisers;
    std::vector<AttributeColumn> attributes;
    std::uint32_t own_stage_count = 0;
    /// The most slots that any of its blocks of code uses.
    std::size_t code_slots = 0;
    /// Some stage reads a `StageInputs`, so no block of a tile may mix instances.
    bool needs_stage_inputs = false;
    bool needs_birth_order = false;
    /// A burst or a sub-emitter may hand values to its newborns.
    bool takes_spawn_values = false;
    bool code_sets_life = false;
    bool code_sets_position = false;
    /// The affector that wraps particles round, if there is one.
    std::optional<std::size_t> wrapper;
    /// The affector that says which cells of the flipbook are used, if there is one.
    std::optional<std::size_t> animator;
    bool needs_keys = false;
    bool needs_kick = false;
    bool needs_surroundings = false;
    /// Some emitter has `rate_over_distance` or `inherit_velocity`.
    bool depends_on_travel = false;
    /// Every emitter has one rate while it is on, which no parameter drives.
    bool has_steady_rates = true;
    /// One for each of its `SubEmitter`s.
    std::vector<SystemEdge> edges;
    /// What its stages and its materials point to.
    std::vector<std::shared_ptr<const void>> states;

    std::size_t copies_per_prototype = 0;
    /// Emitted emitters are copies of a prototype. This counts those of all prototypes together.
    std::size_t most_emitted_emitters = 0;
    StorageForecast forecast;
    int most_steps = 0;
    /// How far a corner can be from its particle, for each unit of width and of height.
    Vec2 reach{0, 0};
    /// Where the billboard's origin puts a sprite's centre, in half widths and half heights.
    Vec2 centring{0, 0};
    /// As they are drawn: the description's, or copies in `states`.
    std::reference_wrapper<const Material> material;
    std::reference_wrapper<const Material> trail_material;
    /// Null for the plain shaders.
    std::shared_ptr<const ShaderPlan> shaders;
    std::shared_ptr<const ShaderPlan> trail_shaders;
    /// The columns that go on changing at their last step's rate, when it is drawn between steps.
    std::vector<std::size_t> extrapolated;

    /// The description, with its bound attributes at their first values.
    [[nodiscard]] const Description& resolved() const {
        return code ? code->resolved : description;
    }
    /// The bound attributes of one of its emitters, shapes or affectors.
    [[nodiscard]] const BoundBlock& bound(std::vector<BoundBlock> SystemCode::* blocks,
                                          std::size_t place) const {
        static const BoundBlock none;
        return code ? (*code.*blocks)[place] : none;
    }
    /// Whether each instance needs a `SystemInputs`.
    [[nodiscard]] bool has_inputs() const {
        return code || needs_stage_inputs || takes_spawn_values || keeps_detached_trails() ||
               keeps_trail_axes();
    }
    [[nodiscard]] bool keeps_detached_trails() const {
        return layout.trail != 0 && description.trail.outlives;
    }
    /// In local space a trail turns with the instance anyway.
    [[nodiscard]] bool keeps_trail_axes() const {
        return layout.trail != 0 && description.trail.style.facing == StripFacing::source &&
               !description.local_space;
    }
    /// Null if it declares none of that name.
    [[nodiscard]] const AttributeColumn* find_attribute(std::uint64_t digest) const {
        const auto found = std::ranges::find(attributes, digest, &AttributeColumn::digest);
        return found != attributes.end() ? &*found : nullptr;
    }
    [[nodiscard]] Space space() const {
        return description.local_space ? Space::instance : Space::world;
    }
    [[nodiscard]] bool is_drawn() const {
        return description.renderer != Look::none || layout.trail != 0;
    }
    /// What it draws apart from its trails.
    [[nodiscard]] Batch::Kind batch_kind() const {
        return description.renderer == Look::ribbon ? Batch::Kind::strip
               : description.renderer == Look::mesh ? Batch::Kind::meshes
                                                    : Batch::Kind::sprites;
    }
    /// Seconds between a trail's samples.
    [[nodiscard]] double trail_interval() const {
        return double{description.trail.time} / (description.trail.points - 1);
    }
};

using SharedSystem = std::shared_ptr<const CompiledSystem>;

struct SystemOf {
    const CompiledSystem& operator()(const SharedSystem& shared) const { return *shared; }
};

struct CompiledEffect {
    /// A range of `const CompiledSystem&`, with the effect's own system first.
    decltype(std::views::transform(std::vector<SharedSystem>(), SystemOf())) systems;
    /// The shortest `iteration_interval` among them, which all keep to; 0 for none.
    double interval = 0;
    /// Whether it can have births that no clock of its own emitters foretells.
    bool has_offspring = false;
    /// Some of its systems have.
    bool has_inputs = false;
    EffectSource source;
};

} // namespace mote::detail
