// The host's obstacles and ray caster, as a world keeps them.
#pragma once

#include "runtime/kernels/kernels.hpp"
#include "runtime/world/memory.hpp"

#include <mote/behaviours/scene_collider.hpp>
#include <mote/runtime/scene.hpp>

namespace mote::detail {

class SceneryStore {
public:
    SceneryStore(RayCaster* rays, Memory& memory) : scenery_{{}, rays}, bodies_(memory) {}

    /// False, with nothing changed, if one is impossible or memory is short.
    [[nodiscard]] bool set(std::span<const Obstacle> obstacles);
    /// Otherwise they stand where they will be when the next update ends.
    void let_move(bool may_move);
    void shift(Vec3 new_origin);

    [[nodiscard]] bool reserve(std::size_t count);
    /// There must be room. `grids` keeps alive what the bodies point to.
    void assign(std::span<const Body> bodies, const std::vector<Grid<float>>& grids);

    [[nodiscard]] const Scenery& scenery() const { return scenery_; }
    [[nodiscard]] const std::vector<Grid<float>>& grids() const { return grids_; }

private:
    Scenery scenery_;
    Buffer<Body> bodies_;
    std::vector<Grid<float>> grids_;
};

/// The other half of a `SceneCollider`: with its state, these hand every path to the ray caster.
extern const StageKernels ray_kernels;

} // namespace mote::detail
