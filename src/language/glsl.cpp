#include "language/glsl.hpp"

#include "core/text.hpp"

#include <set>

namespace mote::detail::language {

namespace {

// These follow `scramble` and `value_noise`.
constexpr std::string_view scramble_source = R"(
uint scramble(uint bits) {
    bits = (bits ^ (bits >> 16)) * 0x7FEB352Du;
    bits = (bits ^ (bits >> 15)) * 0x846CA68Bu;
    return bits ^ (bits >> 16);
}

float draw(float id, uint index) {
    return float(scramble(scramble(uint(id)) + (index + 1u) * 0x9E3779B9u) >> 8) / 16777216.0;
}
)";

constexpr std::string_view noise_source = R"(
float noise_edge(uint at, float weight) {
    return mix(float(scramble(at) >> 8), float(scramble(at + 0x8DA6B343u) >> 8), weight) / 8388608.0 - 1.0;
}

float value_noise(vec3 point) {
    vec3 t = point - floor(point);
    vec3 weights = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    uvec3 steps = uvec3(ivec3(floor(point))) * uvec3(0x8DA6B343u, 0xD8163841u, 0xCB1AB31Fu);
    uint front = 0x9E3779B9u + steps.x + steps.y + steps.z;
    uint back = front + 0xCB1AB31Fu;
    return mix(mix(noise_edge(front, weights.x), noise_edge(front + 0xD8163841u, weights.x), weights.y),
               mix(noise_edge(back, weights.x), noise_edge(back + 0xD8163841u, weights.x), weights.y),
               weights.z);
}
)";

/// It follows `Waves::at`.
std::string curl_source(std::string_view name, const Waves& swirls) {
    std::string text =
        concat("\nvec3 ", name, "(vec3 point) {\n    vec3 sum = vec3(0.0);\n    float part;\n");
    for (const auto& [number, speed, phase, push] : std::span(swirls.waves).first(swirls.count)) {
        text += concat("    part = fract(dot(point, ", glsl_vector({number.x, number.y, number.z}),
                       ") + ", glsl_number(phase),
                       ");\n    sum += ", glsl_vector({push.x, push.y, push.z}),
                       " * (part * (1.0 - part) * (0.5 - part));\n");
    }
    return text + "    return sum;\n}\n";
}

/// With `a`, `b` and `c` in braces for the operands. It is empty for what needs more than those.
std::string_view pattern_of(Op op) {
    constexpr std::array<std::pair<Op, std::string_view>, 28> patterns{{
        {Op::copy, "{a}"},
        {Op::id, "{a}"},
        {Op::negate, "-{a}"},
        {Op::absolute, "abs({a})"},
        {Op::floor, "floor({a})"},
        {Op::square_root, "sqrt({a})"},
        {Op::reciprocal, "{a} > 1e-18 ? 1.0 / {a} : 0.0"},
        {Op::sine, "sin({a})"},
        {Op::cosine, "cos({a})"},
        {Op::exp2, "exp2({a})"},
        {Op::log2, "log2({a})"},
        {Op::logical_not, "1.0 - {a}"},
        {Op::add, "{a} + {b}"},
        {Op::subtract, "{a} - {b}"},
        {Op::multiply, "{a} * {b}"},
        {Op::divide, "{a} / {b}"},
        {Op::minimum, "min({a}, {b})"},
        {Op::maximum, "max({a}, {b})"},
        {Op::atan2, "{a} == 0.0 && {b} == 0.0 ? 0.0 : atan({a}, {b})"},
        {Op::less, "float({a} < {b})"},
        {Op::less_equal, "float({a} <= {b})"},
        {Op::equal, "float({a} == {b})"},
        {Op::logical_and, "{a} * {b}"},
        {Op::logical_or, "max({a}, {b})"},
        // By its bits, since a driver may take it that no number is NaN.
        {Op::assign, "(floatBitsToUint({a}) & 0x7F800000u) != 0x7F800000u ? {a} : {b}"},
        {Op::select, "{a} > 0.0 ? {b} : {c}"},
        {Op::length, "length(vec3({a}, {b}, {c}))"},
        {Op::noise, "value_noise(vec3({a}, {b}, {c}))"},
    }};
    const auto found = std::ranges::find(patterns, op, &std::pair<Op, std::string_view>::first);
    return found != patterns.end() ? found->second : "";
}

class GlslPrinter {
public:
    GlslPrinter(const Graph& graph, const std::function<std::string(const Node&)>& leaf)
        : graph_(graph), leaf_(leaf) {}

    GlslCode run(std::span<const Write> writes) {
        std::vector<bool> is_used(graph_.size());
        for (const Write& write : writes) {
            is_used[write.value] = true;
        }
        for (std::size_t id = graph_.size(); id-- > 0;) {
            const Node& node = graph_[static_cast<NodeId>(id)];
            for (std::size_t at = 0; is_used[id] && at < operand_count(node.op); ++at) {
                is_used[node.operands[at]] = true;
            }
        }
        for (NodeId id = 0; id < graph_.size(); ++id) {
            if (is_used[id]) {
                const std::string value = expression(graph_[id]);
                code_.statements += concat("    float ", glsl_name(id), " = ", value, ";\n");
            }
        }
        return std::move(code_);
    }

private:
    void define(const std::string& name, const auto& source) {
        if (defined_.insert(name).second) {
            code_.functions += source();
        }
    }

    /// One component of a call that several nodes share.
    std::string shared(std::string_view type, const std::string& call, std::uint32_t component) {
        const auto [known, is_new] = calls_.try_emplace(call, concat("v", calls_.size()));
        if (is_new) {
            code_.statements += concat("    ", type, " ", known->second, " = ", call, ";\n");
        }
        return concat(known->second, "[", component, "]");
    }

    std::string expression(const Node& node) {
        const auto operand = [&](std::size_t index) { return glsl_name(node.operands[index]); };
        if (node.op == Op::random || node.op == Op::noise) {
            define("scramble", [] { return scramble_source; });
        }
        switch (node.op) {
        case Op::constant:
            return glsl_number(node.value());
        case Op::input:
        case Op::field:
            return leaf_(node);
        case Op::random:
            return concat("draw(", leaf_({.op = Op::field, .index = field::id}), ", ", node.index,
                          "u)");
        case Op::curve: {
            const std::string name = concat("curve_", node.index);
            const auto& curve = graph_.tables->curves[node.index];
            define(name, [&] { return glsl_curve(name, curve.keys, curve.interpolation); });
            return concat(name, "(", operand(0), ")");
        }
        case Op::curl: {
            const std::string name = concat("curl_", node.index / flat_curl);
            define(name, [&] {
                return curl_source(name, *graph_.tables->swirls[node.index / flat_curl]);
            });
            return shared(
                "vec3",
                concat(name, "(vec3(", operand(0), ", ", operand(1), ", ", operand(2), "))"),
                node.index % flat_curl);
        }
        case Op::sample:
            code_.units |= 1U << node.index / 4;
            return shared(
                "vec4",
                concat("sample_", node.index / 4, "(vec2(", operand(0), ", ", operand(1), "))"),
                node.index % 4);
        case Op::noise:
            define("value_noise", [] { return noise_source; });
            [[fallthrough]];
        default:
            std::string text(pattern_of(node.op));
            for (std::size_t at = 0; (at = text.find('{')) != std::string::npos;) {
                text.replace(at, 3, operand(static_cast<std::size_t>(text[at + 1] - 'a')));
            }
            return text;
        }
    }

    const Graph& graph_;
    const std::function<std::string(const Node&)>& leaf_;
    GlslCode code_;
    std::set<std::string> defined_;
    std::map<std::string, std::string> calls_;
};

} // namespace

std::string glsl_number(float number) {
    if (!std::isfinite(number)) {
        return concat("uintBitsToFloat(", std::bit_cast<std::uint32_t>(number), "u)");
    }
    const std::string text = number_text(number);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string glsl_vector(std::initializer_list<float> numbers) {
    std::string text = concat("vec", numbers.size(), "(");
    for (const float number : numbers) {
        text += concat(text.ends_with('(') ? "" : ", ", glsl_number(number));
    }
    return text + ")";
}

std::string glsl_curve(std::string_view name, const Curve<float>& curve, Interpolation how) {
    const std::span<const Key<float>> keys = curve.keys();
    std::string text =
        concat("\nfloat ", name, "(float x) {\n    float y = ", glsl_number(keys.front().value),
               ";\n    float t;\n");
    for (std::size_t index = 1; index < keys.size(); ++index) {
        const Key<float>& from = keys[index - 1];
        const float width = keys[index].time - from.time;
        const float rise = keys[index].value - from.value;
        // Four points fix the cubic between two keys.
        const auto at = [&](float share) {
            return curve.at(from.time + width * share, how) - from.value;
        };
        const float first = 9 * at(1 / 3.0F) - 4.5F * at(2 / 3.0F) + rise;
        const float second = 18 * at(2 / 3.0F) - 22.5F * at(1 / 3.0F) - 4.5F * rise;
        text += concat("    t = clamp((x - ", glsl_number(from.time), ") / ", glsl_number(width),
                       ", 0.0, 1.0);\n    y += t * ",
                       how == Interpolation::linear
                           ? glsl_number(rise)
                           : concat("(", glsl_number(first), " + t * (", glsl_number(second),
                                    " + t * ", glsl_number(rise - first - second), "))"),
                       ";\n");
    }
    return text + "    return y;\n}\n";
}

std::string glsl_name(NodeId id) {
    return concat("n", id);
}

GlslCode print_glsl(const Graph& graph, std::span<const Write> writes,
                    const std::function<std::string(const Node&)>& leaf) {
    return GlslPrinter(graph, leaf).run(writes);
}

} // namespace mote::detail::language
