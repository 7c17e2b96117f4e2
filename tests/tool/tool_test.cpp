// The program as its users call it.
#include "tool/tool_fixture.hpp"

#include <numeric>

namespace mote::test {
namespace {

TEST_F(Tool, SimListsEachSystemOfAnEffectUnderItsOwnName) {
    scratch.write("b.particle",
                  "particle_system Shell { emitter Point { duration -1; emission_rate 1 "
                  "}\naffector SubEmitter { on birth; system Drip; count 2 } }");
    EXPECT_EQ(json_of("mote sim b.particle --time 1 --out b.csv")["live"], 3);
    EXPECT_EQ(shell("cut -d, -f1-3 b.csv").out,
              "system,instance,id\nDrip,0,0\nDrip,0,1\nShell,0,0\n");
}

TEST_F(Tool, SimSummarises) {
    const json summary = json_of("mote sim a.particle --time 2 --fps 30 --instances 3");
    EXPECT_EQ(summary["system"], "Drip");
    EXPECT_EQ(std::tuple(summary["steps"], summary["emitted"], summary["died"], summary["live"],
                         summary["dropped"]),
              std::tuple(60, 60, 12, 48, 0));
    EXPECT_GT(summary["bounds"]["max"][1], 13);
    EXPECT_EQ(summary["isa"], to_string(fastest_isa()));
    EXPECT_EQ(
        json_of(
            "mote sim a.particle --time 2 --fps 30 --instances 3 --threads 7 --isa scalar")["hash"],
        summary["hash"]);
    EXPECT_NE(json_of("mote sim a.particle --time 2 --fps 30 --instances 3 --seed 2")["hash"],
              summary["hash"]);
    EXPECT_EQ(json_of("mote sim a.particle --time 0")["bounds"], nullptr);
}

TEST_F(Tool, SimWritesCsvAndPly) {
    EXPECT_EQ(shell("mote sim a.particle --system Second --time 0.25 --fps 4 --instances 2 --move "
                    "8,0,-4 --out x.csv && cat x.csv >&2")
                  .err,
              "system,instance,id,x,y,z,vx,vy,vz,r,g,b,a,width,height,rotation,age,life\n"
              "Second,0,0,1,0,-0.5,0,0,0,1,1,1,1,100,100,0,0.125,5\nSecond,0,1,2,0,-1,0,0,0,1,1,1,"
              "1,100,100,0,0,5\n"
              "Second,1,0,1,0,-0.5,0,0,0,1,1,1,1,100,100,0,0.125,5\nSecond,1,1,2,0,-1,0,0,0,1,1,1,"
              "1,100,100,0,0,5\n");
    EXPECT_THAT(shell("mote sim a.particle --time 1 --out x.ply >&2 && cat x.ply").out,
                StartsWith("ply\nformat ascii 1.0\nelement vertex 10\n"));
    EXPECT_EQ(shell("sed '1,/end_header/d' x.ply | wc -l").out, "10\n");
}

TEST_F(Tool, NamesStayText) {
    scratch.write("b.particle",
                  "particle_system \"=cmd|\\\"x\\\",\x1B[2J\xE9\" { emitter Point {} }");
    EXPECT_THAT(shell("mote sim b.particle --time 0.1 --out b.csv >&2; tail -n 1 b.csv").out,
                StartsWith("\"'=cmd|\"\"x\"\",\\x1b[2J\xC3\xA9\",0,0,"));
    EXPECT_EQ(json_of("mote sim b.particle")["system"], "=cmd|\"x\",\x1B[2J\xC3\xA9");
    for (const char* line :
         {"mote check b.particle", "mote sim b.particle", "mote sim b.particle --system x",
          "mote render b.particle --size 8x8 --out b.png"}) {
        const Outcome outcome = shell(line);
        EXPECT_THAT(outcome.out + outcome.err,
                    testing::AllOf(HasSubstr("\\x1b[2J"), testing::Not(HasSubstr("\x1B"))))
            << line;
    }
}

TEST_F(Tool, CheckReportsFoldersAndSetsItsStatus) {
    scratch.write("more/b.particle",
                  "particle_system Drip {\n  quota 50\n  sortd true\n  emitter Point {}\n}");
    scratch.write("more/._b.particle", std::string("\0\5\x16\7", 4));
    const json files = json_of("mote check .")["files"];
    ASSERT_EQ(files.size(), 2U);
    EXPECT_EQ(files[0],
              json::parse(
                  R"({"path": "./a.particle", "systems": ["Drip", "Second"], "diagnostics": []})"));
    EXPECT_EQ(
        files[1]["diagnostics"],
        json::parse(
            R"([{"severity": "warning", "line": 3, "column": 3, "code": "unknown-attribute", "message": "unknown attribute 'sortd'; did you mean 'sorted'?"}])"));
    EXPECT_EQ(shell("mote check more").err,
              "more/b.particle:3:3: warning: unknown attribute 'sortd'; did you mean 'sorted'?\n  "
              "sortd true\n  ^~~~~\n");
    EXPECT_EQ(shell("mote check more --strict").status, 1);
    EXPECT_EQ(shell("mote check a.particle " MOTE_SOURCE_DIR "/effects --strict").status, 0);
    EXPECT_EQ(shell("mote check a.particle absent.particle").status, 1);
}

TEST_F(Tool, PlaysTheChosenSystemWhateverElseIsWrong) {
    scratch.write("b.particle", "particle_system Bad { quota x }\nparticle_system Good {}");
    EXPECT_EQ(shell("mote check b.particle").status, 1);
    EXPECT_EQ(shell("mote sim b.particle").status, 1);
    EXPECT_EQ(shell("mote sim b.particle --system Good").status, 0);
    const Outcome unknown = shell("mote sim b.particle --system good");
    EXPECT_EQ(unknown.status, 1);
    EXPECT_THAT(unknown.err, HasSubstr("did you mean 'Good'?"));
}

TEST_F(Tool, WrongCallsExitWithTwo) {
    for (const std::string arguments :
         {"", "dance", "sim", "check", "sim a.particle --time -1", "sim a.particle --time nan",
          "sim a.particle --fps 0", "sim a.particle --seed 1.5", "sim a.particle --instances 0",
          "sim a.particle --isa mmx", "sim a.particle --move 1,2", "sim a.particle --out x.txt",
          "render a.particle", "render a.particle --out x.jpg",
          "render a.particle --out x.png --size 0x9", "render a.particle --out x.png --size 9.5x9",
          "describe Scalar"}) {
        const Outcome outcome = shell("mote " + arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_FALSE(outcome.err.empty());
    }
    for (const std::string command : {"", "check", "sim", "render", "describe"}) {
        EXPECT_THAT(shell("mote " + command + " --help").out,
                    HasSubstr("Examples:\n  mote " + command));
    }
}

TEST_F(Tool, MoteFilesAreScripts) {
    scratch.write("more/b.MOTE", "particle_system Own { emitter Point {} }");
    EXPECT_EQ(json_of("mote check more")["files"][0]["systems"], json::array({"Own"}));
    EXPECT_EQ(json_of("mote sim more/b.MOTE")["system"], "Own");
}

TEST_F(Tool, AMissingScriptIsReportedAsThatAlone) {
    for (const std::string command : {"sim", "render --out x.png", "bake --out x.png"}) {
        const Outcome outcome = shell("mote " + command + " absent.particle");
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(outcome.err,
                  "mote: error: cannot read 'absent.particle': No such file or directory\n");
    }
}

TEST_F(Tool, ViewWithNoDisplayPrintsOneLine) {
    const Outcome outcome = shell(
        "env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR timeout 60 mote view a.particle");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err,
                testing::MatchesRegex(
                    "mote: error: [^\n]*(no display|without the viewer).*'mote render'[^\n]*\n"));
}

TEST_F(Tool, RenderFramesTheEffectByItself) {
    for (const char* scale : {"0.001", "1", "5000"}) {
        scratch.write("b.particle",
                      std::string("set $s ") + scale +
                          "\nb { particle_width $s; particle_height $s; emitter Box { position 0 "
                          "$s 0; width $s; height $s; depth $s; velocity $s; direction 1 0 0 } }");
        EXPECT_EQ(shell("mote render b.particle --time 1 --size 90x60 --out x.png").status, 0);
        EXPECT_THAT(ink_in("x.png"), testing::AllOf(testing::Gt(0.2), testing::Lt(0.8))) << scale;
    }
    scratch.write("b.particle", "b { emitter Point { duration -1; time_to_live 1 } }");
    EXPECT_THAT(shell("mote render b.particle --out x.png").err, HasSubstr("try --time 0.5"));
}

TEST_F(Tool, RenderWritesAnimationsAndFrames) {
    const std::string render = "mote render a.particle --time 0.5 --size 40x30 --out ";
    EXPECT_EQ(json_of(render + "x.gif")["frames"], 15);
    EXPECT_THAT(contents_of(scratch / "x.gif"), StartsWith(std::string("GIF89a\x28\0\x1E\0", 10)));
    EXPECT_EQ(json_of(render + "x.webp")["frames"], 30);
    EXPECT_THAT(contents_of(scratch / "x.webp"), HasSubstr("ANMF"));
    EXPECT_EQ(shell(render + "f%04d.png --fps 6 >&2; ls f*").out,
              "f0001.png\nf0002.png\nf0003.png\n");
    EXPECT_GT(ink_in("f0003.png"), ink_in("f0001.png"));
}

/// In milliseconds: each frame's, from the bytes that follow every `marker` at that distance.
std::vector<int> durations_in(const std::string& file, const std::string& marker,
                              std::size_t distance, int unit) {
    std::vector<int> durations;
    for (std::size_t at = file.find(marker); at != std::string::npos;
         at = file.find(marker, at + 1)) {
        const auto byte = [&](std::size_t index) {
            return static_cast<unsigned char>(file[at + distance + index]);
        };
        durations.push_back(unit * (byte(0) + 256 * byte(1)));
    }
    return durations;
}

TEST_F(Tool, AnimationsHaveNoFrameThatBrowsersSlowDown) {
    scratch.write("b.particle", "b { emitter Point { emission_rate 2000; velocity 900; angle 90; "
                                "time_to_live 0.1 } quota 999 }");
    for (const std::string rate : {"95", "100", "144", "1000"}) {
        for (const bool is_gif : {true, false}) {
            const std::string out = is_gif ? "x.gif" : "x.webp";
            json_of("mote render b.particle --time 0.41 --skip 0.11 --size 16x16 --fps " + rate +
                    " --out " + out);
            const std::string file = contents_of(scratch / out);
            const std::vector<int> durations = is_gif ? durations_in(file, "\x21\xF9\x04", 4, 10)
                                                      : durations_in(file, "ANMF", 20, 1);
            EXPECT_THAT(durations, testing::Each(testing::Gt(10))) << out << " at " << rate;
            EXPECT_NEAR(std::reduce(durations.begin(), durations.end()), 300, is_gif ? 30 : 20)
                << out << " at " << rate;
        }
    }
}

TEST_F(Tool, ProgressShowsOnlyOnATerminal) {
    const std::string endless = "timeout 3 mote sim a.particle --time 1000000 --fps 1000";
    EXPECT_THAT(shell("script -qec '" + endless + "' /dev/null </dev/null").out,
                HasSubstr("Playing ["));
    EXPECT_EQ(shell(endless).err, "");
}

TEST_F(Tool, DescribeAndTheReferencePageComeFromTheDeclarations) {
    EXPECT_THAT(shell("mote describe").out, HasSubstr("affector TextureAnimator"));
    EXPECT_THAT(shell("mote describe deflectorplane").out, HasSubstr("plane_normal 0 1 0"));
    EXPECT_EQ(json_of("mote describe Scaler")["types"][0]["parameters"][0]["unit"], "units/s");
    EXPECT_TRUE(shell("mote describe --markdown").out ==
                contents_of(MOTE_SOURCE_DIR "/docs/reference.md"))
        << "run: build/bin/mote describe --markdown > docs/reference.md";
}

} // namespace
} // namespace mote::test
