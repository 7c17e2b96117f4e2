// Warnings of what will play, but probably not as meant.
#include "support/files.hpp"
#include "support/play.hpp"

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

} // namespace
} // namespace mote::test
