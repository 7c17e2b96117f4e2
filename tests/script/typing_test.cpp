// Scripts as people write them, and as their editors save them.
#include "support/play.hpp"

#include <clocale>
#include <locale>

namespace mote::test {
namespace {

constexpr std::string_view tidy =
    "particle_system Fire\n{\n"
    "    quota 1000\n"
    "    billboard_origin center\n"
    "    emitter Point\n    {\n"
    "        angle 2.5\n"
    "        velocity 5\n"
    "        emission_rate 50\n"
    "        position -0.5 1 0\n"
    "        colour 1 0.5 0.25\n"
    "    }\n"
    "    affector DirectionRandomiser\n    {\n        randomness 9\n    }\n"
    "}\n";

std::string with(std::string_view from, std::string_view to) {
    std::string text(tidy);
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// It must play as the tidy script does; returns its diagnostics.
std::vector<Diagnostic> plays_the_same(const std::string& script) {
    static const Particles expected = play(read(tidy).effect("Fire"), 0.2);
    const Library library = read(script);
    EXPECT_THAT(expected, SizeIs(10));
    EXPECT_TRUE(library.effect("Fire") && play(library.effect("Fire"), 0.2) == expected) << script;
    EXPECT_EQ(library.effect("Fire").description().quota, 1000);
    return diagnostics_of(library);
}

TEST(Typing, WhatOgreReadsAlikeOrCouldNotReadAtAllIsSilent) {
    for (const auto& [from, to] : std::initializer_list<std::pair<const char*, const char*>>{
             {"particle_system ", ""},
             {"velocity 5", "velocity +5"},
             {"0.5 0.25", ".5 25e-2"},
             {"rate 50", "rate 5e+001"},
             {"rate 50", "rate 0x32"},
             {"2.5", "2.5f"},
             {"1 0.5 0.25", "1.0, 0.5, 0.25"},
             {"velocity 5", "velocity 5// comment"},
             {"velocity 5", "velocity 5;"},
             {"velocity 5", "velocity 9\nvelocity_min 5\nvelocity_max 5"},
             {"1 0\n", "1 1e-46\n"},
             {"1 0.5 0.25", "\"1 0.5 0.25\""},
             {"\n", "\r\n"},
             {"\n", "\r"},
             {"\n", "\r\r\n"},
             {" ", "\t"},
             {" ", "\xC2\xA0"},
             {" ", "\xA0"},
             {"-0.5", "\xE2\x88\x92"
                      "0.5"},
             {"particle_system", "\xEF\xBB\xBFparticle_system"},
             {"\n", " // caf\xE9\n"},
             {"Fire", "\xE2\x80\x9C"
                      "Fire\xE2\x80\x9D"}}) {
        EXPECT_THAT(plays_the_same(with(from, to)), IsEmpty()) << to;
    }
}

TEST(Typing, WhatOgreMisreadsIsReadAsMeantWithAWarning) {
    for (const auto& [from, to, warning] : std::initializer_list<std::array<const char*, 3>>{
             {"1 0.5 0.25", "1,0.5,0.25,1", "OGRE would take 0 0 0 1"},
             {"1 0.5 0.25", "1 0,5 0,25", "OGRE would take 1 0 0 1"},
             {"2.5", "2,5", "read as 2.5, where OGRE would take 2"},
             {"-0.5 1 0", "-0.5 1 0 7", "OGRE would take 0 0 0"},
             {"velocity 5", "velocity 5 6", "those from '6' on are ignored"},
             {"velocity 5", "velocity 5 # fast", "comments start with"},
             {"velocity 5", "velocity 5\n# fast", "comments start with"},
             {"quota 1000", "quota 1e3", "OGRE would take 1"},
             {"quota 1000", "quota 01000", "OGRE would take 512"},
             {"quota 1000", "quota 1000.7", "whole number"},
             {"colour", "color", "read as 'colour'"},
             {"angle", "ANGLE", "read as 'angle'"},
             {"center", "Centre", "read as 'center'"},
             {"Point", "point", "read as 'Point'"},
             {"Randomiser", "Randomizer", "read as 'DirectionRandomiser'"},
             {"emitter", "Emitter", "read as 'emitter'"},
             {"particle_system", "particle_sytem", "read as 'particle_system'"},
             {"Fire", "Fire two", "needs quotes"},
             {"angle 2.5", "angle 2.5\nwidth 10", "an attribute of Box, not of Point"},
             {"angle 2.5", "angle 2.5\nangle", "has no value"},
             {"quota 1000", "quota 1000\naffector Rotator", "no { } body"},
             {"quota 1000", "quota 1000\naffector Sprinkler { effectiveness 1 }",
              "'Sprinkler' is skipped"}}) {
        EXPECT_THAT(plays_the_same(with(from, to)),
                    ElementsAre(testing::AllOf(
                        Says(warning), testing::Field(&Diagnostic::severity, Severity::warning))))
            << to;
    }
}

TEST(Typing, WhatIsNotClearIsAnError) {
    for (const auto& [from, to, error] : std::initializer_list<std::array<const char*, 3>>{
             {"rate 50", "rate 1,000", "could mean 1.000 or 1000"},
             {"rate 50", "rate 1,000,000", "needs a number"},
             {"rate 50", "rate -5", "at least 0"},
             {"2.5", "2.5.1", "needs a number"},
             {"2.5", "25deg", "needs a number"},
             {"2.5", "+-2", "needs a number"},
             {"2.5", ",", "needs 1 number"},
             {"velocity 5", "velocity nan", "finite"},
             {"velocity 5", "velocity -inf", "finite"},
             {"velocity 5", "velocity 1e999", "finite"},
             {"velocity 5", "velocity 1e39", "at most"},
             {"-0.5 1 0", "1 0", "needs 3 numbers, but has 2"},
             {"-0.5 1 0", "0,5 1", "needs 3 numbers"},
             {"1 0.5 0.25", "1", "needs 3 or 4 numbers"},
             {"quota 1000", "quota -1", "at least 0"},
             {"quota 1000", "sorted 2", "true or false"},
             {"quota 1000", "texture_sheet_size 1.5 2", "whole numbers"}}) {
        const Library library = read(with(from, to));
        EXPECT_THAT(diagnostics_of(library), ElementsAre(Says(error))) << to;
        EXPECT_FALSE(library.effect("Fire")) << to;
    }
}

TEST(Typing, Utf16IsRead) {
    for (const bool is_big_endian : {false, true}) {
        std::string bytes;
        for (const char16_t unit :
             u"\uFEFF// \U0001F525\n" + std::u16string(tidy.begin(), tidy.end())) {
            bytes += static_cast<char>(is_big_endian ? unit >> 8U : unit);
            bytes += static_cast<char>(is_big_endian ? unit : unit >> 8U);
        }
        EXPECT_THAT(plays_the_same(bytes), IsEmpty());
    }
}

TEST(Typing, PlacesCountLinesAndCharactersWhateverTheEncoding) {
    EXPECT_THAT(diagnostics_of(read("\xEF\xBB\xBF"
                                    "a\r\r\n{\r\r\n/* \xC3\xA9 \xE9 */ quota x\r\r\n}")),
                ElementsAre(error_at(3, 17, "number")));
    EXPECT_TRUE(read("caf\xE9 {}").effect("caf\xC3\xA9"));
    EXPECT_TRUE(read("Old Name\n{}").effect("Old Name"));
}

TEST(Typing, TheHostsLocaleMakesNoDifference) {
    struct Commas : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
    std::setlocale(LC_ALL, "de_DE.UTF-8"); // where it is installed
    const Library library = read(with("velocity 5", "velocity 0,5"));
    std::locale::global(before);
    EXPECT_EQ(library.effect("Fire").description().emitters.at(0).angle, 2.5F);
    EXPECT_THAT(diagnostics_of(library), ElementsAre(Says("read as 0.5")));
}

TEST(Typing, DamagedUnicodeLosesOnlyTheDamagedCharacter) {
    const auto name_in = [](const std::string& bytes) {
        return read(bytes).systems().front().name;
    };
    const auto utf16 = [](const std::u16string& units) {
        return std::string(reinterpret_cast<const char*>(units.data()), 2 * units.size());
    };
    const char16_t lead = 0xD83D;
    const char16_t trail = 0xDD25;
    EXPECT_EQ(name_in(utf16({u'a', lead, trail, u'{', u'}'})), "a\U0001F525");
    EXPECT_EQ(name_in(utf16({u'a', trail, lead, u'b', u'{', u'}', lead}) + "x"), "a\uFFFD\uFFFDb");
    // An overlong form, a surrogate and a sequence that is cut short are each read as Latin-1.
    EXPECT_EQ(name_in("\xC1\xA1 {}"), "\u00C1\u00A1");
    EXPECT_EQ(name_in("\xED\xB0\xB0 {}"), "\u00ED\u00B0\u00B0");
    EXPECT_EQ(name_in("\xE2\xA1 {} //\xF0\x9F"), "\u00E2\u00A1");
}

TEST(Typing, NumbersHaveOneValueWithAnyStandardLibrary) {
    for (const auto& [word, value] :
         std::initializer_list<std::pair<std::string, float>>{{"0.1", 0.1F},
                                                              {"-16777217", -16777216.0F},
                                                              {"1e-999", 0},
                                                              {"0x1F", 31},
                                                              {"-0X1.8p3", -12},
                                                              {"0x.8", 0.5F},
                                                              {"0x1p-2f", 0.25F},
                                                              {"0x1p-99999999999", 0}}) {
        EXPECT_EQ(effect_of("particle_width " + word).description().particle_size.x, value) << word;
    }
    for (const std::string word : {"0x", "0x.", "0xp1", "0x1p", "0x-1", "0x1.2.3",
                                   "0x1p99999999999", "0.1e999", "--1", "1e"}) {
        EXPECT_FALSE(read("a { particle_width " + word + " }").effect("a")) << word;
    }
}

TEST(Typing, AHugeTimeMeansForEver) {
    const auto with_times = [](const std::string& time, const std::string& trail) {
        const Library library = read(
            "set $t " + time +
            "\nmaterial m { technique { pass { texture_unit { anim_texture a b $t } } } }\n"
            "b { emitter Point {} }\n"
            "a { material m; iteration_interval $t; nonvisible_update_timeout $t; trail_time " +
            trail +
            "\n"
            "emitter Point { time_to_live $t; duration $t; repeat_delay_max $t; start_delay $t; "
            "rate_key $t 1 }\n"
            "emitter Point { duration -" +
            time +
            " }\n"
            "member b { delay $t } affector Wind { gust_period $t } affector ColourFader2 { "
            "state_change $t } }");
        EXPECT_THAT(diagnostics_of(library),
                    ElementsAre(Says("cannot load 'a'"), Says("cannot load 'b'")));
        return library.effect("a").description();
    };
    const Description longest = with_times("1e10", "1e6");
    EXPECT_EQ(longest.material.animation_duration, 1e10F);
    for (const char* time : {"1e+011", "1e30", "3.40282e+038", "99999999999999", "1e300"}) {
        EXPECT_TRUE(with_times(time, time) == longest) << time;
    }
    EXPECT_THAT(play(burst(3, "time_to_live 1e30; repeat_delay 1e+011"), 5), SizeIs(3));
    EXPECT_THAT(diagnostics_of(read("a { emitter Point { start_delay -1e30; velocity 1e30 } }")),
                ElementsAre(Says("at least 0"), Says("at most 10000000000")));
}

} // namespace
} // namespace mote::test
