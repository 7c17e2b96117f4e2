// Which files a script reaches, and by what names.
#include "support/files.hpp"
#include "support/play.hpp"

#include "script/saving.hpp"

#include <mote/unicode/names.hpp>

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

/// The path of the texture that a material finds by that name.
std::string path_found(const std::string& name, MemoryFiles files) {
    const Library library =
        read("a { material m }\nmaterial m { technique { pass { texture_unit { texture " + name +
                 " } } } }",
             {.files = &files, .fold_name = fold_name});
    return library.effect("a").description().material.frames.at(0).path;
}

TEST(FileNames, WithAccentsMatchInAnyCaseAndForm) {
    const std::array<std::string, 5> spellings{"\u00E9toile.png", "\u00C9TOILE.png",
                                               "e\u0301toile.png", "E\u0301toile.PNG",
                                               "\xC9toile.png"};
    for (const std::string& on_disk : spellings) {
        for (const std::string& written : spellings) {
            EXPECT_EQ(path_found(written, {{"fx/" + on_disk, ""}}), "fx/" + on_disk) << written;
        }
        EXPECT_EQ(path_found("etoile.png", {{"fx/" + on_disk, ""}}), "");
    }
    EXPECT_EQ(path_found("ОГОНЬ.png", {{"fx/огонь.png", ""}}), "fx/огонь.png");
}

TEST(FileNames, TheExactSpellingAndTheNamedFolderArePreferred) {
    const MemoryFiles twins{{"fx/\u00C9.png", ""}, {"fx/\u00E9.png", ""}};
    EXPECT_EQ(path_found("\u00C9.png", twins), "fx/\u00C9.png");
    EXPECT_EQ(path_found("\u00E9.png", twins), "fx/\u00E9.png");
    EXPECT_EQ(
        path_found("\u00C9t\u00C9/a.png", {{"fx/a.png", ""}, {"fx/e\u0301te\u0301/a.png", ""}}),
        "fx/e\u0301te\u0301/a.png");
}

TEST(FileNames, WithoutFoldNameTheMessageSaysWhatIsLacking) {
    MemoryFiles files{{"fx/\u00E9.mote", "b {}"}};
    EXPECT_THAT(diagnostics_of(read("import * from \u00E9.MOTE\na : b {}", {.files = &files})),
                IsEmpty());
    EXPECT_THAT(diagnostics_of(read("import * from \u00C9.mote", {.files = &files})),
                testing::Contains(Says("no fold_name")));
}

} // namespace
} // namespace mote::test
