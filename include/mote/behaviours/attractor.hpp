#pragma once

#include <mote/behaviours/detail/ball.hpp>
#include <mote/behaviours/detail/space.hpp>
#include <mote/core/move.hpp>

namespace mote {

struct Attractor {
    static constexpr std::string_view name = "Attractor";
    static constexpr std::string_view help =
        "Pulls particles towards a point, or pushes them away from it.";
    using Needs = Parts<Position, Velocity>;

    enum class Falloff : std::uint8_t { none, inverse, inverse_square };

    Vec3 position{0, 0, 0};
    float strength = 100;
    float radius = 1;
    Falloff falloff = Falloff::none;
    float kill_radius = 0;
    Space space = Space::instance;

    void declare(Parameters& list) {
        list.add("position", position,
                 {.help = "The point that particles are pulled towards.",
                  .unit = "units",
                  .is_place = true});
        list.add("strength", strength,
                 {.help = "The acceleration at a distance of `radius`. A negative value pushes "
                          "particles away.",
                  .unit = "units/s²"});
        list.add("radius", radius,
                 {.help = "Within this distance the pull weakens like a spring's, to zero at the "
                          "point itself.",
                  .unit = "units",
                  .lowest = 1e-6});
        list.add_choice("falloff", falloff, {"none", "inverse", "inverse_square"},
                        {.help = "How the pull weakens with distance beyond `radius`."});
        list.add("kill_radius", kill_radius,
                 {.help = "Particles die when they come within this distance of the point.",
                  .unit = "units",
                  .lowest = 0});
        detail::declare_space(list, space);
    }

    struct Prepared : detail::Placed {
        static constexpr bool always_updates = true;

        Vec3 position{};
        float strength = 0;
        float radius = 0;
        Falloff falloff{};
        float kill_radius = 0;

        void update(auto& p, auto dt) const {
            const auto offset = position - position_of(p);
            const auto nearness = radius / maximum(length(offset), radius);
            auto pull = nearness * (strength / radius);
            pull = falloff != Falloff::none ? pull * nearness : pull;
            pull = falloff == Falloff::inverse_square ? pull * nearness : pull;
            add_velocity(p, offset * pull * dt);
        }

        [[nodiscard]] bool is_constraint() const { return kill_radius > 0; }
        [[nodiscard]] auto may_hit(const auto& path) const { return entry(path) <= 1.0F; }

        template <class N>
        void sweep(const Path<N>& path, Hit<N>& hit) const {
            const N fraction = entry(path);
            hit.offer(fraction <= 1.0F,
                      {.fraction = fraction,
                       .position = path.start + path.velocity * (path.time * fraction),
                       .kills = 1.0F});
        }

        /// Returns how far along the path the particle comes within `kill_radius`, as a fraction.
        template <class N>
        [[nodiscard]] N entry(const Path<N>& path) const {
            const auto offset_of = [&](const Vector3<N>& point, N before) {
                const Vector3<N> own =
                    crosses ? path.surroundings.point_in_other_space(point, before) : point;
                return clamp(own - position, -detail::largest_magnitude, detail::largest_magnitude);
            };
            const Vector3<N> start = offset_of(path.start, path.seconds);
            return select(
                dot(start, start) <= kill_radius * kill_radius, 0.0F,
                detail::cast_at_ball(start, offset_of(path.end(), 0.0F) - start, N(kill_radius)));
        }
    };

    [[nodiscard]] Prepared prepare(const Staging& staging) const {
        return {{staging.crosses_to(space)},
                staging.shifted(position, space),
                strength,
                radius,
                falloff,
                kill_radius};
    }
};

} // namespace mote
