#include "language/bytecode.hpp"

namespace mote::detail::language {

namespace {

class Lowering {
public:
    Lowering(const Graph& graph, std::span<const Write> writes, InstanceProgram& instance)
        : graph_(graph), writes_(writes), instance_(instance) {}

    Bytecode run() {
        code_.tables = graph_.tables;
        find_needed();
        fuse();
        for (auto& [id, step] : steps_) {
            fuse_assignment(step);
        }
        for (const auto& [id, step] : steps_) {
            for (const NodeId operand : step.inputs()) {
                steps_[operand].last_use = id;
            }
        }
        for (const Write& write : writes_) {
            steps_[write.value].last_use = std::numeric_limits<NodeId>::max();
        }
        for (auto& [id, step] : steps_) {
            if (is_computed(step.node)) {
                emit(id, step);
            } else {
                step.slot = slot_for_given(id, step.node);
            }
        }
        for (const Write& write : writes_) {
            Bytecode::Field& target = field_of(write.field);
            target.is_written = true;
            if (const Slot slot = *steps_[write.value].slot; slot != target.slot) {
                code_.instructions.push_back(
                    {Op::copy, true, 0, {target.slot}, {slot, slot, slot}});
            }
        }
        return std::move(code_);
    }

private:
    struct Step {
        Node node;
        std::size_t uses = 0;
        NodeId last_use = 0;
        std::optional<Slot> slot{};
        bool has_own_slot = false;
        /// As an `Instruction` has them.
        std::optional<NodeId> old{};
        std::optional<NodeId> factor{};
        std::optional<NodeId> drag{};

        [[nodiscard]] std::vector<NodeId> inputs() const {
            std::vector<NodeId> all(operands_of(node).begin(), operands_of(node).end());
            for (const auto& extra : {old, factor, drag}) {
                if (extra) {
                    all.push_back(*extra);
                }
            }
            return all;
        }
    };

    static bool is_computed(const Node& node) {
        return (node.depends & on_particle) != 0 && node.op != Op::field && node.op != Op::dt;
    }

    static std::span<const NodeId> operands_of(const Node& node) {
        return std::span(node.operands).first(is_computed(node) ? operand_count(node.op) : 0);
    }

    void find_needed() {
        std::vector<NodeId> due;
        std::ranges::transform(writes_, std::back_inserter(due), &Write::value);
        while (!due.empty()) {
            const NodeId id = due.back();
            due.pop_back();
            if (steps_.try_emplace(id, Step{graph_[id]}).first->second.uses++ == 0) {
                std::ranges::copy(operands_of(graph_[id]), std::back_inserter(due));
            }
        }
    }

    /// Null unless it is such an operation, and nothing else needs its result.
    [[nodiscard]] const Node* fusable(NodeId id, Op op) const {
        const Step& step = steps_.find(id)->second;
        return step.uses == 1 && step.node.op == op && is_computed(step.node) ? &step.node
                                                                              : nullptr;
    }

    /// A pass over the tile costs more than most operations, so pairs of them share one.
    void fuse() {
        for (const auto& [outer, inner, fused] :
             {std::array{Op::add, Op::multiply, Op::multiply_add},
              std::array{Op::multiply, Op::multiply, Op::multiply_twice},
              std::array{Op::multiply, Op::subtract, Op::subtract_multiply},
              std::array{Op::minimum, Op::maximum, Op::clamp}}) {
            for (auto& [id, step] : steps_) {
                Node& node = step.node;
                for (std::size_t side = 2; side-- > 0 && node.op == outer && is_computed(node);) {
                    const NodeId taken = node.operands[side];
                    const NodeId other = node.operands[1 - side];
                    const Node* first = fusable(taken, inner);
                    if (first != nullptr && (side == 0 || outer != Op::minimum)) {
                        node.op = fused;
                        node.operands = {first->operands[0], first->operands[1], other};
                        steps_.erase(taken);
                    }
                }
            }
        }
    }

    /// An assignment becomes the last part of the instruction that computes its value.
    void fuse_assignment(Step& step) {
        if (step.node.op != Op::assign || !is_computed(step.node)) {
            return;
        }
        NodeId value = step.node.operands[0];
        step.old = step.node.operands[1];
        if (const Node* sum = fusable(value, Op::multiply_add);
            sum != nullptr && sum->operands[2] == step.old) {
            const auto [a, b, old] = sum->operands;
            const bool is_swapped = !is_computed(graph_[a]) && graph_[a].op != Op::field;
            steps_.erase(value);
            value = is_swapped ? b : a;
            step.factor = is_swapped ? a : b;
            value = fuse_drag(step, value);
        }
        if (const Step& first = steps_[value];
            is_cheap(first.node.op) && !first.old && fusable(value, first.node.op) != nullptr) {
            step.node = first.node;
            steps_.erase(value);
        } else {
            step.node = {.op = Op::copy, .depends = on_particle, .operands = {value}};
        }
    }

    /// If the rate is `old * drag + force`, gives the step that drag and returns the force.
    /// Otherwise it returns the rate.
    NodeId fuse_drag(Step& step, NodeId rate) {
        const Node* sum = fusable(rate, Op::multiply_add);
        if (sum == nullptr || sum->operands[0] != step.old ||
            (graph_[sum->operands[1]].depends & on_particle) != 0) {
            return rate;
        }
        const auto [old, drag, force] = sum->operands;
        step.drag = drag;
        steps_.erase(rate);
        return force;
    }

    Slot new_slot() { return static_cast<Slot>(code_.slot_count++); }

    Bytecode::Field& field_of(std::uint32_t field) {
        const auto found = std::ranges::find(code_.fields, field, &Bytecode::Field::field);
        return found != code_.fields.end()
                   ? *found
                   : code_.fields.emplace_back(Bytecode::Field{new_slot(), field});
    }

    Slot slot_for_given(NodeId id, const Node& node) {
        if (node.op == Op::field) {
            return field_of(node.index).slot;
        }
        const Slot slot = new_slot();
        if (node.op == Op::dt) {
            code_.dt = slot;
        } else if (node.depends == 0) {
            code_.constants.push_back({slot, node.value()});
        } else {
            code_.uniforms.push_back({slot, instance_.include(graph_, id)});
        }
        return slot;
    }

    Slot temporary(Step& step) {
        step.has_own_slot = true;
        if (free_.empty()) {
            return *(step.slot = new_slot());
        }
        step.slot = free_.back();
        free_.pop_back();
        return *step.slot;
    }

    /// The slot of the field that it is the last value of, if nothing later reads the old one.
    std::optional<Slot> slot_in_place(NodeId id) {
        const auto write = std::ranges::find(writes_, id, &Write::value);
        if (write == writes_.end()) {
            return std::nullopt;
        }
        const auto old = old_values_.find(write->field);
        return old != old_values_.end() && steps_[old->second].last_use <= id
                   ? steps_[old->second].slot
                   : std::nullopt;
    }

    void emit(NodeId id, Step& step) {
        const Node& node = step.node;
        for (const NodeId operand : step.inputs()) {
            if (const Node& given = steps_[operand].node; given.op == Op::field) {
                old_values_[given.index] = operand;
            }
        }
        if (!step.slot) {
            step.slot = node.op != Op::curl ? slot_in_place(id) : std::nullopt;
            Instruction instruction{node.op, step.slot.has_value(), node.index, {}, {}};
            instruction.targets[0] = step.slot ? *step.slot : temporary(step);
            for (std::size_t index = 0; index < 3 && node.op != Op::random; ++index) {
                instruction.operands[index] =
                    *steps_[node.operands[index < operand_count(node.op) ? index : 0]].slot;
            }
            instruction.old = step.old ? steps_[*step.old].slot : std::nullopt;
            instruction.factor = step.factor ? steps_[*step.factor].slot : std::nullopt;
            instruction.drag = step.drag ? steps_[*step.drag].slot : std::nullopt;
            if (node.op == Op::curl) {
                target_all_components(id, instruction);
            }
            code_.draws |= node.op == Op::random;
            code_.instructions.push_back(instruction);
        }
        // They are freed last, since an operand may be one block that stands for all.
        for (const NodeId operand : step.inputs()) {
            if (Step& used = steps_[operand];
                used.last_use == id && std::exchange(used.has_own_slot, false)) {
                free_.push_back(*used.slot);
            }
        }
    }

    /// One instruction computes a curl's three components, whose nodes follow one another.
    void target_all_components(NodeId id, Instruction& instruction) {
        const Node first = graph_[id];
        const Slot own = instruction.targets[0];
        unused_ = unused_ ? unused_ : new_slot();
        instruction.targets.fill(*unused_);
        instruction.targets[first.index % flat_curl] = own;
        for (std::uint32_t ahead = 1; first.index % flat_curl + ahead < 3; ++ahead) {
            const auto next = steps_.find(id + ahead);
            if (next != steps_.end() && next->second.node.op == Op::curl &&
                next->second.node.operands == first.operands &&
                next->second.node.index == first.index + ahead) {
                instruction.targets[first.index % flat_curl + ahead] = temporary(next->second);
            }
        }
    }

    const Graph& graph_;
    std::span<const Write> writes_;
    InstanceProgram& instance_;
    /// The nodes that are needed, in an order in which they can be computed.
    std::map<NodeId, Step> steps_;
    /// For each field that has been read so far, its node.
    std::map<std::uint32_t, NodeId> old_values_;
    std::vector<Slot> free_;
    std::optional<Slot> unused_;
    Bytecode code_;
};

} // namespace

Bytecode lower(const Graph& graph, std::span<const Write> writes, InstanceProgram& instance) {
    return Lowering(graph, writes, instance).run();
}

} // namespace mote::detail::language
