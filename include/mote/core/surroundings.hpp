// What a behaviour may know of where and when its particles play.
#pragma once

#include <mote/core/maths.hpp>

#include <optional>

namespace mote {

/// The space in which a behaviour's positions and directions are given.
enum class Space : std::uint8_t { instance, world };

namespace detail {

/// Undoes a scale. Along an axis that is scaled to nothing, the result is 0.
template <class Vector, class N>
MOTE_INLINE Vector divided(const Vector& vector, const Vector3<N>& scale) {
    if (!any(scale.x != 1.0F || scale.y != 1.0F || scale.z != 1.0F)) [[likely]] {
        return vector;
    }
    const auto part = [](auto value, N by) { return select(by == 0.0F, 0.0F, value / by); };
    return {part(vector.x, scale.x), part(vector.y, scale.y), part(vector.z, scale.z)};
}

} // namespace detail

/// An inner space, placed within an outer one. Functions that end in `_in` convert from the outer
/// space to the inner one, and those that end in `_out` convert back.
template <class N>
struct Frame {
    /// The inner space's axes: unit vectors at right angles. They are left-handed if the space is
    /// mirrored.
    Vector3<N> x{1.0F, 0.0F, 0.0F};
    Vector3<N> y{0.0F, 1.0F, 0.0F};
    Vector3<N> z{0.0F, 0.0F, 1.0F};
    Vector3<N> origin{0.0F, 0.0F, 0.0F};
    N scale = 1.0F;
    /// Multiplies the outer space's coordinates before all the rest. It differs from 1 only where
    /// the outer space is that of a `local_space` effect with an uneven node scale. It is 0 along
    /// an axis that is scaled to nothing.
    Vector3<N> stretch{1.0F, 1.0F, 1.0F};

    /// These two only rotate and mirror, so they keep lengths.
    [[nodiscard]] MOTE_INLINE auto direction_in(const auto& outer) const {
        return Vector3{dot(x, outer), dot(y, outer), dot(z, outer)};
    }
    [[nodiscard]] MOTE_INLINE auto direction_out(const auto& inner) const {
        return x * inner.x + y * inner.y + z * inner.z;
    }
    /// These two are for velocities and forces. They apply `stretch`, but not `scale`.
    [[nodiscard]] MOTE_INLINE auto vector_in(const auto& outer) const {
        return direction_in(outer * stretch);
    }
    [[nodiscard]] MOTE_INLINE auto vector_out(const auto& inner) const {
        return detail::divided(direction_out(inner), stretch);
    }
    [[nodiscard]] MOTE_INLINE auto point_in(const auto& outer) const {
        return direction_in(outer * stretch - origin) * (1.0F / scale);
    }
    [[nodiscard]] MOTE_INLINE auto point_out(const auto& inner) const {
        return detail::divided(direction_out(inner) * scale + origin, stretch);
    }
};

/// What a behaviour's `prepare(const Staging&)` is told about its effect.
struct Staging {
    /// The space that the particles are kept in. It is empty in a `ParticleSystem`, which has only
    /// one space.
    std::optional<Space> particles{};
    /// The total distance by which `World::shift_origin` has moved the origin.
    Vec3 shift{0, 0, 0};

    /// Whether that space differs from the particles'. If so, convert with
    /// `Surroundings::other_space`.
    [[nodiscard]] MOTE_INLINE bool crosses_to(Space space) const {
        return particles && *particles != space;
    }
    /// Returns where a position from a script lies now that the origin has been shifted.
    [[nodiscard]] MOTE_INLINE Vec3 shifted(Vec3 place, Space space) const {
        return space == Space::world ? place - shift : place;
    }
};

namespace detail {
struct CollisionScene;
}

/// What `p.surroundings()` gives. In a script, a behaviour that uses it must have
/// `bool reads_surroundings() const`, and return true.
template <class N>
struct Surroundings {
    /// The space that the particles are not kept in: the instance's if they are in world space, and
    /// the world's if they are in local space. The particles' own space is its outer one.
    Frame<N> other_space{};
    /// The seconds that the instance will have played when this step ends.
    N time = 0.0F;
    /// The host's seconds from the end of this step to the end of the update. Only fixed steps
    /// leave any.
    N lag = 0.0F;
    /// The velocity of `other_space`, in the host's seconds. `other_space` itself is where it will
    /// be when the step ends.
    Vector3<N> drift{0.0F, 0.0F, 0.0F};
    const detail::CollisionScene* scene = nullptr;
    /// How much the effect is enlarged: by `World::set_scale`, and in local space by its node's
    /// scale.
    N effect_scale = 1.0F;

    /// Converts a point to `other_space`, as that was `before` host's seconds before the step ends.
    [[nodiscard]] MOTE_INLINE Vector3<N> point_in_other_space(const Vector3<N>& point,
                                                              N before) const {
        const Frame<N>& other = other_space;
        return other.direction_in(point * other.stretch + drift * before - other.origin) *
               (1.0F / other.scale);
    }
};

namespace detail {

/// Anticlockwise about a unit axis, by the angle with this cosine and sine.
MOTE_INLINE auto turned(const auto& vector, const auto& axis, const auto& angle) {
    return vector * angle.x + cross(axis, vector) * angle.y +
           axis * (dot(axis, vector) * (1.0F - angle.x));
}

/// At `origin`, turned by so many degrees about X, then Y, then Z.
MOTE_INLINE Frame<float> frame_at(Vec3 origin, Vec3 degrees) {
    const auto turn = [&](Vec3 axis) {
        axis = turned(axis, Vec3{1, 0, 0}, unit_circle(degrees.x / 360));
        axis = turned(axis, Vec3{0, 1, 0}, unit_circle(degrees.y / 360));
        return turned(axis, Vec3{0, 0, 1}, unit_circle(degrees.z / 360));
    };
    return {turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1}), origin};
}

} // namespace detail

} // namespace mote
