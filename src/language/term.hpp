// A typed value in code, and arithmetic on such values that adds nodes to their graph.
#pragma once

#include "language/ir.hpp"

namespace mote::detail::language {

/// The value of each of the middle four is its number of components. `invalid` is the type of what
/// has an error, and causes no further errors.
enum class Type : std::uint8_t { invalid, scalar, vec2, vec3, vec4, truth };

inline Type type_of_size(std::size_t size) {
    return static_cast<Type>(size);
}

inline std::size_t size_of(Type type) {
    return type == Type::truth ? 1 : static_cast<std::size_t>(type);
}

inline std::string_view name_of(Type type) {
    constexpr std::array<std::string_view, 6> names{"?", "float", "vec2", "vec3", "vec4", "bool"};
    return names[static_cast<std::size_t>(type)];
}

struct Term {
    Graph* graph = nullptr;
    Type type = Type::invalid;
    std::array<NodeId, 4> nodes{};

    [[nodiscard]] std::size_t size() const { return size_of(type); }
    [[nodiscard]] bool is_number() const { return type != Type::invalid && type != Type::truth; }
    /// A single number stands for every component.
    [[nodiscard]] NodeId node(std::size_t index) const { return nodes[size() == 1 ? 0 : index]; }
    Term operator[](std::size_t index) const { return {graph, Type::scalar, {node(index)}}; }
    [[nodiscard]] Term constant(float value) const {
        return {graph, Type::scalar, {graph->constant(value)}};
    }
};

/// A term of `size` components, of which the i-th is the node `make(i)`.
Term term_from(Graph& graph, std::size_t size, const auto& make) {
    Term term{&graph, type_of_size(size)};
    for (std::uint32_t index = 0; index < size; ++index) {
        term.nodes[index] = make(index);
    }
    return term;
}

/// The inputs or the fields from `first` on.
inline Term leaves(Graph& graph, Op op, std::uint32_t first, std::size_t size) {
    return term_from(graph, size,
                     [&](std::uint32_t index) { return graph.leaf(op, first + index); });
}

/// Applies an operation to each component. The operands are of one size, or are single.
template <class... Rest>
Term each(Op op, const Term& first, const Rest&... rest) {
    Term result =
        term_from(*first.graph, std::max({first.size(), rest.size()...}), [&](auto index) {
            return first.graph->add(op, {first.node(index), rest.node(index)...});
        });
    result.type = gives_truth(op) && result.size() == 1 ? Type::truth : result.type;
    return result;
}

inline Term operator-(const Term& a) {
    return each(Op::negate, a);
}

#define MOTE_TERM_OPERATOR(symbol, op)                                                             \
    inline Term operator symbol(const Term& a, const Term& b) {                                    \
        return each(op, a, b);                                                                     \
    }                                                                                              \
    inline Term operator symbol(const Term& a, float b) {                                          \
        return each(op, a, a.constant(b));                                                         \
    }                                                                                              \
    inline Term operator symbol(float a, const Term& b) {                                          \
        return each(op, b.constant(a), b);                                                         \
    }

MOTE_TERM_OPERATOR(+, Op::add)
MOTE_TERM_OPERATOR(-, Op::subtract)
MOTE_TERM_OPERATOR(*, Op::multiply)
MOTE_TERM_OPERATOR(/, Op::divide)
MOTE_TERM_OPERATOR(<, Op::less)

#undef MOTE_TERM_OPERATOR

/// The remainder that has the sign of `b`.
inline Term modulo(const Term& a, const Term& b) {
    return a - b * each(Op::floor, a / b);
}

} // namespace mote::detail::language
