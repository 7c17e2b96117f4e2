// A draw list describes what a camera sees of a world, as data that any renderer can draw.
#pragma once

#include <mote/runtime/lighting.hpp>
#include <mote/runtime/world.hpp>

namespace mote {

/// A quad in world space, already oriented for the camera. Its corners are centre ± right ± up. Its
/// 64 bytes are laid out as four `vec4`s, so it can go straight into an instance buffer.
struct Sprite {
    Vec3 centre;
    /// The degrees by which the texture is rotated anticlockwise within the quad.
    float texture_rotation;
    Vec3 right;
    /// The cell of the flipbook texture, counted along the rows from the top left. It may have a
    /// fractional part; see `Batch::first_cell`.
    float cell;
    Vec3 up;
    /// The id of the particle.
    std::uint32_t id;
    Rgba colour;
};

struct Vertex {
    Vec3 position;
    /// (0, 0) is the top left of the picture.
    Vec2 uv;
    Rgba colour;
};

namespace detail {
class ListWriter;
struct DrawLayer;
struct ShaderPlan;
} // namespace detail

/// One of the systems that a merged batch draws. Its first five members mean what a `Batch`'s do.
struct BatchPart {
    const Description* system;
    const Material* material;
    std::size_t frame;
    int first_cell;
    int last_cell;
    /// Which of the batch's textures it uses, counted from 0. Parts that use the same one have the
    /// same picture, filtering and address modes.
    std::size_t texture;

    /// The limits of one batch.
    static constexpr std::size_t most = 48;
    static constexpr std::size_t most_textures = 12;
};

/// A run of sprites, meshes or strips that are drawn with the same settings. Its pointers are valid
/// until the world next changes.
struct Batch {
    enum class Kind : std::uint8_t {
        sprites,
        /// Each sprite places one copy of the system's `mesh`, and its `right` and `up` are that
        /// copy's X and Y axes. The Z axis is perpendicular to both and as long as `right`, unless
        /// `z_axes` gives it.
        meshes,
        /// Trails or ribbons, as one triangle strip in `strip_vertices()`. Degenerate triangles
        /// join the separate pieces. V runs across it, and the system's `StripStyle` says what U
        /// measures along it.
        strip
    };

    Kind kind;
    const Description* system;
    const Material* material;
    /// The batch's range in `sprites()`, or for a strip its range in `strip_vertices()`.
    std::size_t first;
    std::size_t count;
    /// The index of the texture to show, in the material's `frames`.
    std::size_t frame;
    /// The range of the flipbook's cells. If a sprite's cell has a fractional part, blend in that
    /// much of the next cell. The cell after `last_cell` is `first_cell`.
    int first_cell;
    int last_cell;
    /// Whether the batch is mirrored, so that its front faces wind clockwise. That happens to a
    /// `local_space` effect whose transform has a mirroring scale. `write_vertices` and
    /// `write_indices` correct the winding for you.
    bool is_mirrored = false;
    /// For meshes that have a `MeshScaler`, or whose transform has a mirrored or non-uniform scale,
    /// this gives each copy's Z axis. Otherwise it is empty.
    std::span<const Vec3> z_axes{};
    /// The instance that it is of. It is the null handle if the batch joins several.
    Instance instance{};
    /// The values of the system's `parameters`. It is empty if the batch joins several instances,
    /// unless `shade` reads some: then only instances that agree on those are joined.
    std::span<const Floats> parameters{};
    /// `particle_floats` numbers for each sprite, or for each vertex of a strip: the particle's
    /// age, its lifetime, its id (modulo 2²⁴), its instance's time, and then its attributes in
    /// order. It is empty unless the shaders read it or the list is detailed.
    std::span<const float> particle_data{};
    std::size_t particle_floats = 0;
    /// These two are empty unless the batch is merged. Then each sprite, or each vertex of a strip,
    /// has the index of its part. `material` gives only the blend, the depth test and the culling,
    /// and `system` is the first part's. docs/materials.md says how to draw such a batch.
    std::span<const BatchPart> parts{};
    std::span<const std::uint8_t> part_indices{};
    /// For Mote's own use. It is null if the batch needs only the plain shaders.
    const detail::ShaderPlan* shader_plan = nullptr;
    /// Null unless its particles are on a GPU. Then `count` is 0, and only `gl::Renderer` can draw
    /// them.
    const detail::DrawLayer* on_gpu = nullptr;
};

struct DrawListOptions {
    /// Makes every batch of one instance, and gives it `particle_data`. That costs time, and gives
    /// more batches.
    bool is_detailed = false;
    /// Gives far fewer batches for the same picture. The list changes the order wherever that
    /// cannot show, and merges batches that have different textures or blends; see `Batch::parts`.
    /// Such a list is right only for the camera that it was built with. A detailed list is not
    /// merged.
    bool merges_batches = false;
    /// Sorts blended sprites from far to near across all systems and instances, so that two smokes
    /// that overlap mix. That costs time, and without `merges_batches` it gives many small batches.
    bool sorts_across_instances = false;
};

/// Keep one list for each camera, because a list reuses its memory from frame to frame.
class DrawList {
public:
    DrawList();
    explicit DrawList(const DrawListOptions& options);
    ~DrawList();
    DrawList(DrawList&& other) noexcept;
    DrawList& operator=(DrawList&& other) noexcept;

    /// Lists what the camera can see, in the order in which to draw it. This does not change the
    /// world. It uses the world's job system, if there is one.
    void build(const World& world, const Camera& camera);

    /// Does the same, but writes the sprites to your memory, such as a mapped buffer. Room for
    /// `world.stats().particles.live` sprites is enough. An instance that does not fit is left out.
    void build(const World& world, const Camera& camera, std::span<Sprite> memory);

    /// Lists one instance only. This suits a scene graph that culls and sorts its own objects.
    void build(const World& world, const Camera& camera, Instance instance);

    [[nodiscard]] std::span<const Sprite> sprites() const;
    [[nodiscard]] std::span<const Vertex> strip_vertices() const;
    [[nodiscard]] std::span<const Batch> batches() const;
    /// The particles that are lights and can reach into the view, the most important first.
    [[nodiscard]] std::span<const PointLight> lights() const;

private:
    std::unique_ptr<detail::ListWriter> writer_;
};

struct ShaderSource {
    std::string vertex;
    std::string fragment;
};

/// Returns the shaders that draw a batch, in Vulkan's GLSL. They are the same for all the batches
/// that have one `material` pointer, except that all merged batches of one `kind` share theirs.
/// docs/materials.md describes their inputs.
ShaderSource shader_source(const Batch& batch);

/// Returns what the shaders of a merged batch need in their array `parts` for this part.
std::array<Vec4, 4> shader_values(const BatchPart& part);

/// Returns a unit normal for each of a mesh's corners, as lit and rim-lit meshes are drawn. Faces
/// that meet at less than 45° share theirs.
std::vector<Vec3> smooth_normals(const Mesh& mesh);

// These functions turn any batch into plain triangles, for a renderer that needs them. They do not
// blend between flipbook cells, or move the texture.

std::size_t vertex_count(const Batch& batch);
std::size_t index_count(const Batch& batch);

/// Writes as many whole sprites, meshes or strip vertices as fit, and returns the number of
/// vertices written. A sprite's vertices are its top left, top right, bottom left and bottom right.
std::size_t write_vertices(const DrawList& list, const Batch& batch, std::span<Vertex> vertices);
/// Writes as many triangles as fit, and returns the number of indices written. Front faces wind
/// anticlockwise, and index 0 is the batch's first vertex.
std::size_t write_indices(const Batch& batch, std::span<std::uint32_t> indices);

} // namespace mote
