#include "runtime/collision/collision_scene.hpp"

#include "runtime/common/geometry.hpp"

namespace mote::detail {

namespace {

constexpr Vec3 plane_normal{0, 1, 0};

bool is_possible(const Obstacle& obstacle) {
    Transform pose{obstacle.position, obstacle.rotation};
    return sanitise(pose) && is_sane(obstacle.radius) && is_sane(obstacle.size) &&
           is_sane(obstacle.velocity) && is_sane(obstacle.spin) &&
           obstacle.shape <= Shape::distance_grid &&
           minimum(obstacle.size, 0.0F) == Vec3{0, 0, 0} && obstacle.grid.is_sound() &&
           solid_problem(obstacle.shape, plane_normal, obstacle.radius, obstacle.size,
                         obstacle.grid)
               .empty();
}

Body body_of(const Obstacle& obstacle) {
    Transform pose{obstacle.position, obstacle.rotation};
    sanitise(pose);
    const auto [x, y, z] = basis_of(pose.rotation);
    return {{obstacle.shape, plane_normal, obstacle.radius, obstacle.size, obstacle.grid},
            {x, y, z, pose.position},
            obstacle.velocity,
            normalise(obstacle.spin),
            length(obstacle.spin) / 360};
}

} // namespace

bool ObstacleStore::set(std::span<const Obstacle> obstacles) {
    if (!std::ranges::all_of(obstacles, is_possible) || !reserve(obstacles.size())) {
        return false;
    }
    bodies_.clear();
    grids_.clear();
    for (const Obstacle& obstacle : obstacles) {
        bodies_.push_reserved(body_of(obstacle));
        if (!obstacle.grid.empty()) {
            grids_.push_back(obstacle.grid);
        }
    }
    fit_tree();
    let_move(true);
    return true;
}

void ObstacleStore::let_move(bool may_move) {
    for (Body& body : bodies_) {
        body.moves = may_move && (body.velocity != Vec3{0, 0, 0} || body.turns_a_second != 0);
        body.spins = may_move && body.turns_a_second != 0;
    }
}

void ObstacleStore::shift(Vec3 new_origin) {
    for (Body& body : bodies_) {
        body.frame.origin -= new_origin;
    }
    fit_tree();
}

bool ObstacleStore::reserve(std::size_t count) {
    const bool has_room = bodies_.reserve(count) && broad_phase_.reserve(count);
    scene_.bodies = bodies_;
    scene_.tree = broad_phase_.tree();
    return has_room;
}

void ObstacleStore::assign(std::span<const Body> bodies, const std::vector<Grid<float>>& grids) {
    bodies_.assign_reserved(bodies);
    grids_ = grids;
    fit_tree();
}

void ObstacleStore::fit_tree() {
    broad_phase_.fit(bodies_);
    scene_.grids = grids_;
    scene_.bodies = bodies_;
    scene_.tree = broad_phase_.tree();
}

} // namespace mote::detail
