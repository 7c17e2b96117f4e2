// The part of a system's code that is the same for all of an instance's particles. It is computed
// once for the instance, and again only when an input changes.
#pragma once

#include "language/ir.hpp"

namespace mote::detail::language {

class InstanceProgram {
public:
    /// Takes in a node that does not depend on the particle. Returns the register that holds it.
    std::uint32_t include(const Graph& graph, NodeId id);

    [[nodiscard]] std::size_t register_count() const { return nodes_.size(); }
    /// A `Dependence` for each kind of input that it reads.
    [[nodiscard]] std::uint8_t depends() const { return depends_; }

    /// Puts `value_of(input)` in the register of each input. Returns whether any has changed.
    bool load_inputs(std::span<float> registers, const auto& value_of) const {
        bool has_changed = false;
        for (const std::uint32_t at : inputs_) {
            const float value = value_of(nodes_[at].index);
            has_changed |= std::bit_cast<std::uint32_t>(std::exchange(registers[at], value)) !=
                           std::bit_cast<std::uint32_t>(value);
        }
        return has_changed;
    }
    /// Computes the other registers from those.
    void run(std::span<float> registers) const;

private:
    /// Their operands are registers.
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> inputs_;
    std::map<NodeId, std::uint32_t> registers_;
    std::shared_ptr<const Tables> tables_;
    std::uint8_t depends_ = 0;
};

} // namespace mote::detail::language
