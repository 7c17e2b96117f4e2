// What an instance keeps about the things that make particles.
#pragma once

#include "runtime/instance/emitter_clock.hpp"

namespace mote::detail {

struct EmitterState {
    EmitterClock clock;
    /// Its lead on the next slots when there are too few: see `share_out`.
    float credit = 0;
    /// If it is a prototype: how many copies of it live.
    std::uint32_t copies : 30 = 0;
    /// Refused births that it may retry, when emitters share a full quota. Without them a slow
    /// emitter starves whenever slots come free in the steps between its births.
    std::uint32_t deferred_births : 2 = 0;
};

/// An emitter that a particle carries, by `emit_emitter`: a copy of one of its system's emitters,
/// the prototype. spawn/emitted_emitters.hpp looks after these.
struct EmittedEmitter {
    enum class Status : std::uint8_t { vacant, due, done };

    EmitterState state;
    /// Its path from `start` seconds into the step to the end of the step, or to its death.
    Vec3 from{};
    Vec3 to{};
    double start = 0;
    /// At the end of the step; 0 or less if it died so long before.
    float life_left = 0;
    /// In its latest step.
    float speed = 0;
    std::uint32_t prototype = 0;
    /// Its particle's, which its offspring share.
    std::uint32_t loops = 0;
    /// `due` while its clock has yet to run in this step.
    Status status{};

    /// How long its path takes in a step of `dt` seconds.
    [[nodiscard]] double flight(double dt) const { return dt + minimum(life_left, 0.0F) - start; }
    [[nodiscard]] Vec3 position_before_end(double time_left, double dt) const {
        const double span = flight(dt);
        const double flown = span > 0 ? std::clamp((dt - time_left - start) / span, 0.0, 1.0) : 0;
        return mix(from, to, static_cast<float>(flown));
    }
};

/// Births that the host or a sub-emitter asks for, in world space.
struct SpawnRequest {
    std::uint32_t count = 0;
    std::uint32_t emitter = 0;
    /// From the births until the step ends.
    float time_left = Bounds::endless;
    /// Otherwise they start at the instance.
    bool has_position = false;
    Vec3 position{0, 0, 0};
    /// The emitter's +Y; zero to turn it with the instance.
    Vec3 normal{0, 0, 0};
    Vec3 velocity{0, 0, 0};
    Rgba colour{1, 1, 1, 1};
    std::uint32_t loops = 0;
    std::uint32_t ribbon_id = 0;
    /// Where its `SpawnValues` are in the pool beside it; 0 if it has none.
    std::uint32_t values = 0;
    bool is_from_sub_emitter = false;
    /// It is in the instance's own space instead, as it passes between two `local_space` systems.
    bool is_local = false;
    /// It is a short burst that has been put off until a later fixed step.
    bool is_postponed = false;
};

} // namespace mote::detail
