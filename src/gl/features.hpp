// What a context offers beyond OpenGL 3.3 and OpenGL ES 3.0. A host can have set the state of a
// feature only where it exists, and to query it elsewhere is an error.
#pragma once

#include <epoxy/gl.h>

#include <algorithm>

namespace mote::gl {

/// Of the context that is current when it is made.
struct Features {
    static constexpr int never = 1000;

    /// The versions are those that made the feature core, as in 45 for 4.5.
    static bool has(int desktop, int embedded, std::initializer_list<const char*> extensions) {
        return epoxy_gl_version() >= (epoxy_is_desktop_gl() ? desktop : embedded) ||
               std::ranges::any_of(extensions, epoxy_has_gl_extension);
    }

    bool clip_control = has(45, never, {"GL_ARB_clip_control", "GL_EXT_clip_control"});
    bool srgb_write_control = has(30, never, {"GL_EXT_sRGB_write_control"});
    bool program_pipelines = has(41, 31, {"GL_ARB_separate_shader_objects"});
    bool indexed_blend_enable =
        has(30, 32, {"GL_OES_draw_buffers_indexed", "GL_EXT_draw_buffers_indexed"});
    bool indexed_blend_function = has(40, 32,
                                      {"GL_ARB_draw_buffers_blend", "GL_OES_draw_buffers_indexed",
                                       "GL_EXT_draw_buffers_indexed"});
};

inline GLuint get_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return static_cast<GLuint>(value);
}

inline void set_enabled(GLenum capability, bool enabled) {
    (enabled ? glEnable : glDisable)(capability);
}

} // namespace mote::gl
