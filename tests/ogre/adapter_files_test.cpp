// How the adapter finds scripts, materials and pictures in OGRE's resource groups.
#include "ogre/adapter_fixture.hpp"

namespace mote::test {
namespace {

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

TEST_F(Adapter, APictureThatOgreCannotOpenByNameIsDrawn) {
    add("Game", {{"a.png", plain_png(255, 0, 0)}});
    add("Game", {{"a.png", plain_png(0, 255, 0)}});
    begin_scene();
    particles->library().load_text(material("Skin", "", "a.png") + lone("A", "material Skin"),
                                   "[Game]/[2]/a.mote");
    EXPECT_TRUE(alone_shows("A", {0, 1, 0}));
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

} // namespace
} // namespace mote::test
