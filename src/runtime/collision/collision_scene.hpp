// The host's obstacles and ray caster, as a world keeps them.
#pragma once

#include "runtime/collision/broad_phase.hpp"

#include <mote/behaviours/scene_collider.hpp>
#include <mote/runtime/scene.hpp>

namespace mote::detail {

class ObstacleStore {
public:
    ObstacleStore(RayCaster* rays, Memory& memory)
        : scene_{{}, {}, rays}, bodies_(memory), broad_phase_(memory) {}

    /// False, with nothing changed, if one is impossible or memory is short.
    [[nodiscard]] bool set(std::span<const Obstacle> obstacles);
    /// Otherwise they stand where they will be when the next update ends.
    void let_move(bool may_move);
    void shift(Vec3 new_origin);

    [[nodiscard]] bool reserve(std::size_t count);
    /// There must be room. `grids` keeps alive what the bodies point to.
    void assign(std::span<const Body> bodies, const std::vector<Grid<float>>& grids);

    [[nodiscard]] const CollisionScene& scene() const { return scene_; }
    [[nodiscard]] const std::vector<Grid<float>>& grids() const { return grids_; }

private:
    void fit_tree();

    CollisionScene scene_;
    Buffer<Body> bodies_;
    BroadPhase broad_phase_;
    std::vector<Grid<float>> grids_;
};

} // namespace mote::detail
