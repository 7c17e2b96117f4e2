// The buffers that batches are drawn from.
#pragma once

#include <mote/runtime/draw_list.hpp>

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
    /// With the program and its state in place.
    void draw(const Batch& batch);

private:
    struct MeshBuffer {
        /// Keeps its address from being used again.
        Mesh mesh;
        GLuint buffer = 0;
        int idle_uploads = 0;
    };

    GLuint buffer_of(const Mesh& mesh);

    /// One for each `Batch::Kind`.
    std::array<GLuint, 3> arrays_{};
    GLuint sprites_ = 0;
    GLuint strips_ = 0;
    GLuint z_axes_ = 0;
    std::map<const Vec3*, MeshBuffer> meshes_;
};

} // namespace mote::gl
