#pragma once

#include <mote/core/vector.hpp>

namespace mote::detail {

/// The fraction of a cast that meets nothing.
inline constexpr float miss = 2;

/// How much of the `way` from `a`, which is outside it, leads to a ball about the origin.
/// Measured from the closest approach, which loses far less to rounding than the usual root.
template <class N>
MOTE_INLINE N cast_at_ball(const Vector3<N>& a, const Vector3<N>& way, N radius) {
    const N squared = maximum(dot(way, way), 1e-30F);
    const N closest = -dot(a, way) / squared;
    const Vector3<N> passing = a + way * closest;
    const N room = radius * radius - dot(passing, passing);
    const N entry = closest - square_root(maximum(room, 0.0F) / squared);
    return select(room >= 0.0F && closest > 0.0F && entry <= 1.0F, maximum(entry, 0.0F), miss);
}

} // namespace mote::detail
