// Draws particles with OpenGL 3.3 or OpenGL ES 3. Link `mote::gl`.
#pragma once

#include <mote/runtime/draw_list.hpp>

namespace mote::gl {

/// Which batches to draw. A batch is opaque if its material writes depth.
enum class Pass : std::uint8_t { all, opaque, translucent };

/// Which way the camera's Y axis points in the picture that the player finally sees.
enum class YAxis : std::uint8_t {
    /// `down` if the projection is orthographic and flips Y, as a 2D game's does; otherwise `up`.
    automatic,
    /// Sprites are drawn as listed, so a projection that flips Y flips them with the whole scene.
    up,
    /// Sprites that face the camera are mirrored, so that their textures stay upright.
    down
};

struct DrawOptions {
    /// For soft particles: a 2D texture that holds the scene's depth. It must match the framebuffer
    /// pixel for pixel, and must not be attached to it. With 0, `soft_distance` does nothing.
    unsigned scene_depth = 0;
    Pass pass = Pass::all;
    /// Set this only if you use an orthographic projection and also flip it to render to a texture.
    /// The matrix alone cannot tell that flip from a 2D world whose Y runs down.
    YAxis y_axis = YAxis::automatic;
    /// For heat haze: a 2D texture that holds a copy of the scene's colour, under the same rules as
    /// `scene_depth`. With 0, haze is not drawn.
    unsigned scene_colour = 0;
    /// For systems that are `lit`. To let particles light each other, add `DrawList::lights`.
    Lighting lighting{};
};

/// Draws into the first draw buffer of the current framebuffer. Call it after drawing your opaque
/// geometry. Your viewport, scissor test, stencil test and colour mask apply.
///
/// A renderer belongs to the context that is current when it is created. That context must be
/// current whenever the renderer is used or destroyed.
///
/// It follows reversed Z, `glClipControl`, `glDepthRange` and mirrored matrices by itself. With an
/// orthographic projection, Z counts as reversed only if the depth function is also `GL_GREATER` or
/// `GL_GEQUAL`, or the depth clear value is 0.
///
/// An sRGB framebuffer gets the same pixel values as a plain one. On OpenGL ES that needs
/// `EXT_sRGB_write_control`. Without it, solid colours are the same but blending is linear.
///
/// It restores all the state that it changes, unless OpenGL cannot make your program current again.
/// Then no program is current afterwards. That happens if the program's latest link failed, or if
/// it is flagged for deletion and the context has no program pipelines (OpenGL 4.1, ES 3.1).
class Renderer {
public:
    /// Fails if there is no suitable current context, or the driver rejects the shaders.
    static Result<Renderer> create();

    /// Makes a renderer that draws nothing.
    Renderer();
    ~Renderer();
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;

    /// Draws in as few calls as it can, with `DrawListOptions::merges_batches`.
    void draw(const World& world, const Camera& camera, const DrawOptions& options = {});
    /// Draws a list that you have built yourself, in one call for each batch. Pass the camera that
    /// you built it with.
    void draw(const DrawList& list, const Camera& camera, const DrawOptions& options = {});

    /// Returns the problems that drawing has met since the last call: shaders that the driver
    /// rejected, and textures that are too large for it. Such systems are drawn as plain sprites.
    [[nodiscard]] std::vector<std::string> take_problems();

private:
    class State;

    std::unique_ptr<State> state_;
};

} // namespace mote::gl
