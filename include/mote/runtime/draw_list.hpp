// Drawing is data: what a camera sees of a world, for any renderer.
#pragma once

#include <mote/runtime/world.hpp>

namespace mote {

/// A quad in world space, already turned to the camera: its corners are centre ± right ± up.
/// The 64 bytes are four `vec4`s, ready for an instance buffer.
struct Sprite {
    Vec3 centre;
    /// Degrees by which the picture turns anticlockwise within the quad.
    float texture_rotation;
    Vec3 right;
    /// Of the texture sheet, along the rows from the top left. It may have a fraction.
    float cell;
    Vec3 up;
    /// The particle's.
    std::uint32_t id;
    Rgba colour;
};

struct Vertex {
    Vec3 position;
    /// (0, 0) is the top left of the picture.
    Vec2 uv;
    Rgba colour;
};

/// Consecutive things that are drawn alike. The pointers are valid until the world next changes.
struct Batch {
    enum class Kind : std::uint8_t {
        sprites,
        /// Each sprite places a copy of the system's `mesh`: `right` and `up` are what its X and Y
        /// axes become. Its Z is across both and as long as `right`, unless there are `z_axes`.
        meshes,
        /// Trails or ribbons: one triangle strip of `strip_vertices()`, with empty triangles
        /// between its pieces. U runs from head to tail, or along a ribbon with the share of life
        /// lived.
        strip
    };

    Kind kind;
    const Description* system;
    const Material* material;
    /// In `sprites()`, or for a strip in `strip_vertices()`.
    std::size_t first;
    std::size_t count;
    /// Which of the material's `frames` to show.
    std::size_t frame;
    /// A fraction of a cell blends in the next, and after `last_cell` that is `first_cell`.
    int first_cell;
    int last_cell;
    /// It is a mirror image, as a `local_space` effect is under a mirrored node, so the fronts of
    /// its faces wind clockwise. `write_vertices` and `write_indices` undo that.
    bool is_mirrored = false;
    /// For meshes under a mirrored or uneven node scale: what each copy's Z axis becomes. Otherwise
    /// it is empty.
    std::span<const Vec3> z_axes{};
};

namespace detail {
class ListWriter;
}

/// Keep one for each camera: it reuses its memory from frame to frame.
class DrawList {
public:
    DrawList();
    ~DrawList();
    DrawList(DrawList&& other) noexcept;
    DrawList& operator=(DrawList&& other) noexcept;

    /// Lists what the camera can see, in the order to draw it. The world does not change. This uses
    /// the world's job system, if it has one.
    void build(const World& world, const Camera& camera);

    /// The same, with the sprites written to your memory, a mapped buffer for one. Room for
    /// `world.stats().particles.live` is enough; an instance that does not fit is left out.
    void build(const World& world, const Camera& camera, std::span<Sprite> memory);

    /// For one instance alone, as a scene graph that culls and sorts its own objects wants.
    void build(const World& world, const Camera& camera, Instance instance);

    [[nodiscard]] std::span<const Sprite> sprites() const;
    [[nodiscard]] std::span<const Vertex> strip_vertices() const;
    [[nodiscard]] std::span<const Batch> batches() const;

private:
    std::unique_ptr<detail::ListWriter> writer_;
};

// Any batch as plain triangles, for a renderer that takes nothing else. Cells are not blended.

std::size_t vertex_count(const Batch& batch);
std::size_t index_count(const Batch& batch);

/// Writes as many whole sprites, meshes or strip vertices as fit, and returns how many vertices. A
/// sprite's are top left, top right, bottom left and bottom right.
std::size_t write_vertices(const DrawList& list, const Batch& batch, std::span<Vertex> vertices);
/// Writes as many triangles as fit, anticlockwise from the front, and returns how many indices.
/// They count from the batch's first vertex.
std::size_t write_indices(const Batch& batch, std::span<std::uint32_t> indices);

} // namespace mote
