#include "language/ir.hpp"

namespace mote::detail::language {

namespace {

template <Op O>
float evaluate_as(float a, float b, float c, std::uint32_t index, const Tables& tables) {
    if constexpr (operand_count(O) != 0) {
        return apply<O>(a, b, c, index, tables);
    } else {
        return 0;
    }
}

std::uint8_t dependence_of(Op leaf, std::uint32_t index) {
    return leaf != Op::input                 ? on_particle
           : index == input::time            ? on_time
           : index >= input::first_parameter ? on_parameters
                                             : on_pose;
}

} // namespace

float evaluate(const Node& node, float a, float b, float c, const Tables& tables) {
    static constexpr auto functions = []<std::size_t... I>(std::index_sequence<I...>) {
        return std::array{evaluate_as<static_cast<Op>(I)>...};
    }(std::make_index_sequence<op_count>{});
    return functions[static_cast<std::size_t>(node.op)](a, b, c, node.index, tables);
}

NodeId Graph::constant(float value) {
    return intern(
        {.index = std::bit_cast<std::uint32_t>(std::isnan(value) ? not_a_number : value)});
}

NodeId Graph::truth(bool value) {
    return intern({.is_truth = true, .index = std::bit_cast<std::uint32_t>(value ? 1.0F : 0.0F)});
}

NodeId Graph::leaf(Op op, std::uint32_t index) {
    return intern({op, op == Op::field && index == field::killed, dependence_of(op, index), index});
}

NodeId Graph::add(Op op, std::array<NodeId, 3> operands, std::uint32_t index) {
    // With a constant always second, `simplified` has one case to look for.
    if ((op == Op::add || op == Op::multiply || op == Op::logical_and || op == Op::logical_or) &&
        nodes_[operands[0]].depends == 0) {
        std::swap(operands[0], operands[1]);
    }
    if (auto& swirls = tables->swirls[index / flat_curl % 2]; op == Op::curl && !swirls) {
        swirls = std::make_shared<Waves>(
            CurlNoise{.strength = 1, .size = 1, .flat = index >= flat_curl}.prepare({}));
    }
    const Node a = nodes_[operands[0]];
    const Node b = nodes_[operands[1]];
    const Node c = nodes_[operands[2]];
    const Node node{op, gives_truth(op) || (op == Op::select && b.is_truth),
                    static_cast<std::uint8_t>(a.depends | b.depends | c.depends |
                                              (op == Op::sample ? on_particle : 0)),
                    index, operands};
    if (node.depends == 0) {
        const float value = evaluate(node, a.value(), b.value(), c.value(), *tables);
        return node.is_truth ? truth(value != 0) : constant(value);
    }
    const std::optional<NodeId> simpler = simplified(node);
    return simpler ? *simpler : intern(node);
}

/// Each rule keeps the value, except perhaps for the sign of a zero.
std::optional<NodeId> Graph::simplified(const Node& node) {
    const auto [a, b, c] = node.operands;
    const auto is = [&](NodeId id, float value) {
        return nodes_[id].depends == 0 && nodes_[id].value() == value;
    };
    const auto when = [](bool holds, NodeId id) {
        return holds ? std::optional(id) : std::nullopt;
    };
    switch (node.op) {
    case Op::add:
        return when(is(b, 0), a);
    case Op::subtract:
        // As a sum, it can be fused with the product.
        if (const Node product = nodes_[b];
            product.op == Op::multiply && nodes_[product.operands[1]].depends == 0) {
            const NodeId factor = constant(-nodes_[product.operands[1]].value());
            return add(Op::add, {a, add(Op::multiply, {product.operands[0], factor})});
        }
        return when(is(b, 0), a);
    case Op::multiply:
        // A leaf is always finite.
        return is(b, 0) && operand_count(nodes_[a].op) == 0 ? b : when(is(b, 1), a);
    case Op::divide:
        return when(is(b, 1), a);
    case Op::logical_and:
        return is(b, 0) ? b : when(is(b, 1), a);
    case Op::logical_or:
        return is(b, 1) ? b : when(is(b, 0), a);
    case Op::assign:
        return when(a == b, a);
    case Op::select:
        return is(a, 0) ? c : when(is(a, 1) || b == c, b);
    default:
        return std::nullopt;
    }
}

NodeId Graph::intern(const Node& node) {
    if (const auto found = known_.find(node); found != known_.end()) {
        return found->second;
    }
    if (nodes_.size() > most_nodes_) {
        is_full_ = true;
        return 0;
    }
    nodes_.push_back(node);
    return known_[node] = static_cast<NodeId>(nodes_.size() - 1);
}

} // namespace mote::detail::language
