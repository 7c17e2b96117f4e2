// Two policy systems: each rocket's death trigger throws stars into the other.
#include <mote/mote.hpp>

#include <cstdio>

int main() {
    using namespace mote;
    const LinearForce gravity{{0, -10, 0}};

    auto stars = make_system<Particle<Position, Velocity, Colour, Life>, 2048>(
        initialisers(Cone{.angle = 180}, Speed{8, 12}, Lifetime{1, 2},
                     ColourRange{{1, 0.2F, 0, 1}, {1, 1, 0.5F, 1}}),
        updaters(Age{}, gravity, ColourFader{{0, 0, 0, -0.5F}}, Move{}));

    std::size_t bursts = 0;
    auto rockets = make_system<Particle<Position, Velocity, Life>, 16>(
        initialisers(Cone{.angle = 10}, Speed{30, 40}, Lifetime{2, 3}),
        updaters(Age{}, gravity, Move{}), [&](const auto& rocket) {
            stars.emit(200, Set<Position>{get<Position>(rocket)});
            ++bursts;
        });

    rockets.emit(5);
    for (int frame = 0; frame <= 180; ++frame) {
        stars.update(1.0F / 60);
        rockets.update(1.0F / 60);
    }

    float lowest = 1000;
    for (const auto star : stars) {
        lowest = minimum(lowest, get<Position>(star).y);
    }
    std::printf("%zu bursts left %zu stars, the lowest at %.1f\n", bursts, stars.size(), lowest);
    return bursts == 5 && stars.size() == 1000 && lowest > 20 ? 0 : 1;
}
