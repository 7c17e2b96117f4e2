// The adapter in the real OGRE. tests/ogre/CMakeLists.txt builds this once for each version.
#include "ogre/start_ogre.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"

#include <mote/integrations/ogre.hpp>

#include <OgreRTShaderSystem.h>
#include <gtest/gtest.h>

#include <numeric>

namespace mote::test {
namespace {

using Files = std::map<std::string, std::string>;
using Pixels = std::vector<Ogre::uint8>;

constexpr Ogre::uint32 side = 64;

std::string lines(std::string text) {
    std::ranges::replace(text, ';', '\n');
    return text + '\n';
}

/// One particle that stands still, in words that both engines read.
std::string lone(const std::string& name, const std::string& attributes,
                 const std::string& colour = "1 1 1") {
    return lines("particle_system " + name + ";{;quota 1;particle_width 40;particle_height 40;" +
                 attributes +
                 ";emitter Point;{;emission_rate 100;velocity 0;time_to_live 100;colour " + colour +
                 ";};}");
}

std::string material(const std::string& name, const std::string& pass,
                     const std::string& texture = "") {
    return lines(
        "material " + name + ";{;technique;{;pass;{;lighting off;depth_write off;" + pass +
        (texture.empty() ? "" : ";texture_unit;{;filtering none;texture " + texture + ";}") +
        ";};};}");
}

/// Two by two, from the top left.
std::string png(Pixels rgb) {
    Ogre::Image image;
    return image.loadDynamicImage(rgb.data(), 2, 2, 1, Ogre::PF_BYTE_RGB)
        .encode("png")
        ->getAsString();
}

std::string plain_png(Ogre::uint8 r, Ogre::uint8 g, Ogre::uint8 b) {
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

TEST_F(Adapter, ALocalSystemStaysInSightWhenItsNodeIsMirrored) {
    add("Game", {{"a.particle", lone("Card", "material Add;local_space true", "0 1 0")},
                 {"a.material", material("Add", "scene_blend add")}});
    begin_scene();
    attach("Card");
    for (const float sign : {1.0F, -1.0F, 1.0F}) {
        node->setScale(sign, 1, 1);
        particles->update(0.1);
        EXPECT_TRUE(shows({0, 1, 0})) << sign;
    }
}

TEST_F(Adapter, ASystemIsDrawnAsItOutgrowsItsBufferAndShrinksAgain) {
    add("Game", {{"a.particle", lone("Red", "material Add", "0.5 0 0") +
                                    lines("particle_system Growing;{;quota 2000;material Add;"
                                          "particle_width 20;particle_height 20;emitter Point;{;"
                                          "emission_rate 1000;velocity 0;time_to_live 1;duration 1;"
                                          "colour 0 1 0;};}")},
                 {"a.material", material("Add", "scene_blend add")}});
    begin_scene();
    attach("Red");
    const Instance growing = attach("Growing").instance();
    for (const auto& [seconds, live] : {std::pair(0.0, 100.0), {0.7, 800.0}, {1.1, 100.0}}) {
        particles->update(seconds);
        EXPECT_NEAR(static_cast<double>(particles->world().counts(growing).live), live, 5);
        EXPECT_TRUE(shows({0.5F, 1, 0})) << live;
    }
}

TEST_F(Adapter, SeveralSystemsShareANode) {
    add("Game", {{"a.particle",
                  lone("Dim", "material Add", "0.25 0 0") + lone("Blue", "material Add", "0 0 1")},
                 {"a.material", material("Add", "scene_blend add")}});
    begin_scene();
    attach("Dim");
    attach("Dim");
    attach("Blue");
    ogre::Particles others(*scene);
    const auto third = others.create("Dim");
    node->attachObject(third.get());
    others.update(0.1);
    EXPECT_TRUE(shows({0.75F, 0, 1}));

    node->detachObject(systems[2]->getName());
    systems[0].reset();
    EXPECT_TRUE(shows({0.5F, 0, 0}));
}

TEST_F(Adapter, SpritesLookAsOgresDoDirectlyAndInReflections) {
    const Files kinds{
        {"Plain", ""},
        {"Standing", "billboard_origin bottom_left"},
        {"Accurate", "accurate_facing true"},
        {"Oriented", "billboard_type oriented_common;common_direction 0.6 0.8 0"},
        {"Flat", "billboard_type perpendicular_common;common_direction 0 0.6 0.8;material Both"}};
    std::string script;
    for (const auto& [name, attributes] : kinds) {
        script += lone(name, "material Marked;" + attributes);
    }
    add("Game", {{"a.particle", script},
                 {"a.material", material("Marked", "", "a.png") +
                                    material("Both", "cull_hardware none", "a.png")},
                 {"a.png", png({255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255})}});
    begin_scene();
    eye->setPosition(13, 31, 190);
    eye->lookAt({0, 0, 0}, Ogre::Node::TS_WORLD);
    // Water, a wall that is seen head on, and one that is seen at a slant.
    for (const Ogre::Plane& mirror :
         {Ogre::Plane({0, 1, 0}, -10.0F), Ogre::Plane({0, 0, 1}, -30.0F),
          Ogre::Plane({0.8F, 0.6F, 0}, -15.0F)}) {
        for (const auto& [name, attributes] : kinds) {
            camera->enableReflection(mirror);
            EXPECT_TRUE(looks_as_in_ogre(name)) << mirror;
            camera->disableReflection();
            EXPECT_TRUE(looks_as_in_ogre(name));
        }
    }
}

TEST_F(Adapter, PointsKeepTheirSizeInAnyReflection) {
    add("Game", {{"a.particle", lone("Dot", "material Big;point_rendering true")},
                 {"a.material", material("Big", "point_size 10")}});
    begin_scene();
    attach("Dot");
    for (const Ogre::Vector3& normal :
         {Ogre::Vector3(0, 1, 0), Ogre::Vector3(1, 1, 1).normalisedCopy()}) {
        camera->enableReflection(Ogre::Plane(normal, -5.0F));
        eye->lookAt(normal * -10, Ogre::Node::TS_WORLD);
        EXPECT_EQ(std::ranges::count(picture(), 255), 3 * 10 * 10) << normal;
    }
}

TEST_F(Adapter, TheStandInSpriteHasTheParticlesColour) {
    add("Game",
        {{"a.particle", lone("None", "", "0.8 0.4 0.2") +
                            lone("Missing", "material Absent", "0.8 0.4 0.2 0.5") +
                            lone("Premultiplied", "premultiplied_alpha true", "0.8 0.4 0.2 0.5")}});
    begin_scene();
    viewport->setBackgroundColour(Ogre::ColourValue(0, 0, 0.5F));
    EXPECT_TRUE(alone_shows("None", {0.8F, 0.4F, 0.7F}));
    EXPECT_TRUE(shows({0, 0, 0.5F}, side / 2 + 9));
    EXPECT_TRUE(alone_shows("Missing", {0.4F, 0.2F, 0.6F}));
    EXPECT_TRUE(alone_shows("Premultiplied", {0.4F, 0.2F, 0.35F}));
    EXPECT_TRUE(shows({0, 0, 0.5F}, side / 2 + 9));
}

TEST_F(Adapter, TheStandInSpriteIgnoresTheSheetOfCells) {
    add("Game", {{"a.particle", lone("Sheet", "material Absent;texture_sheet_size 4 4")}});
    begin_scene();
    EXPECT_TRUE(alone_shows("Sheet", {1, 1, 1}));
}

#ifdef OGRE_BUILD_RENDERSYSTEM_GL
/// Generates shaders for each material, as a game does on a render system with no fixed function.
struct GeneratedShaders : Ogre::MaterialManager::Listener {
    using Generator = Ogre::RTShader::ShaderGenerator;

    Ogre::Technique* handleSchemeNotFound(unsigned short /*index*/, const Ogre::String& scheme,
                                          Ogre::Material* material, unsigned short /*lod*/,
                                          const Ogre::Renderable* /*renderable*/) override {
        Generator::getSingleton().createShaderBasedTechnique(
            *material, Ogre::MaterialManager::DEFAULT_SCHEME_NAME, scheme);
        Generator::getSingleton().validateMaterial(scheme, material->getName(),
                                                   material->getGroup());
        ++generated;
        return material->getTechniques().back();
    }

    int generated = 0;
};

TEST_F(Adapter, TheStandInSpriteHasTheParticlesColourUnderGeneratedShaders) {
    add("Game", {{"a.particle", lone("None", "", "0.8 0.4 0.2")}});
    for (const char* folder : {OGRE_MEDIA "RTShaderLib/GLSL", OGRE_MEDIA "ShadowVolume"}) {
        groups().addResourceLocation(folder, "FileSystem", Ogre::RGN_INTERNAL);
    }
    begin_scene();
    ASSERT_TRUE(GeneratedShaders::Generator::initialize());
    GeneratedShaders shaders;
    Ogre::MaterialManager::getSingleton().addListener(&shaders);
    GeneratedShaders::Generator::getSingleton().addSceneManager(scene);
    viewport->setMaterialScheme(GeneratedShaders::Generator::DEFAULT_SCHEME_NAME);
    EXPECT_TRUE(alone_shows("None", {0.8F, 0.4F, 0.2F}));
    EXPECT_GT(shaders.generated, 0);
    Ogre::MaterialManager::getSingleton().removeListener(&shaders);
    GeneratedShaders::Generator::destroy();
}
#endif

TEST_F(Adapter, MoteFilesAreScriptsThatOgreNeverReads) {
    add("Game", {{"a.mote", lines("particle_system Both;{;member Red;{;};member Blue;{;};}") +
                                lone("Red", "material Add;affector Drag;{;}", "1 0 0")},
                 {"b.mote", lone("Blue", "material Add", "0 0 1")},
                 {"._a.mote", "left by macOS }"},
                 {"a.material", material("Add", "scene_blend add")}});
    begin_scene();
    EXPECT_EQ(diagnostics(), "");
    EXPECT_TRUE(alone_shows("Both", {1, 0, 1}));
    EXPECT_EQ(Ogre::ParticleSystemManager::getSingleton().getTemplate("Red"), nullptr);
}

TEST_F(Adapter, AMaterialInAMoteFileIsDrawnAsWritten) {
    add("Game", {{"a.mote", material("Tinted", "scene_blend modulate", "a.png") +
                                lone("A", "material Tinted", "1 0.5 1") + material("Solid", "") +
                                lone("B", "material Solid", "0.2 0.4 0")},
                 {"a.png", plain_png(128, 255, 0)}});
    begin_scene();
    viewport->setBackgroundColour(Ogre::ColourValue(1, 0.8F, 1));
    EXPECT_TRUE(alone_shows("A", {0.5F, 0.4F, 0}));
    EXPECT_TRUE(alone_shows("B", {0.2F, 0.4F, 0}));
    EXPECT_TRUE(shows({0.2F, 0.4F, 0}, side / 2 + 9));
}

TEST_F(Adapter, MeshesAndRibbonsWithNoOgreMaterialShowInReflectionsToo) {
    add("Game",
        {{"a.mote",
          lone("Mesh", "renderer mesh;mesh a.obj;mesh_shading 0", "0.8 0.4 0") +
              material("Back", "cull_hardware anticlockwise") + material("Front", "") +
              lines("particle_system A;{;renderer ribbon;material Front;emitter "
                    "Point;{;emission_rate 50;position -20 0 0;velocity 600;colour 0 1 0;};};"
                    "particle_system B : A;{;material Back;}")},
         {"a.obj", ""}});
    begin_scene();
    particles.emplace(*scene, LoadOptions{.decode_mesh = [](std::string_view) -> Result<Mesh> {
        return cube(0.5F);
    }});
    viewport->setBackgroundColour(Ogre::ColourValue::Blue);
    for (const bool is_reflected : {false, true}) {
        if (is_reflected) {
            camera->enableReflection(Ogre::Plane({0, 1, 0}, -2.0F));
        }
        EXPECT_TRUE(alone_shows("Mesh", {0.8F, 0.4F, 0}));
        EXPECT_TRUE(alone_shows("A", {0, 1, 0}));
        EXPECT_TRUE(alone_shows("B", {0, 1, 0}));
    }
}

TEST_F(Adapter, AMaterialThatTheGameMakesInCodeIsUsed) {
    add("Game", {{"a.particle", lone("A", "material Coded")}});
    begin_scene();
    const auto coded = std::static_pointer_cast<Ogre::Material>(
        Ogre::MaterialManager::getSingleton().createOrRetrieve("Coded", "Game").first);
    coded->setLightingEnabled(false);
    attach("A");
    EXPECT_TRUE(shows({1, 1, 1}, side / 2 + 9));
}

TEST_F(Adapter, APictureThatOgreCannotOpenByNameIsDrawn) {
    add("Game", {{"a.png", plain_png(255, 0, 0)}});
    add("Game", {{"a.png", plain_png(0, 255, 0)}});
    begin_scene();
    particles->library().load_text(material("Skin", "", "a.png") + lone("A", "material Skin"),
                                   "[Game]/[2]/a.mote");
    EXPECT_TRUE(alone_shows("A", {0, 1, 0}));
}

TEST_F(Adapter, AFountainOnATurnedNodeLooksAsOgresDoes) {
    add_folder("Game", MOTE_SOURCE_DIR "/tests/ogre/game");
    begin_scene();
    eye->setPosition(0, 90, 330);
    node->roll(Ogre::Degree(15));
    // Only green, since the others fade, and OGRE 14 rounds a fade to bytes in each step.
    const auto light_by_quarter = [] {
        const Pixels pixels = picture();
        std::array<double, 4> light{};
        for (std::size_t at = 0; at < pixels.size() / 3; ++at) {
            light[at % side * 2 / side + 2 * (at / side * 2 / side)] += pixels[3 * at + 1];
        }
        return light;
    };
    Ogre::ParticleSystem& own = attach_ogres("Jet");
    own.fastForward(1.5F, 1.0F / 60);
    const auto expected = light_by_quarter();
    scene->destroyParticleSystem(&own);
    attach("Jet");
    for (int frame = 0; frame < 90; ++frame) {
        particles->frameStarted({1.0F / 60, 1.0F / 60});
    }
    const auto drawn = light_by_quarter();
    const double total = std::accumulate(expected.begin(), expected.end(), 0.0);
    double gap = 0;
    for (std::size_t index = 0; index < drawn.size(); ++index) {
        gap += std::abs(drawn[index] - expected[index]);
    }
    EXPECT_GT(total, 20'000);
    EXPECT_LT(gap, 0.12 * total);
}

TEST_F(Adapter, FilesWithOneNameAreAllLoaded) {
    add("First", {{"a.particle", lone("Red", "", "1 0 0")}});
    add("Second", {{"a.particle", lone("Green", "", "0 1 0")}});
    add("Second", {{"a.particle", lone("Blue", "", "0 0 1")}});
    add("First", {{"a.particle", lone("Yellow", "", "1 1 0")}});
    begin_scene();
    EXPECT_EQ(diagnostics(), "");
    EXPECT_TRUE(alone_shows("Red", {1, 0, 0}));
    EXPECT_TRUE(alone_shows("Green", {0, 1, 0}));
    EXPECT_TRUE(alone_shows("Blue", {0, 0, 1}));
    EXPECT_TRUE(alone_shows("Yellow", {1, 1, 0}));

    ogre::ResourceFiles files;
    EXPECT_EQ(*files.read("a.particle", 1000), lone("Red", "", "1 0 0"));
    for (const std::string& path : files.list("", 1000)) {
        EXPECT_NE(files.stamp(path), 0U) << path;
    }
}

TEST_F(Adapter, AGamesOwnFileSystemIsAskedForOgresNames) {
    struct Archive : FileSystem {
        Result<std::string> read(const std::string& path, std::size_t /*most*/) override {
            return lone("in/" + path, "");
        }
        std::vector<std::string> list(const std::string& /*folder*/,
                                      std::size_t /*most*/) override {
            return {};
        }
    } archive;
    add("First", {{"a.mote", ""}});
    add("Second", {{"a.mote", ""}, {"b.mote", ""}});
    begin_scene();
    particles.emplace(*scene, LoadOptions{.files = &archive});
    EXPECT_EQ(diagnostics(), "");
    EXPECT_TRUE(alone_shows("in/b.mote", {1, 1, 1}));
    end_scene();
}

TEST_F(Adapter, AFolderThatIsInTwoGroupsIsLoadedOnce) {
    add("First", {{"a.mote", lone("Red", "", "1 0 0")}});
    add_folder("Second", scratch / "1/");
    begin_scene();
    EXPECT_EQ(diagnostics(), "");
    EXPECT_EQ(particles->library().systems().size(), 1U);
}

TEST_F(Adapter, AScriptUsesTheFilesOfItsOwnGroup) {
    for (const auto& [group, blue] :
         {std::pair<std::string, Ogre::uint8>("First", 0), {"Second", 255}}) {
        add(group, {{group + ".mote",
                     lines("import * from \"base.mote\";particle_system " + group + " : Base;{;}")},
                    {"base.mote",
                     "abstract " + lone("Base", "material Skin", blue == 0 ? "1 0 1" : "0 1 1")},
                    {"a.material", material("Skin", "", "a.png")},
                    {"a.png", plain_png(255, 255, blue)}});
    }
    begin_scene();
    EXPECT_EQ(diagnostics(), "");
    EXPECT_TRUE(alone_shows("First", {1, 0, 0}));
    EXPECT_TRUE(alone_shows("Second", {0, 1, 1}));
}

TEST_F(Adapter, QueriesPassOverParticlesAsTheyDoOverOgres) {
    add("Game", {{"a.particle", lone("A", "")}});
    for (const std::string type : {"DefaultSceneManager", "OctreeSceneManager"}) {
        begin_scene(type);
        const Ogre::MovableObject& own = attach_ogres("A");
        const Ogre::MovableObject& ours = attach("A");
        picture();
        Ogre::RaySceneQuery& ray = *scene->createRayQuery({{0, 0, 100}, {0, 0, -1}});
        Ogre::SphereSceneQuery& sphere = *scene->createSphereQuery({{0, 0, 0}, 30});
        const auto hits = [&](const Ogre::MovableObject& object) {
            return std::pair(std::ranges::count(ray.execute(), &object,
                                                &Ogre::RaySceneQueryResultEntry::movable) != 0,
                             std::ranges::count(sphere.execute().movables, &object) != 0);
        };
        for (const Ogre::uint32 mask :
             {ray.getQueryTypeMask(), Ogre::uint32{Ogre::SceneManager::ENTITY_TYPE_MASK}}) {
            ray.setQueryTypeMask(mask);
            sphere.setQueryTypeMask(mask);
            EXPECT_EQ(hits(own), std::pair(false, false)) << type;
            EXPECT_EQ(hits(ours), std::pair(false, false)) << type;
        }
        ray.setQueryTypeMask(Ogre::SceneManager::FX_TYPE_MASK);
        sphere.setQueryTypeMask(Ogre::SceneManager::FX_TYPE_MASK);
        if (type == "OctreeSceneManager") {
            EXPECT_EQ(hits(ours), std::pair(true, true));
        }
        scene->destroyQuery(&ray);
        scene->destroyQuery(&sphere);
        end_scene();
    }
}

} // namespace
} // namespace mote::test
