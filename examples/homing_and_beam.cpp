// A game loop that drives two effects: loot that flies to a running player, and a beam that follows
// the player too.
#include <mote/mote.hpp>

#include <array>
#include <cmath>
#include <cstdio>

int main() {
    const mote::Library library = mote::load("examples/homing.particle");
    mote::World world;
    const mote::Instance loot =
        world.spawn(library.effect("Loot"), mote::Vec3{0, 0, 0}, {.report_deaths = true});
    const mote::Instance beam = world.spawn(library.effect("Lightning"), mote::Vec3{0, 200, 0});

    // A chest opens, with 20 coins that are worth 5 each.
    const std::array worth{mote::AttributeValue{"worth", 5.0F}};
    world.burst(loot, 20, {.position = mote::Vec3{300, 0, 0}, .attributes = worth});

    mote::Vec3 player{0, 0, 0};
    float score = 0;
    for (int frame = 1; frame <= 240; ++frame) {
        const float angle = static_cast<float>(frame) / 60;
        player = {100 * std::cos(angle), 20, 100 * std::sin(angle)};
        world.set_parameter(loot, "target", player);
        world.set_parameter(beam, "target", player);
        world.update(1.0 / 60);
        for (const mote::Event& collected : world.deaths()) {
            score += world.attribute(collected, "worth")[0];
        }
    }

    const float miss = length(world.particles(beam).back().position - player);
    std::printf("The player has collected %g, and the beam ends %g units from them.\n", score,
                miss);
    return score == 100 && miss < 1e-3F ? 0 : 1;
}
