// Giving particles a life, and spending it.
#pragma once

#include <mote/core/parts.hpp>

namespace mote {

/// An initialiser that draws `Life`, in seconds, and copies it to `Lifespan` if there is one.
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

/// Seconds since birth, for a particle with `Life` and `Lifespan`.
MOTE_INLINE auto age_of(const auto& p) {
    if constexpr (requires { p.exact_age(); }) {
        return p.exact_age();
    } else {
        return get<const Lifespan>(p) - get<const Life>(p);
    }
}

} // namespace detail

/// 0 at birth and 1 at death, for a particle with `Life` and `Lifespan`.
MOTE_INLINE auto life_fraction(const auto& p) {
    return clamp(1.0F - get<Life>(p) / get<Lifespan>(p), 0.0F, 1.0F);
}

} // namespace mote
