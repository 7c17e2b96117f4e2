// Warnings of what will play, but probably not as meant.
#include "support/files.hpp"
#include "support/play.hpp"

#include <mote/mesh/obj.hpp>

namespace mote::test {
namespace {

/// For the body of a system, which starts on line 3. `more` follows the system.
std::vector<Diagnostic> advice(const std::string& body, const std::string& more = "") {
    return diagnostics_of(
        read("material add { technique { pass { scene_blend add } } }\nparticle_system a {\n" +
                 body + "\n}\n" + more,
             {.advise = true}));
}

TEST(Advice, NamesWhatWillSurprise) {
    const std::string fine = "quota 50\nemitter Point {}\n";
    EXPECT_THAT(advice(fine + "affector ColourFader { alpha -1 }"), IsEmpty());
    EXPECT_THAT(advice(fine + "material add; affector ColourFader { red -1; alpha -1 }"),
                IsEmpty());
    EXPECT_THAT(advice("quota 20\nemitter Point {}"),
                ElementsAre(warning_at(3, 7, "starves the emitters, which would keep about 50")));
    EXPECT_THAT(advice(fine + "material add\naffector ColourFader { alpha -1 }"),
                ElementsAre(warning_at(6, 10, "ignores alpha")));
    EXPECT_THAT(advice(fine + "material add\naffector ColourInterpolator { time0 0; colour0 1 1 1; "
                              "colour1 1 1 1 0 }"),
                ElementsAre(Says("ignores alpha")));
    EXPECT_THAT(advice(fine + "emitter Point { emission_rate 0 }"),
                ElementsAre(warning_at(5, 31, "can never fire")));
    EXPECT_THAT(advice("emitter Point { duration 0.05 }"),
                ElementsAre(Says("less than one particle")));
    EXPECT_THAT(advice("emitter Point { emit_emitter x }"),
                ElementsAre(Says("no emitter is named 'x'")));
    EXPECT_THAT(advice("emitter Point { emit_emitter x }; emitter Point { name x; duration 1; "
                       "repeat_delay 6 }"),
                ElementsAre(Says("copies die before")));
    EXPECT_THAT(advice(fine + "affector TextureAnimator { texcoord_count 4 }"),
                ElementsAre(Says("needs 4 cells")));
    EXPECT_THAT(advice(""), ElementsAre(Says("no emitter")));
}

TEST(Advice, TheQuotaIsJudgedByTheMostThatAreReallyAlive) {
    const std::string pulse = "emitter Point { emission_rate 200; ";
    for (const std::string& emitters :
         {pulse + "time_to_live 2 }", pulse + "duration 1; repeat_delay 1; time_to_live 2.1 }",
          pulse + "duration 0.5; repeat_delay 2; time_to_live 2.5 }",
          pulse + "duration 1; repeat_delay 3; time_to_live_min 0.1; time_to_live_max 2 }",
          pulse + "duration -1; repeat_delay 0.1; time_to_live 0.25 }",
          pulse + "duration -1; repeat_delay 1; time_to_live_min 0.1; time_to_live_max 2.4 }",
          pulse + "duration 1; time_to_live 1 }" + pulse +
              "start_delay 2; duration 1; time_to_live 1 }",
          pulse + "duration -1; time_to_live 1 }" + pulse +
              "start_delay 0.5; duration -1; time_to_live 1 }"}) {
        Stage stage(emitters);
        std::size_t peak = 0;
        for (int frame = 0; frame < 600; ++frame) {
            stage.world.update(1.0 / 60);
            peak = std::max<std::size_t>(peak, stage.counts().live);
        }
        EXPECT_THAT(advice(emitters + "quota " + std::to_string(peak)), IsEmpty()) << emitters;
        EXPECT_THAT(advice(emitters + "quota " + std::to_string(peak * 3 / 4)),
                    ElementsAre(Says("starves")))
            << emitters;
    }
}

TEST(Advice, AShaderMayUseTheAlphaThatBlendingIgnores) {
    const auto with_pass = [](const std::string& more) {
        return advice("quota 50; material m; emitter Point {} affector ColourFader { alpha -1 }",
                      "material base { technique { pass { scene_blend add; " + more +
                          " } } }\nmaterial m : base {}");
    };
    EXPECT_THAT(with_pass("fragment_program_ref fade {}"), IsEmpty());
    EXPECT_THAT(with_pass("vertex_program_ref fade {}"), IsEmpty());
    EXPECT_THAT(with_pass("shadow_caster_vertex_program_ref flat {}"),
                ElementsAre(Says("ignores alpha")));
}

TEST(Advice, AnEmitterMayWaitForCodeThatCanReachIt) {
    const std::string emitters =
        "emitter Point { emission_rate 0 } emitter Point { name hit; emission_rate 0 }";
    EXPECT_THAT(advice(emitters), IsEmpty());
    Stage stage(emitters);
    EXPECT_TRUE(stage.world.burst(stage.instance, 1) &&
                stage.world.burst(stage.instance, 1, {.emitter = "hit"}));
    EXPECT_THAT(advice(emitters + "emitter Point { emission_rate 0 }"),
                ElementsAre(Says("no 'name' by which code")));
}

TEST(Advice, ASystemThatIsAlwaysTransparent) {
    const std::string clear = "quota 50; emitter Point { colour 1 1 1 0 }";
    const std::string white = "quota 50; emitter Point {}";
    const std::string black = "quota 50; emitter Point { colour 0 0 0 }";
    const std::string materials =
        "b { quota 50; emitter Point {} }\n"
        "material blend { technique { pass { scene_blend alpha_blend } } }\n"
        "material shaded : blend { technique { pass { fragment_program_ref f {} } } }";
    for (const std::string& body :
         {clear, clear + "material blend", clear + "premultiplied_alpha true; material add",
          clear + "affector AlphaCurve { key 0 0; key 1 1 }",
          clear + "affector ColourFader { alpha -1 }", white + "affector AlphaCurve { key 0 0 }",
          white + "affector ColourInterpolator {}", black + "material add",
          black + "affector ColourCurve { key 0 1 1 1 }"}) {
        EXPECT_THAT(advice(body, materials), ElementsAre(warning_at(2, 17, "always transparent")))
            << body;
    }
    for (const std::string& body :
         {clear + "material add", clear + "material shaded",
          clear + "affector ColourFader { alpha 1 }",
          clear + "affector ColourFader2 { alpha1 1; alpha2 -1 }",
          clear + "affector ColourInterpolator { colour0 1 1 1 }",
          clear + "emitter Point { duration -1; emission_rate 1 }",
          clear + "trail_time 1; trail_material add", clear + "affector SubEmitter { system b }",
          clear + "renderer none", black + "material blend",
          black + "material add; affector ColourFader { red 1 }"}) {
        EXPECT_THAT(advice(body, materials), IsEmpty()) << body;
    }
}

TEST(Advice, BirthsInsideAKillRadius) {
    const std::string killer =
        "quota 50\naffector Attractor { position 10 0 0; kill_radius 100 }\n";
    for (const std::string shape :
         {"Point", "Box", "Cylinder", "Ellipsoid", "HollowEllipsoid", "Ring", "Line", "Sphere"}) {
        const std::string inside = killer + "emitter " + shape + " {}";
        EXPECT_THAT(advice(inside), ElementsAre(warning_at(4, 51, "emitter 1 is born inside")))
            << shape;
        EXPECT_THAT(play(inside, 1.05), IsEmpty()) << shape;
        EXPECT_THAT(advice(killer + "emitter " + shape + " { position 111 0 0 }"), IsEmpty())
            << shape;
    }
    EXPECT_THAT(advice(killer + "emitter Sphere { radius 200 }"), IsEmpty());
    EXPECT_THAT(advice("emitter Point {} affector Attractor { kill_radius 9; space world }"),
                IsEmpty());
    EXPECT_THAT(advice(killer + "emitter Point {}",
                       "b { quota 50; emitter Point {} affector SubEmitter { system a } }"),
                IsEmpty());
}

TEST(Advice, TwoKeysAtOneTimeUnlessOneIsInherited) {
    const std::string body = "quota 50; emitter Point {} affector SizeCurve {\nkey 0.5 1\n";
    EXPECT_THAT(advice(body + "key .5 2 }"),
                ElementsAre(warning_at(5, 1, "replaces the 'key' at 0.5 on line 4")));
    EXPECT_THAT(advice(body + "}", "b : a a { affector SizeCurve { key 0.5 2 } }"), IsEmpty());
    EXPECT_THAT(advice(body + "} parameter p { rate 0 1; size 0 1 }"), IsEmpty());
    EXPECT_THAT(diagnostics_of(read("a { " + body + "key 0.5 2 } }")), IsEmpty());
}

TEST(Advice, AParameterThatStartsAtTwoValuesInOneEffect) {
    const std::string other = "b { quota 50; emitter Point {} parameter heat {\ndefault 1 } }";
    EXPECT_THAT(advice("member b {} parameter heat { default 0.5 }", other),
                ElementsAre(warning_at(6, 9, "starts at 1 in 'b' but at 0.5 in 'a'")));
    EXPECT_THAT(advice("member b {} parameter heat { default 1 } parameter other {}", other),
                IsEmpty());
    EXPECT_THAT(advice("quota 50; emitter Point {} parameter heat {}", other), IsEmpty());
}

TEST(Advice, TheGalleryNeedsNone) {
    std::size_t systems = 0;
    for (const std::string& path : DiskFiles().list(MOTE_SOURCE_DIR "/effects", 1000)) {
        if (path.ends_with(".particle")) {
            const auto white = [](std::string_view, std::size_t) {
                return Image{2, 2, std::vector<std::uint8_t>(16, 255)};
            };
            const Library library =
                load(path, {.decode_image = white, .decode_mesh = decode_obj, .advise = true});
            EXPECT_THAT(diagnostics_of(library), IsEmpty());
            systems += library.systems().size();
        }
    }
    EXPECT_GT(systems, 10U);
}

} // namespace
} // namespace mote::test
