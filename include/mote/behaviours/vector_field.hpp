#pragma once

#include <mote/behaviours/detail/space.hpp>

namespace mote {

struct VectorField {
    static constexpr std::string_view name = "VectorField";
    static constexpr std::string_view help =
        "Pushes particles by vectors on a grid. Outside the grid's box it does nothing.";
    using Needs = Parts<Position, Velocity>;

    Grid<Vec3> grid{};
    float strength = 1;
    float rate = 0;
    Vec3 position{0, 0, 0};
    Vec3 rotation{0, 0, 0};
    float scale = 1;
    Space space = Space::instance;

    void declare(Parameters& list) {
        list.add("grid", grid, {.help = "An FGA file."});
        list.add("strength", strength,
                 {.help = "Multiplies the vectors.", .lowest = -1e6, .highest = 1e6});
        list.add("rate", rate,
                 {.help =
                      "With 0, the vectors are accelerations. Otherwise they are velocities that "
                      "particles are dragged towards, and the difference decays as exp(−rate · t).",
                  .unit = "1/s",
                  .lowest = 0});
        list.add("position", position,
                 {.help = "Moves the grid.", .unit = "units", .is_place = true});
        detail::declare_rotation(list, rotation);
        list.add("scale", scale,
                 {.help = "Resizes the grid's box.", .lowest = 1e-6, .highest = 1e6});
        detail::declare_space(list, space);
    }

    [[nodiscard]] std::string problem() const {
        return grid.empty() ? "'grid' is missing: a VectorField needs one" : "";
    }

    struct Prepared : detail::Placed {
        detail::GridReader<Vec3> field;
        Frame<float> frame;
        float strength = 0;
        float rate = 0;

        template <class N>
        void update(auto& p, N dt) const {
            if (field.values.empty()) {
                return;
            }
            const Vector3<N> point = frame.point_in(position_of(p));
            const Vector3<N> beyond = maximum(field.low - point, point - field.high);
            const Vector3<N> vector = frame.direction_out(field.at(point)) * strength;
            const Vector3<N> change =
                rate == 0 ? vector * dt : (vector - velocity_of(p)) * (1.0F - decay(rate, dt));
            add_velocity(
                p, select(maximum(maximum(beyond.x, beyond.y), beyond.z) <= 0.0F, change, 0.0F));
        }
    };

    [[nodiscard]] Prepared prepare(const Staging& staging) const {
        Frame<float> frame = detail::frame_at(staging.shifted(position, space), rotation);
        frame.scale = scale;
        return {{staging.crosses_to(space)},
                {grid, grid.min_corner(), grid.max_corner()},
                frame,
                strength,
                rate};
    }
};

} // namespace mote
