// Builds the tree of boxes around the host's obstacles, and keeps it fitted as they move.
#pragma once

#include "runtime/storage/memory.hpp"

#include <mote/behaviours/detail/body_tree.hpp>

namespace mote::detail {

class BroadPhase {
public:
    explicit BroadPhase(Memory& memory) : nodes_(memory), leaves_(memory) {}

    [[nodiscard]] bool reserve(std::size_t bodies) {
        return nodes_.reserve(2 * bodies) && leaves_.reserve(bodies);
    }

    /// There must be room. The tree keeps its shape while that suits the bodies; what particles
    /// hit never depends on the shape.
    void fit(std::span<const Body> bodies);

    [[nodiscard]] std::span<const BodyNode> tree() const { return nodes_; }

private:
    struct Leaf {
        Vec3 centre;
        std::uint32_t body;
        bool is_endless;
    };

    void add_nodes(std::span<Leaf> leaves);
    /// Returns the sum of the bounded nodes' sizes, which searching takes more time with.
    double refit(std::span<const Body> bodies);

    Buffer<BodyNode> nodes_;
    Buffer<Leaf> leaves_;
    double cost_when_built_ = 0;
};

} // namespace mote::detail
