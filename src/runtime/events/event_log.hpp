// Births, deaths and collisions become events for the host, and requests for sub-emitters. Each
// thread has a log; sorting then puts what they hold into an order that threads do not affect.
#pragma once

#include "runtime/instance/instance_state.hpp"

namespace mote::detail {

struct LoggedEvent {
    Event event;
    bool is_death = false;
    /// Among one particle's hits in a step.
    std::uint16_t order = 0;
};

/// The value of one attribute at an event.
struct EventValue {
    /// The event's instance, system, time and id, and the digest of the attribute's name.
    struct Key {
        std::uint32_t slot;
        std::uint32_t system;
        double time;
        std::uint32_t id;
        std::uint64_t name;

        Key(const Event& event, std::uint64_t digest)
            : slot(event.instance.slot), system(event.system), time(event.time), id(event.id),
              name(digest) {}
        auto operator<=>(const Key&) const = default;
    };

    EventValue(const Key& its_key, const Floats& its_value) : key(its_key), value(its_value) {}

    Key key;
    Floats value;
};

/// A sub-emitter's request, on its way to one of the instance's systems.
struct QueuedSpawn {
    SpawnRequest request;
    SystemState* target = nullptr;
    /// The target's system and slot, and then what caused it.
    std::array<std::uint32_t, 4> sort_key{};
};

/// Whether a sub-emitter fires for a particle's event, and the numbers that seeded that draw.
struct Trigger {
    bool fires = false;
    std::uint32_t key = 0;
    std::uint32_t cause = 0;
};

/// A particle is born and dies once, but may collide in any step.
inline Stream stream_for(const SystemState& system, const SystemEdge& edge) {
    return {system.seed,
            edge.rule.on == SubEmitter::On::collision ? system.instance.timeline.steps : 0};
}

/// Its last four bits are left for the order of a hit.
inline std::uint32_t cause_of(const SystemState& system, std::uint32_t edge_index) {
    return system.compiled().index << 24U | edge_index << 4U;
}

/// For the edge that closes a cycle. If an expression gives the limit, it may be on any edge.
int most_loops(const SystemState& system, const SystemEdge& closing);

Trigger trigger_of(const SystemState& system, const float* particle, std::uint32_t edge_index,
                   std::uint16_t hit_order);

/// Whether the kernels must list collisions, and stop each dying particle where it dies.
inline bool needs_watching(const Layout& layout, EventKinds watched) {
    return (watched & ~kind_bit(SubEmitter::On::birth)) != 0 || layout.emitter_slot != 0;
}

class EventLog {
public:
    explicit EventLog(Memory& memory)
        : events(memory), event_values(memory), queued_spawns(memory), spawn_values(memory) {}

    /// Of a newborn, before it plays the rest of its step.
    void log_birth(SystemState& system, const float* particle, float time_left);
    /// These two, once the particle has played its step.
    void log_death(SystemState& system, const float* particle);
    void log_collision(SystemState& system, const float* particle, const Impact& impact);

    /// Takes over the spawns that another thread has queued.
    void take_spawns_from(EventLog& other);

    Buffer<LoggedEvent> events;
    Buffer<EventValue> event_values;
    Buffer<QueuedSpawn> queued_spawns;
    /// The pool of their `SpawnValues`.
    Buffer<float> spawn_values;
    /// False while an instance is prewarmed or sought.
    bool reports_to_host = true;
    /// How many of either there was no memory for.
    std::uint64_t lost = 0;

private:
    void log(SystemState& system, const float* particle, SubEmitter::On kind, Impact local);
    void trigger_sub_emitters(SystemState& system, const float* particle, SubEmitter::On kind,
                              const Impact& local, const Impact& in_world);
};

/// The events of the last update, as the host gets them.
class EventLists {
public:
    explicit EventLists(Memory& memory)
        : deaths(memory), collisions(memory), gathered_(memory), values_(memory) {}

    /// Both return how many there was no memory for.
    std::uint64_t take_from(EventLog& log);
    std::uint64_t publish();

    void clear() {
        deaths.clear();
        collisions.clear();
        values_.clear();
    }

    /// It has no numbers if there was no such event or attribute.
    [[nodiscard]] Floats attribute(const Event& event, std::string_view name) const;

    Buffer<Event> deaths;
    Buffer<Event> collisions;

private:
    Buffer<LoggedEvent> gathered_;
    /// Sorted by their keys.
    Buffer<EventValue> values_;
};

} // namespace mote::detail
