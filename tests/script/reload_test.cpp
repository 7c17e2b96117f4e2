#include "support/files.hpp"
#include "support/play.hpp"

namespace mote::test {
namespace {

class Reloading : public testing::Test {
protected:
    static std::string script(const std::string& speed) {
        return "particle_system a { material m; emitter Point { velocity " + speed +
               " } parameter p { size 0 1; size 1 2 } }\n"
               "particle_system b { emitter Point {} affector ColourImage { image ramp.png } }\n";
    }

    Reloading() {
        scratch.write("ramp.png", "1");
        scratch.write("skin.png", "1");
        scratch.write("m.material",
                      "material m { technique { pass { texture_unit { texture skin.png } } } }");
        EXPECT_TRUE(library.load(scratch.write("a.particle", script("1"))));
    }

    /// The names of the effects replaced.
    std::string after_writing(const std::string& name, const std::string& bytes) {
        scratch.write(name, bytes);
        last = library.reload();
        EXPECT_TRUE(last.has_changed);
        std::string names;
        for (const auto& [before, after] : last.replacements) {
            names += after.description().name;
            EXPECT_TRUE(world.replace(before, after));
        }
        return names;
    }

    static Result<Image> decode_size(std::string_view bytes, std::size_t /*most*/) {
        return bytes.empty() ? Result<Image>(Failure{"it is empty"})
                             : Image{1, 1, {static_cast<std::uint8_t>(bytes.size()), 0, 0, 0}};
    }

    ScratchFolder scratch;
    Library library{{.decode_image = decode_size}};
    World world;
    Reload last;
};

TEST_F(Reloading, ReplacesOnlyTheEffectsThatAChangedFileTouches) {
    const Effect b = library.effect("b");
    EXPECT_FALSE(library.reload().has_changed);
    EXPECT_EQ(after_writing("a.particle", script("22")), "a");
    EXPECT_EQ(after_writing("a.particle", script("22") + "// a comment"), "");
    EXPECT_EQ(after_writing("skin.png", "22"), "a");
    EXPECT_EQ(after_writing("m.material", "material m { technique { pass { scene_blend add } } }"),
              "a");
    EXPECT_EQ(library.effect("b"), b);
    EXPECT_EQ(after_writing("ramp.png", "22"), "b");
    EXPECT_FALSE(library.reload().has_changed);
}

TEST_F(Reloading, KeepsTheLastGoodVersionUntilTheFilesAreWholeAgain) {
    const Effect good = library.effect("a");
    for (const auto& [name, bytes] : {std::pair("a.particle", script("fast")),
                                      {"a.particle", ""},
                                      {"a.particle", script("7").substr(0, 59) + "\""}}) {
        EXPECT_EQ(after_writing(name, bytes), "");
        EXPECT_TRUE(last.is_broken);
        EXPECT_EQ(library.effect("a"), good);
        EXPECT_THAT(diagnostics_of(library), testing::Not(IsEmpty()));
        EXPECT_FALSE(library.reload().has_changed);
    }
    std::filesystem::remove(scratch / "a.particle");
    EXPECT_TRUE(library.reload().is_broken);
    EXPECT_EQ(after_writing("a.particle", script("333")), "a");
    EXPECT_THAT(diagnostics_of(library), IsEmpty());
    EXPECT_EQ(after_writing("skin.png", ""), "");
    EXPECT_TRUE(last.is_broken);
}

TEST_F(Reloading, GoesOnDespiteAnOldErrorThatMovesDownTheFile) {
    const std::string twice =
        "particle_system c {}\nparticle_system c {}\nparticle_system d { quota ";
    library.load(scratch.write("c.particle", twice + "1 }"));
    EXPECT_EQ(after_writing("c.particle", "\n" + twice + "2 }"), "d");
}

TEST_F(Reloading, NoticesAFileThatWasMissing) {
    EXPECT_EQ(after_writing("a.particle", "particle_system a { material later }"), "a");
    EXPECT_THAT(diagnostics_of(library), ElementsAre(Says("is not found")));
    EXPECT_EQ(after_writing("new/later.material", "material later {}"), "a");
    EXPECT_FALSE(library.effect("b"));
}

TEST_F(Reloading, AnInstanceKeepsItsHandleAndSettingsAndAStoppedOneStaysStopped) {
    const Instance playing = world.spawn(library.effect("a"), Vec3{5, 0, 0});
    const Instance stopped = world.spawn(library.effect("a"));
    world.set_parameter(playing, "p", 1);
    world.set_tint(playing, {0, 1, 0, 1});
    run(world, 1);
    world.stop(stopped);
    after_writing("a.particle", script("333"));
    after_writing("a.particle", "particle_system renamed {}");
    after_writing("a.particle", script("40"));
    run(world, 0.2);
    const ParticleState p = world.particles(playing).at(0);
    EXPECT_THAT(p.position, near({9, 0, 0}, 1e-3));
    EXPECT_EQ(std::pair(p.size.x, p.colour), std::pair(200.0F, Rgba{0, 1, 0, 1}));
    EXPECT_TRUE(world.finished(stopped));
    EXPECT_EQ(world.stats().particles.live, 2U);
}

} // namespace
} // namespace mote::test
