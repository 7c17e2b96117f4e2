// A camera that circles a point, and the way from the world to the window and back.
#pragma once

#include <mote/core/maths.hpp>
#include <mote/runtime/camera.hpp>

#include <optional>

namespace mote::tool {

struct Orbit {
    static constexpr float field_of_view = 30;

    Vec3 target{0, 0, 0};
    /// Degrees around Y from +Z, and above the ground.
    Vec2 angles{0, 10};
    float distance = 500;
    /// The part of the window that it fills, in pixels from the top left.
    Vec2 corner{0, 0};
    Vec2 size{1, 1};

    [[nodiscard]] Vec3 back() const {
        const Vec2 around = unit_circle(angles.x / 360);
        const Vec2 above = unit_circle(angles.y / 360);
        return {around.y * above.x, above.y, around.x * above.x};
    }
    [[nodiscard]] Vec3 right() const { return normalise(cross(Vec3{0, 1, 0}, back())); }
    [[nodiscard]] Vec3 up() const { return cross(back(), right()); }
    [[nodiscard]] float depth_of(Vec3 point) const {
        return distance + dot(target - point, back());
    }
    [[nodiscard]] float nearest() const { return distance / 200; }

    [[nodiscard]] Camera camera() const {
        Camera camera =
            Camera::look_at(target + back() * distance, target,
                            {field_of_view, size.x / size.y, nearest(), distance * 200});
        camera.viewport_height = size.y;
        return camera;
    }

    [[nodiscard]] float units_per_pixel(float depth) const {
        const Vec2 half = unit_circle(field_of_view / 720);
        return 2 * depth * half.y / half.x / size.y;
    }

    /// The point must be in front of the camera.
    [[nodiscard]] Vec2 pixel_of(Vec3 point) const {
        const Vec3 offset = point - target;
        return corner + size * 0.5F +
               Vec2{dot(offset, right()), -dot(offset, up())} / units_per_pixel(depth_of(point));
    }

    /// How far a point must move to follow the mouse by so many pixels.
    [[nodiscard]] Vec3 shift_for(Vec2 pixels, Vec3 point) const {
        return (right() * pixels.x - up() * pixels.y) * units_per_pixel(depth_of(point));
    }

    void turn(Vec2 pixels) {
        angles = {angles.x - pixels.x * 0.4F, clamp(angles.y + pixels.y * 0.4F, -89.0F, 89.0F)};
    }
    void zoom(float notches) {
        distance = clamp(distance * power_of_two(notches * -0.2F), 1e-3F, 1e7F);
    }
};

} // namespace mote::tool
