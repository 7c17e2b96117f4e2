// Draws with OpenGL 3.3 or OpenGL ES 3. Link `mote::gl`.
#pragma once

#include <mote/runtime/draw_list.hpp>

namespace mote::gl {

/// Which batches to draw. Opaque ones are those whose material writes depth.
enum class Pass : std::uint8_t { all, opaque, translucent };

struct DrawOptions {
    /// A 2D texture of yours that holds the scene's depth, pixel for pixel as the framebuffer does,
    /// and is not attached to it. With 0, `soft_distance` does nothing.
    unsigned scene_depth = 0;
    Pass pass = Pass::all;
};

/// It belongs to the context that is current when it is created, which must be current whenever it
/// is used or destroyed. It draws into the current framebuffer and viewport, after your opaque
/// geometry, and leaves the context's state as it found it.
class Renderer {
public:
    static Result<Renderer> create();

    /// One that draws nothing.
    Renderer();
    ~Renderer();
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;

    void draw(const World& world, const Camera& camera, const DrawOptions& options = {});
    /// For a list that you have built yourself, with the same camera.
    void draw(const DrawList& list, const Camera& camera, const DrawOptions& options = {});

private:
    class State;

    std::unique_ptr<State> state_;
};

} // namespace mote::gl
