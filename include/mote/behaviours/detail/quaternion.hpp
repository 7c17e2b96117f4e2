// Rotations as vectors (x, y, z, w), so that SIMD batches can hold them.
#pragma once

#include <mote/core/maths.hpp>

namespace mote::detail {

/// The rotation that is `second` after `first`.
template <class N>
MOTE_INLINE Vector4<N> composed(const Vector4<N>& second, const Vector4<N>& first) {
    const Vector3<N> a{second.x, second.y, second.z};
    const Vector3<N> b{first.x, first.y, first.z};
    const Vector3<N> axis = b * second.w + a * first.w + cross(a, b);
    const N w = second.w * first.w - dot(a, b);
    const N size = square_root(dot(axis, axis) + w * w);
    return Vector4<N>{axis.x, axis.y, axis.z, w} / maximum(size, 1e-18F);
}

/// Anticlockwise around the vector, by as many degrees as it is long.
template <class N>
MOTE_INLINE Vector4<N> rotation_around(const Vector3<N>& degrees) {
    const Vector2<N> half = unit_circle(length(degrees) / 720.0F);
    const Vector3<N> axis = normalise(degrees) * half.y;
    return {axis.x, axis.y, axis.z, half.x};
}

template <class N>
MOTE_INLINE Vector3<N> rotated(const Vector4<N>& rotation, const Vector3<N>& vector) {
    const Vector3<N> axis{rotation.x, rotation.y, rotation.z};
    const Vector3<N> twice = cross(axis, vector) * 2.0F;
    return vector + twice * rotation.w + cross(axis, twice);
}

} // namespace mote::detail
