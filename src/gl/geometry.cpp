#include "gl/geometry.hpp"

#include "gl/features.hpp"
#include "gpu/instance/device_instance.hpp"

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

void Geometry::point_at_particle_data(const Batch& batch, const detail::ShaderPlan* plan,
                                      const Sources& sources) {
    GLuint next = particle_input;
    const GLuint divisor = batch.kind == Batch::Kind::strip ? 0 : 1;
    if (!batch.parts.empty()) {
        fill(particle_data_, batch.part_indices, GL_STREAM_DRAW);
        glEnableVertexAttribArray(next);
        glVertexAttribIPointer(next, 1, GL_UNSIGNED_BYTE, 0, nullptr);
        glVertexAttribDivisor(next++, divisor);
    } else if (plan != nullptr && plan->reads_particles) {
        const std::size_t start = sources.particle_data.bind();
        const std::size_t stride = batch.particle_floats * sizeof(float);
        point(next++, detail::fixed_particle_floats, stride, start, divisor);
        for (const auto& [first, size] : plan->attributes) {
            point(next++, static_cast<GLint>(size), stride, start + first * sizeof(float), divisor);
        }
    }
    GLuint& enabled = data_inputs_[static_cast<std::size_t>(batch.kind)];
    for (const GLuint end = particle_input + std::exchange(enabled, next - particle_input);
         next < end; ++next) {
        glDisableVertexAttribArray(next);
    }
}

auto Geometry::upload_rest(const Batch& batch, const detail::ShaderPlan* plan) const -> Sources {
    if (plan != nullptr && plan->reads_particles) {
        fill(particle_data_, batch.particle_data, GL_STREAM_DRAW);
    }
    if (!batch.z_axes.empty()) {
        fill(z_axes_, batch.z_axes, GL_STREAM_DRAW);
    }
    // OpenGL 3.3 cannot start at a later instance, so the attributes move instead.
    return {batch.kind == Batch::Kind::strip ? Source{strips_, batch.first * sizeof(Vertex)}
                                             : Source{sprites_, batch.first * sizeof(Sprite)},
            {z_axes_, 0},
            {particle_data_, 0}};
}

void Geometry::point_at(const Batch& batch, const detail::ShaderPlan* plan,
                        const Sources& sources) {
    glBindVertexArray(arrays_[static_cast<std::size_t>(batch.kind)]);
    point_at_particle_data(batch, plan, sources);
    const std::size_t first = sources.records.bind();
    if (batch.kind == Batch::Kind::strip) {
        point(position_input, 3, sizeof(Vertex), first + offsetof(Vertex, position), 0);
        point(uv_input, 2, sizeof(Vertex), first + offsetof(Vertex, uv), 0);
        point(colour_input, 4, sizeof(Vertex), first + offsetof(Vertex, colour), 0);
        return;
    }
    for (const GLuint attribute : {centre_input, right_input, up_input, colour_input}) {
        point(attribute, attribute == up_input ? 3 : 4, sizeof(Sprite),
              first + attribute * sizeof(Vec4), 1);
    }
    if (batch.kind == Batch::Kind::sprites) {
        return;
    }

    if (detail::has_z_axes(batch)) {
        point(z_axis_input, 3, sizeof(Vec3), sources.z_axes.bind(), 1);
    } else {
        glDisableVertexAttribArray(z_axis_input);
    }
    const Mesh& mesh = batch.system->mesh;
    glBindBuffer(GL_ARRAY_BUFFER, buffer_of(mesh, plan != nullptr && plan->reads_smooth_normals));
    point(position_input, 3, sizeof(Corner), offsetof(Corner, position), 0);
    point(uv_input, 2, sizeof(Corner), offsetof(Corner, uv), 0);
    point(normal_input, 3, sizeof(Corner), offsetof(Corner, normal), 0);
}

void Geometry::draw(const Batch& batch, const detail::ShaderPlan* plan, const Camera& camera) {
    const bool are_meshes = batch.kind == Batch::Kind::meshes;
    const GLenum mode = are_meshes ? GL_TRIANGLES : GL_TRIANGLE_STRIP;
    if (batch.on_gpu != nullptr) {
        return draw_indirectly(batch, plan, camera, mode);
    }
    point_at(batch, plan, upload_rest(batch, plan));
    const auto count = static_cast<GLsizei>(batch.count);
    if (batch.kind == Batch::Kind::strip) {
        glDrawArrays(mode, 0, count);
    } else {
        const std::size_t corners = are_meshes ? batch.system->mesh.corners().size() : 4;
        glDrawArraysInstanced(mode, 0, static_cast<GLsizei>(corners), count);
    }
}

void Geometry::draw_indirectly(const Batch& batch, const detail::ShaderPlan* plan,
                               const Camera& camera, GLenum mode) {
    using detail::gpu::WrittenBatch;
    auto& instance = static_cast<detail::gpu::DeviceInstance&>(*batch.on_gpu->system->instance.gpu);
    const std::optional<WrittenBatch> written = instance.draw(*batch.on_gpu, camera);
    if (!written) {
        return;
    }
    const auto at = [&](std::size_t word) { return Source{written->buffer, word * sizeof(float)}; };
    point_at(batch, plan,
             {at(WrittenBatch::first_record), at(written->z_axes), at(written->particle_data)});
    const GLuint hosts = get_integer(GL_DRAW_INDIRECT_BUFFER_BINDING);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, written->buffer);
    glDrawArraysIndirect(mode, nullptr);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, hosts);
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
