// Axes, rotations and poses, for plain numbers and for traced ones. A quaternion is a `Vector4`.
#pragma once

#include <mote/behaviours/cone.hpp>

#include <array>

namespace mote::detail {

/// A linear map, by the images of the three axes.
template <class S>
struct BasisOf {
    Vector3<S> x{1.0F, 0.0F, 0.0F};
    Vector3<S> y{0.0F, 1.0F, 0.0F};
    Vector3<S> z{0.0F, 0.0F, 1.0F};

    template <class N>
    MOTE_INLINE auto operator()(const Vector3<N>& vector) const {
        return x * vector.x + y * vector.y + z * vector.z;
    }
    /// The inverse, if the map is a rotation.
    [[nodiscard]] Vector3<S> transposed(Vector3<S> vector) const {
        return {dot(x, vector), dot(y, vector), dot(z, vector)};
    }
    [[nodiscard]] BasisOf scaled(Vector3<S> scale) const {
        return {x * scale.x, y * scale.y, z * scale.z};
    }
};

using Basis = BasisOf<float>;

template <class N>
N dot4(const Vector4<N>& a, const Vector4<N>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

template <class N>
Vector4<N> unit4(const Vector4<N>& q) {
    return q / square_root(dot4(q, q));
}

template <class N>
BasisOf<N> basis_of(const Vector4<N>& rotation) {
    const auto [x, y, z, w] = rotation;
    return {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
            {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
            {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
}

/// The rotation of axes that are at right angles. If they are mirrored, X is turned back first.
template <class N>
Vector4<N> rotation_of(const BasisOf<N>& axes) {
    const auto [x, y, z] = BasisOf<N>{cross(axes.y, axes.z), axes.y, axes.z};
    // Each is the quaternion times one of its own numbers. The one for the largest rounds least.
    const std::array<Vector4<N>, 4> scaled{
        {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
         {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
         {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
         {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    Vector4<N> largest = scaled.front();
    for (const Vector4<N>& other : scaled) {
        largest = select(dot4(largest, largest) < dot4(other, other), other, largest);
    }
    return unit4(largest);
}

/// The least rotation that takes one unit vector to another.
template <class N>
Vector4<N> rotation_between(const Vector3<N>& from, const Vector3<N>& to) {
    const Vector3<N> halfway =
        select(length(from + to) > 1e-3F, normalise(from + to), derived_up(from));
    const Vector3<N> axis = cross(from, halfway);
    return {axis.x, axis.y, axis.z, dot(from, halfway)};
}

/// Turns steadily from one rotation to another, by the shorter way.
template <class N>
Vector4<N> turn_between(Vector4<N> first, Vector4<N> last, N fraction) {
    last = select(dot4(first, last) < 0.0F, -last, last);
    // Halving the arc until a straight line will do needs no trigonometry.
    auto is_wide = dot4(first, last) < 0.9995F;
    const auto halve = [&] {
        const auto is_early = fraction < 0.5F;
        const Vector4<N> middle = unit4(first + last);
        first = select(is_early, first, middle);
        last = select(is_early, middle, last);
        fraction = select(is_early, fraction * 2, fraction * 2 - 1);
        is_wide = dot4(first, last) < 0.9995F;
    };
    repeat_while(16, is_wide, halve, first, last, fraction);
    return unit4(mix(first, last, fraction));
}

/// −1 along each axis that a node scale mirrors, and 1 along the others.
template <class N>
Vector3<N> signs_of(const Vector3<N>& scale) {
    return assemble<Vec3>([&](auto i) { return select(component<i>(scale) < 0.0F, -1.0F, 1.0F); });
}

/// The one size that stands for a node scale: the middle of its three, or if that is 0 the largest.
template <class N>
N even_scale_of(const Vector3<N>& scale) {
    const auto [x, y, z] = absolute(scale);
    const N middle = clamp(z, minimum(x, y), maximum(x, y));
    return select(middle > 0.0F, middle, maximum(maximum(x, y), z));
}

/// Axes whose Y is a unit vector, mirrored as `signs` say. `up` has been mirrored already.
template <class N>
BasisOf<N> axes_around(const Vector3<N>& up, const Vector3<N>& signs) {
    const Vector3<N> across = derived_up(up);
    return {cross(up, across) * signs, up * signs, across * signs};
}

} // namespace mote::detail
