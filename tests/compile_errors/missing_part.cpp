// With one of its macros defined, this must fail to compile; check.cmake reads the message.
#include <mote/behaviours/behaviours.hpp>
#include <mote/core/particle_system.hpp>

struct Heat : mote::Part<float> {};

struct Cool {
    void update(auto& p, auto dt) const { get<Heat>(p) -= dt; }
};

int main() {
    using namespace mote;
#if defined(DECLARED)
    auto system = make_system<Particle<Life>, 8>(initialisers(), updaters(Scaler{}));
#elif defined(UNDECLARED)
    auto system = make_system<Particle<Life>, 8>(initialisers(), updaters(Cool{}));
#elif defined(NO_LIFE)
    auto system = make_system<Particle<Heat>, 8>(initialisers(), updaters(Cool{}));
#else
    auto system =
        make_system<Particle<Life, Heat, Size>, 8>(initialisers(), updaters(Cool{}, Scaler{}));
#endif
    system.emit(1);
    system.update(1);
}
