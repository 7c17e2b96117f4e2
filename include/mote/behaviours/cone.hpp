#pragma once

#include <mote/core/maths.hpp>
#include <mote/core/parts.hpp>

namespace mote {

namespace detail {

/// Returns the unit vector, perpendicular to `axis`, that OGRE uses as an emitter's default `up`.
template <class N>
MOTE_INLINE Vector3<N> derived_up(const Vector3<N>& axis) {
    return normalise(select(absolute(axis.x) > absolute(axis.z), Vector3<N>{-axis.y, axis.x, 0.0F},
                            Vector3<N>{0.0F, -axis.z, axis.y}));
}

/// Returns a random direction near `axis`, uniformly distributed over the cap of the unit sphere
/// that has the height `cap_height`. As in OGRE, the cone is narrower if `up` is not perpendicular
/// to the axis.
MOTE_INLINE auto scatter(const auto& axis, const auto& up, float cap_height, auto& random) {
    const auto drop = random.between(0, cap_height);
    const auto around = unit_circle(random.unit());
    const auto lean = dot(up, axis);
    const auto hinge = (up - axis * lean) * around.x + cross(axis, up) * around.y + axis * lean;
    const auto sine = square_root(drop * (2.0F - drop));
    return axis * (1.0F - drop) + cross(hinge, axis) * sine + hinge * (lean * drop);
}

struct PreparedCone {
    Vec3 axis;
    Vec3 up;
    float cap_height;

    void initialise(auto& p, auto& random) const {
        get<Velocity>(p) = scatter(axis, up, cap_height, random);
    }
};

} // namespace detail

/// An initialiser that sets the velocity to a random unit vector within a cone. List `Speed` after
/// it to set the speed.
struct Cone {
    using Needs = Parts<Velocity>;

    Vec3 direction{0, 1, 0};
    /// The angle in degrees from the cone's axis to its edge. 180 or more means all directions.
    float angle = 0;

    [[nodiscard]] MOTE_INLINE detail::PreparedCone prepare() const {
        const Vec3 axis = normalise(direction);
        const float half_sine = unit_circle(minimum(absolute(angle), 180.0F) / 720).y;
        return {axis, detail::derived_up(axis), 2 * half_sine * half_sine};
    }
};

} // namespace mote
