// Tokens, inheritance, imports and variables, and recovery from mistakes in them.
#include "support/play.hpp"

namespace mote::test {
namespace {

Description clean(std::string_view script, const char* name = "a", LoadOptions options = {}) {
    const Library library = read(script, std::move(options));
    EXPECT_THAT(diagnostics_of(library), IsEmpty());
    EXPECT_TRUE(library.effect(name));
    return library.effect(name).description();
}

std::vector<std::string> playable(const Library& library) {
    std::vector<std::string> names;
    for (const LibraryEntry& entry : library.systems()) {
        if (entry.effect) {
            names.push_back(entry.name);
        }
    }
    return names;
}

TEST(Grammar, ReadsEverySystemAndRendererAttribute) {
    const Description d = clean(R"(particle_system a {
        renderer billboard
        quota 7
        emit_emitter_quota 9
        particle_width 2
        particle_height 3
        cull_each true
        sorted yes
        local_space ON
        iteration_interval 0.25
        nonvisible_update_timeout 4
        billboard_type oriented_common
        billboard_origin bottom_right
        billboard_rotation_type vertex
        common_direction 1 2 3
        common_up_vector 4 5 6
        point_rendering 1
        accurate_facing true
        texture_sheet_size 3 5
    })");
    EXPECT_EQ(std::tuple(d.quota, d.emit_emitter_quota, d.iteration_interval,
                         d.nonvisible_update_timeout),
              std::tuple(7, 9, 0.25F, 4.0F));
    EXPECT_EQ(d.particle_size, (Vec2{2, 3}));
    EXPECT_TRUE(d.cull_each && d.sorted && d.local_space);
    EXPECT_EQ(d.billboard, (Billboard{BillboardType::oriented_common,
                                      BillboardOrigin::bottom_right,
                                      RotationType::vertex,
                                      {1, 2, 3},
                                      {4, 5, 6},
                                      true,
                                      true,
                                      3,
                                      5}));
}

TEST(Grammar, BracesCommentsAndQuotesGoAnywhere) {
    EXPECT_EQ(clean("particle_system a{quota 3}").quota, 3);
    EXPECT_EQ(clean("particle_system Fx::a{quota 3}", "Fx::a").quota, 3);
    EXPECT_EQ(
        clean("// x\nparticle_system /* y\n z */ a // w\n\n// v\n{\nquota /* \n */ 4 }").quota, 4);
    EXPECT_EQ(clean("particle_system b{quota 5}particle_system a:b{}").quota, 5);
    EXPECT_EQ(clean("particle_system \"b c\" { quota \"6\" }\nparticle_system \"x \\\"y\\\" {\" : "
                    "\"b c\" {}",
                    "x \"y\" {")
                  .quota,
              6);
}

TEST(Grammar, AttributesApplyFromTopToBottom) {
    const auto emitter = [](const std::string& attributes) {
        return read("particle_system a { emitter Point {" + attributes + "} }")
            .effect("a")
            .description()
            .emitters.at(0);
    };
    EXPECT_EQ(emitter("velocity 5; velocity_min 2").velocity.max, 5);
    EXPECT_EQ(emitter("velocity_min 2; velocity 5").velocity.min, 5);
    EXPECT_EQ(emitter("velocity_min 2").velocity.max, 1);
    EXPECT_EQ(emitter("angle 1; angle 2").angle, 2);
    EXPECT_EQ(emitter("colour_range_end 0 0 0; colour 1 0 1").colour_end, (Rgba{1, 0, 1, 1}));
    EXPECT_EQ(emitter("direction 0 1 0; up 0 0 1").up, (Vec3{0, 0, 1}));
    EXPECT_EQ(emitter("up 0 0 1; direction 0 1 0").up, (Vec3{0, 0, 0}));

    const Library library =
        read("particle_system a {\naccurate_facing true\nrenderer billboard\nquota 5\nquota 0\n}");
    EXPECT_THAT(diagnostics_of(library),
                ElementsAre(warning_at(3, 1, "resets"), warning_at(5, 1, "0 is ignored")));
    EXPECT_FALSE(library.effect("a").description().billboard.accurate_facing);
    EXPECT_EQ(library.effect("a").description().quota, 5);
}

TEST(Inheritance, LaterBasesWinAndTheBlockWinsOverAll) {
    const Description d =
        clean("particle_system a : b c { particle_width 1 }\n"
              "abstract particle_system b { quota 2; particle_width 2; particle_height 2 }\n"
              "abstract particle_system c : d { particle_width 3 }\n"
              "abstract particle_system d { particle_height 4 }");
    EXPECT_EQ(d.quota, 2);
    EXPECT_EQ(d.particle_size, (Vec2{1, 4}));
    EXPECT_THAT(playable(read("abstract particle_system b {}\nparticle_system a : b {}")),
                ElementsAre("a"));
}

TEST(Inheritance, BlocksMergeByPlaceWhateverTheirTypes) {
    const Description d = clean(
        "particle_system b { emitter Point { angle 1; emission_rate 5 }; affector Scaler { rate 2 "
        "}; emitter Ring { angle 2 }; affector Rotator {} }\n"
        "particle_system a : b { affector Scaler { scale_range 1 2 }; emitter Box { angle 9 } }");
    ASSERT_THAT(d.emitters, SizeIs(2));
    EXPECT_EQ(
        std::tuple(d.emitters[0].shape.type, d.emitters[0].angle, d.emitters[0].emission_rate),
        std::tuple("Ring", 2, 10))
        << "it follows the Scaler, as in its base";
    EXPECT_EQ(
        std::tuple(d.emitters[1].shape.type, d.emitters[1].angle, d.emitters[1].emission_rate),
        std::tuple("Box", 9, 5));
    ASSERT_THAT(d.affectors, SizeIs(2));
    EXPECT_THAT(d.affectors[0].settings, SizeIs(2));
    EXPECT_EQ(d.affectors[1].type, "Rotator");
}

TEST(Inheritance, EmittersHaveBasesToo) {
    EXPECT_EQ(clean("abstract emitter e { angle 12 }\nparticle_system a { emitter Point : e {} }")
                  .emitters.at(0)
                  .angle,
              12);
}

TEST(Imports, SupplyBasesAndCreateNoSystems) {
    MemoryFiles files{
        {"lib/Bases.particle", "import * from deep.particle\nparticle_system b : c { quota 8 "
                               "}\nparticle_system broken { quota x }"},
        {"lib/sub/deep.particle", "set $w 6\nabstract particle_system c { particle_width $w }"}};
    const LoadOptions options{.media = {"lib"}, .files = &files};
    for (const char* import :
         {"import b from \"Bases.particle\"\n", "import * from bases.PARTICLE\n"}) {
        const std::string script = import + std::string("particle_system a : b {}");
        EXPECT_EQ(clean(script, "a", options).quota, 8);
        EXPECT_EQ(clean(script, "a", options).particle_size.x, 6);
        EXPECT_THAT(playable(read(script, options)), ElementsAre("a"));
    }
    EXPECT_THAT(
        diagnostics_of(read("import other from Bases.particle\nparticle_system a : b {}", options)),
        ElementsAre(error_at(2, 21, "no particle_system named 'b'")));
    const std::vector inherited = diagnostics_of(
        read("import * from Bases.particle\nparticle_system a : broken {}", options));
    EXPECT_THAT(inherited, ElementsAre(error_at(3, 32, "needs a number")));
    EXPECT_EQ(inherited.at(0).file, "lib/Bases.particle");
}

TEST(Variables, AreFoundFromTheInnermostBlockOutwards) {
    const Description d =
        clean("set $n 1\nset $n 2\nset $up \"0 $n 0\"\n"
              "abstract particle_system b { set $size 3; particle_width $size; quota $n }\n"
              "particle_system a : b { emitter Point { direction $up; angle $size; set $n 7 }; set "
              "$size 4; set $size 5 }");
    EXPECT_EQ(d.quota, 1) << "in a file the first wins";
    EXPECT_EQ(d.particle_size.x, 5) << "in a block the last, also over a base's";
    EXPECT_EQ(d.emitters.at(0).direction, (Vec3{0, 7, 0}));
    EXPECT_EQ(d.emitters.at(0).angle, 5);
}

TEST(Recovery, OneRunFindsEveryProblemAndOtherSystemsStillLoad) {
    const Library library = read("particle_system a {\n"
                                 "\tquota many\n"
                                 "\tbillboard_type oriented_slef\n"
                                 "\taffector ColourFader2 { grenn2 1 }\n"
                                 "}\n"
                                 "particle_system b { quota $none }\n"
                                 "particle_system good {}\n"
                                 "particle_system c : god {}\n"
                                 "particle_system d { renderer entity }\n"
                                 "particle_system good {}\n");
    EXPECT_THAT(diagnostics_of(library),
                ElementsAre(error_at(2, 8, "'quota' needs a number, not 'many'"),
                            error_at(3, 17, "did you mean 'oriented_self'?"),
                            warning_at(4, 26, "unknown attribute 'grenn2'; did you mean 'green2'?"),
                            error_at(6, 27, "'$none' is never set"),
                            error_at(8, 21, "did you mean 'good'?"),
                            error_at(9, 30, "use billboard"),
                            error_at(10, 17, "already defined at fx/test.particle:7")));
    EXPECT_THAT(playable(library), ElementsAre("good"));
    EXPECT_EQ(to_string(library.diagnostics()[0]),
              "fx/test.particle:2:8: error: 'quota' needs a number, not 'many'\n    quota many\n   "
              "       ^~~~");
}

TEST(Recovery, BracesThatDoNotPairUp) {
    const auto expect = [](const char* script, const auto& first,
                           const std::vector<std::string>& names) {
        const Library library = read(script);
        EXPECT_THAT(diagnostics_of(library), testing::Contains(first)) << script;
        EXPECT_EQ(playable(library), names) << script;
    };
    expect("particle_system a {\nemitter Point {}\n", warning_at(1, 19, "never closed"), {"a"});
    expect("particle_system a {\nquota 1\nparticle_system b {}", warning_at(1, 19, "before line 3"),
           {"a", "b"});
    expect("particle_system a {}\n}\nparticle_system b {}", warning_at(2, 1, "closes nothing"),
           {"a", "b"});
    expect("particle_system a {\nemitter Point {\nangle 1", error_at(2, 15, "2 '}' are missing"),
           {});
    expect("particle_system a {\nemitter Point {\naffector Scaler {}\n}\nparticle_system b {}",
           error_at(3, 1, "is a '}'"), {"b"});
    expect("particle_system a {\nemitter Point\nangle 1\n}\n}", error_at(2, 1, "needs a '{'"), {});
    expect("particle_system a {\n}\naffector Scaler {}\n}",
           error_at(3, 1, "outside any particle_system"), {});
    expect("particle_system a\nquota 1\n}", error_at(1, 1, "needs a '{'"), {});
    expect("particle_system a { quota 1 emitter Point {} }", error_at(1, 21, "line break missing"),
           {});
    expect("a\n{\nemitter Point {}\nb\n{\n}\nc : b\n{\n}", warning_at(2, 1, "before line 4"),
           {"a", "b", "c"});
    expect("particle system a {}", error_at(1, 1, "with an underscore"), {});
    EXPECT_EQ(read("particle_system a\nquota 1\n}\nparticle_system b {}").systems().front().name,
              "a")
        << "it is still the file's first";
    expect("{ }", error_at(1, 1, "nothing before it"), {});
    expect("particle_system {}", error_at(1, 1, "needs a name"), {});
    expect("particle_system a { emitter {} }", error_at(1, 21, "needs a type"), {});
    expect("particle_system \"a {}\nparticle_system b {}", error_at(1, 17, "no closing"), {"b"});
    expect("particle_system a {} /* \nparticle_system b {}", error_at(1, 22, "never closed with"),
           {"a"});
    expect("", warning_at(1, 1, "no particle_system"), {});
}

TEST(Recovery, MergeConflictsAreNamed) {
    const Library library = read("particle_system a {\n<<<<<<< HEAD\nquota 1\n=======\nquota "
                                 "2\n>>>>>>> theirs\n}\nparticle_system b {}");
    EXPECT_THAT(diagnostics_of(library),
                ElementsAre(error_at(2, 1, "merge-conflict marker '<<<<<<<'"),
                            error_at(4, 1, "'======='"), error_at(6, 1, "'>>>>>>>'")));
    EXPECT_THAT(playable(library), ElementsAre("b"));
}

TEST(Library, ReportsAClashBetweenFilesWithBothPlaces) {
    MemoryFiles files{{"one.particle", "\nparticle_system a { quota 1 }"},
                      {"two.particle", "particle_system a { quota 2 }"}};
    Library library({.files = &files});
    EXPECT_TRUE(library.load("one.particle"));
    EXPECT_FALSE(library.load("two.particle"));
    EXPECT_FALSE(library.load("three.particle"));
    EXPECT_THAT(diagnostics_of(library),
                ElementsAre(error_at(1, 17, "one.particle:2"),
                            error_at(1, 1, "cannot read the file: no such file")));
    EXPECT_EQ(library.effect("a").description().quota, 1);
    library.clear();
    EXPECT_TRUE(library.load("two.particle"));
    EXPECT_EQ(library.effect("a").description().quota, 2);
}

} // namespace
} // namespace mote::test
