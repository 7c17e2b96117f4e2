// The plain data that the kernels of drawing work on.
#pragma once

#include "runtime/common/geometry.hpp"
#include "runtime/kernels/layout.hpp"

#include <mote/runtime/draw_list.hpp>

namespace mote::detail {

template <class N>
MOTE_INLINE Channels<N> premultiplied(const Channels<N>& colour) {
    const N alpha = clamp(colour.a, 0.0F, 1.0F);
    return {colour.r * alpha, colour.g * alpha, colour.b * alpha, alpha};
}

/// All that turns an instance's particles into sprites. Directions are in the particles' space.
struct SpriteProgram {
    Layout layout;
    Billboard billboard;
    /// Where the billboard's origin puts the centre, in half widths and half heights.
    Vec2 centring{};
    bool is_mesh = false;
    MeshOrientation mesh_orientation{};
    bool premultiplies = false;
    /// The list is too large for the caches, so it is written past them.
    bool streams = false;
    /// For the columns that the effect lacks.
    Rgba colour{};
    Vec2 size{};

    Rgba tint{};
    float size_scale = 0;
    Vec3 camera_position{};
    Vec3 camera_right{};
    Vec3 camera_up{};
    Vec3 camera_forward{};

    bool is_local = false;
    bool is_mirrored = false;
    Basis to_world;
    Vec3 world_origin{};

    /// Far to near goes by distance from `eye`, or else by depth along `gaze`; both in world space.
    bool sorts_by_distance = false;
    Vec3 eye{};
    Vec3 gaze{};

    template <class N>
    [[nodiscard]] MOTE_INLINE Vector3<N> point_in_world(const Vector3<N>& own) const {
        return is_local ? to_world(own) + world_origin : own;
    }

    /// From a unit vector in the particles' space.
    template <class N>
    [[nodiscard]] MOTE_INLINE Vector3<N> axis_in_world(const Vector3<N>& axis) const {
        return is_local ? to_world(axis) : axis * size_scale;
    }

    /// What sorting goes by, for a position in the particles' space.
    template <class N>
    [[nodiscard]] MOTE_INLINE N depth_of(const Vector3<N>& position) const {
        const Vector3<N> offset = point_in_world(position) - eye;
        return sorts_by_distance ? dot(offset, offset) : dot(offset, gaze);
    }

    /// What multiplies the width of a strip that lies across the unit vector `side`.
    template <class N>
    [[nodiscard]] MOTE_INLINE N strip_scale(const Vector3<N>& side) const {
        return is_local ? length(Vector3<N>{dot(to_world.x, side), dot(to_world.y, side),
                                            dot(to_world.z, side)})
                        : size_scale;
    }
};

inline constexpr std::size_t most_trail_points = 64;

template <class N>
struct TrailPoint {
    Vector3<N> position;
    /// Seconds behind the head.
    N lag;
};

/// Where an instance's trails stand. All its particles are sampled at the same moments.
struct TrailProgram {
    std::size_t points;
    /// The ring's slot for the latest sample, and how long ago that was.
    std::size_t latest;
    float since_latest;
    float interval;
    float time;
    float width;
    float end_width;
    Rgba end_colour;
    /// In world space.
    Vec3 eye;

    /// Where in the ring the sample is that has `sample` later ones.
    [[nodiscard]] MOTE_INLINE std::size_t slot_of(std::size_t sample) const {
        return sample <= latest ? latest - sample : latest + points - sample;
    }

    /// The point that a sample at `position` gives, after the point `ahead`. Slots from before the
    /// birth hold the birthplace, and the tail ends between two samples.
    template <class N>
    [[nodiscard]] MOTE_INLINE TrailPoint<N> behind(const TrailPoint<N>& ahead, auto sample,
                                                   const Vector3<N>& position, N age) const {
        const N length = minimum(age, time);
        const N lag = minimum(age, since_latest + interval * to_float(sample));
        if (!any(lag > length)) {
            return {position, lag};
        }
        const N share = clamp((length - ahead.lag) / (lag - ahead.lag), 0.0F, 1.0F);
        return {select(lag <= length, position, mix(ahead.position, position, share)),
                minimum(lag, length)};
    }

    /// A pair for the head and for each sample, and a repeat at either end to part it from the
    /// next.
    [[nodiscard]] MOTE_INLINE std::size_t vertices_each() const { return 2 * points + 4; }
};

} // namespace mote::detail
