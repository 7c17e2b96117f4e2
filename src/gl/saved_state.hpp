// Restores the host's bindings, and its depth, culling and unpacking state.
#pragma once

#include "gl/features.hpp"
#include "runtime/shaders/shader_plan.hpp"

#include <array>

namespace mote::gl {

/// While it lives, texture unit 0 is active and pixels unpack tightly from client memory.
class SavedState {
public:
    /// It keeps the bindings of the first `units` texture units.
    explicit SavedState(std::size_t units = 1) : units_(static_cast<GLuint>(units)) {
        for (GLuint unit = units_; unit-- > 0;) {
            glActiveTexture(GL_TEXTURE0 + unit);
            textures_[unit] = get_integer(GL_TEXTURE_BINDING_2D);
            samplers_[unit] = get_integer(GL_SAMPLER_BINDING);
        }
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        for (auto& [name, value] : unpacking_) {
            glGetIntegerv(name, &value);
            glPixelStorei(name, name == GL_UNPACK_ALIGNMENT ? 1 : 0);
        }
        for (auto& [name, enabled] : capabilities_) {
            enabled = glIsEnabled(name) == GL_TRUE;
        }
    }

    ~SavedState() {
        for (const auto& [name, enabled] : capabilities_) {
            set_enabled(name, enabled);
        }
        for (const auto& [name, value] : unpacking_) {
            glPixelStorei(name, value);
        }
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
        for (GLuint unit = 0; unit < units_; ++unit) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindSampler(unit, samplers_[unit]);
            glBindTexture(GL_TEXTURE_2D, textures_[unit]);
        }
        glActiveTexture(active_texture_);
        glBindVertexArray(vertex_array_);
        glBindBuffer(GL_ARRAY_BUFFER, array_buffer_);
        glDepthMask(static_cast<GLboolean>(depth_mask_));
        glDepthFunc(depth_function_);
        glCullFace(cull_face_);
        glFrontFace(front_face_);
    }

    SavedState(const SavedState&) = delete;
    SavedState& operator=(const SavedState&) = delete;

private:
    static constexpr std::size_t most_units =
        detail::first_unit_slot + std::max(Material::most_units, BatchPart::most_textures);

    GLuint units_;

    GLenum active_texture_ = get_integer(GL_ACTIVE_TEXTURE);
    std::array<GLuint, most_units> textures_{};
    std::array<GLuint, most_units> samplers_{};
    GLuint vertex_array_ = get_integer(GL_VERTEX_ARRAY_BINDING);
    GLuint array_buffer_ = get_integer(GL_ARRAY_BUFFER_BINDING);
    GLuint unpack_buffer_ = get_integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
    GLuint depth_mask_ = get_integer(GL_DEPTH_WRITEMASK);
    GLenum depth_function_ = get_integer(GL_DEPTH_FUNC);
    GLenum cull_face_ = get_integer(GL_CULL_FACE_MODE);
    GLenum front_face_ = get_integer(GL_FRONT_FACE);
    std::array<std::pair<GLenum, bool>, 2> capabilities_{
        {{GL_DEPTH_TEST, false}, {GL_CULL_FACE, false}}};
    std::array<std::pair<GLenum, GLint>, 4> unpacking_{{{GL_UNPACK_ALIGNMENT, 0},
                                                        {GL_UNPACK_ROW_LENGTH, 0},
                                                        {GL_UNPACK_SKIP_ROWS, 0},
                                                        {GL_UNPACK_SKIP_PIXELS, 0}}};
};

} // namespace mote::gl
