// When an emitter fires, and how many particles that keeps alive.
#pragma once

#include <mote/runtime/description.hpp>

#include <optional>
#include <span>

namespace mote::detail {

struct Schedule {
    double rate = 0;
    Range duration;
    Range delay;
    Range start_delay;
    double rate_over_distance = 0;
    /// Null if its rate has no keys.
    const Emitter* keyed = nullptr;
    bool bursts = false;
    /// Whether it ever switches off, and whether it then comes on again.
    bool ends = false;
    bool repeats = false;
    /// Copies of it wait out a delay before they first fire.
    bool copies_start_off = false;

    /// The emitter must outlive it.
    explicit Schedule(const Emitter& emitter);

    /// What the rate's keys multiply it by, so long after the system's start.
    [[nodiscard]] double factor_at(double time) const;

    /// Seconds on, and from one switching on to the next, on average.
    [[nodiscard]] double mean_duration() const;
    [[nodiscard]] double mean_cycle() const;
};

/// How an emitter stands to the others of its system.
struct EmitterRole {
    /// It is named by some `emit_emitter`, so only its copies fire.
    bool is_prototype = false;
    /// The emitter that it emits copies of.
    std::optional<std::size_t> target;
    /// Its `emit_emitter` names no emitter.
    bool is_dangling = false;
    /// It fires only when a sub-emitter tells it to.
    bool waits = false;
};

std::vector<EmitterRole> roles_of(std::span<const Emitter> emitters);

/// How many copies of each prototype an instance may hold.
std::size_t copies_per_prototype(const Description& description);

/// About the most plain particles that one instance holds within its first `horizon` seconds, if no
/// quota stops it. With `count_copies`, as if every prototype's copies were all firing.
double population(const Description& description, double horizon, bool count_copies);

} // namespace mote::detail
