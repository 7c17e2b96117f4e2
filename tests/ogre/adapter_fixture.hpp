// A scene in the real OGRE for the adapter's tests, and small scripts and pictures to put in it.
#pragma once

#include "ogre/start_ogre.hpp"
#include "support/files.hpp"

#include <mote/integrations/ogre.hpp>

#include <gtest/gtest.h>

namespace mote::test {

using Files = std::map<std::string, std::string>;
using Pixels = std::vector<Ogre::uint8>;

inline constexpr Ogre::uint32 side = 64;

inline std::string lines(std::string text) {
    std::ranges::replace(text, ';', '\n');
    return text + '\n';
}

/// One particle that stands still, in words that both engines read.
inline std::string lone(const std::string& name, const std::string& attributes,
                        const std::string& colour = "1 1 1") {
    return lines("particle_system " + name + ";{;quota 1;particle_width 40;particle_height 40;" +
                 attributes +
                 ";emitter Point;{;emission_rate 100;velocity 0;time_to_live 100;colour " + colour +
                 ";};}");
}

inline std::string material(const std::string& name, const std::string& pass,
                            const std::string& texture = "") {
    return lines(
        "material " + name + ";{;technique;{;pass;{;lighting off;depth_write off;" + pass +
        (texture.empty() ? "" : ";texture_unit;{;filtering none;texture " + texture + ";}") +
        ";};};}");
}

/// Two by two, from the top left.
inline std::string png(Pixels rgb) {
    Ogre::Image image;
    return image.loadDynamicImage(rgb.data(), 2, 2, 1, Ogre::PF_BYTE_RGB)
        .encode("png")
        ->getAsString();
}

inline std::string plain_png(Ogre::uint8 r, Ogre::uint8 g, Ogre::uint8 b) {
    return png({r, g, b, r, g, b, r, g, b, r, g, b});
}

class Adapter : public testing::Test {
protected:
    static Ogre::Root& root() {
        static Ogre::Root& started = start_ogre();
        return started;
    }

    static Ogre::RenderTarget& target() {
        static Ogre::RenderTarget& made = make_target("target", side);
        return made;
    }

    static Ogre::ResourceGroupManager& groups() {
        return Ogre::ResourceGroupManager::getSingleton();
    }

    void TearDown() override {
        end_scene();
        for (const std::string& group : made_groups) {
            Ogre::ParticleSystemManager::getSingleton().removeTemplatesByResourceGroup(group);
            groups().destroyResourceGroup(group);
        }
    }

    /// Each call adds a folder to the group.
    void add(const std::string& group, const Files& files) {
        const std::string folder = std::to_string(++folders) + "/";
        for (const auto& [name, contents] : files) {
            scratch.write(folder + name, contents);
        }
        add_folder(group, scratch / folder);
    }

    void add_folder(const std::string& group, const std::string& path) {
        root();
        if (made_groups.insert(group).second) {
            groups().createResourceGroup(group, false);
        }
        groups().addResourceLocation(path, "FileSystem", group);
    }

    void begin_scene(const std::string& type = "DefaultSceneManager") {
        groups().initialiseAllResourceGroups();
        scene = root().createSceneManager(type);
        node = scene->getRootSceneNode()->createChildSceneNode();
        camera = scene->createCamera("camera");
        camera->setNearClipDistance(1);
        camera->setAspectRatio(1);
        eye = scene->getRootSceneNode()->createChildSceneNode(Ogre::Vector3(0, 0, 150));
        eye->setFixedYawAxis(true);
        eye->attachObject(camera);
        viewport = target().addViewport(camera);
        particles.emplace(*scene);
    }

    void end_scene() {
        systems.clear();
        particles.reset();
        if (scene != nullptr) {
            target().removeAllViewports();
            root().destroySceneManager(std::exchange(scene, nullptr));
        }
    }

    ogre::ParticleSystem& attach(const std::string& name) {
        systems.push_back(particles->create(name));
        if (!systems.back()) {
            throw std::runtime_error("no system " + name + '\n' + diagnostics());
        }
        node->attachObject(systems.back().get());
        particles->update(0.1);
        return *systems.back();
    }

    Ogre::ParticleSystem& attach_ogres(const std::string& name) {
        Ogre::ParticleSystem& system = *scene->createParticleSystem("own", name);
        node->attachObject(&system);
        system.fastForward(0.1F, 0.02F);
        return system;
    }

    static Pixels picture() {
        Pixels pixels(std::size_t{3} * side * side);
        const Ogre::PixelBox box(side, side, 1, Ogre::PF_BYTE_RGB, pixels.data());
        target().update();
        target().copyContentsToMemory(box, box);
        return pixels;
    }

    /// The pixel is `across` the picture from the left, and halfway down.
    static testing::AssertionResult shows(Vec3 expected, Ogre::uint32 across = side / 2) {
        const Pixels pixels = picture();
        const Ogre::uint8* rgb = &pixels[std::size_t{3} * (side / 2 * side + across)];
        bool is_near = true;
        for (std::size_t channel = 0; channel < 3; ++channel) {
            is_near =
                is_near && std::abs(rgb[channel] / 255.0 -
                                    std::array{expected.x, expected.y, expected.z}[channel]) < 0.03;
        }
        return testing::AssertionResult(is_near)
               << "it is " << +rgb[0] << ' ' << +rgb[1] << ' ' << +rgb[2];
    }

    testing::AssertionResult alone_shows(const std::string& name, Vec3 expected) {
        systems.clear();
        attach(name);
        return shows(expected) << " for " << name;
    }

    testing::AssertionResult looks_as_in_ogre(const std::string& name) {
        Ogre::ParticleSystem& own = attach_ogres(name);
        const Pixels expected = picture();
        scene->destroyParticleSystem(&own);
        attach(name);
        const Pixels drawn = picture();
        systems.clear();
        int lit = 0;
        int different = 0;
        for (std::size_t at = 0; at < expected.size(); ++at) {
            lit += expected[at] != 0 ? 1 : 0;
            different += std::abs(drawn[at] - expected[at]) > 2 ? 1 : 0;
        }
        return testing::AssertionResult(lit > 50 && different * 20 < lit)
               << name << ": " << different << " values differ, of " << lit << " that are lit";
    }

    std::string diagnostics() {
        std::string all;
        for (const Diagnostic& diagnostic : particles->library().diagnostics()) {
            all += to_string(diagnostic) + '\n';
        }
        return all;
    }

    ScratchFolder scratch;
    int folders = 0;
    std::set<std::string> made_groups;
    Ogre::SceneManager* scene = nullptr;
    Ogre::SceneNode* node = nullptr;
    Ogre::SceneNode* eye = nullptr;
    Ogre::Camera* camera = nullptr;
    Ogre::Viewport* viewport = nullptr;
    std::optional<ogre::Particles> particles;
    std::vector<std::unique_ptr<ogre::ParticleSystem>> systems;
};

} // namespace mote::test
