// `simulation gpu` and --device.
#include "tool/tool_fixture.hpp"

namespace mote::test {
namespace {

class Device : public Tool {
protected:
    Device() {
        scratch.write("g.particle", "import * from a.particle\n"
                                    "particle_system Mixed { member Fast {}; member Second {} }\n"
                                    "particle_system Fast : Drip { simulation gpu }\n");
    }
};

TEST_F(Device, SimSaysWhereEachSystemReallyRan) {
    const json mixed = json_of("mote sim g.particle --time 1");
    EXPECT_EQ(mixed["device"], "gpu");
    EXPECT_EQ(mixed["on_gpu"], json({"Fast"}));
    EXPECT_EQ(json_of("mote sim g.particle --time 1 --device gpu")["on_gpu"],
              json({"Fast", "Second"}));
    const json on_cpu = json_of("mote sim g.particle --time 1 --device cpu");
    EXPECT_EQ(on_cpu["device"], "cpu");
    for (const char* count : {"live", "emitted", "died", "dropped"}) {
        EXPECT_EQ(mixed[count], on_cpu[count]) << count;
    }
    EXPECT_EQ(json_of("mote sim a.particle")["device"], "cpu");

    const Outcome wrong = shell("mote sim g.particle --device cuda");
    EXPECT_EQ(wrong.status, 2);
    EXPECT_THAT(wrong.err, HasSubstr("'cuda' is not cpu or gpu"));
}

TEST_F(Device, WithNoComputeShadersItPlaysOnTheCpuWithOneWarning) {
    // Only Mesa can be told to offer an older version.
    const std::string old = "MESA_GL_VERSION_OVERRIDE=3.3 ";
    const Outcome sim = shell(old + "mote sim g.particle --instances 3 --json");
    if (json::parse(sim.out)["device"] == "gpu") {
        GTEST_SKIP() << "the driver is not Mesa";
    }
    for (const Outcome& outcome :
         {sim, shell(old + "mote render g.particle --time 1 --size 64x64 --out g.png")}) {
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err, HasSubstr("compute shaders"));
        EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
    }
    EXPECT_GT(ink_in("g.png"), 0.005);
}

TEST_F(Device, WhatCannotRunThereGetsOneWarning) {
    scratch.write(
        "e.particle",
        "particle_system e { emitter Point { emit_emitter x }; emitter Point { name x } }");
    for (const std::string command :
         {"sim --instances 3", "shader --out s", "render --size 32x32 --out e.png",
          "render --size 32x32 --time 0.5 --out e.gif",
          "bake --sheet 2x2 --size 16x16 --out e.png"}) {
        const Outcome outcome = shell("mote " + command + " e.particle --device gpu");
        EXPECT_EQ(outcome.status, 0) << command;
        EXPECT_THAT(
            outcome.err,
            HasSubstr("warning: the system 'e' plays on the CPU, because it has 'emit_emitter'"));
        EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    }
}

TEST_F(Device, PicturesAreThoseOfTheCpu) {
    for (const auto& [command, picture] :
         {std::pair("render --out p.png", "p.png"),
          std::pair("render --fps 4 --out p%d.png", "p4.png"),
          std::pair("bake --sheet 2x2 --loop --out s.png", "s.png")}) {
        std::vector<Image> images;
        for (const std::string device : {"cpu", "gpu"}) {
            const Outcome outcome = shell(std::string("mote ") + command +
                                          " g.particle --time 1 --size 64x64 --device " + device);
            EXPECT_EQ(outcome.err, "");
            EXPECT_GT(ink_in(picture), 0.005);
            images.push_back(*decode_image(contents_of(scratch / picture), 99'999));
        }
        EXPECT_TRUE(std::ranges::equal(images[0].rgba, images[1].rgba, [](int a, int b) {
            return std::abs(a - b) <= 2;
        })) << command;
    }
}

TEST_F(Device, ShaderWritesTheComputeShadersOfTheSystemsThatAsk) {
    const json written = json_of("mote shader g.particle --out s");
    std::vector<std::string> paths;
    for (const json& shader : written["compute"]) {
        EXPECT_THAT(contents_of(scratch / paths.emplace_back(shader["path"])),
                    StartsWith("#version 430\n"));
    }
    EXPECT_THAT(paths, ElementsAre("s/Fast.step.comp", "s/Fast.allot.comp", "s/Fast.spawn0.comp",
                                   "s/Fast.sprites.comp"));
    EXPECT_THAT(json_of("mote shader g.particle --out s --device cpu")["compute"], IsEmpty());
}

} // namespace
} // namespace mote::test
