// The broad phase for the host's obstacles: a tree of bounding boxes.
#pragma once

#include <mote/behaviours/detail/body.hpp>

#include <span>

namespace mote::detail {

/// A tree's nodes are listed depth first, so a node's first child follows it.
struct BodyNode {
    /// It holds its bodies when the update ends.
    Vec3 low;
    Vec3 high;
    /// The fastest that any of them moves along an axis.
    float speed;
    /// The first node that is not below it. For a leaf, that is the very next.
    std::uint32_t next;
    /// For a leaf.
    std::uint32_t body;
};

/// Whether a ball may reach a node's bodies in the `ago` seconds before the update ends.
template <class N>
MOTE_INLINE auto reaches(const auto& node, const Body::Ball<N>& ball, N ago) {
    const Vector3<N> gap = maximum(node.low - ball.centre, ball.centre - node.high);
    return maximum(maximum(gap.x, gap.y), gap.z) <= ball.radius + ago * node.speed;
}

/// Calls `visit(body, is_near)` for each body that some lane's path may reach, in no set order.
template <class N>
MOTE_FUSE void for_near_bodies(std::span<const BodyNode> tree, const Path<N>& path, bool crosses,
                               const Response& response, const auto& visit) {
    if (tree.empty()) {
        return;
    }
    const Body::Ball<N> ball = Body::ball_around(path, crosses, response);
    const N ago = path.seconds + path.surroundings.lag;
    for (std::size_t index = 0; index < tree.size();) {
        const BodyNode& node = tree[index++];
        const auto is_near = reaches(node, ball, ago);
        if (!any(is_near)) {
            index = node.next;
        } else if (node.next == index) {
            visit(node.body, is_near);
        }
    }
}

} // namespace mote::detail
