// HDR, lights and `mote shader`.
#include "tool/tool_fixture.hpp"

namespace mote::test {
namespace {

class Looks : public Tool {
protected:
    /// The red at (x, 32) in a 64-pixel picture of a square that covers its middle quarter.
    int red_of(const std::string& words, const std::string& flags, std::size_t x = 32) {
        scratch.write("b.particle",
                      "particle_system b { material m; particle_width 20; particle_height 20; " +
                          words +
                          " }\nmaterial m { technique { pass { scene_blend alpha_blend; "
                          "depth_write off } } }");
        const Outcome outcome =
            shell("mote render " + flags +
                  " b.particle --time 0.1 --size 64x64 --eye 0,0,100 --out b.png");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return decode_image(contents_of(scratch / "b.png"), 9999)
            ->rgba[4 * (std::size_t{32} * 64 + x)];
    }
};

TEST_F(Looks, ColoursAboveOneAreKeptUntilTheEnd) {
    EXPECT_NEAR(red_of(burst(1, "colour 4 4 4 0.2"), "--background 0,0,0"), 204, 1);
    // 0.75 + 0.25 × a / (a + 0.25), where a is 2 + 0.04 − 0.75.
    EXPECT_NEAR(red_of(burst(1, "colour 2 2 2"), "--tone-map"), 245, 1);
    EXPECT_NEAR(red_of(burst(1, "colour 0.6 0 0"), "--tone-map"), 153, 1);
}

TEST_F(Looks, OnlyWhatIsBrightBlooms) {
    const std::string bright = burst(1, "colour 3 3 3");
    const std::string dark = " --background 0,0,0";
    EXPECT_EQ(red_of(bright, dark, 46), 0);
    const int halo = red_of(bright, dark + " --bloom", 46);
    EXPECT_GT(halo, 10);
    EXPECT_NEAR(red_of(bright, dark + " --bloom 0.5", 46), halo / 2.0, 1);
    EXPECT_EQ(red_of(burst(1, "colour 0.6 0.6 0.6"), dark + " --bloom", 46), 0);
    EXPECT_NEAR(red_of(burst(1, "colour 0 0 0"), "--background 0.9,0.9,0.9 --bloom", 46), 230, 1);
    EXPECT_THAT(shell("mote render a.particle --out a.png --bloom 1000").err,
                HasSubstr("from 0 to 100"));
    EXPECT_EQ(
        shell("mote bake a.particle --sheet 2x2 --time 1 --out a.png --tone-map --bloom").status,
        0);
}

TEST_F(Looks, TheSunAndParticlesLightLitSystems) {
    const std::string card = "lit true; lit_roundness 0; " + burst(1);
    EXPECT_NEAR(red_of(card, "--ambient 0.1,0,0 --light 0,-3,-4 --light-colour 0.5,0,0"), 128, 1);
    EXPECT_NEAR(
        red_of(card + "; member lamp {} } particle_system lamp { renderer none; light_range 100; " +
                   burst(1, "position 0 0 50"),
               "--ambient 0,0,0 --light-colour 0,0,0"),
        143, 1);
}

TEST_F(Looks, ATrailThatHasOutlivedItsParticleIsFramed) {
    scratch.write("t.particle",
                  "particle_system t { trail_time 0.8; trail_outlives true; particle_width 20; " +
                      burst(1, "position 900 0 0; velocity 100; time_to_live 0.8") + "}");
    EXPECT_EQ(shell("mote render t.particle --time 1 --size 64x64 --out t.png").err, "");
    EXPECT_GT(ink_in("t.png"), 0.02);
}

TEST_F(Looks, MembersShareADrawCallAndCanBeSortedAmongEachOther) {
    const std::string blended =
        "{ technique { pass { scene_blend alpha_blend; depth_write off } } }\n";
    scratch.write("m.particle", "particle_system m { member red {}; member green {} }\n"
                                "particle_system red { material a; " +
                                    burst(1, "colour 1 0 0; position 0 0 20") +
                                    "}\n"
                                    "particle_system green { material b; " +
                                    burst(1, "colour 0 1 0") +
                                    "}\n"
                                    "material a " +
                                    blended + "material b " + blended);
    const auto middle_red = [&](const std::string& flags) {
        EXPECT_EQ(json_of("mote render m.particle --eye 0,0,300 --size 8x8 --out m.png " +
                          flags)["draw_calls"],
                  1);
        return decode_image(contents_of(scratch / "m.png"), 64)->rgba[std::size_t{4} * 36];
    };
    EXPECT_EQ(middle_red(""), 0);
    EXPECT_EQ(middle_red("--sort-across-instances"), 255);
}

TEST_F(Looks, ShaderWritesAPairForEachThingThatIsDrawn) {
    scratch.write(
        "s.particle",
        "particle_system \"../A */\" { member a/B {}; member a/B { delay 1 }; member a.b {} }\n"
        "particle_system a/B { trail_time 1; attribute main {}; shade { colour *= main }; emitter "
        "Point {} }\n"
        "particle_system a.b { renderer ribbon; emitter Point {} }\n"
        "particle_system Unseen { renderer none; emitter Point {} }");
    const json written = json_of("mote shader s.particle --out new/folder")["shaders"];
    ASSERT_EQ(written.size(), 3U);
    EXPECT_EQ(written[0]["vertex"], "new/folder/a_B.vert");
    EXPECT_EQ(written[1]["fragment"], "new/folder/a_B.trail.frag");
    EXPECT_EQ(written[2]["vertex"], "new/folder/a_b-2.vert");
    EXPECT_EQ(written[2]["kind"], "strip");
    EXPECT_THAT(contents_of(scratch / "new/folder/a_B.frag"),
                testing::AllOf(StartsWith("#version 450"), HasSubstr("attribute_0")));
    EXPECT_EQ(json_of("mote shader s.particle --merged --out m")["merged"][1]["fragment"],
              "m/merged.strip.frag");
    EXPECT_THAT(contents_of(scratch / "m/merged.sprites.vert"), HasSubstr("part_index"));
    EXPECT_THAT(shell("mote shader s.particle --system Unseen --out x").err,
                HasSubstr("draws nothing"));
    EXPECT_THAT(shell("mote shader s.particle --out s.particle").err,
                HasSubstr("cannot make the folder"));
}

} // namespace
} // namespace mote::test
