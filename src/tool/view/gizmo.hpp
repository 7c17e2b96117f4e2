// Draws handles over the scene, and lets the mouse drag them.
#pragma once

#include "tool/view/handles.hpp"
#include "tool/view/orbit.hpp"

#include <imgui.h>

namespace mote::tool {

/// A handle, and what dragging it does.
struct LiveHandle {
    Handle handle;
    ImU32 colour;
    /// It is called with each new value during a drag.
    std::function<void(const Value&)> apply;
    /// It is called when the handle is pressed, if it is given.
    std::function<void()> press{};
    /// The radius in pixels of a ring that is drawn in place of the handle's usual shape.
    float ring = 0;
};

class Gizmo {
public:
    /// How long an arrow is in the scene.
    [[nodiscard]] static float reach_in(const Orbit& orbit) {
        return 62 * orbit.units_per_pixel(orbit.distance);
    }

    /// Of several handles under the mouse, the earliest in the list is taken.
    void follow_mouse(const Orbit& orbit, std::span<const LiveHandle> handles);
    /// The same handles, or during a drag only the one that is held.
    void draw(const Orbit& orbit) const;
    [[nodiscard]] bool is_dragging() const { return drag_.has_value(); }

private:
    struct Drag {
        /// As it was when it was pressed.
        LiveHandle handle;
        Vec2 start;
        Vec3 shift{0, 0, 0};
    };

    void follow_drag(const Orbit& orbit);

    std::vector<LiveHandle> shown_;
    /// One of those, or null.
    const LiveHandle* hovered_ = nullptr;
    std::optional<Drag> drag_;
};

} // namespace mote::tool
