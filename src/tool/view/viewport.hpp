// The middle of the viewer: the effect, what is drawn with it, and the mouse that steers both.
#pragma once

#include "tool/scene_depth.hpp"
#include "tool/view/orbit.hpp"
#include "tool/view/timeline.hpp"

namespace mote::tool {

class Viewport {
public:
    explicit Viewport(const Options& options);

    /// Aims the camera as `mote render` would.
    void frame(const Effect& effect);
    /// Into a part of the window, in pixels. The timeline must last until the frame ends.
    void show(Timeline& timeline, Vec2 corner, Vec2 size);

    [[nodiscard]] const DrawList& list() const { return list_; }
    /// Seconds that building the last list took.
    [[nodiscard]] double list_time() const { return list_time_; }

    bool shows_grid = true;
    bool shows_emitters = true;
    bool shows_colliders = true;
    bool shows_bounds = false;
    Vec3 background{0.05F, 0.055F, 0.07F};

private:
    void follow_mouse(Timeline& timeline, Vec3 source);
    void draw_particles();

    const Options& options_;
    Orbit orbit_;
    gl::Renderer renderer_;
    SceneDepth depth_;
    DrawList list_;
    double list_time_ = 0;
    enum class Drag : std::uint8_t { none, source, camera } drag_ = Drag::none;
};

} // namespace mote::tool
