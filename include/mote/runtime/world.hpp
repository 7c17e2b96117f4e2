#pragma once

#include <mote/runtime/camera.hpp>
#include <mote/runtime/effect.hpp>
#include <mote/runtime/host.hpp>
#include <mote/runtime/isa.hpp>
#include <mote/runtime/transform.hpp>

#include <optional>
#include <span>

namespace mote {

namespace detail {
class WorldState;
}

/// A handle to a playing effect; null by default. Once the instance is gone the handle is stale:
/// calls with it change nothing, and return false, zero or an empty result.
struct Instance {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    bool operator==(const Instance&) const = default;
};

struct WorldOptions {
    /// Instances without a seed of their own get one from this and their order of spawning.
    std::uint32_t seed = 1;
    /// By default, and if this one is not available, the fastest.
    std::optional<Isa> isa{};
    /// Null is the global heap. Like `jobs`, it must outlive the world.
    Allocator* allocator = nullptr;
    /// Null is the calling thread alone. Results do not depend on it.
    JobSystem* jobs = nullptr;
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
    /// Seconds that instances and emitters left unplayed to keep within `Limits::fixed_steps`.
    double skipped_time = 0;
    /// Wall-clock seconds that the last update took.
    double update_time = 0;
};

/// A particle in world space, with its instance's tint and scale applied.
struct ParticleState {
    /// Counts an instance's births from 0.
    std::uint32_t id;
    Vec3 position;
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

    /// Plays `dt` seconds, from 0 to 10⁶. A step of 0 changes nothing.
    bool update(double dt);
    /// Plays one instance alone, so that it is already under way when first seen.
    bool prewarm(Instance instance, double seconds, double step = 1.0 / 60);

    /// Where the source will be when the next update ends. Births are spread along the way.
    bool move(Instance instance, const Transform& to);
    /// Puts the source there at once, with no births along the way.
    bool teleport(Instance instance, const Transform& to);
    /// Ends emission. Live particles play on, emitted emitters among them.
    bool stop(Instance instance);
    /// Starts the emitters afresh, bursts included. Live particles play on.
    bool restart(Instance instance);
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

    [[nodiscard]] bool contains(Instance instance) const;
    /// It has no particles and will emit no more. Also true of a stale handle.
    [[nodiscard]] bool finished(Instance instance) const;
    /// As last given.
    [[nodiscard]] Transform transform(Instance instance) const;
    /// In world space. They hold every corner of every sprite, for any camera.
    [[nodiscard]] Bounds bounds(Instance instance) const;
    [[nodiscard]] Counts counts(Instance instance) const;
    /// A copy, oldest first: for tools and tests. To draw, use a `DrawList`.
    [[nodiscard]] std::vector<ParticleState> particles(Instance instance) const;
    [[nodiscard]] WorldStats stats() const;
    [[nodiscard]] Isa isa() const;

private:
    friend struct detail::Access;

    std::unique_ptr<detail::WorldState> state_;
};

} // namespace mote
