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
    /// Of the texture sheet, along the rows from the top left.
    float cell;
    Vec3 up;
    /// The particle's.
    std::uint32_t id;
    Rgba colour;
};

/// Consecutive sprites that share an effect, and so a material and a texture sheet.
struct Batch {
    /// Valid until the world next changes.
    const Effect* effect;
    std::size_t first;
    std::size_t count;
    /// Which of the material's `frames` to show.
    std::size_t frame;
};

namespace detail {
class SpriteWriter;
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

    [[nodiscard]] std::span<const Sprite> sprites() const;
    [[nodiscard]] std::span<const Batch> batches() const;

private:
    std::unique_ptr<detail::SpriteWriter> writer_;
};

struct Vertex {
    Vec3 position;
    /// (0, 0) is the top left of the picture.
    Vec2 uv;
    Rgba colour;
};

/// The two triangles of a sprite's four vertices; they run anticlockwise from the front.
inline constexpr std::array<std::uint32_t, 6> quad_indices{0, 2, 1, 1, 2, 3};

/// Writes four vertices for each of a batch's sprites that fits: top left, top right, bottom left
/// and bottom right. Returns how many vertices it wrote.
std::size_t write_vertices(const DrawList& list, const Batch& batch, std::span<Vertex> vertices);

} // namespace mote
