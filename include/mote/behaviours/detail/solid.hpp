// The shapes that particles collide with, each in its own space.
#pragma once

#include <mote/behaviours/detail/ball.hpp>
#include <mote/core/grid.hpp>
#include <mote/core/shape.hpp>

#include <algorithm>

namespace mote {

namespace detail {

template <class N>
struct Nearest {
    /// Below 0 inside.
    N distance;
    Vector3<N> normal;
};

/// The unit vector, or straight up for none.
template <class N>
MOTE_INLINE Vector3<N> normal_along(const Vector3<N>& vector) {
    const N size = length(vector);
    return select(size > 1e-18F, vector / size, Vec3{0, 1, 0});
}

/// `S` is the type of its measurements, as in `BodyOf`.
template <class S>
class SolidOf {
public:
    /// It has the shape and the grid of `like`, and measurements that are yet to be given.
    template <class Other>
    explicit SolidOf(const SolidOf<Other>& like)
        : shape_(like.shape_), normal_{}, radius_{}, half_{}, grid_(like.grid_),
          height_(like.height_), stride_(like.stride_), shortest_stride_(like.shortest_stride_) {}

    /// A grid must outlive it.
    SolidOf(Shape shape, Vec3 normal, float radius, Vec3 size, const Grid<float>& grid)
        : shape_(shape), normal_(normalise(normal)), radius_(radius), half_(size * 0.5F) {
        constexpr float endless = largest_magnitude;
        if (shape == Shape::sphere || shape == Shape::capsule) {
            half_ = {0, shape == Shape::capsule ? maximum(half_.y - radius, 0.0F) : 0, 0};
            high_ = half_ + radius;
        } else {
            high_ = half_;
        }
        low_ = -high_;
        if (shape == Shape::height_field || shape == Shape::distance_grid) {
            const bool are_heights = shape == Shape::height_field;
            grid_ = are_heights ? GridReader<float>(grid, low_, high_)
                                : GridReader<float>(grid, grid.min_corner(), grid.max_corner());
            const Vec3 slope = grid.steepest_ * grid_.density * (are_heights ? size.y : 1);
            stride_ = 1 / square_root(are_heights ? 1 + dot(slope, slope)
                                                  : maximum(dot(slope, slope), 1.0F));
            shortest_stride_ = 0.25F / maximum(maximum(grid_.density.x, grid_.density.y),
                                               maximum(grid_.density.z, 1e-12F));
            height_ = size.y;
            low_ = are_heights ? Vec3{-endless, -endless, -endless} : grid.min_corner();
            high_ =
                are_heights ? Vec3{endless, grid.greatest_ * size.y, endless} : grid.max_corner();
            high_ = grid.empty() ? Vec3{-endless, -endless, -endless} : high_;
        }
    }

    [[nodiscard]] Shape shape() const { return shape_; }
    /// Calls `visit` with all its measurements.
    void with_measurements(const auto& visit) { visit(normal_, radius_, half_, low_, high_); }

    /// Planes and height fields have no bounds.
    [[nodiscard]] bool is_endless() const {
        return shape_ == Shape::plane || shape_ == Shape::height_field;
    }
    /// The corners of a box that holds any other.
    [[nodiscard]] Vec3 low() const { return low_; }
    [[nodiscard]] Vec3 high() const { return high_; }

    /// True wherever the way from `a` to `b` comes within `margin` of it.
    template <class N>
    [[nodiscard]] auto is_near(const Vector3<N>& a, const Vector3<N>& b, N margin) const {
        if (shape_ == Shape::plane) {
            return minimum(dot(a, normal_), dot(b, normal_)) < margin;
        }
        const Vector3<N> gap = maximum(minimum(a, b) - high_, low_ - maximum(a, b));
        return maximum(maximum(gap.x, gap.y), gap.z) <= margin;
    }

    /// False where that way is sure to pass a box by more than `margin`.
    template <class N>
    [[nodiscard]] auto may_touch(const Vector3<N>& a, const Vector3<N>& b, N margin) const {
        return shape_ == Shape::box ? is_near(a, b, margin) : true;
    }

    /// For a particle of that radius.
    template <class N>
    [[nodiscard]] Nearest<N> nearest(const Vector3<N>& point, N radius) const {
        if (shape_ == Shape::plane) {
            return {dot(point, normal_) - radius, normal_};
        }
        if (shape_ == Shape::box) {
            return nearest_face(point, radius);
        }
        if (shape_ == Shape::sphere || shape_ == Shape::capsule) {
            const Vector3<N> out{point.x, point.y - clamp(point.y, -half_.y, half_.y), point.z};
            return {length(out) - radius_ - radius, normal_along(out)};
        }
        return nearest_on_grid(point, radius);
    }

    /// The step that takes a point one unit further out. From a height field it is straight up,
    /// which leads into no other slope.
    template <class N>
    [[nodiscard]] Vector3<N> way_out(const Vector3<N>& normal) const {
        return shape_ == Shape::height_field ? Vector3<N>{0.0F, 1.0F / normal.y, 0.0F} : normal;
    }

    /// Where a grid curves up under a particle that `slides`, the normal from a little further on
    /// its `way`. Sent off along its own, the particle would hit again at once.
    template <class N>
    [[nodiscard]] Vector3<N> normal_for_sliding(const Vector3<N>& place, const Vector3<N>& way,
                                                N radius, const Vector3<N>& normal,
                                                auto slides) const {
        if (shape_ < Shape::height_field || !any(slides)) {
            return normal;
        }
        const N span = length(way);
        const Vector3<N> ahead =
            nearest_on_grid(place + way * minimum(shortest_stride_ / span, 1.0F), radius).normal;
        const N approach = -dot(way, normal);
        return select(slides && approach < span * 0.02F && -dot(way, ahead) > approach, ahead,
                      normal);
    }

    /// How far from `a` to `b` the distance first falls to `skin`, which is below that at `a`.
    /// Only the `wanted` lanes need an answer.
    template <class N>
    [[nodiscard]] N cast(const Vector3<N>& a, const Vector3<N>& b, N radius, N skin,
                         auto wanted) const {
        const N level = skin + radius;
        if (shape_ == Shape::plane) {
            const N before = dot(a, normal_) - level;
            const N after = dot(b, normal_) - level;
            return select(after < 0.0F, maximum(before / (before - after), 0.0F), miss);
        }
        const Vector3<N> way = b - a;
        if (shape_ == Shape::box) {
            return cast_at_box(a, way, half_ + level);
        }
        if (shape_ == Shape::sphere) {
            return cast_at_ball(a, way, radius_ + level);
        }
        if (shape_ == Shape::capsule) {
            constexpr Vec3 flat{1, 0, 1};
            const N side = cast_at_ball(a * flat, way * flat, radius_ + level);
            return minimum(select(absolute(a.y + way.y * side) <= half_.y, side, miss),
                           minimum(cast_at_ball(a - half_, way, radius_ + level),
                                   cast_at_ball(a + half_, way, radius_ + level)));
        }
        return march(a, way, radius, skin, wanted);
    }

private:
    template <class Other>
    friend class SolidOf;

    template <class N>
    [[nodiscard]] Nearest<N> nearest_face(const Vector3<N>& point, N radius) const {
        const Vector3<N> gap = absolute(point) - half_;
        const N widest = maximum(maximum(gap.x, gap.y), gap.z);
        const auto is_y = gap.y == widest;
        const auto is_x = gap.x == widest && !is_y;
        const auto side = [](auto chosen, N place) {
            return select(chosen, select(place < 0.0F, -1.0F, 1.0F), 0.0F);
        };
        return {widest - radius,
                {side(is_x, point.x), side(is_y, point.y), side(!is_x && !is_y, point.z)}};
    }

    template <class N>
    [[nodiscard]] Nearest<N> nearest_on_grid(const Vector3<N>& point, N radius) const {
        const auto cell = grid_.cell_at(point);
        const auto [x, y, z] = cell.fraction;
        // The value, and its rise along X, on each of the cell's edges that run that way.
        std::array<Vector2<N>, 4> edges{};
        for (std::size_t edge = 0; edge < edges.size(); ++edge) {
            const int up = static_cast<int>(edge & 1U);
            const int back = static_cast<int>(edge >> 1U);
            if (up == 1 && shape_ == Shape::height_field) {
                edges[edge] = edges[edge - 1];
            } else {
                const N first = grid_.corner(cell, 0, up, back);
                const N rise = grid_.corner(cell, 1, up, back) - first;
                edges[edge] = {first + rise * x, rise};
            }
        }
        const Vector2<N> front = mix(edges[0], edges[1], y);
        const Vector2<N> rear = mix(edges[2], edges[3], y);
        const N value = mix(front.x, rear.x, z);
        const Vector3<N> outside = point - clamp(point, grid_.low, grid_.high);
        const Vector3<N> slope =
            Vector3<N>{mix(front.y, rear.y, z),
                       mix(edges[1].x - edges[0].x, edges[3].x - edges[2].x, z), rear.x - front.x} *
            grid_.density;
        if (shape_ == Shape::distance_grid) {
            return {value + length(outside) - radius, normal_along(slope)};
        }
        const Vector3<N> normal =
            normal_along(Vector3<N>{select(outside.x == 0.0F, slope.x * -height_, 0.0F), 1.0F,
                                    select(outside.z == 0.0F, slope.z * -height_, 0.0F)});
        // The radius counts upwards: along the normal it would make a step at each cell's edge.
        return {(point.y - radius - value * height_) * normal.y, normal};
    }

    template <class N>
    static N cast_at_box(const Vector3<N>& a, const Vector3<N>& way, const Vector3<N>& half) {
        N entry = -1.0F;
        N exit = 1.0F;
        for_components<Vec3>([&](auto i) {
            const N run = select(absolute(component<i>(way)) < 1e-20F, 1e-20F, component<i>(way));
            const N low = (-component<i>(half) - component<i>(a)) / run;
            const N high = (component<i>(half) - component<i>(a)) / run;
            entry = maximum(minimum(low, high), entry);
            exit = minimum(maximum(low, high), exit);
        });
        return select(entry <= exit && entry >= 0.0F, entry, miss);
    }

    /// Strides as far as the distance allows, or a quarter of a cell, and then halves the stride
    /// that went too far. It ends on the far side, whose normal is that of what is in the way. A
    /// lane that runs out of strides stops where it has got to.
    template <class N>
    [[nodiscard]] N march(const Vector3<N>& a, const Vector3<N>& way, N radius, N skin,
                          auto wanted) const {
        constexpr int most_strides = 2048;
        const N span = maximum(length(way), 1e-20F);
        N clear = 0.0F;
        N blocked = miss;
        N trial = 0.0F;
        auto goes_on = wanted;
        const auto stride = [&] {
            const N room = nearest_on_grid(a + way * trial, radius).distance - skin;
            const auto is_clear = room >= 0.0F;
            clear = select(goes_on && is_clear, trial, clear);
            blocked = select(goes_on && !is_clear, trial, blocked);
            trial = select(blocked <= 1.0F, (clear + blocked) * 0.5F,
                           minimum(clear + maximum(room * stride_, shortest_stride_) / span, 1.0F));
            goes_on = goes_on && clear < 1.0F && blocked - clear > 0x1p-14F;
        };
        repeat_while(most_strides, goes_on, stride, clear, blocked, trial);
        return select(blocked <= 1.0F, blocked, select(clear < 1.0F, clear, miss));
    }

    Shape shape_;
    Vector3<S> normal_;
    S radius_;
    /// Of a box, or of a capsule's core.
    Vector3<S> half_;
    /// A box that holds it.
    Vector3<S> low_{};
    Vector3<S> high_{};

    GridReader<float> grid_;
    float height_ = 0;
    /// The share of a grid's distance that is sure to be clear.
    float stride_ = 1;
    float shortest_stride_ = 0;
};

using Solid = SolidOf<float>;

/// Why these do not make a solid; empty if they do.
inline std::string solid_problem(Shape shape, Vec3 normal, float radius, Vec3 size,
                                 const Grid<float>& grid) {
    const Vector3<int> counts = grid.counts();
    if (shape == Shape::plane && normalise(normal) == Vec3{0, 0, 0}) {
        return "'normal' is zero, so the plane faces no way";
    }
    if ((shape == Shape::sphere || shape == Shape::capsule) && radius <= 0) {
        return "'radius' must be above 0";
    }
    if (shape == Shape::height_field && (counts.y != 1 || size.x <= 0 || size.z <= 0)) {
        return counts.y != 1
                   ? "'grid' must be a picture, or one layer of heights, for a height_field"
                   : "'size' must be above 0 along X and Z for a height_field";
    }
    if (shape == Shape::distance_grid && minimum(minimum(counts.x, counts.y), counts.z) < 2) {
        return "'grid' must be an OBJ file, or two or more layers each way, for a distance_grid";
    }
    return {};
}

} // namespace detail

} // namespace mote
