#include "tool/canvas.hpp"

#include "tool/options.hpp"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <algorithm>
#include <array>

namespace mote::tool {

namespace {

/// Mesa's surfaceless platform, or failing that the first device that a vendor's driver offers.
EGLDisplay open_display() {
    const auto has = [](const char* extension) {
        return epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
    };
    const auto try_open = [](EGLenum platform, void* native) {
        EGLDisplay display = eglGetPlatformDisplayEXT(platform, native, nullptr);
        return display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) == EGL_TRUE
                   ? display
                   : EGL_NO_DISPLAY;
    };
    EGLDisplay display = has("EGL_MESA_platform_surfaceless")
                             ? try_open(EGL_PLATFORM_SURFACELESS_MESA, nullptr)
                             : EGL_NO_DISPLAY;
    EGLDeviceEXT device = nullptr;
    EGLint devices = 0;
    if (display == EGL_NO_DISPLAY && has("EGL_EXT_platform_device") &&
        eglQueryDevicesEXT(1, &device, &devices) == EGL_TRUE && devices > 0) {
        display = try_open(EGL_PLATFORM_DEVICE_EXT, device);
    }
    return display;
}

void attach_renderbuffer(GLenum attachment, GLenum format, GLsizei width, GLsizei height) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

} // namespace

Canvas::Canvas(std::size_t width, std::size_t height, Api api)
    : width_(width), height_(height), display_(open_display()) {
    const bool is_desktop = api == Api::desktop;
    if (display_ != EGL_NO_DISPLAY &&
        eglBindAPI(is_desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API) == EGL_TRUE) {
        for (const auto [major, minor] : is_desktop ? desktop_versions : embedded_versions) {
            const std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                                   major,
                                                   EGL_CONTEXT_MINOR_VERSION,
                                                   minor,
                                                   is_desktop ? EGL_CONTEXT_OPENGL_PROFILE_MASK
                                                              : EGL_NONE,
                                                   EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                   EGL_NONE};
            if (context_ == EGL_NO_CONTEXT) {
                context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                            attributes.data());
            }
        }
    }
    if (context_ == EGL_NO_CONTEXT ||
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) != EGL_TRUE) {
        throw Stop("cannot start OpenGL 3.3 through EGL; on Debian, install libegl1, libegl-mesa0, "
                   "libgl1 and libgl1-mesa-dri");
    }
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, static_cast<GLsizei>(width),
                        static_cast<GLsizei>(height));
    attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, static_cast<GLsizei>(width),
                        static_cast<GLsizei>(height));
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Stop("OpenGL cannot make a picture of that size");
    }
    glViewport(0, 0, static_cast<GLsizei>(width), static_cast<GLsizei>(height));
}

Canvas::~Canvas() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

void Canvas::clear(Vec3 background, float alpha) {
    glClearColor(background.x, background.y, background.z, alpha);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

Image Canvas::read() const {
    Image image{width_, height_, std::vector<std::uint8_t>(4 * width_ * height_)};
    glReadPixels(0, 0, static_cast<GLsizei>(width_), static_cast<GLsizei>(height_), GL_RGBA,
                 GL_UNSIGNED_BYTE, image.rgba.data());
    const auto row = [&](std::size_t index) { return image.rgba.data() + 4 * width_ * index; };
    for (std::size_t top = 0; top < height_ / 2; ++top) {
        std::swap_ranges(row(top), row(top + 1), row(height_ - 1 - top));
    }
    return image;
}

} // namespace mote::tool
