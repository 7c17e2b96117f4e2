// The buffers that batches are drawn from.
#pragma once

#include "runtime/shaders/draw_state.hpp"

#include <epoxy/gl.h>

#include <map>

namespace mote::gl {

class Geometry {
public:
    Geometry();
    ~Geometry();
    Geometry(const Geometry&) = delete;
    Geometry& operator=(const Geometry&) = delete;

    void upload(const DrawList& list);
    /// With the program and its state in place. `plan` is null for the plain and the merged
    /// programs.
    void draw(const Batch& batch, const detail::ShaderPlan* plan, const Camera& camera);

private:
    struct MeshBuffer {
        /// Keeps its address from being used again.
        Mesh mesh;
        GLuint buffer = 0;
        int idle_uploads = 0;
    };

    struct Source {
        GLuint buffer;
        std::size_t first_byte;

        /// Returns `first_byte`.
        [[nodiscard]] std::size_t bind() const {
            glBindBuffer(GL_ARRAY_BUFFER, buffer);
            return first_byte;
        }
    };
    struct Sources {
        /// Sprites or vertices.
        Source records;
        Source z_axes;
        Source particle_data;
    };

    /// What a batch has besides the list's sprites and vertices.
    Sources upload_rest(const Batch& batch, const detail::ShaderPlan* plan) const;
    void point_at(const Batch& batch, const detail::ShaderPlan* plan, const Sources& sources);
    void draw_indirectly(const Batch& batch, const detail::ShaderPlan* plan, const Camera& camera,
                         GLenum mode);
    GLuint buffer_of(const Mesh& mesh, bool is_smooth);
    void point_at_particle_data(const Batch& batch, const detail::ShaderPlan* plan,
                                const Sources& sources);

    /// One for each `Batch::Kind`.
    std::array<GLuint, 3> arrays_{};
    GLuint sprites_ = 0;
    GLuint strips_ = 0;
    GLuint z_axes_ = 0;
    GLuint particle_data_ = 0;
    /// For each of `arrays_`: how many inputs are switched on from `particle_input` on.
    std::array<GLuint, 3> data_inputs_{};
    /// By the mesh's corners, and whether its normals are smooth.
    std::map<std::pair<const Vec3*, bool>, MeshBuffer> meshes_;
};

} // namespace mote::gl
