#include "tool/view/outlines.hpp"

#include "runtime/description/types.hpp"

#include <mote/behaviours/behaviours.hpp>

#include <imgui.h>

namespace mote::tool {

namespace {

using detail::as;

constexpr Vec3 unit_x{1, 0, 0};
constexpr Vec3 unit_y{0, 1, 0};
constexpr Vec3 unit_z{0, 0, 1};
constexpr Vec3 middle{0, 0, 0};

/// Draws in a space of its own.
struct Pen {
    const Orbit& orbit;
    ImU32 colour{};
    Frame<float> frame{};

    void line(Vec3 from, Vec3 to) const {
        from = frame.point_out(from);
        to = frame.point_out(to);
        const float first = orbit.depth_of(from) - orbit.nearest();
        const float second = orbit.depth_of(to) - orbit.nearest();
        if (first > 0 || second > 0) {
            const Vec3 cut = mix(from, to, first / (first - second));
            const Vec2 a = orbit.pixel_of(first > 0 ? from : cut);
            const Vec2 b = orbit.pixel_of(second > 0 ? to : cut);
            ImGui::GetBackgroundDrawList()->AddLine({a.x, a.y}, {b.x, b.y}, colour);
        }
    }

    void ellipse(Vec3 centre, Vec3 across, Vec3 along) const {
        constexpr int sides = 48;
        const auto at = [&](int corner) {
            const Vec2 turn = unit_circle(to_float(corner) / sides);
            return centre + across * turn.x + along * turn.y;
        };
        for (int side = 0; side < sides; ++side) {
            line(at(side), at(side + 1));
        }
    }

    void ellipsoid(Vec3 centre, Vec3 radii) const {
        ellipse(centre, unit_x * radii, unit_y * radii);
        ellipse(centre, unit_y * radii, unit_z * radii);
        ellipse(centre, unit_z * radii, unit_x * radii);
    }

    /// `half` runs from the middle to one end.
    void tube(Vec3 across, Vec3 along, Vec3 half) const {
        ellipse(half, across, along);
        ellipse(-half, across, along);
        for (const Vec3 side : {across, -across, along, -along}) {
            line(side - half, side + half);
        }
    }

    void box(Vec3 low, Vec3 high) const {
        for (unsigned corner = 0; corner < 8; ++corner) {
            const auto at = [&](unsigned bits) {
                return detail::assemble<Vec3>([&](auto i) {
                    return detail::component<i>((bits >> i & 1U) != 0 ? high : low);
                });
            };
            for (const unsigned axis : {1U, 2U, 4U}) {
                if ((corner & axis) == 0) {
                    line(at(corner), at(corner | axis));
                }
            }
        }
    }

    /// A net over the square from −1 to 1.
    void net(int cells, const auto& place) const {
        const auto at = [&](int a, int b) {
            return place(Vec2{to_float(a), to_float(b)} * (2 / to_float(cells)) - 1.0F);
        };
        for (int row = 0; row <= cells; ++row) {
            for (int column = 0; column < cells; ++column) {
                line(at(row, column), at(row, column + 1));
                line(at(column, row), at(column + 1, row));
            }
        }
    }

    void plane(Vec3 point, Vec3 normal) const {
        const float reach = orbit.distance / 6;
        const Vec3 across = detail::derived_up(normalise(normal)) * reach;
        net(4, [&](Vec2 at) {
            return point + across * at.x + cross(normalise(normal), across) * at.y;
        });
        line(point, point + normalise(normal) * (reach / 4));
    }

    /// Every so many triangles of a large one.
    void mesh(const Mesh& shape, float scale) const {
        const std::span<const Vec3> corners = shape.corners();
        for (std::size_t first = 0; first < corners.size();
             first += 3 * (corners.size() / 3000 + 1)) {
            for (std::size_t side = 0; side < 3; ++side) {
                line(corners[first + side] * scale, corners[first + (side + 1) % 3] * scale);
            }
        }
    }
};

void outline_shape(Pen pen, const Emitter& emitter) {
    const Behaviour& shape = emitter.shape;
    if (const auto line = as<Line>(shape)) {
        pen.line(line->from, line->to);
    } else if (const auto surface = as<MeshSurface>(shape)) {
        pen.mesh(surface->mesh, surface->scale);
    } else if (const auto circle = as<Circle>(shape)) {
        pen.ellipse(middle, unit_x * circle->radius, unit_y * circle->radius);
    } else if (const auto rectangle = as<RectangleShape>(shape)) {
        const Vec3 half{rectangle->size.x / 2, rectangle->size.y / 2, 0};
        pen.box(-half, half);
    } else if (const auto spline = as<Spline>(shape)) {
        const Spline::Prepared path = spline->prepare();
        for (std::size_t row = 0; row + 4 < path.places.size(); row += 4) {
            pen.line(path.at(path.places[row])[0], path.at(path.places[row + 4])[0]);
        }
    }
    const Vec3 axis = normalise(emitter.direction);
    const Vec3 up = emitter.up == middle ? detail::derived_up(axis) : normalise(emitter.up);
    pen.frame = {cross(up, axis), up, axis, pen.frame.origin};
    const auto tube = [&](Vec3 size) {
        pen.tube(unit_x * size * 0.5F, unit_y * size * 0.5F, unit_z * size * 0.5F);
    };
    if (const auto box = as<Box>(shape)) {
        pen.box(box->size * -0.5F, box->size * 0.5F);
    } else if (const auto cylinder = as<Cylinder>(shape)) {
        tube(cylinder->size);
    } else if (const auto ring = as<Ring>(shape)) {
        tube(ring->size);
        tube(ring->size * Vec3{ring->inner.x, ring->inner.y, 1});
    } else if (const auto ellipsoid = as<Ellipsoid>(shape)) {
        pen.ellipsoid(middle, ellipsoid->size * 0.5F);
    } else if (const auto hollow = as<HollowEllipsoid>(shape)) {
        pen.ellipsoid(middle, hollow->size * 0.5F);
        pen.ellipsoid(middle, hollow->size * hollow->inner * 0.5F);
    } else if (const auto sphere = as<Sphere>(shape)) {
        pen.ellipsoid(middle, Vec3{1, 1, 1} * sphere->radius);
    }
    const float reach = pen.orbit.distance / 25;
    const Vec2 cone = unit_circle(minimum(absolute(emitter.angle), 180.0F) / 360) * reach;
    pen.line(middle, unit_z * (1.3F * reach));
    pen.ellipse(unit_z * cone.x, unit_x * cone.y, unit_y * cone.y);
}

void outline_collider(const Pen& pen, const Collider& collider) {
    const Vec3 half = collider.size * 0.5F;
    const Vec3 core = unit_y * maximum(half.y - collider.radius, 0.0F);
    const Vec3 radii = Vec3{1, 1, 1} * collider.radius;
    switch (collider.shape) {
    case Shape::plane:
        return pen.plane(middle, collider.normal);
    case Shape::sphere:
        return pen.ellipsoid(middle, radii);
    case Shape::box:
        return pen.box(-half, half);
    case Shape::capsule:
        pen.ellipsoid(core, radii);
        pen.ellipsoid(-core, radii);
        return pen.tube(unit_x * radii, unit_z * radii, core);
    case Shape::height_field:
        return pen.net(
            24, [&, heights = detail::GridReader<float>(collider.grid, -half, half)](Vec2 at) {
                const Vec3 floor = Vec3{at.x, 0, at.y} * half;
                return floor + unit_y * (heights.at(floor) * collider.size.y);
            });
    case Shape::distance_grid:
        return pen.box(collider.grid.min(), collider.grid.max());
    }
}

} // namespace

void outline_bounds(const Orbit& orbit, const Bounds& bounds) {
    if (!bounds.empty()) {
        Pen{orbit, IM_COL32(200, 200, 200, 110)}.box(bounds.min, bounds.max);
    }
}

void outline_emitters(const Orbit& orbit, const Description& system, Vec3 source,
                      std::optional<std::size_t> selected) {
    for (std::size_t index = 0; index < system.emitters.size(); ++index) {
        const Emitter& emitter = system.emitters[index];
        outline_shape({orbit,
                       IM_COL32(110, 230, 140, index == selected ? 255 : 80),
                       {.origin = source + emitter.position}},
                      emitter);
    }
}

void outline_affectors(const Orbit& orbit, const Description& system, Vec3 source,
                       std::optional<std::size_t> selected) {
    std::size_t index = 0;
    const auto pen_at = [&](Space space, Vec3 position, Vec3 rotation = middle) {
        return Pen{
            orbit, IM_COL32(90, 190, 255, index == selected ? 255 : 80),
            detail::frame_at(position + (space == Space::instance ? source : middle), rotation)};
    };
    for (; index < system.affectors.size(); ++index) {
        const Behaviour& affector = system.affectors[index];
        if (const auto collider = as<Collider>(affector)) {
            outline_collider(pen_at(collider->space, collider->position, collider->rotation),
                             *collider);
        } else if (const auto plane = as<DeflectorPlane>(affector)) {
            pen_at(system.local_space ? Space::instance : Space::world, plane->point)
                .plane(middle, plane->normal);
        } else if (const auto attractor = as<Attractor>(affector)) {
            pen_at(attractor->space, attractor->position)
                .ellipsoid(middle, Vec3{1, 1, 1} * attractor->radius);
        } else if (const auto vortex = as<Vortex>(affector)) {
            const Vec3 half = normalise(vortex->axis) * (orbit.distance / 5);
            pen_at(vortex->space, vortex->position).line(-half, half);
        } else if (const auto wrap = as<Wrap>(affector)) {
            pen_at(wrap->space, wrap->position).box(wrap->size * -0.5F, wrap->size * 0.5F);
        } else if (const auto field = as<VectorField>(affector)) {
            pen_at(field->space, field->position, field->rotation)
                .box(field->grid.min() * field->scale, field->grid.max() * field->scale);
        }
    }
}

} // namespace mote::tool
