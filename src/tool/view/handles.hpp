// The points in the scene that can be dragged to change a block's attributes.
#pragma once

#include "tool/view/shown_system.hpp"

namespace mote::tool {

struct Handle {
    enum class Kind : std::uint8_t {
        /// A place, with an arrow for each axis.
        position,
        /// One of several places, which has no arrows.
        point,
        /// The tip of a direction or of a force.
        arrow,
        size,
        rotation
    };

    Kind kind;
    std::string attribute;
    Vec3 place;
    /// What it sticks out from, or turns around.
    Vec3 anchor;
    /// The unit vector along which it slides. With zero it moves freely.
    Vec3 track;
    /// The attribute's value once the handle has moved so far.
    std::function<Value(Vec3 shift)> value_after;
};

struct HandleScene {
    Vec3 source{0, 0, 0};
    /// How long an arrow is, in the scene's units.
    float reach = 1;
    /// Whether the block's system has `local_space`.
    bool is_local = false;
};

/// They come from the attributes' types and units. An attribute with an expression has none.
std::vector<Handle> handles_of(const ShownBlock& block, const HandleScene& scene);

/// For a place whose value is `value`, and which stands at `origin` + `value`.
Handle position_handle(std::string attribute, Vec3 value, Vec3 origin, float reach);
/// For a direction, whose value stays a unit vector.
Handle direction_handle(std::string attribute, Vec3 value, Vec3 anchor, float length);

} // namespace mote::tool
