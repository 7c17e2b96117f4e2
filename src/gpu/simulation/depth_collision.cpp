#include "gpu/simulation/obstacles.hpp"

namespace mote::detail::gpu {

namespace {

/// Goes between the world and the pixels of the depth buffer.
class DepthView {
public:
    explicit DepthView(const SceneDepth& depth)
        : depth_(depth), view_(viewpoint_of(depth.camera)), projection_(depth.camera.projection),
          half_size_(depth.size * Vec2{0.5F, depth.is_flipped ? -0.5F : 0.5F}) {}

    struct Pixel {
        Vector2<Real> place;
        /// It is in front of the camera, and has neighbours on all sides.
        Truth is_seen;
    };

    [[nodiscard]] Pixel pixel_of(const Vector& point) const {
        const Vector offset = point - view_.position;
        const Vector own{dot(offset, view_.right), dot(offset, view_.up),
                         -dot(offset, view_.forward)};
        const Real w = clip(own, 3);
        const Vector2<Real> place =
            Vector2<Real>{clip(own, 0), clip(own, 1)} / w * half_size_ + depth_.size * 0.5F;
        return {{round_down(place.x), round_down(place.y)},
                w > 0.0F && place.x >= 1.0F && place.y >= 1.0F && place.x < depth_.size.x - 1 &&
                    place.y < depth_.size.y - 1};
    }

    [[nodiscard]] static Real value_at(const Vector2<Real>& pixel) {
        return Real::of(
            trace(TraceOp::fetch_depth, TraceType::real, pixel.x.value(), pixel.y.value()));
    }

    /// What the middle of a pixel shows, from the camera.
    [[nodiscard]] Vector offset_at(const Vector2<Real>& pixel) const {
        const Matrix& p = projection_;
        const Vector2<Real> screen = (pixel + 0.5F - depth_.size * 0.5F) / half_size_;
        const Real depth = value_at(pixel) * depth_.scale + depth_.bias;
        // Each coordinate on the screen puts the point in a plane, and the three planes meet in it.
        const auto plane = [&](std::size_t row, Real at) {
            return Vector{p[row] - at * p[3], p[4 + row] - at * p[7], p[8 + row] - at * p[11]};
        };
        const auto level = [&](std::size_t row, Real at) { return at * p[15] - p[12 + row]; };
        const Vector a = plane(0, screen.x);
        const Vector b = plane(1, screen.y);
        const Vector c = plane(2, depth);
        const Vector own = (cross(b, c) * level(0, screen.x) + cross(c, a) * level(1, screen.y) +
                            cross(a, b) * level(2, depth)) /
                           dot(a, cross(b, c));
        return view_.right * own.x + view_.up * own.y - view_.forward * own.z;
    }

    /// It faces the camera. Each slope is taken towards the nearer neighbour, since the other may
    /// be across an edge.
    [[nodiscard]] Vector normal_at(const Vector2<Real>& pixel, const Vector& offset) const {
        const auto slope = [&](Vec2 step) {
            const Vector ahead = offset_at(pixel + step) - offset;
            const Vector behind = offset - offset_at(pixel - step);
            return select(dot(ahead, ahead) < minimum(dot(behind, behind), largest_magnitude),
                          ahead, behind);
        };
        const Vector across = slope({1, 0});
        const Vector normal = normalise(cross(across, slope({0, 1})));
        const Vector gaze = select(Truth(view_.is_orthographic), Vector(view_.forward), offset);
        return select(dot(normal, gaze) > 0.0F, -normal, normal);
    }

    [[nodiscard]] Vec3 eye() const { return view_.position; }

private:
    [[nodiscard]] Real clip(const Vector& own, std::size_t row) const {
        const Matrix& p = projection_;
        return dot(own, Vec3{p[row], p[4 + row], p[8 + row]}) + p[12 + row];
    }

    const SceneDepth& depth_;
    Viewpoint view_;
    const Matrix& projection_;
    Vec2 half_size_;
};

} // namespace

void sweep_depth(const SceneDepth& depth, const PreparedSceneCollider& collider,
                 const Path<Real>& path, Hit<Real>& hit) {
    const DepthView view(depth);
    const auto in_world = [&](const Vector& point, Real before) {
        return collider.crosses ? path.surroundings.point_in_other_space(point, before) : point;
    };
    const Vector start = in_world(path.start, path.seconds);
    const DepthView::Pixel pixel = view.pixel_of(in_world(path.end(), Real{}));

    const auto meet_surface = [&] {
        const Vector offset = view.offset_at(pixel.place);
        const Vector normal = view.normal_at(pixel.place, offset);
        BodyOf<Real> plane = traced_body({.solid = {Shape::plane, {}, 0, {}, {}}, .frame = {}});
        plane.solid.with_measurements([&](Vector& own_normal, auto&...) { own_normal = normal; });
        plane.frame.origin = offset + view.eye();
        // What starts deeper than the surface is thick is passing behind it.
        const Truth may_hit = DepthView::value_at(pixel.place) != depth.far_value &&
                              dot(normal, normal) > 0.5F &&
                              dot(start - plane.frame.origin, normal) > -collider.depth_thickness &&
                              plane.may_hit(path, collider.crosses, collider.response);
        when(may_hit, [&] { plane.sweep(path, collider.crosses, collider.response, hit); }, hit);
    };
    when(pixel.is_seen, meet_surface, hit);
}

} // namespace mote::detail::gpu
