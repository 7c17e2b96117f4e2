#include <mote/mote.hpp>

int main() {
    mote::Library library;
    library.load_text(
        "particle_system Drip { quota 99; emitter Point { emission_rate 20 } affector Drag {} }");
    mote::World world;
    const mote::Instance drip = world.spawn(library.effect("Drip"));
    world.update(1);

    auto own = mote::make_system<mote::Particle<mote::Position, mote::Velocity, mote::Life>, 8>(
        mote::initialisers(mote::Cone{}, mote::Lifetime{}), mote::updaters(mote::Move{}));
    own.emit(3);
    own.update(1);
    return world.counts(drip).live == 20 && get<mote::Position>(own[0]).y == 1 ? 0 : 1;
}
