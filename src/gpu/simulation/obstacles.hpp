// A `SceneCollider` on a GPU: the host's obstacles, and its depth buffer.
#pragma once

#include "gpu/simulation/job.hpp"

#include <mote/behaviours/scene_collider.hpp>

namespace mote::detail::gpu {

/// As `PreparedSceneCollider::sweep`.
void sweep_obstacles(const Job& job, const PreparedSceneCollider& collider, const Path<Real>& path,
                     Hit<Real>& hit);

/// Takes the surface that the depth buffer shows where the path ends for a plane.
void sweep_depth(const SceneDepth& depth, const PreparedSceneCollider& collider,
                 const Path<Real>& path, Hit<Real>& hit);

/// Its measurements are yet to be given. It has the shape, the grid and the motion of `like`.
inline BodyOf<Real> traced_body(const Body& like) {
    return {
        .solid = SolidOf<Real>(like.solid), .frame = {}, .moves = like.moves, .spins = like.spins};
}

/// Calls `visit(number)` for each of the measurements of a plain body or a traced one.
void for_measurements(auto& body, auto&& visit) {
    body.solid.with_measurements([&](auto&... numbers) { visit_rows(visit, numbers...); });
    visit_rows(visit, body.frame.x, body.frame.y, body.frame.z, body.frame.origin, body.velocity,
               body.axis, body.turns_a_second);
}

} // namespace mote::detail::gpu
