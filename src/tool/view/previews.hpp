// Small pictures of materials and effects, drawn by the renderer that draws the scene.
#pragma once

#include <mote/gl/renderer.hpp>

#include <map>

namespace mote::tool {

class Previews {
public:
    Previews();
    ~Previews();
    Previews(const Previews&) = delete;
    Previews& operator=(const Previews&) = delete;

    /// Call it in each frame. It frees the pictures that were not shown in the last.
    void begin_frame();

    /// These fill a square of the current ImGui window. `key` stands for what is shown. A few new
    /// pictures are drawn in each frame, and the rest stay blank until their turn.
    void show_material(const std::string& key, const std::function<Material()>& load, Vec2 corner,
                       float side);
    /// Shows the effect as it is after `seconds`. `source_at` gives where its source is at a time.
    void show_effect(const std::string& key, const std::function<Effect()>& load, float seconds,
                     const std::function<Vec3(double)>& source_at, Vec2 corner, float side);

private:
    struct Picture {
        unsigned texture = 0;
        bool was_shown = false;
    };

    /// `draw` is called with the picture as the framebuffer.
    void show(const std::string& key, Vec2 corner, float side, const std::function<void()>& draw);

    gl::Renderer renderer_;
    unsigned framebuffer_ = 0;
    std::map<std::string, Picture> pictures_;
    int drawn_in_frame_ = 0;
};

} // namespace mote::tool
