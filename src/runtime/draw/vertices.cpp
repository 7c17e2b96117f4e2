// Batches as plain triangles.
#include <mote/core/detail/wide.hpp>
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

/// Where a flipbook's cells lie in its texture.
class CellLayout {
public:
    explicit CellLayout(const Billboard& billboard)
        : rows_(billboard.sheet_rows), columns_(billboard.sheet_columns),
          size_{1 / to_float(columns_), 1 / to_float(rows_)} {}

    [[nodiscard]] MOTE_INLINE Vec2 middle(const Sprite& sprite) const {
        if (rows_ == 1 && columns_ == 1) {
            return {0.5F, 0.5F};
        }
        const int cell = maximum(to_int(sprite.cell), 0);
        return (Vec2{to_float(cell % columns_), to_float(cell / columns_ % rows_)} + 0.5F) * size_;
    }

    /// From the middle of a cell to a place within it, whose edges are at ±0.5.
    [[nodiscard]] MOTE_INLINE Vec2 offset(Vec2 within, Vec2 turn) const {
        const auto [s, t] = within * size_;
        return {s * turn.x - t * turn.y, s * turn.y + t * turn.x};
    }

private:
    int rows_;
    int columns_;
    Vec2 size_;
};

/// `falling` and `rising` lead from the cell's middle to its bottom right and its top right.
MOTE_INLINE void write_quad(const Sprite& sprite, Vec2 middle, Vec2 falling, Vec2 rising,
                            Vertex* out) {
    const Vec3 left = sprite.centre - sprite.right;
    const Vec3 right = sprite.centre + sprite.right;
    const Vec3 up = sprite.up;
    const Rgba colour = sprite.colour;
    out[0] = {left + up, middle - falling, colour};
    out[1] = {right + up, middle + rising, colour};
    out[2] = {left - up, middle - rising, colour};
    out[3] = {right - up, middle + falling, colour};
}

void write_unturned_quads(const CellLayout cells, std::span<const Sprite> sprites, Vertex* out) {
    const Vec2 falling = cells.offset({0.5F, 0.5F}, {1, 0});
    const Vec2 rising = cells.offset({0.5F, -0.5F}, {1, 0});
    for (const Sprite& sprite : sprites) {
        write_quad(sprite, cells.middle(sprite), falling, rising, std::exchange(out, out + 4));
    }
}

/// A run is short enough to stay in the cache while its sines are worked out together.
constexpr std::size_t quads_in_run = 32;

void write_quad_run(const CellLayout cells, std::span<const Sprite> sprites, Vertex* out) {
    if (std::ranges::all_of(sprites, [](const Sprite& one) { return one.texture_rotation == 0; })) {
        write_unturned_quads(cells, sprites, out);
        return;
    }
    using detail::NativeFloat;
    std::array<float, quads_in_run> degrees{};
    std::array<float, quads_in_run> cosines{};
    std::array<float, quads_in_run> sines{};
    std::ranges::transform(sprites, degrees.begin(), &Sprite::texture_rotation);
    for (std::size_t first = 0; first < sprites.size(); first += detail::lane_count<NativeFloat>) {
        const auto [cosine, sine] =
            unit_circle(detail::load<NativeFloat>(&degrees[first]) / 360.0F);
        detail::store(&cosines[first], cosine);
        detail::store(&sines[first], sine);
    }
    for (std::size_t index = 0; index < sprites.size(); ++index) {
        const Vec2 turn{cosines[index], sines[index]};
        write_quad(sprites[index], cells.middle(sprites[index]), cells.offset({0.5F, 0.5F}, turn),
                   cells.offset({0.5F, -0.5F}, turn), out + 4 * index);
    }
}

void write_mesh(const Batch& batch, const Sprite& sprite, Vec3 front, Vertex* out) {
    const Description& system = *batch.system;
    const CellLayout cells(system.billboard);
    const Vec2 middle = cells.middle(sprite);
    const Vec2 turn =
        sprite.texture_rotation == 0 ? Vec2{1, 0} : unit_circle(sprite.texture_rotation / 360);
    const std::span<const Vec3> corners = system.mesh.corners();
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const auto [x, y, z] = corners[index];
        const Vec2 within =
            system.mesh.uvs().empty() ? Vec2{0, 0} : system.mesh.uvs()[index] - 0.5F;
        out[index] = {sprite.centre + sprite.right * x + sprite.up * y + front * z,
                      middle + cells.offset(within, turn), sprite.colour};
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
    const std::span<const Sprite> sprites = list.sprites().subspan(batch.first, count);
    if (batch.kind == Kind::sprites) {
        for (std::size_t first = 0, end = 0; first < count; first = end) {
            end = minimum(count, first + quads_in_run);
            const Description* system = batch.system;
            if (!batch.parts.empty()) {
                const auto run = batch.part_indices.subspan(first, end - first);
                system = batch.parts[run.front()].system;
                end -= static_cast<std::size_t>(run.end() -
                                                std::ranges::find_if(run, [&](std::uint8_t part) {
                                                    return part != run.front();
                                                }));
            }
            write_quad_run(CellLayout(system->billboard), sprites.subspan(first, end - first),
                           &vertices[4 * first]);
        }
    } else {
        for (std::size_t index = 0; index < count; ++index) {
            const Sprite& sprite = sprites[index];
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
