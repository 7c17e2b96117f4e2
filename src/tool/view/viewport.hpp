// The middle of the viewer: the effect, what is drawn with it, and the mouse that steers both.
#pragma once

#include "tool/hdr_target.hpp"
#include "tool/scene_renderer.hpp"
#include "tool/view/gizmo.hpp"
#include "tool/view/ground.hpp"
#include "tool/view/timeline.hpp"

namespace mote::tool {

class Viewport {
public:
    explicit Viewport(const Options& options);

    /// The part of the window that it fills, in pixels.
    void place(Vec2 corner, Vec2 size);
    /// Aims the camera as `mote render` would, and stands back to leave room for handles and a
    /// swing.
    void frame(const Effect& effect, const TestScene& scene);
    /// Call it before `show`, which then shows what the drag has changed.
    void follow_mouse(std::span<const LiveHandle> handles);
    /// `selected` may be null.
    void show(const Timeline& timeline, const ShownBlock* selected);

    [[nodiscard]] const Orbit& orbit() const { return orbit_; }
    [[nodiscard]] Camera camera() const { return orbit_.camera(); }
    [[nodiscard]] bool is_dragging_handle() const { return gizmo_.is_dragging(); }
    [[nodiscard]] const DrawList& list() const { return lists_[sorts_across_instances ? 1 : 0]; }
    /// Seconds that building the last list took.
    [[nodiscard]] double list_time() const { return list_time_; }

    bool shows_grid = true;
    bool shows_emitters = true;
    bool shows_colliders = true;
    bool shows_bounds = false;
    bool shows_handles = true;
    /// The light's handle.
    bool shows_light = false;
    bool sorts_across_instances;
    Vec3 background{0.05F, 0.055F, 0.07F};

    /// A unit vector, the way that the light travels.
    Vec3 light_direction;
    Vec3 light_colour;
    Vec3 ambient;
    PostProcess post;

private:
    /// All the OpenGL drawing of the scene.
    void draw_scene(const TestScene& scene);
    void draw_outlines(const Timeline& timeline, const ShownBlock* selected) const;

    const Options& options_;
    Orbit orbit_;
    HdrTarget target_;
    SceneRenderer scene_;
    Ground ground_;
    Gizmo gizmo_;
    std::array<DrawList, 2> lists_{
        DrawList({.merges_batches = true}),
        DrawList({.merges_batches = true, .sorts_across_instances = true})};
    double list_time_ = 0;
    bool is_turning_ = false;
};

} // namespace mote::tool
