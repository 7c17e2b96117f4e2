#pragma once

#include <mote/core/parameters.hpp>
#include <mote/core/parts.hpp>
#include <mote/core/table.hpp>

namespace mote {

namespace detail {

/// Picks points evenly over some triangles, as `Mesh` holds them.
struct SurfaceSampler {
    std::span<const Vec3> corners;
    std::span<const float> areas;
    float scale = 1;
    bool outward = true;

    void initialise(auto& p, auto& random) const {
        if (areas.empty()) {
            return;
        }
        // This binary search finds the first triangle whose cumulative area exceeds the random
        // value.
        const auto draw = random.between(0, areas.back());
        auto triangle = to_int(draw * 0.0F);
        for (auto stride = static_cast<int>(std::bit_floor(areas.size())); stride > 0;
             stride /= 2) {
            triangle += select(look_up(areas, triangle + (stride - 1)) <= draw, stride, 0);
        }
        triangle = minimum(triangle, static_cast<int>(areas.size()) - 1) * 3;
        const auto first = look_up(corners, triangle);
        const auto side = look_up(corners, triangle + 1) - first;
        const auto other = look_up(corners, triangle + 2) - first;

        Vector2 place{random.unit(), random.unit()};
        place = select(place.x + place.y > 1.0F, 1.0F - place, place);
        get<Position>(p) = (first + side * place.x + other * place.y) * scale;
        if (outward) {
            get<Velocity>(p) = normalise(cross(normalise(side), normalise(other)));
        }
    }
};

} // namespace detail

struct MeshSurface {
    static constexpr std::string_view name = "MeshSurface";
    static constexpr std::string_view help = "Emits evenly over the surface of a mesh. The "
                                             "emitter's `direction` does not rotate the mesh.";
    using Needs = Parts<Position, Velocity>;
    static constexpr bool keeps_its_axes = true;

    Mesh mesh{};
    float scale = 1;
    bool outward = true;
    std::string host_mesh{};

    void declare(Parameters& list) {
        list.add("mesh", mesh, {.help = "An OBJ file."});
        list.add("scale", scale, {.help = "Resizes the mesh.", .lowest = 0, .highest = 1e4});
        list.add("outward", outward,
                 {.help = "If true, particles leave along the surface's normal instead of along "
                          "`direction`."});
        list.add("host_mesh", host_mesh,
                 {.help =
                      "A name under which the game supplies the triangles with `set_mesh`, as for "
                      "an animated character. Until it does, `mesh` is used if there is one."});
    }

    [[nodiscard]] std::string problem() const {
        return mesh.empty()
                   ? (host_mesh.empty() ? "'mesh' is missing: a MeshSurface needs one" : "")
               : mesh.running_areas().back() == 0 ? "'mesh' has no area to emit from"
                                                  : "";
    }

    [[nodiscard]] bool aims() const { return outward; }

    [[nodiscard]] detail::SurfaceSampler prepare() const {
        return {mesh.corners(), mesh.running_areas(), scale, outward};
    }

    void initialise(auto& p, auto& random) const { prepare().initialise(p, random); }
};

} // namespace mote
