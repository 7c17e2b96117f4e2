// Loads an effect, carries it about for two seconds, and gets what a renderer would draw.
#include <mote/image/codec.hpp>
#include <mote/mote.hpp>

#include <cstdio>

int main() {
    const mote::Library library =
        mote::load("effects/campfire.particle", {.decode_image = mote::decode_image});
    for (const mote::Diagnostic& diagnostic : library.diagnostics()) {
        std::puts(to_string(diagnostic).c_str());
    }

    mote::World world;
    const mote::Instance fire = world.spawn(library.effect("Campfire"), mote::Vec3{0, 0, 0});
    const mote::Camera camera = mote::Camera::look_at({0, 100, 500}, {0, 60, 0});
    mote::DrawList list;

    for (int frame = 1; frame <= 120; ++frame) {
        world.move(fire, {.position = {static_cast<float>(frame) / 4, 0, 0}});
        world.update(1.0 / 60);
        list.build(world, camera);
    }

    for (const mote::Batch& batch : list.batches()) {
        const mote::Material& material = *batch.material;
        std::printf("%zu sprites of %s\n", batch.count, material.name.c_str());
    }
    return library.diagnostics().empty() && list.sprites().size() > 100 ? 0 : 1;
}
