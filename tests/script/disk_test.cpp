// Scripts on a real disk, with the paths and the clocks of the system that the tests run on.
#include "support/files.hpp"
#include "support/play.hpp"

#include <mote/unicode/names.hpp>

#include <thread>

namespace mote::test {
namespace {

std::string script_with_quota(int quota) {
    return "particle_system a { material m; quota " + std::to_string(quota) + " }";
}

TEST(Disk, LoadsAndReloadsFilesWhosePathsAreNotAscii) {
    ScratchFolder scratch;
    const std::string folder = "\u00C9ffets \u706B\u82B1 \U0001F386/";
    const std::string script =
        scratch.write(folder + "\u043E\u0433\u043E\u043D\u044C.particle", script_with_quota(11));
    const std::string picture = scratch.write(folder + "\u03A9/\u00E9toile.png", "");
    scratch.write(
        folder + "\u03A9/m.material",
        "material m { technique { pass { texture_unit { texture E\u0301TOILE.png } } } }");
    Library library = load(script, {.fold_name = fold_name});
    EXPECT_THAT(diagnostics_of(library), testing::IsEmpty());
    EXPECT_EQ(library.effect("a").description().material.frames.at(0).path, picture);

    std::ofstream(path_of(script)) << script_with_quota(222);
    EXPECT_TRUE(library.reload().has_changed);
    EXPECT_EQ(library.effect("a").description().quota, 222);
}

TEST(Disk, ReloadSeesEachEditWithinOneSecond) {
    ScratchFolder scratch;
    Library library = load(scratch.write("a.particle", script_with_quota(10)));
    for (int quota = 11; quota <= 30; ++quota) {
        // A file system's clock ticks at least every 16 ms. The file keeps its size.
        std::this_thread::sleep_for(std::chrono::milliseconds(25));
        scratch.write("a.particle", script_with_quota(quota));
        EXPECT_TRUE(library.reload().has_changed);
        EXPECT_EQ(library.effect("a").description().quota, quota);
    }
    EXPECT_FALSE(library.reload().has_changed);
}

TEST(Disk, FindsTheFilesBesideAScriptWhosePathHasTheSystemsOwnSeparators) {
    ScratchFolder scratch;
    scratch.write("fx/m.material", "material m { technique { pass { depth_check off } } }");
    const std::u8string native =
        path_of(scratch.write("fx/a.particle", script_with_quota(1))).make_preferred().u8string();
    const Library library = load({native.begin(), native.end()});
    EXPECT_THAT(diagnostics_of(library), testing::IsEmpty());
    EXPECT_FALSE(library.effect("a").description().material.depth_check);
}

} // namespace
} // namespace mote::test
