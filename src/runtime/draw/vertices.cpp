// Batches as plain triangles.
#include <mote/core/maths.hpp>
#include <mote/runtime/draw_list.hpp>

#include "runtime/common/float_mode.hpp"
#include "runtime/shaders/shader_values.hpp"

namespace mote {

namespace {

using Kind = Batch::Kind;

std::size_t vertices_each(const Batch& batch) {
    return batch.kind == Kind::sprites  ? 4
           : batch.kind == Kind::meshes ? batch.system->mesh.corners().size()
                                        : 1;
}

/// From a place within a cell, with its middle at 0 and its edges at ±0.5, to the texture's.
auto uv_mapping(const Billboard& billboard, const Sprite& sprite) {
    const Vec2 cell_size{1 / to_float(billboard.sheet_columns), 1 / to_float(billboard.sheet_rows)};
    const int cell = maximum(to_int(sprite.cell), 0);
    const Vec2 place{to_float(cell % billboard.sheet_columns),
                     to_float(cell / billboard.sheet_columns % billboard.sheet_rows)};
    const Vec2 turn =
        sprite.texture_rotation == 0 ? Vec2{1, 0} : unit_circle(sprite.texture_rotation / 360);
    return [cell_size, turn, middle = (place + 0.5F) * cell_size](Vec2 within) {
        const auto [s, t] = within * cell_size;
        return middle + Vec2{s * turn.x - t * turn.y, s * turn.y + t * turn.x};
    };
}

void write_quad(const Description& system, const Sprite& sprite, Vertex* out) {
    const auto uv_of = uv_mapping(system.billboard, sprite);
    for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{1, 1}}) {
        *out++ = {sprite.centre + sprite.right * corner.x - sprite.up * corner.y,
                  uv_of(corner * 0.5F), sprite.colour};
    }
}

void write_mesh(const Batch& batch, const Sprite& sprite, Vec3 front, Vertex* out) {
    const Description& system = *batch.system;
    const auto uv_of = uv_mapping(system.billboard, sprite);
    const std::span<const Vec3> corners = system.mesh.corners();
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const auto [x, y, z] = corners[index];
        out[index] = {
            sprite.centre + sprite.right * x + sprite.up * y + front * z,
            uv_of(system.mesh.uvs().empty() ? Vec2{0, 0} : system.mesh.uvs()[index] - 0.5F),
            sprite.colour};
    }
    for (Vertex* face = out; face != out + corners.size(); face += 3) {
        if (batch.is_mirrored) {
            std::swap(face[1], face[2]);
        }
        const Vec3 normal = normalise(cross(normalise(face[1].position - face[0].position),
                                            normalise(face[2].position - face[0].position)));
        const float light =
            1 - system.mesh_shading * (0.5F - 0.5F * dot(normal, detail::mesh_light));
        for (Vertex& vertex : std::span(face, 3)) {
            vertex.colour *= Rgba{light, light, light, 1};
        }
    }
}

} // namespace

std::size_t vertex_count(const Batch& batch) {
    return batch.count * vertices_each(batch);
}

std::size_t index_count(const Batch& batch) {
    return batch.kind == Kind::sprites  ? 6 * batch.count
           : batch.kind == Kind::meshes ? vertex_count(batch)
                                        : 3 * (maximum(batch.count, std::size_t{2}) - 2);
}

std::size_t write_vertices(const DrawList& list, const Batch& batch, std::span<Vertex> vertices) {
    const detail::StandardFloatMode mode;
    const std::size_t each = vertices_each(batch);
    const std::size_t count = minimum(batch.count, vertices.size() / each);
    if (batch.kind == Kind::strip) {
        std::ranges::copy(list.strip_vertices().subspan(batch.first, count), vertices.begin());
        return count;
    }
    for (std::size_t index = 0; index < count; ++index) {
        const Sprite& sprite = list.sprites()[batch.first + index];
        if (batch.kind == Kind::sprites) {
            write_quad(*batch.system, sprite, &vertices[index * each]);
        } else {
            const Vec3 front = batch.z_axes.empty() ? cross(sprite.right, normalise(sprite.up))
                                                    : batch.z_axes[index];
            write_mesh(batch, sprite, front, &vertices[index * each]);
        }
    }
    return count * each;
}

std::size_t write_indices(const Batch& batch, std::span<std::uint32_t> indices) {
    constexpr std::array<std::uint32_t, 6> quad{0, 2, 1, 1, 2, 3};
    constexpr std::array<std::uint32_t, 6> strip{0, 1, 2, 2, 1, 3};
    const std::size_t count = minimum(index_count(batch), indices.size() / 3 * 3);
    for (std::uint32_t index = 0; index < count; ++index) {
        indices[index] = batch.kind == Kind::sprites  ? index / 6 * 4 + quad[index % 6]
                         : batch.kind == Kind::meshes ? index
                                                      : index / 6 * 2 + strip[index % 6];
    }
    for (std::size_t first = 0; batch.is_mirrored && batch.kind != Kind::meshes && first < count;
         first += 3) {
        std::swap(indices[first + 1], indices[first + 2]);
    }
    return count;
}

} // namespace mote
