#include "gl/colour_target.hpp"

namespace mote::gl {

ColourTarget::ColourTarget(const Features& features) : features_(features) {
    const auto most = std::min<std::size_t>(get_integer(GL_MAX_DRAW_BUFFERS), draw_buffers_.size());
    for (GLuint index = 0; index < most; ++index) {
        draw_buffers_[index] = get_integer(GL_DRAW_BUFFER0 + index);
        if (draw_buffers_[index] != GL_NONE) {
            draw_buffer_count_ = static_cast<GLsizei>(index + 1);
        }
    }
    // The shader has one output, so other buffers would get undefined values.
    if (draw_buffer_count_ > 1) {
        glDrawBuffers(1, draw_buffers_.data());
    }
    // Effects are authored with sRGB values that are blended as they are.
    if (was_encoding_) {
        glDisable(GL_FRAMEBUFFER_SRGB);
    }
    set_blending(true);
    set_equations({GL_FUNC_ADD, GL_FUNC_ADD});
}

ColourTarget::~ColourTarget() {
    set_factors(factors_);
    set_equations(equations_);
    set_blending(was_blending_);
    if (was_encoding_) {
        glEnable(GL_FRAMEBUFFER_SRGB);
    }
    if (draw_buffer_count_ > 1) {
        glDrawBuffers(draw_buffer_count_, draw_buffers_.data());
    }
}

GLint ColourTarget::attachment_parameter(GLenum name) const {
    GLenum attachment = draw_buffers_[0];
    // Desktop OpenGL names a window's buffers only by their sides here.
    if (epoxy_is_desktop_gl() && attachment < GL_COLOR_ATTACHMENT0) {
        attachment =
            attachment == GL_BACK || attachment == GL_BACK_LEFT ? GL_BACK_LEFT : GL_FRONT_LEFT;
    }
    const auto query = [&](GLenum parameter) {
        GLint value = 0;
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, parameter, &value);
        return value;
    };
    return draw_buffers_[0] != GL_NONE && query(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE
               ? query(name)
               : 0;
}

bool ColourTarget::needs_linear_colour() const {
    return !features_.srgb_write_control &&
           attachment_parameter(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
}

bool ColourTarget::clamps_colour() const {
    return attachment_parameter(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) != GL_FLOAT;
}

// The calls without an index would overwrite the state of every draw buffer.

void ColourTarget::set_blending(bool enabled) const {
    if (features_.indexed_blend_enable) {
        (enabled ? glEnablei : glDisablei)(GL_BLEND, 0);
    } else {
        set_enabled(GL_BLEND, enabled);
    }
}

void ColourTarget::set_factors(const Factors& factors) const {
    if (features_.indexed_blend_function) {
        glBlendFuncSeparatei(0, factors[0], factors[1], factors[2], factors[3]);
    } else {
        glBlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    }
}

void ColourTarget::set_equations(const Equations& equations) const {
    const auto [colour, alpha] = equations;
    // The `Separate` calls reject the equations of KHR_blend_equation_advanced.
    if (features_.indexed_blend_function) {
        colour == alpha ? glBlendEquationi(0, colour) : glBlendEquationSeparatei(0, colour, alpha);
    } else {
        colour == alpha ? glBlendEquation(colour) : glBlendEquationSeparate(colour, alpha);
    }
}

} // namespace mote::gl
