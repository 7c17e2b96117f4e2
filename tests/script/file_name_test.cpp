// Which files a script reaches, and by what names.
#include "support/files.hpp"
#include "support/play.hpp"

#include "script/saving.hpp"

namespace mote::test {
namespace {

TEST(MoteFiles, AreLoadedImportedSearchedReloadedAndSaved) {
    ScratchFolder scratch;
    scratch.write("media/base.mote", "abstract particle_system Base { quota 7 }");
    scratch.write("media/Flash.MOTE", "particle_system Flash { quota 8 }");
    const std::string script =
        "import * from base.mote\nparticle_system a : Base { member Flash {} }";
    const std::string path = scratch.write("fx/a.mote", script);
    const LoadOptions options{.media = {scratch / "media"}};
    Library library = load(path, options);
    EXPECT_THAT(diagnostics_of(library), IsEmpty());
    EXPECT_EQ(library.effect("a").description().quota, 7);
    EXPECT_EQ(library.effect("a").system(1).quota, 8);

    scratch.write("media/Flash.MOTE", "particle_system Flash { quota 88 }");
    EXPECT_THAT(library.reload().replacements, SizeIs(1));
    EXPECT_EQ(library.effect("a").system(1).quota, 88);

    Description wanted = library.effect("a").description();
    wanted.members.at(0).delay = 2;
    EXPECT_THAT(*detail::script::save_into(script, path, wanted, options), HasSubstr("delay 2"));
}

} // namespace
} // namespace mote::test
