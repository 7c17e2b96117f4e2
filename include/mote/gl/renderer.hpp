// Draws with OpenGL 3.3 or OpenGL ES 3. Link `mote::gl`.
#pragma once

#include <mote/runtime/draw_list.hpp>

namespace mote::gl {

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

    void draw(const World& world, const Camera& camera);
    /// For a list that you have built yourself, with the same camera.
    void draw(const DrawList& list, const Camera& camera);

private:
    class State;

    std::unique_ptr<State> state_;
};

} // namespace mote::gl
