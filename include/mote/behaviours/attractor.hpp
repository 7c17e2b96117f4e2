#pragma once

#include <mote/behaviours/detail/space.hpp>

namespace mote {

struct Attractor {
    static constexpr std::string_view name = "Attractor";
    static constexpr std::string_view help = "Pulls particles towards a point, or pushes them off.";
    using Needs = Parts<Position, Velocity, Life>;

    enum class Falloff : std::uint8_t { none, inverse, inverse_square };

    Vec3 position{0, 0, 0};
    float strength = 100;
    float radius = 1;
    Falloff falloff = Falloff::none;
    float kill_radius = 0;
    Space space = Space::instance;

    void declare(Parameters& list) {
        list.add("position", position, {.help = "The point.", .unit = "units"});
        list.add("strength", strength,
                 {.help = "The pull at `radius`; below 0 it pushes.", .unit = "units/s²"});
        list.add("radius", radius,
                 {.help = "Within it the pull eases to nothing, as a spring's does.",
                  .unit = "units",
                  .lowest = 1e-6});
        list.add_choice("falloff", falloff, {"none", "inverse", "inverse_square"},
                        {.help = "How the pull weakens with distance beyond `radius`."});
        list.add("kill_radius", kill_radius,
                 {.help = "Particles that come this near die.", .unit = "units", .lowest = 0});
        detail::declare_space(list, space);
    }

    struct Prepared : detail::Placed {
        Vec3 position;
        float strength;
        float radius;
        Falloff falloff;
        float kill_radius;

        void update(auto& p, auto dt) const {
            const auto offset = position - position_of(p);
            const auto nearness = radius / maximum(length(offset), radius);
            auto pull = nearness * (strength / radius);
            pull = falloff != Falloff::none ? pull * nearness : pull;
            pull = falloff == Falloff::inverse_square ? pull * nearness : pull;
            add_velocity(p, offset * pull * dt);
            if (kill_radius > 0) {
                // The nearest point of the coming move counts, so that a fast one cannot skip it.
                const auto move = clamp(velocity_of(p) * dt, -1e15F, 1e15F);
                const auto miss =
                    offset - move * clamp(dot(offset, move) / dot(move, move), 0.0F, 1.0F);
                get<Life>(p) = select(dot(miss, miss) <= kill_radius * kill_radius,
                                      minimum(get<Life>(p), 0.0F), get<Life>(p));
            }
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
