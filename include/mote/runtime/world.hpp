#pragma once

#include <mote/runtime/camera.hpp>
#include <mote/runtime/effect.hpp>
#include <mote/runtime/host.hpp>
#include <mote/runtime/instance.hpp>
#include <mote/runtime/isa.hpp>
#include <mote/runtime/snapshot.hpp>
#include <mote/runtime/transform.hpp>

#include <optional>
#include <span>

namespace mote {

namespace detail {
class WorldState;
}

class RayCaster;
struct Obstacle;

struct WorldOptions {
    /// Instances without a seed of their own get one from this and their order of spawning.
    std::uint32_t seed = 1;
    /// By default, and if this one is not available, the fastest.
    std::optional<Isa> isa{};
    /// Null is the global heap. Like `jobs`, it must outlive the world.
    Allocator* allocator = nullptr;
    /// Null is the calling thread alone. Results do not depend on it.
    JobSystem* jobs = nullptr;
    /// Null is none. Only effects with a `SceneCollider` call it.
    RayCaster* rays = nullptr;
};

struct SpawnOptions {
    std::optional<std::uint32_t> seed{};
    /// Fire and forget: the instance is destroyed in the update that finishes it.
    bool free_when_finished = false;
    /// When the budget is short, higher priorities are served first.
    int priority = 0;
    /// Emission falls from full to none between these distances from the nearest viewer.
    std::optional<Range> fade_distance{};
    /// Seconds out of every viewer's sight until it stops updating; 0 is never. By default, the
    /// effect's `nonvisible_update_timeout`.
    std::optional<float> sleep_after{};
    /// Whether `World::deaths` and `World::collisions` list its particles'.
    bool report_deaths = false;
    bool report_collisions = false;
};

struct BurstOptions {
    /// The `name` of the emitter to draw from, in any of the effect's systems; by default the
    /// first.
    std::string_view emitter{};
    /// In the world, in place of the instance's position. So one instance can serve every impact.
    std::optional<Vec3> position{};
    /// With a `position`: the emitter turns so that its +Y points this way. Zero turns it with the
    /// instance.
    Vec3 normal{0, 0, 0};
    /// Added to the newborns' own, in units a second.
    Vec3 velocity{0, 0, 0};
};

/// Of particles. All but `live` count from the start.
struct Counts {
    std::uint64_t live = 0;
    std::uint64_t emitted = 0;
    std::uint64_t died = 0;
    /// Births refused by a quota, the budget or the allocator.
    std::uint64_t dropped = 0;

    bool operator==(const Counts&) const = default;
};

struct WorldStats {
    /// Particles destroyed with their instance count as dead.
    Counts particles{};
    std::size_t instances = 0;
    /// Those that have not finished; the others cost no time.
    std::size_t active_instances = 0;
    std::size_t allocated_bytes = 0;
    std::uint64_t failed_allocations = 0;
    /// Events that there was no memory to keep.
    std::uint64_t lost_events = 0;
    /// Seconds that instances and emitters left unplayed to keep within `Limits::fixed_steps`.
    double skipped_time = 0;
    /// Wall-clock seconds that the last update took.
    double update_time = 0;
};

/// A particle in world space, with its instance's tint and scale applied.
struct ParticleState {
    /// For `Effect::system`.
    std::uint32_t system;
    /// Counts that system's births in this instance, from 0.
    std::uint32_t id;
    Vec3 position;
    /// In a `local_space` effect, without the source's own.
    Vec3 velocity;
    Rgba colour;
    Vec2 size;
    /// Degrees.
    float rotation;
    float cell;
    /// Seconds.
    float age;
    float lifespan;

    bool operator==(const ParticleState&) const = default;
};

/// Owns playing effects. Separate worlds share nothing. Its `const` members may be called from
/// several threads at once. A call that is given NaN, an infinity or a number beyond ±10¹⁰ changes
/// nothing and returns false or a null handle.
class World {
public:
    explicit World(const WorldOptions& options = {});
    ~World();
    /// A moved-from world can only be destroyed or assigned to.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;

    /// Null if the effect is null or memory is short.
    Instance spawn(const Effect& effect, const Transform& at = {},
                   const SpawnOptions& options = {});
    Instance spawn(const Effect& effect, Vec3 at, const SpawnOptions& options = {});
    /// Removes the instance and its particles at once.
    bool destroy(Instance instance);
    /// Makes each instance of `before` one of `after`, as `Library::reload` asks. It keeps its
    /// handle, place and settings, and starts afresh unless it had stopped emitting. False if an
    /// effect is null, or memory was short for some.
    bool replace(const Effect& before, const Effect& after);

    /// Plays `dt` seconds, from 0 to 10⁶. A step of 0 only empties the events.
    bool update(double dt);
    /// Plays one instance alone for so much longer, so that it is already under way when first
    /// seen. Its time scale and pause do not count, and no events are listed. Its source and any
    /// obstacles stand where they were last put.
    bool prewarm(Instance instance, double seconds, double step = 1.0 / 60);
    /// The same, until it has played `time` seconds in all: the state is that which such steps
    /// give. To go back, or if it is now between two such steps, it starts again from nothing where
    /// it stands, even if it was stopped. Both free an instance that frees itself, if it finishes.
    bool seek(Instance instance, double time, double step = 1.0 / 60);

    /// What happened in the last update, in order of instance slot, system, time and id. Valid
    /// until the world next changes. A particle killed by a collider is in both.
    [[nodiscard]] std::span<const Event> deaths() const;
    [[nodiscard]] std::span<const Event> collisions() const;

    /// Where the source will be when the next update ends. Births are spread along the way.
    bool move(Instance instance, const Transform& to);
    /// Puts the source there at once, with no births along the way.
    bool teleport(Instance instance, const Transform& to);
    /// Ends emission. Live particles play on, emitted emitters among them.
    bool stop(Instance instance);
    /// Starts the emitters afresh, bursts included. Live particles play on. If it had stopped
    /// emitting, it starts where it was last moved to, with no births along the way.
    bool restart(Instance instance);
    /// Fires `count` particles, up to 10⁹, at the start of its next step; also once it has
    /// finished. False if there is no such emitter.
    bool burst(Instance instance, std::uint32_t count, const BurstOptions& options = {});
    /// Sets a `parameter` that the effect's systems declare. False if none does.
    bool set_parameter(Instance instance, std::string_view name, float value);
    /// Its seconds for each of the world's, from 0 to 1,000.
    bool set_time_scale(Instance instance, float scale);
    /// It is still drawn, and can be moved, which leaves no births along the way.
    bool set_paused(Instance instance, bool paused);
    /// Multiplies the colour of all its particles as they are drawn.
    bool set_tint(Instance instance, Rgba tint);
    /// Resizes the effect about its source: shapes, speeds, forces and sprites. From 10⁻⁶ to 10⁶.
    /// Planes in world space stay where they are.
    bool set_scale(Instance instance, float scale);

    /// The most particles that the world may hold; none by default. Births beyond it are refused,
    /// by priority and then in proportion. No live particle is cut short.
    void set_budget(std::optional<std::uint64_t> particles);
    /// The cameras that `fade_distance` and `sleep_after` go by. With none, as at first, every
    /// instance counts as near and seen. They are copied.
    bool set_viewers(std::span<const Camera> cameras);

    /// What effects with a `SceneCollider` meet, until the next call. They are copied. See
    /// scene.hpp.
    bool set_obstacles(std::span<const Obstacle> obstacles);
    /// Makes `new_origin` the origin, for a host that keeps its numbers small. All that the world
    /// holds stays where it was in the scene, the planes and colliders of scripts included.
    bool shift_origin(Vec3 new_origin);

    /// Saves all but its hooks, instruction set and events. False, with the snapshot empty, if
    /// memory is short.
    bool save(Snapshot& snapshot) const;
    /// Becomes the world that was saved, which may be another, and goes on to the same bits. The
    /// handles of that moment are valid again; forget any later ones. False, with every instance as
    /// it was, if the snapshot is empty or memory is short.
    bool restore(const Snapshot& snapshot);

    [[nodiscard]] bool contains(Instance instance) const;
    /// It has no particles and will emit no more. Also true of a stale handle.
    [[nodiscard]] bool finished(Instance instance) const;
    /// Seconds that it has played. They stop when it finishes.
    [[nodiscard]] double time(Instance instance) const;
    /// Empty if the effect declares none of that name.
    [[nodiscard]] std::optional<float> parameter(Instance instance, std::string_view name) const;
    /// As last given.
    [[nodiscard]] Transform transform(Instance instance) const;
    /// In world space. They hold every corner of every sprite, for any camera.
    [[nodiscard]] Bounds bounds(Instance instance) const;
    [[nodiscard]] Counts counts(Instance instance) const;
    /// A copy, system by system and oldest first: for tools and tests. To draw, use a `DrawList`.
    [[nodiscard]] std::vector<ParticleState> particles(Instance instance) const;
    [[nodiscard]] WorldStats stats() const;
    [[nodiscard]] Isa isa() const;

private:
    friend struct detail::Access;

    std::unique_ptr<detail::WorldState> state_;
};

} // namespace mote
