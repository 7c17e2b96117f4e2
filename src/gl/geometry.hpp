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
    void draw(const Batch& batch, const detail::ShaderPlan* plan);

private:
    struct MeshBuffer {
        /// Keeps its address from being used again.
        Mesh mesh;
        GLuint buffer = 0;
        int idle_uploads = 0;
    };

    GLuint buffer_of(const Mesh& mesh, bool is_smooth);
    void point_at_particle_data(const Batch& batch, const detail::ShaderPlan* plan);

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
