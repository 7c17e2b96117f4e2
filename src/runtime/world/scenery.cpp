#include "runtime/world/scenery.hpp"

#include <mote/runtime/detail/stage.hpp>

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
            length(obstacle.spin) / 360,
            obstacle.velocity != Vec3{0, 0, 0} || obstacle.spin != Vec3{0, 0, 0}};
}

void suspect_all(const Stage& /*stage*/, const Tile& tile, std::uint8_t* suspects) {
    for (std::size_t index = 0; index < tile.size; ++index) {
        suspects[index] = static_cast<std::uint8_t>(tile.blocks[index].live);
    }
}

/// Four skins, since the host's own rounding is not known.
float lift_for(const Path<float>& path, const Frame<float>& world) {
    return 4 * (skin_for(path) + rounding_of(world.origin));
}

Vec3 ray_end(const Path<float>& path, const Frame<float>& world) {
    return path.end() + normalise(path.kick) * (3 * lift_for(path, world));
}

void cast_rays(const Stage& stage, const Tile& tile, Sweep* const* sweeps, std::size_t count) {
    const auto& collider = *static_cast<const SceneCollider::Prepared*>(stage.state);
    const auto for_paths = [&](const auto& visit) {
        std::size_t index = 0;
        for (Sweep* sweep : std::span(sweeps, count)) {
            for_batches<float>(sweep->live, [&](std::size_t lane) {
                const Frame<float> world =
                    collider.crosses
                        ? load_surroundings<float>(sweep->surroundings + lane, nullptr).other_space
                        : Frame<float>{};
                visit(index++, load_path<float>(*sweep, lane), world, &sweep->hit[lane]);
            });
        }
        return index;
    };

    std::array<Ray, tile_lanes> rays;
    std::array<RayHit, tile_lanes> answers;
    const std::size_t total = for_paths(
        [&](std::size_t index, const Path<float>& path, const Frame<float>& world, float* /*hit*/) {
            rays[index] = {world.point_in(path.start), world.point_in(ray_end(path, world)),
                           collider.response.particle_radius};
        });
    tile.scenery->rays->cast(std::span(rays).first(total), std::span(answers).first(total));

    for_paths(
        [&](std::size_t index, const Path<float>& path, const Frame<float>& world, float* stored) {
            const auto [fraction, facing] = answers[index];
            if (!(fraction >= 0 && fraction <= 1) || !is_sane(facing)) {
                return;
            }
            const Vec3 normal = world.direction_out(normalise(facing));
            const Vec3 surface = mix(path.start, ray_end(path, world), fraction);
            const float lift = lift_for(path, world);
            const float share = dot(path.start - surface, normal) <= 2 * lift ? 0 : fraction;
            Vec3 contact = path.start + path.velocity * (path.time * share);
            if (const float gap = lift - dot(contact - surface, normal); absolute(gap) > lift / 2) {
                contact += normal * gap;
            }
            Hit<float> hit = load_hit<float>(stored);
            hit.offer(dot(path.velocity, normal) < -rounding_of(path.velocity),
                      collider.response.at(path, share, contact, normal, Vec3{0, 0, 0}));
            store_hit(stored, hit);
        });
}

} // namespace

constinit const StageKernels ray_kernels{nullptr, nullptr, suspect_all, cast_rays};

bool SceneryStore::set(std::span<const Obstacle> obstacles) {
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
    scenery_.bodies = bodies_;
    return true;
}

void SceneryStore::shift(Vec3 new_origin) {
    for (Body& body : bodies_) {
        body.frame.origin -= new_origin;
    }
}

bool SceneryStore::reserve(std::size_t count) {
    const bool has_room = bodies_.reserve(count);
    scenery_.bodies = bodies_;
    return has_room;
}

void SceneryStore::assign(std::span<const Body> bodies, const std::vector<Grid<float>>& grids) {
    bodies_.assign_reserved(bodies);
    grids_ = grids;
    scenery_.bodies = bodies_;
}

} // namespace mote::detail
