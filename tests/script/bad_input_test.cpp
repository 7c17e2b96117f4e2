// Limits, cycles, truncation, and attempts to leave the allowed folders.
#include "support/files.hpp"
#include "support/play.hpp"

#include <sys/stat.h>

namespace mote::test {
namespace {

using testing::Contains;

/// `pattern` for 1 to `count`, with `#` as the number and `@` as the one before.
std::string repeated(int count, std::string_view pattern) {
    std::string text;
    for (int number = 1; number <= count; ++number) {
        for (const char byte : pattern) {
            text += byte == '#'   ? std::to_string(number)
                    : byte == '@' ? std::to_string(number - 1)
                                  : std::string(1, byte);
        }
    }
    return text;
}

void expect_refused(const std::string& script, const auto& diagnostic, LoadOptions options = {}) {
    const Library library = read(script, std::move(options));
    EXPECT_THAT(diagnostics_of(library), Contains(diagnostic)) << script.substr(0, 200);
    EXPECT_FALSE(library.effect("a"));
}

TEST(Limits, QuotasRatesAndIntervals) {
    expect_refused("a {\nquota 4000000000\n}", error_at(2, 7, "at most 20000000"));
    expect_refused("a { emitter Point {\nemission_rate 1e12\n} }",
                   error_at(2, 15, "past the limit"));
    expect_refused("a {\nemit_emitter_quota 1e9\n}", error_at(2, 20, "at most 100000"));
    expect_refused("a {\niteration_interval 1e-12\n}", error_at(2, 20, "limit of 4096 steps"));
    expect_refused("a { emitter Point {\nduration 1e-9\nrepeat_delay_max 1e-9\n} }",
                   error_at(3, 18, "so short"));
    expect_refused("a { emit_emitter_quota 2000; emitter Point { emit_emitter c }; emitter Point { "
                   "name c; duration 3e-6; repeat_delay 3e-6 } }",
                   Says("emitter's copies would restart"));
    expect_refused("a {\n" + repeated(300, "emitter Point {}\n") + "}",
                   error_at(258, 9, "at most 256 emitters"));
}

TEST(Limits, AHostCanChangeThem) {
    expect_refused("a { quota 11 }", Says("at most 10"), {.limits = {.quota = 10}});
    expect_refused("a { quota 11 }", Says("limit of 5 bytes"), {.limits = {.file_bytes = 5}});
    EXPECT_TRUE(read("a { quota 100000000 }", {.limits = {.quota = 100'000'000}}).effect("a"));
}

TEST(Limits, NestingOfEveryKind) {
    expect_refused("a " + repeated(100'000, "{ x "), Says("nested deeper than the limit of 64"));
    expect_refused("b0 {}\n" + repeated(100, "b# : b@ {}\n") + "a : b100 {}",
                   Says("deeper than the limit of 64"));
    expect_refused("a : b0 {}\n" + repeated(20'000, "b@ : b# {}\n"),
                   Says("deeper than the limit of 64"));
    expect_refused("set $v0 1\n" + repeated(100, "set $v# $v@\n") + "a { quota $v100 }",
                   Says("nested deeper"));

    MemoryFiles files;
    for (int number = 0; number < 300; ++number) {
        files.contents["fx/" + std::to_string(number)] =
            "import * from " + std::to_string(number + 1);
    }
    EXPECT_THAT(diagnostics_of(read("import * from 0", {.files = &files})),
                Contains(Says("imports are nested deeper")));
    EXPECT_THAT(diagnostics_of(read(repeated(300, "import * from 299\n"), {.files = &files})),
                Contains(Says("more imports than the limit")));
}

TEST(Limits, ExpansionThatDoubles) {
    expect_refused("abstract b { emitter " + std::string(300'000, 'x') + " {} }\n" +
                       repeated(200, "c# : b {}\n") + "a : b {}",
                   Says("expand this file past the limit"));
    expect_refused("set $v0 1\n" + repeated(50, "set $v# \"$v@ $v@\"\n") + "a { quota $v50 }",
                   error_at(52, 11, "expand this file past the limit"));
    expect_refused("set $v0 \"\"\n" + repeated(50, "set $v# \"$v@ $v@\"\n") + "a { quota $v50 }",
                   Says("expand this file past the limit"));
    expect_refused("b0 { quota 1 }\n" + repeated(50, "abstract b# : b@ b@ {}\n") + "a : b50 {}",
                   Says("expand this file past the limit"));
}

TEST(Limits, DiagnosticsAreCappedButErrorsStillShow) {
    const Library library = read("a {\n" + repeated(5000, "what# 1\n") + "quota x }");
    EXPECT_THAT(library.diagnostics(), SizeIs(1002));
    EXPECT_THAT(library.diagnostics()[1000], error_at(5002, 7, "needs a number"));
    EXPECT_THAT(library.diagnostics().back(), Says("4000 more problems"));
    EXPECT_LT(
        to_string(read("a { " + std::string(1'000'000, 'x') + " 1 }").diagnostics()[0]).size(),
        500U);
}

TEST(Cycles, AreErrorsThatNameThePlace) {
    expect_refused("a : a {}", error_at(1, 5, "cycle of bases"));
    expect_refused("a : b {}\nb : a {}", error_at(2, 5, "cycle of bases"));
    expect_refused("set $x $y\nset $y \"1 $x\"\na { quota $x }",
                   error_at(3, 11, "cycle of variables"));
    expect_refused(
        "a { emitter Point { name x\nemit_emitter y }\nemitter Point { name y; emit_emitter x } }",
        error_at(2, 14, "cycle of emitters"));

    MemoryFiles files{{"fx/test.particle", ""},
                      {"fx/other.particle", "\nimport * from test.particle"}};
    EXPECT_THAT(diagnostics_of(read("import * from other.particle", {.files = &files})),
                Contains(error_at(2, 15, "cycle of imports")));
    EXPECT_THAT(diagnostics_of(read("a { material m }\nmaterial m : m {}")),
                ElementsAre(error_at(2, 14, "cycle of bases")));
}

TEST(Truncation, EveryOneIsAnswered) {
    const std::string whole = contents_of(MOTE_SOURCE_DIR "/tests/same_bits/scenes.particle");
    ASSERT_GT(whole.size(), 2000U);
    // From the start of the outermost block, so that the time is not the square of the file's size.
    std::size_t start = 0;
    for (std::size_t size = 0; size < whole.size(); ++size) {
        const std::string part = whole.substr(start, size - start);
        start = part.ends_with("\n}") ? size : start;
        const Library library = read(part);
        if (std::ranges::count(part, '{') != std::ranges::count(part, '}')) {
            ASSERT_THAT(diagnostics_of(library), Contains(Says("never closed"))) << size;
        }
        for (const Diagnostic& diagnostic : library.diagnostics()) {
            ASSERT_LE(diagnostic.line,
                      static_cast<std::size_t>(std::ranges::count(part, '\n')) + 1);
        }
    }
}

TEST(Bytes, ThatAreNotTextOrCouldSteerATerminal) {
    expect_refused(std::string("a {}\n\x89PNG\0", 10), error_at(2, 5, "not a text file"));
    const std::string shown =
        to_string(read("a { \x1B]0;x\x07\xC2\x9B\xE2\x80\xAE 1 }").diagnostics()[0]);
    EXPECT_THAT(shown, HasSubstr("\\x1b]0;x\\x07\\x9b\\u202e"));
    EXPECT_EQ(shown.find('\x1B'), std::string::npos);
}

// It needs links and a named pipe.
#if !defined(_WIN32)
TEST(Folders, AScriptReadsNothingOutsideThem) {
    ScratchFolder scratch;
    const std::string secret =
        scratch.write("outside/secret.particle", "particle_system b { quota 77 }");
    scratch.write("media/shared.particle", "particle_system b { quota 5 }");
    scratch.write("fx/._shared.particle", "junk");
    std::filesystem::create_symlink(secret, scratch / "fx/link.particle");
    std::filesystem::create_directory_symlink(scratch / "outside", scratch / "fx/door");
    std::filesystem::create_directory_symlink(scratch / "fx", scratch / "fx/loop");
    ASSERT_EQ(mkfifo((scratch / "fx/pipe.particle").c_str(), 0600), 0);

    const auto quota_importing = [&](const std::string& name) {
        const std::string script = scratch.write(
            "fx/a.particle", "import * from \"" + name + "\"\nparticle_system a : b {}");
        const Effect effect = load(script, {.media = {scratch / "media"}}).effect("a");
        return effect ? effect.description().quota : 0;
    };
    for (const std::string& name :
         {std::string("../outside/secret.particle"), std::string("..\\outside\\secret.particle"),
          std::string("x/../../outside/secret.particle"), secret, std::string("link.particle"),
          std::string("door/secret.particle"), std::string("pipe.particle")}) {
        EXPECT_EQ(quota_importing(name), 0) << name;
    }
    EXPECT_EQ(quota_importing("../media/shared.particle"), 5);
    EXPECT_THAT(DiskFiles().list(scratch / "fx", 100), ElementsAre(scratch / "fx/a.particle"));
    EXPECT_THAT(diagnostics_of(load(scratch / "fx/pipe.particle")),
                ElementsAre(Says("not a plain file")));
}
#endif

TEST(Quotas, KeepToTheirOwnRangeIfTheHostsLimitIsHigher) {
    const LoadOptions options{
        .limits = {.quota = 2'100'000'000, .emit_emitter_quota = 2'100'000'000}};
    EXPECT_THAT(diagnostics_of(
                    read("a { quota 2000000001 }\nb { emit_emitter_quota 1000000001 }", options)),
                ElementsAre(Says("at most 2000000000"), Says("at most 1000000000")));
}

} // namespace
} // namespace mote::test
