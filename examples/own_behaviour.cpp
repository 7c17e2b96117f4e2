// An emitter and an affector of your own, each made a script word with one call.
#include <mote/mote.hpp>

#include <cstdio>

namespace {

struct Helix {
    static constexpr std::string_view name = "Helix";
    static constexpr std::string_view help = "Emits along a coil around `direction`.";
    using Needs = mote::Parts<mote::Position>;

    float radius = 1;
    float turns = 3;

    void declare(mote::Parameters& list) {
        list.add("radius", radius, {.help = "Of the coil.", .unit = "units", .lowest = 0});
        list.add("turns", turns, {.help = "Each rises by one unit."});
    }

    void initialise(auto& p, auto& random) const {
        const auto along = random.between(0, turns);
        const auto around = mote::unit_circle(along) * radius;
        get<mote::Position>(p) = {around.x, around.y, along};
    }
};

struct Ceiling {
    static constexpr std::string_view name = "Ceiling";
    static constexpr std::string_view help = "Ends the particles that are above a height.";
    using Needs = mote::Parts<mote::Position, mote::Life>;

    float height = 10;

    void declare(mote::Parameters& list) { list.add("height", height, {.unit = "units"}); }

    void update(auto& p, auto /*dt*/) const {
        const auto is_above = get<const mote::Position>(p).y > height;
        get<mote::Life>(p) = mote::select(is_above, 0.0F, get<mote::Life>(p));
    }
};

constexpr std::string_view script = R"(
particle_system Coil
{
    quota 1000
    emitter Helix
    {
        radius 4
        direction 0 1 0
        emission_rate 200
        velocity 2
    }
    affector Ceiling
    {
        height 5
    }
})";

} // namespace

int main() {
    mote::Registry registry;
    registry.add_emitter<Helix>();
    registry.add_affector<Ceiling>();

    mote::Library library({.registry = &registry});
    library.load_text(script);
    mote::World world;
    const mote::Instance coil = world.spawn(library.effect("Coil"));
    world.prewarm(coil, 4);

    std::size_t in_place = 0;
    for (const mote::ParticleState& particle : world.particles(coil)) {
        const auto [x, y, z] = particle.position;
        in_place += std::abs(std::hypot(x, z) - 4) < 1e-3F && y < 5.1F ? 1U : 0U;
    }
    std::printf("%zu particles are on the coil and under the ceiling\n", in_place);
    return in_place > 300 && in_place == world.counts(coil).live ? 0 : 1;
}
