#include "gpu/device/compute_glsl.hpp"

#include "core/text.hpp"

namespace mote::detail::gpu {

namespace {

// A device's division may be off by a few units in the last place. Rounding down would make that a
// whole unit, so a quotient that should be a whole number is made one.
constexpr std::string_view helpers = R"(
#ifndef QUOTIENT
#define QUOTIENT(a, b) (a / b)
#endif
#ifndef ROOT
#define ROOT(a) sqrt(a)
#endif

float divide(float a, float b) {
    precise float quotient = QUOTIENT(a, b);
    precise float whole = roundEven(quotient);
    precise float back = whole * b;
    return mix(quotient, whole, all(bvec2(back == a, b == trunc(b))));
}
)";

std::string_view name_of(TraceType type) {
    constexpr std::array names{"float", "int", "uint", "bool"};
    return names[static_cast<std::size_t>(type)];
}

TraceType result_type_of(const TraceNode& node) {
    switch (node.op) {
    case TraceOp::less:
    case TraceOp::less_equal:
    case TraceOp::equal:
        return TraceType::truth;
    case TraceOp::to_float:
        return TraceType::real;
    case TraceOp::to_int:
        return TraceType::integer;
    default:
        return node.type;
    }
}

/// The same bits as another type.
std::string converted(const std::string& value, TraceType from, TraceType to) {
    if (from == to) {
        return value;
    }
    if (from != TraceType::bits) {
        const auto bits =
            concat(from == TraceType::real ? "floatBitsToUint(" : "uint(", value, ")");
        return converted(bits, TraceType::bits, to);
    }
    return concat(to == TraceType::real ? "uintBitsToFloat" : name_of(to), "(", value, ")");
}

/// A float is given by its bits, since drivers need not read decimals exactly.
std::string number_as(Word bits, TraceType type) {
    const std::string text = converted(concat(bits, "u"), TraceType::bits, type);
    return type == TraceType::real ? concat(text, " /* ", std::bit_cast<float>(bits), " */") : text;
}

std::vector<bool> find_needed(std::span<const TraceNode> nodes) {
    std::vector<bool> needed(nodes.size());
    // In a loop, a variable is written after it is read, so one pass backwards is not enough.
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (std::size_t index = nodes.size(); index-- > 0;) {
            const TraceNode& node = nodes[index];
            if (needed[index] || node.op >= TraceOp::store ||
                (node.op == TraceOp::write && needed[node.operands[0]])) {
                has_grown = has_grown || !needed[index];
                needed[index] = true;
                for (const std::uint16_t operand : node.operands) {
                    has_grown = has_grown || !needed[operand];
                    needed[operand] = true;
                }
            }
        }
    }
    return needed;
}

class Printer {
public:
    Printer(const Trace& trace, const std::set<std::uint32_t>& tuned)
        : nodes_(trace.nodes), values_(trace.constants), tuned_(tuned) {}

    ShaderText print() && {
        const std::vector<bool> needed = find_needed(nodes_);
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            if (needed[index]) {
                add_statement(index);
            }
        }
        text_.source =
            concat(declarations(), helpers, "\nvoid main() {\n", constants_, body_, "}\n");
        return std::move(text_);
    }

private:
    [[nodiscard]] std::string declarations() const {
        std::string text = concat("layout(local_size_x = ", group_size, ") in;\n");
        text += concat("layout(std140, binding = ", constants_binding,
                       ") uniform Constants { uvec4 constants[", text_.constants.size() / 4 + 1,
                       "]; };\n");
        for (std::size_t binding = 0; binding < text_.buffers.size(); ++binding) {
            text += concat("layout(std430, binding = ", binding, ") restrict ",
                           is_written_[binding] ? "" : "readonly ", "buffer Buffer", binding,
                           " { uint buffer", binding, "[]; };\n");
        }
        if (text_.reads_depth) {
            text +=
                concat("layout(binding = ", depth_binding, ") uniform highp sampler2D depth;\n");
        }
        return uses_shared_ ? concat(text, "shared uint common_words[", SharedMemory::words, "];\n")
                            : text;
    }

    [[nodiscard]] bool is_written_in(const TraceNode& node) const {
        return node.op == TraceOp::setting && !tuned_.contains(node.index);
    }

    [[nodiscard]] std::string operand(const TraceNode& node, std::size_t place,
                                      TraceType type) const {
        const std::size_t index = node.operands[place];
        const TraceNode& source = nodes_[index];
        return source.op == TraceOp::literal ? number_as(source.index, type)
               : is_written_in(source)
                   ? number_as(values_[source.index], type)
                   : converted(concat("v", index), result_type_of(source), type);
    }

    std::string word_of(const TraceNode& node) {
        const std::string word = concat("[", operand(node, 0, TraceType::bits), "]");
        if (node.index == Trace::shared_memory) {
            uses_shared_ = true;
            return "common_words" + word;
        }
        const auto binding = static_cast<std::size_t>(std::ranges::find(text_.buffers, node.index) -
                                                      text_.buffers.begin());
        if (binding == text_.buffers.size()) {
            text_.buffers.push_back(node.index);
            text_.traffic.push_back(0);
            is_written_.push_back(false);
        }
        text_.traffic[binding] += std::ranges::count(open_, TraceOp::begin_loop) == 0 ? 1U : 0U;
        is_written_[binding] = is_written_[binding] || node.op != TraceOp::load;
        return concat("buffer", binding, word);
    }

    std::string expression_of(const TraceNode& node) {
        const bool is_real = node.type == TraceType::real;
        const bool is_truth = node.type == TraceType::truth;
        std::string a = operand(node, 0, node.op == TraceOp::select ? TraceType::truth : node.type);
        const std::string b = operand(node, 1, node.type);
        const auto infix = [&](std::string_view symbol) { return concat(a, " ", symbol, " ", b); };
        switch (node.op) {
        case TraceOp::thread:
            return concat("gl_GlobalInvocationID.x + gl_WorkGroupID.y * gl_NumWorkGroups.x * ",
                          group_size, "u");
        case TraceOp::negate:
            return "-" + a;
        case TraceOp::complement:
            return (is_truth ? "!" : "~") + a;
        case TraceOp::square_root:
            return concat("ROOT(", a, ")");
        case TraceOp::to_float:
            return concat("float(", a, ")");
        case TraceOp::to_int:
            return concat("int(", a, ")");
        case TraceOp::count_bits:
            return concat("uint(bitCount(", a, "))");
        case TraceOp::lowest_bit:
            return concat("uint(findLSB(", a, "))");
        case TraceOp::add:
            return infix("+");
        case TraceOp::subtract:
            return infix("-");
        case TraceOp::multiply:
            return infix("*");
        case TraceOp::divide:
            return is_real ? concat("divide(", a, ", ", b, ")") : infix("/");
        case TraceOp::bit_and:
            return infix(is_truth ? "&&" : "&");
        case TraceOp::bit_or:
            return infix(is_truth ? "||" : "|");
        case TraceOp::bit_xor:
            return infix("^");
        case TraceOp::shift_left:
            return infix("<<");
        case TraceOp::shift_right:
            return infix(">>");
        case TraceOp::less:
            return infix("<");
        case TraceOp::less_equal:
            return infix("<=");
        case TraceOp::equal:
            return infix("==");
        case TraceOp::select:
            // `mix` takes drivers less time to compile, but in OpenGL 4.3 it has no integers.
            return is_real ? concat("mix(", operand(node, 2, node.type), ", ", b, ", ", a, ")")
                           : concat(a, " ? ", b, " : ", operand(node, 2, node.type));
        case TraceOp::fetch_depth:
            text_.reads_depth = true;
            return concat("texelFetch(depth, ivec2(int(", a, "), int(", b, ")), 0).r");
        case TraceOp::load:
            return word_of(node);
        case TraceOp::atomic_add:
            return concat("atomicAdd(", word_of(node), ", ", b, ")");
        case TraceOp::atomic_or:
            return concat("atomicOr(", word_of(node), ", ", b, ")");
        case TraceOp::atomic_max:
            return concat("atomicMax(", word_of(node), ", ", b, ")");
        default:
            return a;
        }
    }

    void add_line(const std::string& line) {
        body_ += concat(std::string(4 * open_.size() + 4, ' '), line, "\n");
    }

    void add_constant(std::size_t index) {
        const TraceNode& node = nodes_[index];
        const std::size_t place = text_.constants.size();
        const auto word = concat("constants[", place / 4, "].", std::string(1, "xyzw"[place % 4]));
        constants_ += concat("    ", name_of(node.type), " v", index, " = ",
                             converted(word, TraceType::bits, node.type), ";\n");
        text_.constants.push_back(node.index);
    }

    void add_statement(std::size_t index) {
        const TraceNode& node = nodes_[index];
        switch (node.op) {
        case TraceOp::literal:
            return;
        case TraceOp::setting:
            if (is_written_in(node)) {
                return text_.settings.push_back({node.index, values_[node.index]});
            }
            [[fallthrough]];
        case TraceOp::constant:
            return add_constant(index);
        case TraceOp::write:
            return add_line(
                concat(operand(node, 0, node.type), " = ", operand(node, 1, node.type), ";"));
        case TraceOp::store:
            return add_line(concat(word_of(node), " = ", operand(node, 1, node.type), ";"));
        case TraceOp::barrier:
            return add_line("memoryBarrierShared(); barrier();");
        case TraceOp::begin_if:
        case TraceOp::begin_loop:
            add_line(node.op == TraceOp::begin_if
                         ? concat("if (", operand(node, 0, node.type), ") {")
                         : "while (true) {");
            return open_.push_back(node.op);
        case TraceOp::break_unless:
            return add_line(concat("if (!", operand(node, 0, node.type), ") break;"));
        case TraceOp::end:
            open_.pop_back();
            return add_line("}");
        default:
            // `precise` forbids the driver to fuse or to reorder, so it rounds as the CPU does.
            const TraceType type = result_type_of(node);
            add_line(concat(type == TraceType::real ? "precise " : "", name_of(type), " v", index,
                            " = ", expression_of(node), ";"));
        }
    }

    std::span<const TraceNode> nodes_;
    std::span<const Word> values_;
    const std::set<std::uint32_t>& tuned_;
    ShaderText text_;
    std::string constants_;
    std::string body_;
    /// The branches and loops that the next line is in.
    std::vector<TraceOp> open_;
    std::vector<bool> is_written_;
    bool uses_shared_ = false;
};

} // namespace

ShaderText print_compute_shader(const Trace& trace, const std::set<std::uint32_t>& tuned) {
    return Printer(trace, tuned).print();
}

} // namespace mote::detail::gpu
