// What is left on disk when writing fails or is interrupted.
#include "tool/tool_fixture.hpp"

#include <csignal>

namespace mote::test {
namespace {

const std::string small_bake = "mote bake a.particle --time 1 --sheet 2x2 --size 8x8 --out x.png";

/// Shell lines that start a bake whose last file is a pipe. The bake waits there, with its other
/// two files written but not yet named, until the pipe is opened. `launcher` goes before the
/// command.
std::string held_bake(const std::string& launcher = "") {
    return "rm -f x.sheet.particle; mkfifo x.sheet.particle; " + launcher + small_bake +
           " >/dev/null & for i in $(seq 1200); do [ $(ls -A | grep -c part$) = 2 ] && break; "
           "sleep 0.05; done; ";
}

/// Shell lines that let that bake go on, and print its status and what it left.
const std::string rest_of_bake =
    "; exec 3<>x.sheet.particle; wait $!; echo $?; head -qc 4 x.png x.json; ls -A | grep part$";

TEST_F(Tool, OutputIsWrittenWholeOrNotAtAll) {
    scratch.write("x.csv", "precious");
    const Outcome too_large = shell("ulimit -f 2; mote sim a.particle --instances 50 --out x.csv");
    EXPECT_EQ(too_large.status, 1);
    EXPECT_THAT(too_large.err, HasSubstr("cannot write 'x.csv'"));
    EXPECT_EQ(shell("cat x.csv; ls -A | grep part$").out, "precious");
    EXPECT_EQ(shell("mote render a.particle --out nowhere/x.png").status, 1);
    EXPECT_EQ(shell("ln -s /dev/full full.csv; mote sim a.particle --out full.csv").status, 1);
    EXPECT_EQ(shell("mote sim a.particle >/dev/full").status, 1);
}

TEST_F(Tool, ABakeThatCannotWriteOneFileChangesNone) {
    scratch.write("x.png", "old ");
    scratch.write("x.json", "pair");
    EXPECT_EQ(shell("ln -s /dev/full x.sheet.particle; " + small_bake).status, 1);
    EXPECT_EQ(shell("head -qc 4 x.png x.json; ls -A | grep part$").out, "old pair");

    // With the JSON's temporary file gone, it fails after the picture has taken its name.
    const std::string failing_rename =
        held_bake() + "rm $(ls -Av | grep part$ | tail -n 1)" + rest_of_bake;
    EXPECT_EQ(shell(failing_rename).out, "1\nold pair");
    EXPECT_EQ(shell("rm x.png x.json; " + failing_rename).out, "1\n");
}

TEST_F(Tool, ASignalLeavesTheOldFilesAndNoOthers) {
    scratch.write("x.png", "old ");
    scratch.write("x.json", "pair");
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        EXPECT_EQ(shell(held_bake("env --default-signal ") + "kill -" + std::to_string(number) +
                        " $!" + rest_of_bake)
                      .out,
                  std::to_string(128 + number) + "\nold pair");
    }
    EXPECT_EQ(shell(held_bake("nohup ") + "kill -HUP $!" + rest_of_bake).out, "0\n\x89PNG{\n  ");
}

} // namespace
} // namespace mote::test
