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
    /// An instance that has no seed of its own gets one from this seed and the order in which the
    /// instances were spawned.
    std::uint32_t seed = 1;
    /// The SIMD instruction set to use. If it is not given or not available, the fastest is used.
    std::optional<Isa> isa{};
    /// If this is null, the global heap is used. The allocator and `jobs` must outlive the world.
    Allocator* allocator = nullptr;
    /// If this is null, all work runs on the calling thread. The results are the same either way.
    JobSystem* jobs = nullptr;
    /// Casts rays against your scene, for effects that have a `SceneCollider`. It may be null.
    RayCaster* rays = nullptr;
    /// Simulates the systems that ask for a GPU, and must outlive the world. If it is null, they
    /// play on the CPU. With one, call the world and draw it on the thread that has the graphics
    /// context. docs/gpu.md says what else differs.
    Gpu* gpu = nullptr;
    /// If this is given, every system is taken to ask for it, whatever its description says.
    std::optional<Simulation> simulation{};
};

struct SpawnOptions {
    std::optional<std::uint32_t> seed{};
    /// If true, the instance is destroyed automatically in the update in which it finishes.
    bool free_when_finished = false;
    /// When the world's particle budget is nearly used up, instances of higher priority spawn their
    /// particles first.
    int priority = 0;
    /// Level of detail: the spawn rate falls from full to zero between these two distances from the
    /// nearest viewer. See `World::set_viewers`.
    std::optional<Range> fade_distance{};
    /// The instance stops updating after it has been out of every viewer's sight for this many
    /// seconds. 0 means never. The default is the effect's `nonvisible_update_timeout`.
    std::optional<float> sleep_after{};
    /// Whether `World::deaths` and `World::collisions` include this instance's particles.
    bool report_deaths = false;
    bool report_collisions = false;
};

/// A value for one of the attributes that a system declares.
struct AttributeValue {
    std::string_view name;
    Floats value;
};

struct BurstOptions {
    /// The `name` of the emitter to use, which may be in any of the effect's systems. By default,
    /// the first emitter is used.
    std::string_view emitter{};
    /// Where to spawn, in world space, instead of at the instance's position. This lets one
    /// instance play every bullet impact, for example.
    std::optional<Vec3> position{};
    /// If `position` is given, the emitter is rotated so that its +Y axis points this way. If this
    /// is zero, the emitter has the instance's rotation.
    Vec3 normal{0, 0, 0};
    /// This is added to each new particle's own velocity. It is in units a second.
    Vec3 velocity{0, 0, 0};
    /// The new particles get these values in place of the defaults, before `on_birth` runs. The
    /// emitter's system must declare each, with the same size. They are copied.
    std::span<const AttributeValue> attributes{};
};

/// Numbers of particles. All except `live` are totals since the start.
struct Counts {
    std::uint64_t live = 0;
    std::uint64_t emitted = 0;
    std::uint64_t died = 0;
    /// Particles that were not spawned because of a quota, the budget or a lack of memory.
    std::uint64_t dropped = 0;

    bool operator==(const Counts&) const = default;
};

struct WorldStats {
    /// Particles that were destroyed along with their instance are counted in `died`.
    Counts particles{};
    std::size_t instances = 0;
    /// The instances that have not finished. Finished ones take no time to update.
    std::size_t active_instances = 0;
    std::size_t allocated_bytes = 0;
    std::uint64_t failed_allocations = 0;
    /// The number of events that were lost for lack of memory.
    std::uint64_t lost_events = 0;
    /// The seconds that instances and emitters have skipped to stay within `Limits::fixed_steps`.
    double skipped_time = 0;
    /// How long the last update took, in seconds of real time.
    double update_time = 0;
};

/// A particle in world space, with its instance's tint and scale applied.
struct ParticleState {
    /// The index of the particle's system, which `Effect::system` takes.
    std::uint32_t system;
    /// The particle's serial number within that system and instance, counted from 0.
    std::uint32_t id;
    Vec3 position;
    /// In a `local_space` effect, this does not include the velocity of the instance itself.
    Vec3 velocity;
    Rgba colour;
    Vec2 size;
    /// The angle in degrees.
    float rotation;
    float cell;
    /// The age and the whole lifetime, in seconds.
    float age;
    float lifespan;

    bool operator==(const ParticleState&) const = default;
};

/// A world owns and simulates instances, which are playing copies of effects. Separate worlds share
/// nothing. A world's `const` members may be called from several threads at once.
///
/// A call that is given NaN, an infinity or a number beyond ±10¹⁰ changes nothing, and returns
/// false or a null handle.
class World {
public:
    explicit World(const WorldOptions& options = {});
    ~World();
    /// A moved-from world can only be destroyed or assigned to.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;

    /// Starts an instance of the effect. Returns a null handle if the effect is null or there is
    /// not enough memory.
    Instance spawn(const Effect& effect, const Transform& at = {},
                   const SpawnOptions& options = {});
    Instance spawn(const Effect& effect, Vec3 at, const SpawnOptions& options = {});
    /// Removes the instance and its particles at once.
    bool destroy(Instance instance);
    /// Switches every instance of `before` to `after`. Call it for each replacement that
    /// `Library::reload` returns. An instance keeps its handle, transform and settings, and starts
    /// again from the beginning unless it had stopped emitting. Returns false if either effect is
    /// null, or if there was not enough memory for some instances.
    bool replace(const Effect& before, const Effect& after);

    /// Advances the simulation by `dt` seconds, which may be from 0 to 10⁶. With 0, it only clears
    /// the lists of events.
    bool update(double dt);
    /// Advances one instance by `seconds`, in steps of `step`, so that it is already under way when
    /// it is first seen. Its time scale and pause are ignored, and no events are reported. The
    /// instance and any obstacles stay where they were last put.
    bool prewarm(Instance instance, double seconds, double step = 1.0 / 60);
    /// Like `prewarm`, but advances the instance until its total time is `time`. The result is the
    /// state that steps of that length give. If the instance is already past `time`, or its time is
    /// not a whole number of steps, it is first emptied and restarted where it stands, even if it
    /// was stopped. Both functions destroy a `free_when_finished` instance if it finishes.
    bool seek(Instance instance, double time, double step = 1.0 / 60);

    /// Waits for the GPU, and brings counts and bounds up to date. The events that had not arrived
    /// are added to those of the last update. This is meant for tools and tests.
    void wait_for_gpu();

    /// Return the events of the last update, sorted by instance slot, system, time and id. They are
    /// valid until the world next changes. A particle that a collider kills is in both lists.
    [[nodiscard]] std::span<const Event> deaths() const;
    [[nodiscard]] std::span<const Event> collisions() const;

    /// Sets the transform that the instance will have at the end of the next update. The particles
    /// that spawn during that update are spread along its path.
    bool move(Instance instance, const Transform& to);
    /// Sets the instance's transform at once, so that no particles spawn along the way.
    bool teleport(Instance instance, const Transform& to);
    /// Stops the emitters. Live particles play on, and so do emitters that `emit_emitter` spawned.
    bool stop(Instance instance);
    /// Starts the emitters again from the beginning, including their bursts. Live particles play
    /// on. An instance that had stopped emitting starts where it is last moved to before its next
    /// step, and spawns nothing along the way.
    bool restart(Instance instance);
    /// Spawns `count` particles, at most 10⁹, at the start of the instance's next step. This also
    /// works after the instance has finished. Returns false if there is no such emitter or
    /// attribute.
    bool burst(Instance instance, std::uint32_t count, const BurstOptions& options = {});
    /// Sets a named parameter. Returns false if none of the effect's systems declares it with that
    /// many numbers.
    bool set_parameter(Instance instance, std::string_view name, float value);
    bool set_parameter(Instance instance, std::string_view name, const Floats& value);
    /// Gives new triangles to the `MeshSurface` emitters whose `host_mesh` is `name`. Call it in
    /// each frame in which the mesh deforms. The vertices are in the instance's own space, and are
    /// copied. Each triangle is three `indices`, or with no indices three vertices. Returns false
    /// if no emitter has that name, if an index is out of range, or if there is not enough memory.
    bool set_mesh(Instance instance, std::string_view name, std::span<const Vec3> vertices,
                  std::span<const std::uint32_t> indices = {});
    /// Sets the instance's playback speed, from 0 to 1,000. Normal speed is 1.
    bool set_time_scale(Instance instance, float scale);
    /// Pauses or resumes the instance. While it is paused it is still drawn, and it can be moved
    /// without spawning particles along the way.
    bool set_paused(Instance instance, bool paused);
    /// Sets a colour by which all the instance's particles are multiplied when they are drawn.
    bool set_tint(Instance instance, Rgba tint);
    /// Resizes the effect around the instance's position, including its shapes, speeds, forces and
    /// sprites. The scale may be from 10⁻⁶ to 10⁶. Planes in world space stay where they are.
    bool set_scale(Instance instance, float scale);

    /// Limits the number of particles in the whole world. By default there is no limit. When there
    /// is too little room, instances of higher priority spawn first, and those of equal priority
    /// share the room in proportion to what they ask for. No live particle is killed early.
    void set_budget(std::optional<std::uint64_t> particles);
    /// Sets the viewers, which are the cameras used for `fade_distance` and `sleep_after`. They are
    /// copied. With no viewers, which is the default, every instance counts as near and visible.
    bool set_viewers(std::span<const Camera> cameras);

    /// Sets the obstacles that effects with a `SceneCollider` collide with. They are copied, and
    /// apply until the next call. See scene.hpp.
    bool set_obstacles(std::span<const Obstacle> obstacles);
    /// Moves the origin to `new_origin`, for a game that uses a floating origin to keep coordinates
    /// small. Everything in the world keeps its place in the scene, including the planes and
    /// colliders that scripts define.
    bool shift_origin(Vec3 new_origin);

    /// Saves the world's state, except for its allocator, job system, ray caster, instruction set
    /// and events. If there is not enough memory, it returns false and leaves the snapshot empty.
    bool save(Snapshot& snapshot) const;
    /// Restores a saved state, which may come from another world. The same calls then give exactly
    /// the same results as they did after the save. Handles from the time of the save are valid
    /// again, and you must discard any later ones. If the snapshot is empty or there is not enough
    /// memory, it returns false and leaves every instance unchanged.
    bool restore(const Snapshot& snapshot);

    [[nodiscard]] bool contains(Instance instance) const;
    /// Returns whether the instance has no particles and will spawn no more. It is also true for a
    /// stale handle.
    [[nodiscard]] bool finished(Instance instance) const;
    /// Returns the seconds that the instance has played. This stops increasing when it finishes.
    [[nodiscard]] double time(Instance instance) const;
    /// Returns a named parameter's first number, or nothing if the effect does not declare that
    /// name.
    [[nodiscard]] std::optional<float> parameter(Instance instance, std::string_view name) const;
    /// Returns all its numbers, or none if the effect does not declare that name.
    [[nodiscard]] Floats parameter_vector(Instance instance, std::string_view name) const;
    /// Returns the transform that the instance was last given.
    [[nodiscard]] Transform transform(Instance instance) const;
    /// Returns a box in world space that contains every corner of every sprite, for any camera. It
    /// does not allow for the size of points under `point_rendering`.
    [[nodiscard]] Bounds bounds(Instance instance) const;
    [[nodiscard]] Counts counts(Instance instance) const;
    /// Returns a copy of the particles, ordered by system and then oldest first. This is meant for
    /// tools and tests. To draw particles, use a `DrawList`.
    [[nodiscard]] std::vector<ParticleState> particles(Instance instance) const;
    /// Returns an attribute's value for each particle, in the order of `particles`. The value has
    /// no numbers if the particle's system does not declare that name.
    [[nodiscard]] std::vector<Floats> attribute(Instance instance, std::string_view name) const;
    /// Returns the value that an attribute had when an event of the last update happened.
    [[nodiscard]] Floats attribute(const Event& event, std::string_view name) const;
    /// Returns where one of an instance's systems really plays. `system` is as in `Effect::system`.
    [[nodiscard]] Simulation simulation(Instance instance, std::size_t system = 0) const;
    [[nodiscard]] WorldStats stats() const;
    [[nodiscard]] Isa isa() const;

private:
    friend struct detail::Access;

    std::unique_ptr<detail::WorldState> state_;
};

} // namespace mote
