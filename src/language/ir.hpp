// The intermediate representation (IR) of a system's code. It has no branches and no vectors: an
// `if` has become selects, and a vector a node for each component.
#pragma once

#include "language/operations.hpp"

#include <map>

namespace mote::detail::language {

/// The numbers that an instance gives its code. A vector's components follow one another.
namespace input {
inline constexpr std::uint32_t time = 0;
inline constexpr std::uint32_t scale = 1;
inline constexpr std::uint32_t origin = 2;
/// The origin's velocity.
inline constexpr std::uint32_t drift = 5;
/// The instance's three axes in the world, and the world's in the instance.
inline constexpr std::uint32_t axes = 8;
inline constexpr std::uint32_t inverse_axes = 17;
/// Each named parameter has four.
inline constexpr std::uint32_t first_parameter = 26;
} // namespace input

/// The numbers that a particle has.
namespace field {
inline constexpr std::uint32_t position = 0;
inline constexpr std::uint32_t velocity = 3;
inline constexpr std::uint32_t colour = 6;
inline constexpr std::uint32_t alpha = 9;
inline constexpr std::uint32_t size = 10;
inline constexpr std::uint32_t rotation = 12;
inline constexpr std::uint32_t cell = 13;
inline constexpr std::uint32_t life = 14;
inline constexpr std::uint32_t age = 15;
inline constexpr std::uint32_t id = 16;
inline constexpr std::uint32_t killed = 17;
/// A pixel's place on its sprite.
inline constexpr std::uint32_t uv = 18;
/// Each attribute has four.
inline constexpr std::uint32_t first_attribute = 20;
} // namespace field

/// Bits for what a node's value depends on. With none, it is a constant.
enum Dependence : std::uint8_t { on_parameters = 1, on_time = 2, on_pose = 4, on_particle = 8 };

/// A node's place in its graph. Its operands come before it.
using NodeId = std::uint32_t;

struct Node {
    Op op = Op::constant;
    bool is_truth = false;
    std::uint8_t depends = 0;
    /// For a constant, the bits of its value.
    std::uint32_t index = 0;
    /// Those beyond its count are node 0.
    std::array<NodeId, 3> operands{};

    [[nodiscard]] float value() const { return std::bit_cast<float>(index); }
    auto operator<=>(const Node&) const = default;
};

/// Computes one operation that has operands.
float evaluate(const Node& node, float a, float b, float c, const Tables& tables);

/// Builds nodes. It folds constants, and makes each distinct node once.
class Graph {
public:
    explicit Graph(std::size_t most_nodes) : most_nodes_(most_nodes) { constant(0); }

    NodeId constant(float value);
    NodeId truth(bool value);
    NodeId leaf(Op op, std::uint32_t index = 0);
    NodeId add(Op op, std::array<NodeId, 3> operands, std::uint32_t index = 0);

    [[nodiscard]] const Node& operator[](NodeId id) const { return nodes_[id]; }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    [[nodiscard]] std::size_t most_nodes() const { return most_nodes_; }
    /// A node has been refused for the limit, so what has been built since is wrong.
    [[nodiscard]] bool is_full() const { return is_full_; }

    std::shared_ptr<Tables> tables = std::make_shared<Tables>();

private:
    NodeId intern(const Node& node);
    std::optional<NodeId> simplified(const Node& node);

    std::vector<Node> nodes_;
    std::map<Node, NodeId> known_;
    std::size_t most_nodes_;
    bool is_full_ = false;
};

/// The value that a block of code leaves in one of the particle's fields.
struct Write {
    std::uint32_t field;
    NodeId value;
};

} // namespace mote::detail::language
