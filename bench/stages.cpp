// One rule as a user's C++ behaviour and as code, and the time that each adds to a step.
#include "timing.hpp"

#include <mote/mote.hpp>

namespace mote::bench {

namespace {

struct Homing {
    static constexpr std::string_view name = "Homing";
    static constexpr std::string_view help = "Steers towards a point, and fades near it.";
    static constexpr const char* code = "vec3 to = target - position\n"
                                        "velocity += normalize(to) * 40 * dt\n"
                                        "colour.a = saturate(length(to) * 0.01)";
    using Needs = Parts<Position, Velocity, Colour>;

    Vec3 target{0, 50, 0};

    void update(auto& p, auto dt) const {
        const auto to = target - get<const Position>(p);
        get<Velocity>(p) += normalise(to) * 40.0F * dt;
        get<Colour>(p).a = clamp(length(to) * 0.01F, 0.0F, 1.0F);
    }
};

struct Spring {
    static constexpr std::string_view name = "Spring";
    static constexpr std::string_view help = "A damped spring.";
    static constexpr const char* code =
        "velocity += ((target - position) * 0.3 - velocity * 0.1) * dt";
    using Needs = Parts<Position, Velocity>;

    Vec3 target{0, 50, 0};

    void update(auto& p, auto dt) const {
        auto& velocity = get<Velocity>(p);
        velocity += ((target - get<const Position>(p)) * 0.3F - velocity * 0.1F) * dt;
    }
};

/// The stage runs several times in a step, so that it stands out from the rest.
template <class Rule>
Frames time_stage(bool as_code, int frames) {
    constexpr std::size_t copies = 8;
    Registry registry;
    registry.add_affector<Rule>();
    Description description{.quota = 10'000,
                            .emitters = {{.angle = 180,
                                          .emission_rate = 10'000,
                                          .velocity = {50},
                                          .time_to_live = {15},
                                          .duration = {-1},
                                          .colour_end = {0, 0, 0, 0}}},
                            .parameters = {{.name = "target", .initial_vector = Rule().target}}};
    std::array<World, 2> worlds;
    worlds[0].spawn(*compile(description));
    description.affectors.assign(copies, as_code ? Behaviour(CodeAffector{.on_step = Rule::code})
                                                 : Behaviour(Rule{}));
    worlds[1].spawn(*compile(description, &registry));
    Frames times;
    for (int frame = 0; frame < frames; ++frame) {
        const auto step = [](World& world) {
            return timed(
                [&] { return world.update(frame_time) ? world.stats().particles.live : 0; });
        };
        const Frame without = step(worlds[0]);
        const Frame with = step(worlds[1]);
        times.push_back({(with.nanoseconds - without.nanoseconds) / copies, with.particles});
    }
    return times;
}

} // namespace

Frames time_homing_stage(bool as_code, int frames) {
    return time_stage<Homing>(as_code, frames);
}

Frames time_spring_stage(bool as_code, int frames) {
    return time_stage<Spring>(as_code, frames);
}

} // namespace mote::bench
