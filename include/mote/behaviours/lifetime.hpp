// The pieces that give particles a lifetime and age them.
#pragma once

#include <mote/core/parts.hpp>

namespace mote {

/// An initialiser that sets `Life` to a random number of seconds between `min` and `max`. It also
/// sets `Lifespan`, if the particle has that part.
struct Lifetime {
    using Needs = Parts<Life>;

    float min = 5;
    float max = min;

    void initialise(auto& p, auto& random) const {
        get<Life>(p) = random.between(min, max);
        if constexpr (has<Lifespan, decltype(p)>) {
            get<Lifespan>(p) = get<Life>(p);
        }
    }
};

/// The updater that counts `Life` down.
struct Age {
    using Needs = Parts<Life>;

    void update(auto& p, auto dt) const { get<Life>(p) -= dt; }
};

namespace detail {

/// Returns the seconds since birth, for a particle that has `Life` and `Lifespan`.
MOTE_INLINE auto age_of(const auto& p) {
    if constexpr (requires { p.exact_age(); }) {
        return p.exact_age();
    } else {
        return get<const Lifespan>(p) - get<const Life>(p);
    }
}

} // namespace detail

/// Returns the fraction of the lifetime that has passed, from 0 at birth to 1 at death. The
/// particle must have `Life` and `Lifespan`.
MOTE_INLINE auto life_fraction(const auto& p) {
    return clamp(1.0F - get<Life>(p) / get<Lifespan>(p), 0.0F, 1.0F);
}

} // namespace mote
