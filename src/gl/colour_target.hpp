// The draw buffer that particles go to: its blending and its colour encoding.
#pragma once

#include "gl/features.hpp"

#include <array>

namespace mote::gl {

/// While it lives, only the first draw buffer is written, with blending on and, where the context
/// allows, no sRGB encoding. It then restores the host's state.
class ColourTarget {
public:
    /// Source and destination for colour, and then for alpha.
    using Factors = std::array<GLenum, 4>;

    explicit ColourTarget(const Features& features);
    ~ColourTarget();
    ColourTarget(const ColourTarget&) = delete;
    ColourTarget& operator=(const ColourTarget&) = delete;

    void set_factors(const Factors& factors) const;
    /// True if sRGB encoding cannot be switched off, so that the shader must write linear colours.
    [[nodiscard]] bool needs_linear_colour() const;
    /// True unless it holds floats: OpenGL then clamps a colour to 0 to 1 before it blends.
    [[nodiscard]] bool clamps_colour() const;

private:
    /// For colour and for alpha.
    using Equations = std::array<GLenum, 2>;

    /// Of the first draw buffer. It is 0 if that has no image.
    [[nodiscard]] GLint attachment_parameter(GLenum name) const;
    void set_blending(bool enabled) const;
    void set_equations(const Equations& equations) const;

    const Features& features_;
    bool was_blending_ = glIsEnabled(GL_BLEND) == GL_TRUE;
    bool was_encoding_ =
        features_.srgb_write_control && glIsEnabled(GL_FRAMEBUFFER_SRGB) == GL_TRUE;
    Factors factors_{get_integer(GL_BLEND_SRC_RGB), get_integer(GL_BLEND_DST_RGB),
                     get_integer(GL_BLEND_SRC_ALPHA), get_integer(GL_BLEND_DST_ALPHA)};
    Equations equations_{get_integer(GL_BLEND_EQUATION_RGB), get_integer(GL_BLEND_EQUATION_ALPHA)};
    /// OpenGL names no more than 16.
    std::array<GLenum, 16> draw_buffers_{};
    GLsizei draw_buffer_count_ = 0;
};

} // namespace mote::gl
