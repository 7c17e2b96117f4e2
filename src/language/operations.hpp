// The operations of the IR, and what each computes. Constant folding, the work for an instance and
// the tile interpreter all call `apply`, so they agree to the last bit.
#pragma once

#include "language/elementary.hpp"

#include <mote/behaviours/curl_noise.hpp>
#include <mote/core/detail/wide.hpp>

namespace mote::detail::language {

/// Each gives one number. A truth is 0 or 1. They are ordered by how many operands they take.
enum class Op : std::uint8_t {
    constant,
    /// `index` is an `input`.
    input,
    /// `index` is a `field`.
    field,
    dt,
    /// Uniform in [0, 1). `index` tells it from the block's other draws.
    random,

    copy,
    negate,
    absolute,
    floor,
    square_root,
    /// Zero for a length too small to divide by.
    reciprocal,
    /// These two take radians.
    sine,
    cosine,
    exp2,
    log2,
    logical_not,
    /// Reads the bits of an id as a number. It wraps at 2²⁴, so that it stays whole.
    id,
    /// `index` is one of `Tables::curves`.
    curve,

    add,
    subtract,
    multiply,
    divide,
    minimum,
    maximum,
    atan2,
    less,
    less_equal,
    equal,
    logical_and,
    logical_or,
    /// What a particle stores when `a` is assigned over `b`.
    assign,
    /// Reads a texture at (a, b), so only a shader can compute it. `index` is 4 × the texture's
    /// unit, plus the channel.
    sample,

    select,
    length,
    noise,
    /// `index` is the component, plus `flat_curl` for the field that lies in the XY plane.
    curl,
    // Only the bytecode has these. Each rounds as the separate operations do.
    multiply_add,
    multiply_twice,
    /// (a − b) × c.
    subtract_multiply,
    /// The lesser of c and the greater of a and b.
    clamp
};

inline constexpr std::size_t op_count = static_cast<std::size_t>(Op::clamp) + 1;
inline constexpr std::uint32_t flat_curl = 4;

MOTE_INLINE constexpr std::size_t operand_count(Op op) {
    return op < Op::copy ? 0 : op < Op::add ? 1 : op < Op::select ? 2 : 3;
}

MOTE_INLINE constexpr bool gives_truth(Op op) {
    return op == Op::logical_not || (op >= Op::less && op <= Op::logical_or);
}

/// For these, a pass over a tile costs more than the arithmetic.
MOTE_INLINE constexpr bool is_cheap(Op op) {
    return op == Op::copy || (op >= Op::add && op <= Op::maximum && op != Op::divide) ||
           op >= Op::multiply_add;
}

/// The data that operations read besides their operands.
struct Tables {
    struct OneCurve {
        Curve<float> keys;
        Interpolation interpolation = Interpolation::linear;
    };

    std::vector<OneCurve> curves;
    /// The field of `curl` in space, and in the plane. They are null until code uses them.
    std::array<std::shared_ptr<const Waves>, 2> swirls;
};

/// Numbers too small to matter become zero, because denormal ones are slow.
template <class N>
MOTE_INLINE N flushed(N value) {
    return reinterpret<float>(reinterpret<std::uint32_t>(value) &
                              lane_mask(absolute(value) > 1e-30F));
}

template <class N>
MOTE_INLINE N assigned(N value, N old) {
    return select(absolute(value) <= std::numeric_limits<float>::max(),
                  clamp(flushed(value), -largest_magnitude, largest_magnitude), old);
}

template <class N>
MOTE_FUSE Vector3<N> curl_at(const Tables& tables, std::uint32_t index, const Vector3<N>& point) {
    return tables.swirls[index / flat_curl]->at(point, N(0.0F));
}

template <Op O, class N>
MOTE_FUSE N apply_unary(N a, std::uint32_t index, const Tables& tables) {
    constexpr float turns_in_a_radian = 0.5F * std::numbers::inv_pi_v<float>;
    if constexpr (O == Op::negate) {
        return -a;
    } else if constexpr (O == Op::absolute) {
        return absolute(a);
    } else if constexpr (O == Op::floor) {
        return floor_of(a);
    } else if constexpr (O == Op::square_root) {
        return square_root(a);
    } else if constexpr (O == Op::reciprocal) {
        return select(a > 1e-18F, 1.0F / a, 0.0F);
    } else if constexpr (O == Op::sine || O == Op::cosine) {
        const N turns = a * turns_in_a_radian;
        const N whole = floor_of(absolute(turns));
        const Vector2<N> point = unit_circle(turns - select(turns < 0.0F, -whole, whole));
        return (O == Op::sine ? point.y : point.x) + a * 0.0F; // NaN unless `a` is finite
    } else if constexpr (O == Op::exp2) {
        return exp2_of(a);
    } else if constexpr (O == Op::log2) {
        return log2_of(a);
    } else if constexpr (O == Op::logical_not) {
        return 1.0F - a;
    } else if constexpr (O == Op::id) {
        return to_float(reinterpret<std::int32_t>(a) & 0xFFFFFF);
    } else if constexpr (O == Op::curve) {
        return tables.curves[index].keys.at(a, tables.curves[index].interpolation);
    } else {
        static_assert(O == Op::copy);
        return a;
    }
}

template <Op O, class N>
MOTE_FUSE N apply_binary(N a, N b) {
    if constexpr (O == Op::add) {
        return a + b;
    } else if constexpr (O == Op::subtract) {
        return a - b;
    } else if constexpr (O == Op::multiply || O == Op::logical_and) {
        return a * b;
    } else if constexpr (O == Op::divide) {
        return a / b;
    } else if constexpr (O == Op::minimum) {
        return minimum(a, b);
    } else if constexpr (O == Op::maximum || O == Op::logical_or) {
        return maximum(a, b);
    } else if constexpr (O == Op::atan2) {
        return atan2_of(a, b);
    } else if constexpr (O == Op::less) {
        return select(a < b, 1.0F, 0.0F);
    } else if constexpr (O == Op::less_equal) {
        return select(a <= b, 1.0F, 0.0F);
    } else if constexpr (O == Op::equal) {
        return select(a == b, 1.0F, 0.0F);
    } else if constexpr (O == Op::sample) {
        return 1.0F;
    } else {
        static_assert(O == Op::assign);
        return assigned(a, b);
    }
}

/// For an operation that has operands. It ignores those beyond its count.
template <Op O, class N>
MOTE_FUSE N apply(N a, N b, N c, std::uint32_t index, const Tables& tables) {
    if constexpr (operand_count(O) == 1) {
        return apply_unary<O>(a, index, tables);
    } else if constexpr (operand_count(O) == 2) {
        return apply_binary<O>(a, b);
    } else if constexpr (O == Op::select) {
        return select(a > 0.0F, b, c);
    } else if constexpr (O == Op::length) {
        return length(Vector3<N>{a, b, c});
    } else if constexpr (O == Op::noise) {
        return value_noise(Vector3<N>{a, b, c});
    } else if constexpr (O == Op::curl) {
        const Vector3<N> flow = curl_at(tables, index, Vector3<N>{a, b, c});
        return index % flat_curl == 0 ? flow.x : index % flat_curl == 1 ? flow.y : flow.z;
    } else if constexpr (O == Op::multiply_add) {
        return a * b + c;
    } else if constexpr (O == Op::multiply_twice) {
        return a * b * c;
    } else if constexpr (O == Op::subtract_multiply) {
        return (a - b) * c;
    } else {
        static_assert(O == Op::clamp);
        return clamp(a, b, c);
    }
}

} // namespace mote::detail::language
