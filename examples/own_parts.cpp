// A 2D system made of nothing but its own parts and policies: embers that die when they go cold.
#include <mote/core/particle_system.hpp>

#include <cstdio>

namespace {

struct Place : mote::Part<mote::Vec2> {};
struct Drift : mote::Part<mote::Vec2> {}; // the same value type under another tag
struct Heat : mote::Part<float> {};

struct Kindle {
    void initialise(auto& p, auto& random) const {
        get<Drift>(p) = {random.between(-3, 3), random.between(1, 2)};
        get<Heat>(p) = random.between(0.5F, 1);
    }
};

// `auto dt` makes this a SIMD policy: `p` is several particles, and `select` stands for `if`.
struct Rise {
    float cooling = 0.5F;

    void update(auto& p, auto dt) const {
        get<Heat>(p) -= cooling * dt;
        get<Drift>(p).y += mote::select(get<Heat>(p) > 0.3F, 4.0F, -1.0F) * dt;
        get<Place>(p) += get<Drift>(p) * dt;
    }
};

} // namespace

int main() {
    // `float dt` makes this plain code, called for one particle at a time in the same loop.
    const auto keep_in_chimney = [](auto& p, float /*dt*/) {
        if (std::abs(get<Place>(p).x) > 1) {
            get<Place>(p).x = std::copysign(1.0F, get<Place>(p).x);
            get<Drift>(p).x *= -1;
        }
    };
    auto embers = mote::make_system<mote::Particle<Place, Drift, Heat>, 1000, Heat>(
        mote::initialisers(Kindle{}), mote::updaters(Rise{}, keep_in_chimney));

    embers.emit(1000);
    for (int frame = 0; frame < 90; ++frame) {
        embers.update(1.0F / 60);
    }
    const std::size_t glowing = embers.size();
    float widest = 0;
    for (const float x : embers.spans<Place>().x) {
        widest = std::fmax(widest, std::abs(x));
    }

    embers.updater<Rise>().cooling = 100; // a bucket of water
    embers.update(1.0F / 60);
    std::printf("%zu embers glowed, within %.2f of the middle; %zu are left\n", glowing, widest,
                embers.size());
    return glowing > 400 && glowing < 600 && widest <= 1 && embers.empty() ? 0 : 1;
}
