// Elementary functions that use only basic arithmetic, so that they are deterministic. Those of the
// C library round differently from one platform to another.
#pragma once

#include <mote/core/vector.hpp>

#include <numbers>

namespace mote {

/// Returns (cos, sin) of an angle that is measured in turns, where 1 is 360 degrees. The error is
/// at most 2·10⁻⁷, and multiples of a quarter turn are exact.
template <Number N>
MOTE_INLINE Vector2<N> unit_circle(N turns) {
    const N quarters = round_down(turns * 4.0F + 0.5F);
    const N x = clamp((turns - quarters * 0.25F) * (2 * std::numbers::pi_v<float>), -1.0F, 1.0F);
    const N xx = x * x;
    // These Taylor series cover an eighth of a turn on either side of the nearest quarter turn.
    const N sine =
        x + x * xx * (-1.0F / 6 + xx * (1.0F / 120 + xx * (-1.0F / 5040 + xx * (1.0F / 362880))));
    const N cosine =
        1.0F + xx * (-1.0F / 2 + xx * (1.0F / 24 + xx * (-1.0F / 720 + xx * (1.0F / 40320))));

    const auto quadrant = to_int(quarters);
    const Vector2<N> turned =
        select((quadrant & 1) == 0, Vector2<N>{cosine, sine}, Vector2<N>{-sine, cosine});
    return select((quadrant & 2) == 0, turned, -turned);
}

/// Returns 2 to the power of `exponent`, within 2 parts in 10⁷. The exponent is clamped to ±126.
template <Number N>
MOTE_INLINE N power_of_two(N exponent) {
    const N bounded = clamp(exponent, -126.0F, 126.0F);
    const N whole = round_down(bounded + 0.5F);
    const N x = (bounded - whole) * std::numbers::ln2_v<float>;
    const N tail = 1.0F / 24 + x * (1.0F / 120 + x * (1.0F / 720 + x * (1.0F / 5040)));
    const N series = 1.0F + x * (1.0F + x * (1.0F / 2 + x * (1.0F / 6 + x * tail)));
    return series * detail::reinterpret<float>((to_int(whole) + 127) << 23);
}

/// Returns exp(−rate · dt), the fraction that exponential decay leaves after `dt` seconds.
template <Number N>
MOTE_INLINE N decay(float rate, N dt) {
    return power_of_two(dt * (-rate * std::numbers::log2e_v<float>));
}

/// Returns the cube root, within 2 parts in 10⁷. The value must be at least 10⁻³⁰.
template <Number N>
MOTE_INLINE N cube_root(N value) {
    // Dividing the float's exponent by three gives a first guess for Newton's method.
    const N third = to_float(detail::reinterpret<std::int32_t>(value)) * (1.0F / 3);
    N root = detail::reinterpret<float>(to_int(third) + 0x2A510680);
    for (int round = 0; round < 3; ++round) {
        root -= (root - value / (root * root)) * (1.0F / 3);
    }
    return root;
}

} // namespace mote
