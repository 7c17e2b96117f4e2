// Describes your game's scene to effects that have a `SceneCollider`. Everything here is in world
// space.
#pragma once

#include <mote/core/grid.hpp>
#include <mote/core/mesh.hpp>
#include <mote/core/result.hpp>
#include <mote/core/shape.hpp>
#include <mote/runtime/transform.hpp>

namespace mote {

/// A solid that particles collide with, and that may move. The fields that give its shape mean the
/// same as in `Collider`. A plane's normal is its own +Y axis.
struct Obstacle {
    Shape shape = Shape::sphere;
    /// Where it will be at the end of the next update.
    Vec3 position{0, 0, 0};
    Quat rotation{};
    float radius = 1;
    Vec3 size{1, 1, 1};
    Grid<float> grid{};
    /// Its velocity during that update, in units a second.
    Vec3 velocity{0, 0, 0};
    /// Its angular velocity. It rotates anticlockwise around this vector, whose length is the speed
    /// in degrees a second.
    Vec3 spin{0, 0, 0};
};

/// A particle's path in one step. The ray is about a quarter longer than the path, so that it also
/// finds a surface that the particle ends close to.
struct Ray {
    Vec3 from;
    Vec3 to;
    /// The effect's `particle_radius`. Use it if you can cast spheres instead of rays.
    float radius;
};

struct RayHit {
    /// How far along the ray the hit is, from 0 at `from` to 1 at `to`. Any other value is a miss.
    float fraction = 2;
    /// The normal that points out of the surface. It may have any length.
    Vec3 normal{0, 0, 0};
};

class RayCaster {
public:
    virtual ~RayCaster() = default;

    /// Must set `hits[i]` for each ray that hits a surface. All the hits start out as misses. With
    /// a job system, this is called from several threads at once. It must not call the world.
    virtual void cast(std::span<const Ray> rays, std::span<RayHit> hits) noexcept = 0;
};

/// Builds a signed distance field from a closed mesh, for `Shape::distance_grid`. Distances are
/// negative inside the mesh. `cells`, from 2 to 256, is the number of cells along its longest side.
/// This fails if the mesh encloses no volume.
Result<Grid<float>> distance_grid(const Mesh& mesh, int cells = 40);

} // namespace mote
