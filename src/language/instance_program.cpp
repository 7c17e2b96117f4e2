#include "language/instance_program.hpp"

#include <cassert>
#include <set>

namespace mote::detail::language {

std::uint32_t InstanceProgram::include(const Graph& graph, NodeId id) {
    assert((graph[id].depends & on_particle) == 0);
    tables_ = graph.tables;
    depends_ |= graph[id].depends;
    std::set<NodeId> missing;
    for (std::vector due{id}; !due.empty();) {
        const NodeId next = due.back();
        due.pop_back();
        if (!registers_.contains(next) && missing.insert(next).second) {
            due.insert(due.end(), graph[next].operands.begin(), graph[next].operands.end());
        }
    }
    for (const NodeId next : missing) {
        const auto at = registers_[next] = static_cast<std::uint32_t>(nodes_.size());
        Node& node = nodes_.emplace_back(graph[next]);
        for (NodeId& operand : node.operands) {
            operand = registers_[operand];
        }
        if (node.op == Op::input) {
            inputs_.push_back(at);
        }
    }
    return registers_[id];
}

void InstanceProgram::run(std::span<float> registers) const {
    for (std::size_t at = 0; at < nodes_.size(); ++at) {
        const Node& node = nodes_[at];
        const auto [a, b, c] = node.operands;
        if (node.op == Op::constant) {
            registers[at] = node.value();
        } else if (node.op != Op::input) {
            registers[at] = evaluate(node, registers[a], registers[b], registers[c], *tables_);
        }
    }
}

} // namespace mote::detail::language
