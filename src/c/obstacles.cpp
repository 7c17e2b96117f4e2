#include "c/instances.hpp"

#include "runtime/common/geometry.hpp"

using namespace mote;
using namespace mote::c;

struct mote_grid {
    Grid<float> grid;
};

mote_status mote_grid_create(const int counts[3], const float low[3], const float high[3],
                             const float* values, mote_grid** grid) {
    return guarded({counts, values, grid}, [&] {
        constexpr double most_points = 1 << 28;
        const Vector3<int> size{counts[0], counts[1], counts[2]};
        const double points = 1.0 * size.x * size.y * size.z;
        if (std::min({size.x, size.y, size.z}) < 1 || points > most_points) {
            return MOTE_BAD_ARGUMENT;
        }
        const bool has_box = low != nullptr && high != nullptr;
        if (!has_box && size.y != 1) {
            return MOTE_NULL_POINTER;
        }
        const Grid<float> made(size, has_box ? from_floats<Vec3>(low) : Vec3{0, 0, 0},
                               has_box ? from_floats<Vec3>(high) : Vec3{1, 0, 1},
                               {values, values + static_cast<std::size_t>(points)});
        if (made.is_sound()) {
            *grid = new mote_grid{made};
        }
        return ok_if(made.is_sound());
    });
}

mote_status mote_grid_from_mesh(const float* vertices, size_t vertex_count, const uint32_t* indices,
                                size_t index_count, int cells, mote_grid** grid) {
    return guarded({vertices, unless_empty(indices, index_count), grid}, [&] {
        const std::span points(reinterpret_cast<const Vec3*>(vertices), vertex_count);
        const std::span order(indices, index_count);
        if (!detail::are_triangles(points, order)) {
            return MOTE_BAD_ARGUMENT;
        }
        std::vector<Vec3> corners(order.empty() ? points.size() : order.size());
        for (std::size_t index = 0; index < corners.size(); ++index) {
            corners[index] = points[order.empty() ? index : order[index]];
        }
        const Result<Grid<float>> made = distance_grid(Mesh(std::move(corners)), cells);
        if (made) {
            *grid = new mote_grid{*made};
        }
        return ok_if(static_cast<bool>(made));
    });
}

void mote_grid_destroy(mote_grid* grid) {
    delete grid;
}

mote_status mote_world_set_obstacles(mote_world* world, const mote_obstacle* obstacles,
                                     size_t count) {
    return mote_world_set_grid_obstacles(world, obstacles, nullptr, count);
}

mote_status mote_world_set_grid_obstacles(mote_world* world, const mote_obstacle* obstacles,
                                          const mote_grid* const* grids, size_t count) {
    return guarded({world, unless_empty(obstacles, count)}, [&] {
        world->obstacles.clear();
        for (std::size_t index = 0; index < count; ++index) {
            const mote_obstacle& one = obstacles[index];
            const mote_grid* grid = grids != nullptr ? grids[index] : nullptr;
            if (one.shape < MOTE_PLANE || one.shape > MOTE_DISTANCE_GRID) {
                return MOTE_BAD_ARGUMENT;
            }
            world->obstacles.push_back(
                {static_cast<Shape>(one.shape), from_floats<Vec3>(one.position),
                 rotation_from(one.rotation), one.radius, from_floats<Vec3>(one.size),
                 grid != nullptr ? grid->grid : Grid<float>(), from_floats<Vec3>(one.velocity),
                 from_floats<Vec3>(one.spin)});
        }
        return status_of(world->world,
                         [&] { return world->world.set_obstacles(world->obstacles); });
    });
}
