// Writing changed values back into a script.
#include "support/files.hpp"
#include "support/play.hpp"

#include "runtime/description/sections.hpp"
#include "script/saving.hpp"

#include <random>

namespace mote::test {
namespace {

/// The script after a change to its system `a`, or else why it cannot be saved.
std::string saved(const std::string& script, const std::function<void(Description&)>& change) {
    static MemoryFiles none;
    Description description = read(script).effect("a").description();
    change(description);
    const Result<std::string> result =
        detail::script::save_into(script, "fx/test.particle", description, {.files = &none});
    return result ? *result : result.reason();
}

TEST(Saving, ChangesValuesInPlaceAndAddsWordsInTheLayoutAround) {
    const std::string before = "// top\nparticle_system a\n{\n\tquota    5 // few\n\temitter "
                               "Point\n\t{\n\t\tangle      3\n\t\tvelocity   9   // slow\n\t}\n"
                               "\taffector Drag\n\t{\n\t}\n\taffector Scaler { rate 1 }\n}\n";
    EXPECT_EQ(saved(before, [](Description& /*unchanged*/) {}), before);
    EXPECT_EQ(saved(before,
                    [](Description& a) {
                        a.quota = 70;
                        a.emitters[0].velocity = {2.5F};
                        a.emitters[0].name = "two words";
                        a.affectors[0].settings.push_back({"rate", 0.1F});
                        a.affectors[1].settings.push_back({"scale_range", Vec2{1, 2}});
                    }),
              "// top\nparticle_system a\n{\n\tquota    70 // few\n\temitter Point\n\t{\n\t\tangle "
              "     3\n\t\tvelocity   2.5   // slow\n\t\tname       \"two words\"\n\t}\n"
              "\taffector Drag\n\t{\n\t    rate 0.1\n\t}\n\taffector Scaler { rate 1; scale_range "
              "1 2 }\n}\n");
}

TEST(Saving, LeavesTheKeysThatHaveNotChangedAsTheyAreWritten) {
    const auto widen = [](Description& a) { a.trail.style.width_keys = {{0, 3}, {1, 2}}; };
    EXPECT_EQ(saved("a { set $w 2; trail_width_key 0 1; trail_width_key 1 $w }", widen),
              "a { set $w 2; trail_width_key 0 3; trail_width_key 1 $w }");
    EXPECT_EQ(saved("a { trail_width_key 1 2; trail_width_key 0 1 }", widen),
              "a { trail_width_key 0 3; trail_width_key 1 2 }");
}

TEST(Saving, MindsWordsThatSetOrResetOthers) {
    EXPECT_EQ(saved("a { emitter Point { velocity 9 } }",
                    [](Description& a) { a.emitters[0].velocity.min = 1; }),
              "a { emitter Point { velocity 9; velocity_min 1 } }");
    EXPECT_EQ(saved("a { emitter Point {\nvelocity_max 3\nvelocity 9\n} }",
                    [](Description& a) { a.emitters[0].velocity.max = 12; }),
              "a { emitter Point {\nvelocity 9\nvelocity_max 12\n} }");
    EXPECT_EQ(saved("a { emitter Point { up 0 1 0 } }",
                    [](Description& a) { a.emitters[0].direction = {0, 0, 1}; }),
              "a { emitter Point { direction 0 0 1; up 0 1 0 } }");
}

TEST(Saving, PassesOverASubEmitterThatIsLeftOut) {
    EXPECT_EQ(saved("a { affector SubEmitter { system lost } affector Drag { rate 1 } }",
                    [](Description& a) { a.affectors[0].settings = {{"rate", 2.0F}}; }),
              "a { affector SubEmitter { system lost } affector Drag { rate 2 } }");
}

TEST(Saving, AddsAndRemovesKeys) {
    const std::string before =
        "a { affector AlphaCurve {\n  key 0 0 // in\n  key 0.5 1\n  key 1 0\n} }";
    const auto with = [&](const Curve<float>& keys) {
        return saved(before, [&](Description& a) { a.affectors[0].settings = {{"key", keys}}; });
    };
    EXPECT_EQ(with({{0, 1}}), "a { affector AlphaCurve {\n  key 0 1 // in\n} }");
    EXPECT_EQ(
        with({{0, 0}, {0.5F, 1}, {0.75F, 2}, {1, 0}}),
        "a { affector AlphaCurve {\n  key 0 0 // in\n  key 0.5 1\n  key 0.75 2\n  key 1 0\n} }");
}

TEST(Saving, OverridesWhatIsInheritedAndLeavesTheBaseAlone) {
    const std::string base = "particle_system base { affector AlphaCurve { key 0 1; key 1 0 } "
                             "affector Drag { rate 2 } }\n";
    const std::string before = base + "particle_system a : base\n{\n}\n";
    EXPECT_EQ(saved(before, [](Description& a) { a.affectors[1].settings = {{"rate", 3.0F}}; }),
              base + "particle_system a : base\n{\n    affector AlphaCurve\n    {\n    }\n    "
                     "affector Drag\n    {\n        rate 3\n    }\n}\n");
    EXPECT_THAT(saved(before, [](Description& a) { a.affectors[0].settings.clear(); }),
                HasSubstr("it may come from a base"));
    EXPECT_THAT(saved(before, [](Description& a) { a.affectors.pop_back(); }),
                HasSubstr("would not load with the blocks"));
}

TEST(Saving, KeepsTheEncodingAndLineEnds) {
    const auto raise = [](Description& a) { a.quota = 6; };
    EXPECT_EQ(saved("\xEF\xBB\xBF"
                    "a {\r\n// caf\xE9\xC2\xA0\r\r\nquota 5\r\n}",
                    raise),
              "\xEF\xBB\xBF"
              "a {\r\n// caf\xE9\xC2\xA0\r\r\nquota 6\r\n}");
    const auto wide = [](std::string_view text) {
        std::string bytes = "\xFF\xFE";
        for (const char byte : text) {
            bytes.append({byte, '\0'});
        }
        return bytes;
    };
    EXPECT_EQ(saved(wide("a { // \xE9\r\nquota 5 }"), raise), wide("a { // \xE9\r\nquota 6 }"));
}

TEST(Saving, AnyNumberOfRealScriptsCanBeChangedAndItsCommentsStay) {
    std::vector<std::string> scripts = corpus_scripts();
    scripts.emplace_back(MOTE_SOURCE_DIR "/bench/speed.particle");
    std::mt19937 engine(5);
    for (const std::string& path : scripts) {
        const std::string bytes = contents_of(path);
        MemoryFiles none;
        Description description = read(bytes).systems().back().effect.description();
        for (const detail::Section& section : sections_of(description, detail::types_in(nullptr))) {
            const Parameter& parameter = section.parameters[engine() % section.parameters.size()];
            if (std::holds_alternative<float>(parameter.value)) {
                parameter.assign(0.75F);
            }
        }
        const Result<std::string> result =
            detail::script::save_into(bytes, "fx/test.particle", description, {.files = &none});
        ASSERT_EQ(result.reason(), "") << path;
        EXPECT_EQ(std::ranges::count(*result, '/'), std::ranges::count(bytes, '/')) << path;
        EXPECT_EQ(read(*result).effect(description.name).description().emitters.front().duration,
                  description.emitters.front().duration);
    }
}

} // namespace
} // namespace mote::test
