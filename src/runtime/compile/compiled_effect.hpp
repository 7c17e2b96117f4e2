#pragma once

#include "runtime/compile/effect_source.hpp"
#include "runtime/compile/system_graph.hpp"
#include "runtime/description/schedule.hpp"
#include "runtime/kernels/kernels.hpp"

#include <mote/runtime/effect.hpp>

#include <ranges>

namespace mote::detail {

/// A stage with its kernels for every instruction set. An effect serves any world.
struct CompiledStage {
    Stage stage{};
    std::array<StageKernels, isa_count> kernels{};
    Traits traits{};
    /// Whether it runs among the affectors of a step, and whether among its constraints.
    bool updates = false;
    bool sweeps = false;
    bool needs_velocity = false;
    bool needs_life = false;
    /// Null unless it must be built again when the origin shifts.
    decltype(Implementation::build) rebuild = nullptr;
};

struct CompiledEmitter {
    Schedule schedule;
    EmitterRole role;
    /// The shortest and the longest, before any named parameter multiplies them.
    Range lives;
    /// It has one life and a steady rate, and the system's quota has no slot to spare.
    bool fills_quota;
    /// They leave a newborn in the instance's own space.
    std::vector<CompiledStage> stages;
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
    explicit CompiledSystem(SharedDescription shared)
        : owner(std::move(shared)), description(*owner) {}

    SharedDescription owner;
    /// Its `systems` may be empty even if it names others.
    const Description& description;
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
    bool needs_keys = false;
    bool needs_kick = false;
    bool needs_surroundings = false;
    /// Some emitter has `rate_over_distance` or `inherit_velocity`.
    bool depends_on_travel = false;
    /// Every emitter has one rate while it is on, which no parameter drives.
    bool has_steady_rates = true;
    /// One for each of its `SubEmitter`s.
    std::vector<SystemEdge> edges;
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
    /// As they are drawn.
    Material material;
    Material trail_material;
    int first_cell = 0;
    int last_cell = 0;

    [[nodiscard]] Space space() const {
        return description.local_space ? Space::instance : Space::world;
    }
    [[nodiscard]] bool is_drawn() const {
        return description.renderer != Look::none || layout.trail != 0;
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
    EffectSource source;
};

} // namespace mote::detail
