// Flipbooks and point caches.
#include "tool/tool_fixture.hpp"

namespace mote::test {
namespace {

class Bake : public Tool {
protected:
    Image picture(const std::string& name) {
        return *decode_image(contents_of(scratch / name), 10'000'000);
    }

    /// From 0 to 1.
    static Rgba pixel(const Image& image, std::size_t x, std::size_t y) {
        return detail::assemble<Rgba>(
            [&](auto i) { return to_float(image.rgba.at(4 * (y * image.width + x) + i)) / 255; });
    }

    /// The mean over two squares as tall as the picture, with colour weighted by alpha.
    static double gap(const Image& a, std::size_t first, const Image& b, std::size_t second) {
        double sum = 0;
        const std::size_t side = a.height;
        for (std::size_t at = 0; at < side * side; ++at) {
            const Rgba one = pixel(a, first * side + at % side, at / side);
            const Rgba other = pixel(b, second * side + at % side, at / side);
            sum += distance_between(one * one.a, other * other.a);
        }
        return sum / static_cast<double>(side * side);
    }

    static std::string square(const std::string& name, const std::string& blend,
                              const std::string& colour) {
        return "particle_system " + name + " { material " + name + ";" +
               burst(1, "colour " + colour) + "}\nmaterial " + name +
               " { technique { pass { depth_write off; scene_blend " + blend + " } } }\n";
    }
};

TEST_F(Bake, GivesBlendedAndAddedLightTheirRightAlpha) {
    scratch.write("b.particle", square("smoke", "alpha_blend", "0.2 0.4 0.8 0.5") +
                                    square("glow", "add", "0.4 0.2 0 0") +
                                    "particle_system both { member smoke {} member glow {} }");
    const auto baked = [&](const std::string& flags, const char* blend) {
        EXPECT_EQ(
            json_of("mote bake b.particle --sheet 2x1 --size 32x32 --time 1 --out s.png --system " +
                    flags)["blend"],
            blend);
        const Image sheet = picture("s.png");
        EXPECT_EQ(std::tuple(sheet.width, sheet.height, pixel(sheet, 32, 16).a),
                  std::tuple(64U, 32U, 0.0F));
        return pixel(sheet, 48, 16);
    };
    EXPECT_THAT(baked("smoke", "src_alpha one_minus_src_alpha"),
                near_colour({0.2F, 0.4F, 0.8F, 0.5F}, 0.012));
    EXPECT_THAT(baked("glow", "src_alpha one"), near_colour({1, 0.5F, 0, 0.4F}, 0.012));
    EXPECT_THAT(baked("both --premultiplied", "one one_minus_src_alpha"),
                near_colour({0.5F, 0.4F, 0.4F, 0.5F}, 0.012));
}

const std::string plume =
    "particle_system plume { quota 999; particle_width 9; particle_height 9\n"
    "emitter Point { direction 0 1 0; angle 30; velocity 20; emission_rate 30; time_to_live 2.3; "
    "colour 1 0.5 0.2 0.5 } affector CurlNoise { strength 9 } }";

TEST_F(Bake, ALoopHasNoSeam) {
    scratch.write("b.particle", plume);
    const auto seam = [&](const std::string& flags) {
        json_of("mote bake b.particle --sheet 20x1 --size 32x32 --out s.png " + flags);
        const Image sheet = picture("s.png");
        return gap(sheet, 19, sheet, 0) / gap(sheet, 9, sheet, 10);
    };
    EXPECT_LT(seam("--time 1 --loop"), 1.25);
    EXPECT_GT(seam("--time 4 --skip 3"), 2);
}

TEST_F(Bake, MotePlaysTheSheetBackAsTheEffectLooked) {
    scratch.write("b.particle", plume);
    const json description = json_of(
        "mote bake b.particle --sheet 4x4 --size 96x96 --time 2 --view 0,0 --out 'my sheet.png'");
    EXPECT_EQ(description, json::parse(contents_of(scratch / "my sheet.json")));
    EXPECT_EQ(std::tuple(description["format"], description["frames"], description["fps"]),
              std::tuple(1, 16, 8));
    EXPECT_EQ(shell("mote check 'my sheet.sheet.particle' --strict").status, 0);
    const std::string camera = " --eye 0,20,220 --target 0,20,0 --size 256x256 --fps 64";
    json_of("mote render 'my sheet.sheet.particle' --time 1.875 --out played.png" + camera);
    json_of("mote render 'my sheet.sheet.particle' --time 0.5 --out early.png" + camera);
    json_of("mote render b.particle --time 2 --out real.png" + camera);
    EXPECT_LT(gap(picture("played.png"), 0, picture("real.png"), 0),
              0.25 * gap(picture("early.png"), 0, picture("real.png"), 0));
}

TEST_F(Bake, FitsAShortEffectAndRefusesWhatCannotWork) {
    scratch.write("b.particle", "particle_system pop {" + burst(1, "time_to_live 0.49") +
                                    "}\nparticle_system none {}");
    EXPECT_EQ(json_of("mote bake b.particle --sheet 2x2 --size 8x8 --out s.png")["duration"], 0.5);
    EXPECT_THAT(shell("mote bake b.particle --system none --time 1 --out s.png").err,
                HasSubstr("nothing to bake"));
    EXPECT_THAT(shell("mote bake s.sheet.particle --out s.png").err,
                HasSubstr("which the effect is made from"));
    for (const char* flags : {"--out s.gif", "--out s.png --sheet 0x4", "--out s.png --sheet 64x64",
                              "--out s.png --skip 9", ""}) {
        EXPECT_EQ(shell(std::string("mote bake b.particle ") + flags).status, 2) << flags;
    }
}

TEST_F(Bake, ASheetOfFormat1StillPlays) {
    EXPECT_EQ(shell("mote check --strict " MOTE_SOURCE_DIR "/tests/tool/format1").status, 0);
    json_of("mote render " MOTE_SOURCE_DIR
            "/tests/tool/format1/puff.sheet.particle --time 0.7 --size 32x32 --out s.png");
    EXPECT_GT(ink_in("s.png"), 0.1);
}

TEST_F(Tool, SimWritesAPointCacheThatAssimpReads) {
    json_of("mote sim a.particle --time 1 --fps 5 --out frame%04d.ply");
    EXPECT_EQ(shell("ls frame*").out,
              "frame0001.ply\nframe0002.ply\nframe0003.ply\nframe0004.ply\nframe0005.ply\n");
    const Outcome read = shell("assimp info frame0005.ply --raw");
    EXPECT_EQ(read.status, 0) << read.out << read.err;
    EXPECT_THAT(read.out, testing::ContainsRegex("Vertices: +10\n"));
    EXPECT_THAT(read.out, testing::ContainsRegex("Maximum point +\\([-0-9.]+ 7\\.[0-9]+ "));
}

TEST_F(Tool, SetGivesAParameterItsValue) {
    scratch.write("b.particle",
                  "a { quota 99; emitter Point {} parameter power { rate 0 0; rate 1 4 } }");
    EXPECT_EQ(json_of("mote sim b.particle --time 1 --set power=0.5")["live"], 20);
    EXPECT_THAT(shell("mote sim b.particle --set powr=1").err, HasSubstr("no parameter 'powr'"));
    EXPECT_EQ(shell("mote sim b.particle --set power").status, 2);
}

} // namespace
} // namespace mote::test
