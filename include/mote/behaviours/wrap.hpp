#pragma once

#include <mote/behaviours/detail/space.hpp>

namespace mote {

struct Wrap {
    static constexpr std::string_view name = "Wrap";
    static constexpr std::string_view help =
        "Keeps particles in a box, for rain or dust around the camera. One that leaves by a side "
        "comes back in by the opposite side in the next step.";
    using Needs = Parts<Position>;

    Vec3 position{0, 0, 0};
    Vec3 size{1000, 1000, 1000};
    Space space = Space::instance;

    void declare(Parameters& list) {
        list.add("position", position,
                 {.help = "The centre of the box.", .unit = "units", .is_place = true});
        list.add(
            "size", size,
            {.help = "The full size along each axis. Nothing wraps along an axis whose size is 0.",
             .unit = "units",
             .lowest = 0});
        list.add_choice("space", space, {"instance", "world"},
                        {.help =
                             "Whether `position` is a point of the instance or of the world. "
                             "The box does not turn with the instance, unless the particles do."});
    }

    struct Prepared {
        Vec3 centre;
        Vec3 size;
        bool crosses;
        bool is_in_world;

        [[nodiscard]] static bool reads_surroundings() { return true; }
        [[nodiscard]] static bool keeps_particles_moving() { return true; }
        [[nodiscard]] std::optional<Vec3> wrap_size() const { return size; }

        /// It waits until a particle is outside, so that colliders meet all of its path.
        void update(auto& p, auto /*dt*/) const {
            const auto around = p.surroundings();
            const auto scale = select(is_in_world, around.effect_scale, 1.0F);
            auto& place = get<Position>(p);
            auto offset = place;
            offset -= crosses ? around.other_space.point_out(centre) : decltype(offset)(centre);
            detail::for_components<Vec3>([&](auto i) {
                if (detail::component<i>(size) > 0) {
                    const auto width = scale * detail::component<i>(size);
                    detail::component<i>(place) -=
                        width * round_down(detail::component<i>(offset) / width + 0.5F);
                }
            });
            place = clamp(place, -detail::largest_magnitude, detail::largest_magnitude);
        }
    };

    [[nodiscard]] Prepared prepare(const Staging& staging) const {
        return {staging.shifted(position, space), size, staging.crosses_to(space),
                staging.particles != Space::instance};
    }
};

} // namespace mote
