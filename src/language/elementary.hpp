// The elementary functions that code needs beyond those of <mote/core/maths.hpp>. Like those, they
// use only basic arithmetic. Outside its domain, each gives NaN or an infinity, as C's does.
#pragma once

#include <mote/core/maths.hpp>
#include <mote/core/random.hpp>

#include <array>
#include <limits>

namespace mote::detail::language {

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

template <class N>
MOTE_INLINE N floor_of(N value) {
    return select(absolute(value) < 0x1p23F, round_down(value), value);
}

template <class N>
MOTE_INLINE N exp2_of(N exponent) {
    return select(exponent < 128.0F, select(exponent < -126.0F, 0.0F, power_of_two(exponent)),
                  exponent * infinity);
}

/// Within 2 parts in 10⁷, and exact for powers of two.
template <class N>
MOTE_INLINE N log2_of(N value) {
    // This splits it into a power of two and a factor from √½ to √2.
    constexpr std::int32_t root_half = 0x3F3504F3;
    const auto bits = reinterpret<std::int32_t>(clamp(value, 0x1p-126F, 0x1p127F)) - root_half;
    const N factor = reinterpret<float>((bits & 0x7FFFFF) + root_half);
    const N x = (factor - 1.0F) / (factor + 1.0F);
    const N xx = x * x;
    const N series = 1.0F + xx * (1.0F / 3 + xx * (1.0F / 5 + xx * (1.0F / 7 + xx * (1.0F / 9))));
    const N result = to_float(bits >> 23) + x * series * (2 * std::numbers::log2e_v<float>);
    return select(value > 0.0F, select(value < infinity, result, value),
                  select(value == 0.0F, -infinity, not_a_number));
}

/// The angle of the point (x, y), from −π to π, within 4·10⁻⁷. It is 0 for the origin.
template <class N>
MOTE_INLINE N atan2_of(N y, N x) {
    constexpr float pi = std::numbers::pi_v<float>;
    const auto is_steep = absolute(y) > absolute(x);
    const N longer = select(is_steep, absolute(y), absolute(x));
    const N slope =
        select(is_steep, absolute(x), absolute(y)) / select(longer == 0.0F, 1.0F, longer);
    // Turning back by π/4 brings it within π/8 of zero, where the series is short.
    const auto is_turned = slope > 0.41421356F;
    const N t = select(is_turned, (slope - 1.0F) / (slope + 1.0F), slope);
    const N tt = t * t;
    const N tail = 1.0F / 9 - tt * (1.0F / 11 - tt * (1.0F / 13 - tt * (1.0F / 15)));
    N angle = t - t * tt * (1.0F / 3 - tt * (1.0F / 5 - tt * (1.0F / 7 - tt * tail)));
    angle = select(is_turned, angle + pi / 4, angle);
    angle = select(is_steep, pi / 2 - angle, angle);
    angle = select(x < 0.0F, pi - angle, angle);
    return select(y < 0.0F, -angle, angle);
}

/// Smooth noise from −1 to 1, which passes through a random value at each whole point.
template <class N>
MOTE_FUSE N value_noise(const Vector3<N>& point) {
    using Bits = LanesOf<N, std::uint32_t>;
    constexpr std::array<std::uint32_t, 3> strides{0x8DA6B343U, 0xD8163841U, 0xCB1AB31FU};
    Bits corner = golden_ratio;
    const auto weights = assemble<Vec3>([&](auto i) {
        const N whole = round_down(component<i>(point));
        const N t = clamp(component<i>(point) - whole, 0.0F, 1.0F);
        corner = corner + reinterpret<std::uint32_t>(to_int(whole)) * strides[i];
        return t * t * t * (t * (t * 6.0F - 15.0F) + 10.0F);
    });
    const auto value = [](Bits at) {
        return to_float(reinterpret<std::int32_t>(scramble(at) >> 8)) * 0x1p-23F - 1.0F;
    };
    const auto edge = [&](Bits at) { return mix(value(at), value(at + strides[0]), weights.x); };
    const auto face = [&](Bits at) { return mix(edge(at), edge(at + strides[1]), weights.y); };
    return clamp(mix(face(corner), face(corner + strides[2]), weights.z), -1.0F, 1.0F);
}

} // namespace mote::detail::language
