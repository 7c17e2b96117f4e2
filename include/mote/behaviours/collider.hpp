#pragma once

#include <mote/behaviours/detail/body.hpp>
#include <mote/behaviours/detail/space.hpp>

namespace mote {

struct Collider {
    static constexpr std::string_view name = "Collider";
    static constexpr std::string_view help =
        "A solid shape on which particles bounce, slide or die. A particle that is inside it is "
        "pushed out to the surface.";
    using Needs = Parts<Position, Velocity>;

    Shape shape = Shape::plane;
    Vec3 position{0, 0, 0};
    Vec3 rotation{0, 0, 0};
    Vec3 normal{0, 1, 0};
    float radius = 50;
    Vec3 size{100, 100, 100};
    Grid<float> grid{};
    float bounce = 0.5F;
    float friction = 0;
    bool kill = false;
    float particle_radius = 0;
    Space space = Space::world;

    void declare(Parameters& list) {
        list.add_choice("shape", shape,
                        {"plane", "sphere", "box", "capsule", "height_field", "distance_grid"},
                        {.help = "The solid's shape. A capsule lies along Y. A height field "
                                 "continues for ever beyond its edges."});
        list.add("position", position,
                 {.help = "The shape's centre. For a height field, it is the centre of its base.",
                  .unit = "units",
                  .is_place = true});
        detail::declare_rotation(list, rotation);
        list.add("normal", normal,
                 {.help = "The direction that a plane faces. It may have any length."});
        list.add("radius", radius,
                 {.help = "The radius of a sphere or a capsule.", .unit = "units", .lowest = 0});
        list.add(
            "size", size,
            {.help =
                 "The full size of a box or a height field. For a capsule, Y is its whole length.",
             .unit = "units",
             .lowest = 0});
        list.add("grid", grid,
                 {.help = "For a height field, a picture whose red channel gives the heights, with "
                          "its top row at −Z. For a distance grid, an OBJ file of a closed mesh."});
        detail::declare_response(list, *this);
        detail::declare_space(list, space);
    }

    [[nodiscard]] std::string problem() const {
        return detail::solid_problem(shape, normal, radius, size, grid);
    }

    struct Prepared {
        static constexpr bool reads_kick = true;

        detail::Body body;
        detail::Response response{};
        bool crosses = false;

        [[nodiscard]] bool reads_surroundings() const { return crosses || response.scales_radius; }
        [[nodiscard]] bool is_in_other_space() const { return crosses; }

        [[nodiscard]] auto may_hit(const auto& path) const {
            return body.may_hit(path, crosses, response);
        }
        void sweep(const auto& path, auto& hit) const { body.sweep(path, crosses, response, hit); }
    };

    [[nodiscard]] Prepared prepare(const Staging& staging) const {
        return {
            {{shape, normal, radius, size, grid},
             detail::frame_at(staging.shifted(position, space), rotation)},
            {bounce, friction, kill, particle_radius, space == Space::world && particle_radius > 0},
            staging.crosses_to(space)};
    }
};

} // namespace mote
