#include "language/functions.hpp"

#include "core/text.hpp"

namespace mote::detail::language {

namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

Term choose(const Term& condition, const Term& yes, const Term& no) {
    return each(Op::select, condition, yes, no);
}

Term vec3_of(const Term& x, const Term& y, const Term& z) {
    return {x.graph, Type::vec3, {x.node(0), y.node(0), z.node(0)}};
}

/// With zeros for the components that it lacks.
Term padded(Term vector) {
    vector.type = Type::vec3;
    return vector;
}

Term clamped(const Term& x, const Term& low, const Term& high) {
    return each(Op::minimum, each(Op::maximum, x, low), high);
}

Term saturated(const Term& x) {
    return clamped(x, x.constant(0), x.constant(1));
}

Term sign_of(const Term& x) {
    return choose(0 < x, x.constant(1), choose(x < 0, x.constant(-1), x.constant(0)));
}

Term truncated(const Term& x) {
    return sign_of(x) * each(Op::floor, each(Op::absolute, x));
}

Term exponential(const Term& x) {
    return each(Op::exp2, x * std::numbers::log2e_v<float>);
}

Term dot_of(const Term& a, const Term& b) {
    Term sum = a[0] * b[0];
    for (std::size_t index = 1; index < a.size(); ++index) {
        sum = sum + a[index] * b[index];
    }
    return sum;
}

Term cross_of(const Term& a, const Term& b) {
    return vec3_of(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);
}

Term length_of(const Term& v) {
    return v.size() == 1   ? each(Op::absolute, v)
           : v.size() == 4 ? each(Op::square_root, dot_of(v, v))
                           : each(Op::length, v[0], v[1], padded(v)[2]);
}

Term normalised(const Term& v) {
    return v * each(Op::reciprocal, length_of(v));
}

/// A small whole power is a product. Any whole power takes a negative base.
Term power_of(const Term& x, const Term& y) {
    const Node exponent = (*x.graph)[y.node(0)];
    for (int times = 1; exponent.depends == 0 && times <= 4; ++times) {
        if (exponent.value() == static_cast<float>(times)) {
            return times == 1 ? x : power_of(x, x.constant(exponent.value() - 1)) * x;
        }
    }
    const Term size = each(Op::exp2, y * each(Op::log2, each(Op::absolute, x)));
    const Term parity = modulo(y, y.constant(2));
    const auto is = [](const Term& term, float value) {
        return each(Op::equal, term, term.constant(value));
    };
    const Term if_negative =
        choose(is(parity, 0), size, choose(is(parity, 1), -size, x.constant(not_a_number)));
    return choose(is(y, 0), x.constant(1), choose(x < 0, if_negative, size));
}

/// The other side of a right triangle whose hypotenuse is 1.
Term other_side(const Term& x) {
    return each(Op::square_root, (1 - x) * (1 + x));
}

Term draw(const Call& call, std::size_t size = 1) {
    return term_from(call.graph, size,
                     [&](auto /*index*/) { return call.graph.leaf(Op::random, call.draws++); });
}

Term random_direction(const Call& call) {
    const Term z = draw(call) * 2 - 1;
    const Term angle = draw(call) * (2 * half_turn);
    return vec3_of(each(Op::cosine, angle) * other_side(z), each(Op::sine, angle) * other_side(z),
                   z);
}

Term curl_of(const Call& call) {
    const Term point = padded(call[0]);
    const std::uint32_t first = call[0].size() == 2 ? flat_curl : 0;
    return term_from(call.graph, call[0].size(), [&](std::uint32_t index) {
        return call.graph.add(Op::curl, {point.node(0), point.node(1), point.node(2)},
                              first + index);
    });
}

Term noise_of(const Call& call) {
    const Term point = padded(call[0]);
    return each(Op::noise, point[0], point[1], point[2]);
}

/// A particle is born `dt` before the step ends, when the instance was further back.
Term origin_of(const Call& call) {
    const Term origin = leaves(call.graph, Op::input, input::origin, 3);
    return call.is_at_birth ? origin - leaves(call.graph, Op::input, input::drift, 3) *
                                           leaves(call.graph, Op::dt, 0, 1)
                            : origin;
}

Term along_axes(const Term& v, std::uint32_t axes) {
    const auto axis = [&](std::uint32_t index) {
        return leaves(*v.graph, Op::input, axes + 3 * index, 3) * v[index];
    };
    return axis(0) + axis(1) + axis(2);
}

Term sample_of(const Call& call) {
    const auto unit = static_cast<std::uint32_t>(call.graph[call[0].node(0)].value());
    return term_from(call.graph, 4, [&](std::uint32_t channel) {
        return call.graph.add(Op::sample, {call[1].node(0), call[1].node(1)}, 4 * unit + channel);
    });
}

template <Op O>
Term unary(const Call& call) {
    return each(O, call[0]);
}

template <Op O>
Term binary(const Call& call) {
    return each(O, call[0], call[1]);
}

using X = const Call&;

constexpr auto declared_functions = std::to_array<Function>({
    {"T abs(T x)", "", "The size of x, without its sign.", unary<Op::absolute>},
    {"T sign(T x)", "", "−1, 0 or 1, as x is below, at or above zero.",
     [](X x) { return sign_of(x[0]); }},
    {"T floor(T x)", "", "Rounds down.", unary<Op::floor>},
    {"T ceil(T x)", "", "Rounds up.", [](X x) { return -each(Op::floor, -x[0]); }},
    {"T round(T x)", "", "Rounds to the nearest whole number. A half goes away from zero.",
     [](X x) { return sign_of(x[0]) * each(Op::floor, each(Op::absolute, x[0]) + 0.49999997F); }},
    {"T trunc(T x)", "", "Rounds towards zero.", [](X x) { return truncated(x[0]); }},
    {"T fract(T x)", "frac", "x − floor(x).", [](X x) { return x[0] - each(Op::floor, x[0]); }},
    {"T mod(T x, T y)", "", "The remainder of x ÷ y, with the sign of y. `x % y` is the same.",
     [](X x) { return modulo(x[0], x[1]); }},
    {"T fmod(T x, T y)", "", "The remainder of x ÷ y, with the sign of x.",
     [](X x) { return x[0] - x[1] * truncated(x[0] / x[1]); }},
    {"T min(T a, T b)", "", "The lesser of the two.", binary<Op::minimum>},
    {"T max(T a, T b)", "", "The greater of the two.", binary<Op::maximum>},
    {"T clamp(T x, T low, T high)", "", "Holds x between low and high.",
     [](X x) { return clamped(x[0], x[1], x[2]); }},
    {"T saturate(T x)", "", "Holds x between 0 and 1.", [](X x) { return saturated(x[0]); }},
    {"T mix(T a, T b, T t)", "lerp", "Blends from a, when t is 0, to b, when t is 1.",
     [](X x) { return x[0] + (x[1] - x[0]) * x[2]; }},
    {"T step(T edge, T x)", "", "0 if x is below the edge, and otherwise 1.",
     [](X x) { return choose(x[1] < x[0], x[0].constant(0), x[0].constant(1)); }},
    {"T smoothstep(T from, T to, T x)", "",
     "Rises smoothly from 0 to 1 as x goes from one edge to the other.",
     [](X x) {
         const Term t = saturated((x[2] - x[0]) / (x[1] - x[0]));
         return t * t * (3 - 2 * t);
     }},

    {"T sqrt(T x)", "", "The square root.", unary<Op::square_root>},
    {"T inversesqrt(T x)", "rsqrt", "1 ÷ sqrt(x).",
     [](X x) { return 1 / each(Op::square_root, x[0]); }},
    {"T pow(T x, T y)", "", "x to the power of y. If y is whole, x may be negative.",
     [](X x) {
         return term_from(x.graph, x[0].size(),
                          [&](auto index) { return power_of(x[0][index], x[1][index]).node(0); });
     }},
    {"T exp(T x)", "", "e to the power of x.", [](X x) { return exponential(x[0]); }},
    {"T exp2(T x)", "", "2 to the power of x.", unary<Op::exp2>},
    {"T log(T x)", "", "The natural logarithm.",
     [](X x) { return each(Op::log2, x[0]) * std::numbers::ln2_v<float>; }},
    {"T log2(T x)", "", "The logarithm to base 2.", unary<Op::log2>},

    {"T radians(T degrees)", "", "Converts degrees to radians.",
     [](X x) { return x[0] * (half_turn / 180); }},
    {"T degrees(T radians)", "", "Converts radians to degrees, as `rotation` takes them.",
     [](X x) { return x[0] * (180 / half_turn); }},
    {"T sin(T radians)", "", "The sine.", unary<Op::sine>},
    {"T cos(T radians)", "", "The cosine.", unary<Op::cosine>},
    {"T tan(T radians)", "", "The tangent.",
     [](X x) { return each(Op::sine, x[0]) / each(Op::cosine, x[0]); }},
    {"T asin(T x)", "", "The angle whose sine is x.",
     [](X x) { return each(Op::atan2, x[0], other_side(x[0])); }},
    {"T acos(T x)", "", "The angle whose cosine is x.",
     [](X x) { return each(Op::atan2, other_side(x[0]), x[0]); }},
    {"T atan(T x)", "", "The angle whose tangent is x.",
     [](X x) { return each(Op::atan2, x[0], x[0].constant(1)); }},
    {"T atan(T y, T x)", "atan2", "The angle of the point (x, y), from −π to π.",
     binary<Op::atan2>},
    {"T sinh(T x)", "", "The hyperbolic sine.",
     [](X x) { return (exponential(x[0]) - exponential(-x[0])) * 0.5F; }},
    {"T cosh(T x)", "", "The hyperbolic cosine.",
     [](X x) { return (exponential(x[0]) + exponential(-x[0])) * 0.5F; }},
    {"T tanh(T x)", "", "The hyperbolic tangent, which squeezes x between −1 and 1.",
     [](X x) { return 1 - 2 / (exponential(x[0] * 2) + 1); }},

    {"float length(T v)", "", "The length of a vector.", [](X x) { return length_of(x[0]); }},
    {"float distance(T a, T b)", "", "The distance between two points.",
     [](X x) { return length_of(x[0] - x[1]); }},
    {"float dot(T a, T b)", "", "The dot product.", [](X x) { return dot_of(x[0], x[1]); }},
    {"vec3 cross(vec3 a, vec3 b)", "", "The cross product.",
     [](X x) { return cross_of(x[0], x[1]); }},
    {"T normalize(T v)", "normalise", "The vector of length 1 along v, or zero if v is zero.",
     [](X x) { return normalised(x[0]); }},
    {"T reflect(T v, T normal)", "", "v, bounced off a surface. The normal must have length 1.",
     [](X x) { return x[0] - 2 * dot_of(x[1], x[0]) * x[1]; }},
    {"vec3 rotate(vec3 v, vec3 axis, float radians)", "", "Turns v anticlockwise around an axis.",
     [](X x) {
         const Term axis = normalised(x[1]);
         const Term cosine = each(Op::cosine, x[2]);
         return x[0] * cosine + cross_of(axis, x[0]) * each(Op::sine, x[2]) +
                axis * (dot_of(axis, x[0]) * (1 - cosine));
     }},

    {"float random()", "", "A random number from 0 up to 1.", [](X x) { return draw(x); }},
    {"T random(T a, T b)", "", "A random value from a up to b. Each component is drawn separately.",
     [](X x) { return x[0] + (x[1] - x[0]) * draw(x, x[0].size()); }},
    {"vec3 random_direction()", "", "A random vector of length 1.", random_direction},
    {"float noise(float x)", "", "Smooth noise from −1 to 1, with features about 1 apart.",
     noise_of},
    {"float noise(vec2 p)", "", "The same in a plane.", noise_of},
    {"float noise(vec3 p)", "", "The same in space.", noise_of},
    {"vec3 curl(vec3 p)", "",
     "A swirling flow with no divergence. Its swirls are about 1 wide, and its length is about 1.",
     curl_of},
    {"vec2 curl(vec2 p)", "", "The same in a plane.", curl_of},
    {"vec3 to_world(vec3 p)", "", "Where a point of the instance is in the world.",
     [](X x) { return along_axes(x[0], input::axes) + origin_of(x); }},
    {"vec3 to_instance(vec3 p)", "", "Where a point of the world is in the instance's own space.",
     [](X x) { return along_axes(x[0] - origin_of(x), input::inverse_axes); }},
    {"float effect_scale()", "", "The scale that the game has set with `set_scale`.",
     [](X x) { return leaves(x.graph, Op::input, input::scale, 1); }},
    {"vec4 sample(float unit, vec2 uv)", "",
     "Only in `shade`: reads one of the material's textures, counted from 0.", sample_of},
});

} // namespace

std::string_view Function::name() const {
    const std::size_t first = declaration.find(' ') + 1;
    return declaration.substr(first, declaration.find('(') - first);
}

std::vector<std::string_view> Function::argument_types() const {
    std::vector<std::string_view> types =
        words_in(declaration.substr(declaration.find('(')), "(,)");
    for (std::string_view& type : types) {
        type = words_in(type, " ").front();
    }
    return types;
}

std::span<const Function> functions() {
    return declared_functions;
}

} // namespace mote::detail::language
