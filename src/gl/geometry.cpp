#include "gl/geometry.hpp"

namespace mote::gl {

namespace {

using enum detail::VertexInput;

using Corner = detail::MeshCorner;

void point(GLuint attribute, GLint floats, std::size_t stride, std::size_t offset, GLuint divisor) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, floats, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride),
                          std::bit_cast<const void*>(offset));
    glVertexAttribDivisor(attribute, divisor);
}

template <class T>
void fill(GLuint buffer, std::span<const T> items, GLenum usage) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
}

} // namespace

Geometry::Geometry() {
    glGenVertexArrays(static_cast<GLsizei>(arrays_.size()), arrays_.data());
    glGenBuffers(1, &sprites_);
    glGenBuffers(1, &strips_);
    glGenBuffers(1, &z_axes_);
    glGenBuffers(1, &particle_data_);
}

Geometry::~Geometry() {
    for (const auto& [address, mesh] : meshes_) {
        glDeleteBuffers(1, &mesh.buffer);
    }
    glDeleteBuffers(1, &particle_data_);
    glDeleteBuffers(1, &z_axes_);
    glDeleteBuffers(1, &strips_);
    glDeleteBuffers(1, &sprites_);
    glDeleteVertexArrays(static_cast<GLsizei>(arrays_.size()), arrays_.data());
}

void Geometry::upload(const DrawList& list) {
    fill(sprites_, list.sprites(), GL_STREAM_DRAW);
    fill(strips_, list.strip_vertices(), GL_STREAM_DRAW);
    constexpr int patience = 600;
    for (auto entry = meshes_.begin(); entry != meshes_.end();) {
        if (++entry->second.idle_uploads > patience) {
            glDeleteBuffers(1, &entry->second.buffer);
            entry = meshes_.erase(entry);
        } else {
            ++entry;
        }
    }
}

void Geometry::point_at_particle_data(const Batch& batch, const detail::ShaderPlan* plan) {
    GLuint next = particle_input;
    const GLuint divisor = batch.kind == Batch::Kind::strip ? 0 : 1;
    if (!batch.parts.empty()) {
        fill(particle_data_, batch.part_indices, GL_STREAM_DRAW);
        glEnableVertexAttribArray(next);
        glVertexAttribIPointer(next, 1, GL_UNSIGNED_BYTE, 0, nullptr);
        glVertexAttribDivisor(next++, divisor);
    } else if (plan != nullptr && plan->reads_particles) {
        fill(particle_data_, batch.particle_data, GL_STREAM_DRAW);
        const std::size_t stride = batch.particle_floats * sizeof(float);
        point(next++, detail::fixed_particle_floats, stride, 0, divisor);
        for (const auto& [first, size] : plan->attributes) {
            point(next++, static_cast<GLint>(size), stride, first * sizeof(float), divisor);
        }
    }
    GLuint& enabled = data_inputs_[static_cast<std::size_t>(batch.kind)];
    for (const GLuint end = particle_input + std::exchange(enabled, next - particle_input);
         next < end; ++next) {
        glDisableVertexAttribArray(next);
    }
}

void Geometry::draw(const Batch& batch, const detail::ShaderPlan* plan) {
    glBindVertexArray(arrays_[static_cast<std::size_t>(batch.kind)]);
    const auto count = static_cast<GLsizei>(batch.count);
    point_at_particle_data(batch, plan);
    if (batch.kind == Batch::Kind::strip) {
        const std::size_t first = batch.first * sizeof(Vertex);
        glBindBuffer(GL_ARRAY_BUFFER, strips_);
        point(position_input, 3, sizeof(Vertex), first + offsetof(Vertex, position), 0);
        point(uv_input, 2, sizeof(Vertex), first + offsetof(Vertex, uv), 0);
        point(colour_input, 4, sizeof(Vertex), first + offsetof(Vertex, colour), 0);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, count);
        return;
    }
    // OpenGL 3.3 cannot start at a later instance, so the attributes move instead.
    glBindBuffer(GL_ARRAY_BUFFER, sprites_);
    for (const GLuint attribute : {centre_input, right_input, up_input, colour_input}) {
        point(attribute, attribute == up_input ? 3 : 4, sizeof(Sprite),
              batch.first * sizeof(Sprite) + attribute * sizeof(Vec4), 1);
    }
    if (batch.kind == Batch::Kind::sprites) {
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
        return;
    }
    if (batch.z_axes.empty()) {
        glDisableVertexAttribArray(z_axis_input);
    } else {
        fill(z_axes_, batch.z_axes, GL_STREAM_DRAW);
        point(z_axis_input, 3, sizeof(Vec3), 0, 1);
    }
    const Mesh& mesh = batch.system->mesh;
    glBindBuffer(GL_ARRAY_BUFFER, buffer_of(mesh, plan != nullptr && plan->reads_smooth_normals));
    point(position_input, 3, sizeof(Corner), offsetof(Corner, position), 0);
    point(uv_input, 2, sizeof(Corner), offsetof(Corner, uv), 0);
    point(normal_input, 3, sizeof(Corner), offsetof(Corner, normal), 0);
    glDrawArraysInstanced(GL_TRIANGLES, 0, static_cast<GLsizei>(mesh.corners().size()), count);
}

GLuint Geometry::buffer_of(const Mesh& mesh, bool is_smooth) {
    MeshBuffer& entry = meshes_[{mesh.corners().data(), is_smooth}];
    entry.idle_uploads = 0;
    if (entry.mesh.empty()) {
        entry.mesh = mesh;
        glGenBuffers(1, &entry.buffer);
        fill<Corner>(entry.buffer, detail::corners_to_draw(mesh, is_smooth), GL_STATIC_DRAW);
    }
    return entry.buffer;
}

} // namespace mote::gl
