#include "runtime/collision/broad_phase.hpp"

#include <mote/runtime/transform.hpp>

namespace mote::detail {

namespace {

Bounds box_around(const Body& body) {
    if (body.solid.is_endless()) {
        return {Bounds{}.max, Bounds{}.min};
    }
    const Frame<float>& frame = body.frame;
    Vec3 middle = (body.solid.low() + body.solid.high()) * 0.5F;
    Vec3 half = body.solid.high() - middle;
    if (body.turns_a_second != 0) {
        half = Vec3{1, 1, 1} * length(absolute(middle) + half);
        middle = {0, 0, 0};
    } else {
        middle = frame.direction_out(middle);
        half = absolute(frame.x) * half.x + absolute(frame.y) * half.y + absolute(frame.z) * half.z;
    }
    half += 16 * (rounding_of(frame.origin) + rounding_of(middle) + rounding_of(half));
    return {frame.origin + middle - half, frame.origin + middle + half};
}

} // namespace

void BroadPhase::fit(std::span<const Body> bodies) {
    constexpr double worst_growth = 1.5;
    if (bodies.size() == leaves_.size() && refit(bodies) <= worst_growth * cost_when_built_) {
        return;
    }
    nodes_.clear();
    leaves_.clear();
    for (const Body& body : bodies) {
        leaves_.push_reserved({body.frame.origin, static_cast<std::uint32_t>(leaves_.size()),
                               body.solid.is_endless()});
    }
    if (!bodies.empty()) {
        add_nodes(leaves_);
    }
    cost_when_built_ = refit(bodies);
}

/// Parts the endless bodies from the others, or else halves them along the widest axis.
void BroadPhase::add_nodes(std::span<Leaf> leaves) {
    const std::size_t end = nodes_.size() + 2 * leaves.size() - 1;
    nodes_.push_reserved({{}, {}, 0, static_cast<std::uint32_t>(end), leaves.front().body});
    if (leaves.size() == 1) {
        return;
    }
    auto middle = std::ranges::partition(leaves, &Leaf::is_endless).begin();
    if (middle == leaves.begin() || middle == leaves.end()) {
        Bounds centres;
        for (const Leaf& leaf : leaves) {
            centres.include({leaf.centre, leaf.centre});
        }
        const Vec3 size = centres.max - centres.min;
        const auto axis = size.x >= maximum(size.y, size.z) ? &Vec3::x
                          : size.y >= size.z                ? &Vec3::y
                                                            : &Vec3::z;
        middle = leaves.begin() + std::ssize(leaves) / 2;
        std::ranges::nth_element(leaves, middle, {},
                                 [&](const Leaf& leaf) { return leaf.centre.*axis; });
    }
    add_nodes({leaves.begin(), middle});
    add_nodes({middle, leaves.end()});
}

double BroadPhase::refit(std::span<const Body> bodies) {
    double cost = 0;
    for (std::size_t index = nodes_.size(); index-- > 0;) {
        BodyNode& node = nodes_[index];
        if (node.next == index + 1) {
            const Body& body = bodies[node.body];
            const Bounds box = box_around(body);
            const Vec3 speeds = absolute(body.velocity);
            node = {box.min, box.max, 1.001F * std::max({speeds.x, speeds.y, speeds.z}), node.next,
                    node.body};
            continue;
        }
        const BodyNode& first = nodes_[index + 1];
        const BodyNode& second = nodes_[first.next];
        node.low = minimum(first.low, second.low);
        node.high = maximum(first.high, second.high);
        node.speed = maximum(first.speed, second.speed);
        const Vec3 size = node.high - node.low;
        cost += size.x < Bounds::endless ? size.x + size.y + size.z : 0;
    }
    return cost;
}

} // namespace mote::detail
