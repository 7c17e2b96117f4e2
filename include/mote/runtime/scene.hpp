// The host's own scene, for effects that have a `SceneCollider`. All is in world space.
#pragma once

#include <mote/core/grid.hpp>
#include <mote/core/mesh.hpp>
#include <mote/core/result.hpp>
#include <mote/core/shape.hpp>
#include <mote/runtime/transform.hpp>

namespace mote {

/// A solid that may move. Its shape's fields are those of `Collider`; a plane faces its own +Y.
struct Obstacle {
    Shape shape = Shape::sphere;
    /// Where it will be when the next update ends.
    Vec3 position{0, 0, 0};
    Quat rotation{};
    float radius = 1;
    Vec3 size{1, 1, 1};
    Grid<float> grid{};
    /// How it gets there, in units a second.
    Vec3 velocity{0, 0, 0};
    /// Along the axis that it turns anticlockwise about, and as long as its degrees a second.
    Vec3 spin{0, 0, 0};
};

/// A particle's move. It reaches about a quarter further, to feel what the particle is close to.
struct Ray {
    Vec3 from;
    Vec3 to;
    /// The effect's `particle_radius`, for a host that can sweep spheres.
    float radius;
};

struct RayHit {
    /// Of the way from `from` to `to`. Anything outside 0 to 1 is no hit.
    float fraction = 2;
    /// Out of the surface; of any length.
    Vec3 normal{0, 0, 0};
};

class RayCaster {
public:
    virtual ~RayCaster() = default;

    /// Sets `hits[i]` for each ray that meets a surface; they start as misses. With a job system it
    /// is called from several workers at once. It must not call the world.
    virtual void cast(std::span<const Ray> rays, std::span<RayHit> hits) noexcept = 0;
};

/// Signed distances to a closed mesh, below 0 inside, for `Shape::distance_grid`. The mesh's
/// longest side gets `cells` cells, from 2 to 256. It fails if the mesh has no inside.
Result<Grid<float>> distance_grid(const Mesh& mesh, int cells = 40);

} // namespace mote
