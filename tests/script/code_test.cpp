// The stable codes of diagnostics.
#include "support/files.hpp"
#include "support/play.hpp"

namespace mote::test {
namespace {

auto has_code(const std::string& code) {
    return testing::Field(&Diagnostic::code, code);
}

TEST(Codes, NameTheKindOfEachProblem) {
    const auto playing = [](const std::string& more) {
        return "a { quota 99; emitter Point {}\n" + more + "\n}\n";
    };
    for (const auto& [code, script] : std::vector<std::pair<std::string, std::string>>{
             {"no-system", ""},
             {"syntax", playing("") + "}"},
             {"past-limit", playing("iteration_interval 1e-12")},
             {"cycle", "set $x $x\n" + playing("quota $x")},
             {"missing-import", "import * from x\n" + playing("")},
             {"missing-base", "a : b {}"},
             {"broken-base", "abstract b : c {}\na : b {}"},
             {"missing-variable", playing("quota $x")},
             {"bad-value", playing("quota many")},
             {"missing-value", playing("quota")},
             {"misread-value", playing("quota 1e3")},
             {"spelling", playing("Quota 99")},
             {"unknown-attribute", playing("what 1")},
             {"unknown-type", playing("affector What {}")},
             {"ignored", playing("quota 0")},
             {"reset-attribute", playing("stretch 1; renderer billboard")},
             {"cannot-load", playing("mesh lost.obj")},
             {"missing-material", playing("material m")},
             {"not-drawn", playing("material m") + "material m { technique { pass {} pass {} } }"},
             {"missing-system", playing("member b {}")},
             {"duplicate-system", playing("") + playing("")},
             {"cannot-play", playing("member a {}")},
             {"no-emitter", "a {}"},
             {"low-quota", playing("quota 5")},
             {"silent-emitter", playing("emitter Point { duration 0.01 }")},
             {"overridden-affector", playing("affector SizeCurve {} affector SizeCurve {}")},
             {"idle-affector", playing("affector DeflectorPlane { plane_normal 0 0 0 }")},
             {"too-few-cells", playing("affector TextureAnimator { texcoord_count 4 }")},
             {"unused-attribute", playing("affector Collider { radius 5 }")},
             {"always-transparent", playing("affector AlphaCurve { key 0 0 }")},
             {"born-in-kill-radius", playing("affector Attractor { kill_radius 1 }")},
             {"duplicate-key", playing("affector SizeCurve { key 0 1; key 0 2 }")},
             {"conflicting-defaults", playing("parameter p {} parameter p { default 1 }")}}) {
        EXPECT_THAT(diagnostics_of(read(script, {.advise = true})),
                    testing::Contains(has_code(code)))
            << code;
    }
    MemoryFiles none;
    EXPECT_THAT(diagnostics_of(load("lost", {.files = &none})),
                ElementsAre(has_code("unreadable-file")));
    EXPECT_THAT(diagnostics_of(read("a { x 1; y 1 }", {.limits = {.diagnostics = 1}})),
                ElementsAre(has_code("unknown-attribute"), has_code("too-many-problems")));
}

TEST(Codes, AnOldErrorThatMovesDoesNotBreakAReloadButASecondDoes) {
    ScratchFolder scratch;
    const std::string script = "a { quota 5 }\nb {\nemitter Point {\nparticle_system c {}\n";
    Library library = load(scratch.write("a.particle", script));
    ASSERT_THAT(diagnostics_of(library), ElementsAre(error_at(3, 15, "before line 4")));
    scratch.write("a.particle", "\n" + script);
    EXPECT_FALSE(library.reload().is_broken);
    scratch.write("a.particle", script + "particle_system d {\nemitter Point {\n");
    EXPECT_TRUE(library.reload().is_broken);
}

TEST(Codes, OnlyTheMissingSystemThatArrivesLosesItsWarning) {
    const std::string stem(90, 'x'); // longer than a message quotes
    Library library = read("a { member " + stem + "1 {}\nmember " + stem + "2 {} }");
    library.load_text(stem + "2 {}", "fx/more.particle");
    EXPECT_THAT(diagnostics_of(library), ElementsAre(warning_at(1, 12, "is not found")));
}

TEST(CodeInScripts, CommonSlipsGetAHintThatFits) {
    for (const auto& [body, hint] : std::initializer_list<std::pair<std::string, const char*>>{
             {"emitter Point { position = vec3(1)\n + vec3(2) }", "end it with the operator"},
             {"emitter Point { velocity 2 * 3 }", "write 'velocity = …'"},
             {"emitter Point { velocity k }; parameter k {}", "write 'velocity = …'"},
             {"affector Code { on_update { size = 1 } }", "only 'on_birth { }' and 'on_step { }'"},
             {"affector Code { on_step { discard; } }", "'kill' to end a particle"},
             {"affector Code { on_step { ++ } }", "expected a variable"},
             {"affector Code { on_step { colour = vec3(1) } }", "write 'colour.rgb = …'"},
             {"quota 99; emitter Line { order forward; rate_over_distance 1 }", "give it 'steps'"},
             {"renderer ribbon; trail_width_key 0 1", "without a 'trail_time'"},
             {"trail_time 1; ribbon_uv tile", "without 'renderer ribbon'"},
             {"trail_time 1; trail_axis 1 0 0", "without 'trail_facing'"},
             {"light_intensity 2", "without a 'light_range'"},
             {"quota 99; renderer ribbon; emitter Point {}; affector Beam {}",
              "write 'duration -1'"}}) {
        EXPECT_THAT(diagnostics_of(read("particle_system a { " + body + " }", {.advise = true})),
                    testing::Contains(Says(hint)))
            << body;
    }
    EXPECT_THAT(
        play_one(burst(1) +
                     "affector Code { on_birth { ++position.y; --position.xz; ++position.y } }",
                 0.1)
            .position,
        near({-1, 2, -1}));
}

} // namespace
} // namespace mote::test
