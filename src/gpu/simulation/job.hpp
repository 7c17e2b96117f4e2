// What the shaders of one system work on.
#pragma once

#include "gpu/storage/births.hpp"
#include "gpu/storage/particle_store.hpp"

namespace mote::detail::gpu {

/// A death or a collision for the host, in world space. The numbers of the system's attributes
/// follow it.
template <class N>
struct EventRecord {
    using Whole = LanesOf<N, Word>;

    Whole system;
    Whole id;
    /// Which of the report's steps it is in.
    Whole step;
    /// 0 for a death, and otherwise which of the step's hits it is, from 1.
    Whole hit;
    N time_left;
    Vector3<N> position;
    Vector3<N> normal;
    Vector3<N> velocity;
};

/// Where an instance's events go. The first word of each buffer counts them, those that found no
/// room too.
struct EventTargets {
    /// What sub-emitters ask for.
    const RecordList& requests;
    std::size_t most_requests;

    const DeviceBuffer& report;
    std::size_t first_event_word;
    std::size_t event_words;
    std::size_t most_events;
    std::size_t step;
};

struct Job {
    const SystemState& system;
    const ParticleStore& store;
    Launcher& launcher;
    EventTargets events;

    [[nodiscard]] const CompiledSystem& compiled() const { return system.compiled(); }
    [[nodiscard]] const Layout& layout() const { return system.layout(); }
};

} // namespace mote::detail::gpu
