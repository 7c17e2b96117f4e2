// How the adapter's systems look and behave in OGRE's scene.
#include "ogre/adapter_fixture.hpp"
#include "support/meshes.hpp"

#include <OgreRTShaderSystem.h>

#include <numeric>

namespace mote::test {
namespace {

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
