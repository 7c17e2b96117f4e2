// One system's state within a playing effect. The host's handle names the first of an effect's
// systems, the root, and the others hang from it in a list.
#pragma once

#include "runtime/world/bound_system.hpp"
#include "runtime/world/clock.hpp"
#include "runtime/world/pages.hpp"

#include <mote/runtime/world.hpp>

namespace mote::detail {

struct Pool;
struct InstanceState;

/// An emitter's state within one instance.
struct Source {
    Clock clock;
    /// Its claim on the next short supply: see `share_out`.
    float credit = 0;
    /// If it is a pattern, how many copies live.
    std::uint32_t copies : 30 = 0;
    /// Refused births that it may still make up, if it has rivals for the quota. Without them a
    /// slow emitter starves whenever slots come free in the steps between its births.
    std::uint32_t arrears : 2 = 0;
};

/// The emitter that a particle carries.
struct Carrier {
    enum class State : std::uint8_t { vacant, due, done };

    Source source;
    /// Its path from `start` to the end of the step, or to its death.
    Vec3 from{};
    Vec3 to{};
    double start = 0;
    /// At the end of the step; 0 or less if it died so long before.
    float life_left = 0;
    /// In its latest step.
    float speed = 0;
    std::uint32_t pattern = 0;
    /// Its particle's, which its offspring share.
    std::uint32_t loops = 0;
    State state{};

    [[nodiscard]] double flight(double dt) const { return dt + minimum(life_left, 0.0F) - start; }
};

/// Births that the host or a sub-emitter asks for, in world space.
struct Order {
    std::uint32_t count = 0;
    std::uint32_t emitter = 0;
    /// Until the step ends.
    float time_left = Bounds::endless;
    /// Otherwise they start at the instance.
    bool has_position = false;
    Vec3 position{0, 0, 0};
    /// The emitter's +Y; zero to turn it with the instance.
    Vec3 normal{0, 0, 0};
    Vec3 velocity{0, 0, 0};
    Rgba colour{1, 1, 1, 1};
    std::uint32_t loops = 0;
    std::uint32_t strand = 0;
    /// It is in the instance's own space instead, as it passes between two `local_space` systems.
    bool is_local = false;
};

inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// A bit for each `SubEmitter::On`.
using EventKinds = std::uint8_t;

constexpr EventKinds kind_bit(SubEmitter::On kind) {
    return static_cast<EventKinds>(1U << static_cast<unsigned>(kind));
}

/// All of an instance that a snapshot can copy as it is. What every step touches comes first.
struct Progress {
    /// Seconds played, and the length of the step under way.
    double time = 0;
    double dt = 0;
    std::uint64_t emitted = 0;
    /// Births that the budget grants for this update; the root's is for all its systems.
    std::uint64_t allowance = unlimited;
    std::uint32_t live = 0;
    std::uint32_t seed = 0;
    std::uint32_t steps = 0;
    float scale = 1;
    float emission_scale = 1;
    float time_scale = 1;
    /// `pose` differs from `previous_pose`, or from `target`.
    bool is_moving = false;
    /// Neither turned nor stretched, at either end of the step.
    bool is_upright = true;
    bool is_finished = false;
    bool is_paused = false;
    /// What its links or the host want to hear of, and what the host does.
    EventKinds watched = 0;
    EventKinds reported = 0;
    bool frees_itself = false;

    /// At the end of the step under way, and at its start.
    Transform pose;
    Transform previous_pose;
    /// As the host last gave it, and as it stood when the last update ended.
    Transform target;
    Transform previous_target;

    std::uint64_t dropped = 0;
    /// Births that sub-emitters asked of this system since the budget last looked.
    std::uint64_t offspring = 0;
    /// Time not yet played, with a fixed interval.
    double unplayed = 0;
    /// With a fixed interval: when a burst dies that would not be drawn if the update went on.
    double flash_ends = std::numeric_limits<double>::infinity();
    /// When its emitters last started.
    double started = 0;
    /// The trails' latest sample, and how many were taken in the step under way.
    std::int64_t trail_sample = 0;
    std::uint32_t trail_samples_due = 0;
    Rgba tint{1, 1, 1, 1};
    std::optional<Range> fade_distance;
    float sleep_after = 0;
    float unseen_for = 0;
    int priority = 0;
    float budget_credit = 0;
    std::uint32_t restarts = 0;
    std::uint32_t teleports = 0;
    Instance handle;
    /// In its pool's list, while it has not finished. It comes last: a snapshot copies up to here.
    std::uint32_t active_index = 0;
};

/// The rest of what every step touches.
struct Holdings {
    Pages pages;
    const BoundSystem* bound;
    InstanceState* root;
    InstanceState* next = nullptr;
    /// The host's bursts, for the next step.
    Buffer<Order> orders;
};

/// Its sources, and then its parameters' values, follow it in memory.
struct alignas(64) InstanceState final : Holdings, Progress {
    /// A null `first` makes it the root.
    InstanceState(Pool& owner, const BoundSystem& played, InstanceState* first, Memory& memory);

    Pool* pool;
    Buffer<Carrier> carriers;

    static std::size_t trailing_bytes(const CompiledSystem& system) {
        return system.emitters.size() * sizeof(Source) +
               system.description.parameters.size() * sizeof(float);
    }

    [[nodiscard]] const CompiledSystem& system() const { return bound->system; }

    std::span<Source> sources() {
        return {static_cast<Source*>(static_cast<void*>(this + 1)), system().emitters.size()};
    }
    std::span<float> parameters() {
        return {static_cast<float*>(static_cast<void*>(sources().data() + sources().size())),
                system().description.parameters.size()};
    }
    [[nodiscard]] std::span<const float> parameters() const {
        return const_cast<InstanceState*>(this)->parameters();
    }

    /// For a root: none of its systems has particles, or will emit any.
    bool has_nothing_left();
    /// For a root: none of its systems' own emitters will fire again.
    bool has_stopped();

    void start_emitters();
    void put_at(const Transform& transform);
    /// For a root: puts all its systems at their target. Ribbons break if that is another place.
    void jump_to_target();
    /// Starts a step that ends with the source at `end`.
    void head_for(const Transform& end);
    /// Takes on the step that the root has started.
    void follow_root();
    /// Gives back all but its own memory.
    void release(Memory& memory);

    /// Where the source is so long before the step under way ends.
    [[nodiscard]] Transform pose_before_end(double time_left) const {
        return is_moving ? between(previous_pose, pose,
                                   static_cast<float>(std::clamp(1 - time_left / dt, 0.0, 1.0)))
                         : pose;
    }
    /// For a root: where the source is so long before an update of `dt` seconds ends.
    [[nodiscard]] Transform target_before_end(double time_left, double update_dt) const;
    /// The world's units in one of the system's. A node's scale counts only in local space.
    [[nodiscard]] float effect_scale(const Transform& at) const {
        return system().description.local_space ? scale * even_scale_of(at.scale) : scale;
    }
    /// How far a point of the instance goes between two poses, or in the step under way.
    [[nodiscard]] Vec3 travel_of(Vec3 point, const Transform& from, const Transform& to) const;
    [[nodiscard]] Vec3 travel_of(Vec3 point) const {
        return is_moving ? travel_of(point, previous_pose, pose) : Vec3{0, 0, 0};
    }
};

/// Whether so many of an instance's seconds are a frame that someone watches, and not a jump ahead.
inline bool is_frame(const InstanceState& instance, double seconds) {
    return seconds <= 0.25 * maximum(instance.time_scale, 1.0F);
}

/// Calls `visit` on a root and on each of its other systems.
template <class State>
void for_systems(State& root, const auto& visit) {
    for (State* instance = &root; instance != nullptr; instance = instance->next) {
        visit(*instance);
    }
}

/// Calls `visit(value)` for each parameter of that name, and says whether there was any.
bool for_parameters(InstanceState& root, std::string_view name, const auto& visit) {
    bool is_declared = false;
    for_systems(root, [&](InstanceState& instance) {
        for (std::size_t index = 0; index < instance.parameters().size(); ++index) {
            if (instance.system().description.parameters[index].name == name) {
                visit(instance.parameters()[index]);
                is_declared = true;
            }
        }
    });
    return is_declared;
}

/// The product of the parameters' curves that drive an emitter, or with no name all of them.
template <class T>
T driven(const InstanceState& instance, Curve<T> NamedParameter::* curve,
         const std::string* emitter = nullptr) {
    T product = assemble<T>([](auto /*i*/) { return 1.0F; });
    const std::span<const NamedParameter> declared = instance.system().description.parameters;
    for (std::size_t index = 0; index < declared.size(); ++index) {
        const NamedParameter& parameter = declared[index];
        if (!(parameter.*curve).empty() &&
            (emitter == nullptr || parameter.emitter.empty() || parameter.emitter == *emitter)) {
            product = minimum(product * (parameter.*curve).at(instance.parameters()[index]), 1e4F);
        }
    }
    return product;
}

} // namespace mote::detail
