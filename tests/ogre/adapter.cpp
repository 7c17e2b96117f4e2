// Draws a script in the real OGRE, by OGRE's own particle system on the left and by Mote on the
// right.
//
//     ogre_adapter FOLDER SYSTEM PICTURE.png
//
// It fails unless they look alike.
#include "ogre/start_ogre.hpp"

#include <mote/integrations/ogre.hpp>

#include <cstdio>

namespace {

constexpr Ogre::uint32 side = 384;
constexpr float dt = 1.0F / 60;

struct Scene {
    Scene(Ogre::Root& root, const std::string& name)
        : manager(root.createSceneManager()),
          node(manager->getRootSceneNode()->createChildSceneNode(Ogre::Vector3(300, 0, 0))),
          target(&mote::test::make_target(name, side)) {
        Ogre::Camera* camera = manager->createCamera("camera");
        camera->setNearClipDistance(1);
        camera->setAspectRatio(1);
        manager->getRootSceneNode()
            ->createChildSceneNode(Ogre::Vector3(300, 90, 330))
            ->attachObject(camera);
        node->roll(Ogre::Degree(15));
        target->addViewport(camera);
    }

    Ogre::SceneManager* manager;
    Ogre::SceneNode* node;
    Ogre::RenderTarget* target;
};

/// Each channel's light in each of 4 × 4 squares of one half.
std::vector<double> light_in(const Ogre::Image& picture, Ogre::uint32 left) {
    std::vector<double> light(48);
    for (Ogre::uint32 at = 0; at < side * side; ++at) {
        const Ogre::ColourValue colour = picture.getColourAt(left + at % side, at / side, 0);
        for (std::size_t channel = 0; channel < 3; ++channel) {
            light[std::size_t{3} * (at / side * 4 / side * 4 + at % side * 4 / side) + channel] +=
                colour[channel];
        }
    }
    return light;
}

bool compare(Ogre::Root& root, const std::string& system, const std::string& path) {
    const Scene theirs(root, "theirs");
    Ogre::ParticleSystem* own = theirs.manager->createParticleSystem("own", system);
    theirs.node->attachObject(own);

    const Scene ours(root, "ours");
    mote::ogre::Particles particles(*ours.manager);
    const std::unique_ptr<mote::ogre::ParticleSystem> adapted = particles.create(system);
    ours.node->attachObject(adapted.get());

    for (int frame = 0; frame < 400; ++frame) {
        own->_update(dt);
        particles.frameStarted({dt, dt});
    }
    const std::uint64_t live = particles.world().counts(adapted->instance()).live;
    std::printf("%s: OGRE has %zu particles, and Mote %zu\n", system.c_str(),
                own->getNumParticles(), static_cast<std::size_t>(live));

    std::vector<Ogre::uint8> pixels(std::size_t{6} * side * side);
    Ogre::Image picture;
    picture.loadDynamicImage(pixels.data(), 2 * side, side, 1, Ogre::PF_BYTE_RGB);
    for (const Ogre::uint32 left : {0U, side}) {
        Ogre::RenderTarget& target = *(left == 0 ? theirs : ours).target;
        target.update();
        std::vector<Ogre::uint8> half(std::size_t{3} * side * side);
        const Ogre::PixelBox box(side, side, 1, Ogre::PF_BYTE_RGB, half.data());
        target.copyContentsToMemory(box, box);
        Ogre::PixelUtil::bulkPixelConversion(
            box, picture.getPixelBox().getSubVolume({left, 0, left + side, side}));
    }
    picture.save(path);

    const std::vector<double> expected = light_in(picture, 0);
    const std::vector<double> drawn = light_in(picture, side);
    double total = 0;
    double gap = 0;
    for (std::size_t index = 0; index < expected.size(); ++index) {
        total += expected[index];
        gap += std::abs(drawn[index] - expected[index]);
    }
    std::printf("  their light differs by %.1f%%\n", 100 * gap / total);
    for (const mote::Diagnostic& diagnostic : particles.library().diagnostics()) {
        std::puts(to_string(diagnostic).c_str());
    }
    return total > 1000 && gap < 0.12 * total && particles.library().diagnostics().empty() &&
           !particles.create("none");
}

} // namespace

int main(int count, char** arguments) try {
    if (count != 4) {
        std::fputs("usage: ogre_adapter FOLDER SYSTEM PICTURE.png\n", stderr);
        return 2;
    }
    Ogre::Root& root = mote::test::start_ogre();
    Ogre::ResourceGroupManager::getSingleton().addResourceLocation(arguments[1], "FileSystem",
                                                                   "Game");
    Ogre::ResourceGroupManager::getSingleton().initialiseAllResourceGroups();
    return compare(root, arguments[2], arguments[3]) ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "ogre_adapter: %s\n", error.what());
    return 1;
}
