// Turns what happens to particles into events for the host and orders for sub-emitters. Each
// thread has one; sorting puts what they gather into an order that threads do not affect.
#pragma once

#include "runtime/world/instance.hpp"

namespace mote::detail {

struct Report {
    Event event;
    bool is_death = false;
    /// Among one particle's hits in a step.
    std::uint16_t order = 0;
};

/// An order on its way to one of an instance's systems.
struct Summons {
    Order order;
    InstanceState* target = nullptr;
    /// The target's system and slot, and then what caused it.
    std::array<std::uint32_t, 4> rank{};
};

class Journal {
public:
    explicit Journal(Memory& memory) : reports(memory), summonses(memory) {}

    /// Of a newborn, before it plays the rest of its step.
    void note_birth(InstanceState& instance, const float* particle, float time_left);
    /// These two, once the particle has played its step.
    void note_death(InstanceState& instance, const float* particle);
    void note_impact(InstanceState& instance, const float* particle, const Impact& impact);

    /// Takes over the summonses that another thread has gathered.
    void absorb(Journal& other);

    Buffer<Report> reports;
    Buffer<Summons> summonses;
    /// While an instance plays alone the host hears nothing.
    bool tells_host = true;
    std::uint64_t lost = 0;

private:
    void note(InstanceState& instance, const float* particle, SubEmitter::On kind,
              const Impact& what);
};

/// The events of the last update.
class EventLists {
public:
    explicit EventLists(Memory& memory) : deaths(memory), collisions(memory), reports_(memory) {}

    void clear() {
        deaths.clear();
        collisions.clear();
    }
    /// Both return how many there was no memory for.
    std::uint64_t take_from(Journal& journal);
    std::uint64_t publish();

    Buffer<Event> deaths;
    Buffer<Event> collisions;

private:
    Buffer<Report> reports_;
};

} // namespace mote::detail
