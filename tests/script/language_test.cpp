// Code as a script's text: how it is typed, and the errors that it gets.
#include "support/play.hpp"

#include "script/saving.hpp"

namespace mote::test {
namespace {

/// The statements start at line 3, column 1.
std::vector<Diagnostic> errors_in(const std::string& statements,
                                  const std::string& block = "on_step") {
    return diagnostics_of(read("particle_system a { parameter target { default 0 0 0 }; attribute "
                               "heat { default 0 }\naffector Code { " +
                               block + " {\n" + statements + "\n} } }"));
}

TEST(Language, AnErrorHasItsLineColumnTypesAndAHint) {
    const std::vector<std::tuple<std::string, int, std::string>> cases{
        {"velocty.x = 1", 1, "unknown name 'velocty'; did you mean 'velocity'?"},
        {"heat = normalise(targt).x", 18, "did you mean 'target'?"},
        {"heat = lenght(target)", 8, "unknown function 'lenght'; did you mean 'length'?"},
        {"heat = target", 8, "cannot assign a vec3 to 'heat', which is a float; pick components"},
        {"position = target + size", 12, "cannot apply '+' to a vec3 and a vec2"},
        {"position = cross(target, 1)", 12,
         "'cross' cannot take (vec3, float): it is vec3 cross(vec3 a, vec3 b)"},
        {"heat = size.z", 13, "a vec2 has no 'z'"},
        {"position.xx = size", 1, "one component twice"},
        {"if (heat) kill", 5, "'if' needs a bool, not a float"},
        {"if (heat = 1) kill", 10, "to compare, write '=='"},
        {"target.x = 1", 1, "is a parameter, which only the game can set"},
        {"life = 2", 1, "can only be set in 'on_birth'"},
        {"age = 0", 1, "can only be read"},
        {"int count = 1", 1, "every number is a float"},
        {"for (;;) { kill }", 1, "the language has no loops"},
        {"position = vec3(1, 2)", 12, "a vec3 takes 3 numbers"},
        {"heat = (1 + 2", 13, "expected ')'"},
        {"heat = 1 2", 10, "expected an operator"},
        {"heat = 1.5x", 8, "'1.5x' is not a number"},
        {"float a = 1; float a = 2", 20, "already declared"},
        {"heat = $none", 8, "the variable '$none' is never set"}};
    for (const auto& [statement, column, message] : cases) {
        EXPECT_THAT(errors_in(statement), ElementsAre(error_at(3, column, message))) << statement;
    }
    EXPECT_THAT(errors_in("heat = age", "on_birth"),
                ElementsAre(error_at(3, 8, "'age' can only be read in 'on_step'")));
    EXPECT_THAT(
        errors_in("heat = +\nheat = * 2\nsize = 1"),
        ElementsAre(error_at(4, 6, "expected an operator"), error_at(5, 8, "write vec2(...)")));
    const Diagnostic one = errors_in("  heat = 1 + targt").at(0);
    EXPECT_THAT(to_string(one), HasSubstr("  heat = 1 + targt\n"));
    EXPECT_THAT(to_string(one), HasSubstr("             ^~~~~"));
    EXPECT_EQ(one.code, "bad-code");
}

TEST(Language, AnErrorInAnExpressionOrADeclarationNamesItsPlace) {
    const std::vector<std::tuple<std::string, int, std::string>> cases{
        {"emitter Point { position = 5 }", 28, "'position' takes a vec3, not a float"},
        {"emitter Point { position = 1 2 3 }", 30, "write a vector as vec3(1, 2, 3)"},
        {"emitter Point { angle = age }", 25, "for each particle, use 'affector Code'"},
        {"emitter Point { angle = random() }", 25, "is for each particle"},
        {"emitter Point { angle = power }", 25, "declare it as a 'parameter'"},
        {"emitter Point { angle = }", 23, "expected a value"},
        {"affector Collider { normal = vec3(0) }", 28, "normal"},
        {"quota = 5", 7, "only the attributes of emitters and affectors"},
        {"attribute size { default 1 }", 11, "is a word of the language"},
        {"attribute a-b { default 1 }", 11, "cannot be used in code"},
        {"parameter a {}; attribute a {}", 27, "there is already a parameter named 'a'"},
        {"curve sin { key 0 1 }", 7, "is already a function"},
        {"ramp fire {}", 6, "needs at least one 'key'"},
        {"set $v \"1 2 3\"; emitter Point { angle = 2 * $v + $v.q }", 53, "a vec3 has no 'q'"}};
    for (const auto& [block, column, message] : cases) {
        EXPECT_THAT(diagnostics_of(read("particle_system a {\n" + block + "\n}")),
                    ElementsAre(error_at(2, column, message)))
            << block;
    }
}

TEST(Language, AnUnclosedBlockLeavesTheNextSystemAlone) {
    const Library library =
        read("particle_system a { affector Code { on_step { if (age > 1) { if (age > 2) { kill \n"
             "particle_system b { emitter Point {} }");
    EXPECT_THAT(diagnostics_of(library),
                ElementsAre(error_at(1, 35, "never closed"), error_at(1, 45, "never closed")));
    EXPECT_TRUE(library.effect("b"));
}

TEST(Language, DeepOrHugeCodeIsRefusedAtAStatedLimit) {
    const auto times = [](const std::string& text, std::size_t count) {
        std::string all;
        for (; count > 0; --count) {
            all += text;
        }
        return all;
    };
    EXPECT_THAT(errors_in("heat = " + times("(", 60) + "1" + times(")", 60)), IsEmpty());
    for (const std::string& code :
         {"heat = " + times("(", 9000) + "1" + times(")", 9000),
          "heat = " + times("- ", 9000) + "1", times("if (true) ", 5000) + "kill",
          times("{", 9000) + times("}", 9000), "heat = " + times("true ? 1 : ", 5000) + "2"}) {
        EXPECT_THAT(errors_in(code), ElementsAre(Says("nested deeper than the limit of 64")));
    }
    EXPECT_THAT(errors_in("heat = 1" + times(" + heat", 1'000'000)),
                ElementsAre(Says("longer than the limit of 65536 bytes")));
    EXPECT_THAT(errors_in(times("colour = pow(colour, colour.wzyx)\n", 1000)),
                ElementsAre(Says("more than the limit of 16384 operations")));
    EXPECT_THAT(errors_in(times("heat = what\n", 5000)), SizeIs(20));
}

TEST(Language, ReadsCodeAsPeopleTypeIt) {
    const Particles clean = play("parameter p { default 2 }\n" + burst(1, "velocity = p * 3") +
                                     "affector Code { on_step { position.y = -p; size.x = 3 } }",
                                 0.1);
    for (const std::string script :
         {"\xEF\xBB\xBFparticle_system a\r\n{\r\n\tparameter p\r\n\t{\r\n\t\tdefault "
          "2\r\n\t}\r\n\temitter Point\r\n\t{\r\n\t\tduration "
          "-1\r\n\t\temission_rate=1\r\n\t\ttime_to_live 100\r\n"
          "\t\tvelocity = p * // three times\r\n\t\t\t3;\r\n\t}\r\n\taffector "
          "Code\r\n\t{\r\n\t\ton_step // each step }\r\n\t\t{\r\n\t\t\tposition.y = \xE2\x88\x92p; "
          "/* { */\r\n\t\t\tsize.x = 3.f;\r\n\t\t}\r\n\t}\r\n}",
          "set $three 3\nparticle_system a { set $part size; set $sum \"1 + 2\"; parameter p { "
          "default 2 }; emitter Point { duration -1; emission_rate 1; time_to_live 100; velocity "
          "=p*$sum }"
          "affector Code { on_birth{}on_step{position.y=-p;$part.x=$three} } }",
          "abstract particle_system b { parameter p { default 9 }; attribute q { default 1 }; "
          "emitter Point { duration -1; emission_rate 1; time_to_live 100; velocity = p * 3 }\n"
          "affector Code { on_step { kill } } }\nparticle_system a : b { attribute r { default 3 "
          "}; parameter p { default 2 }; affector Code { on_step { position.y = -p; size.x = q * r "
          "} } }"}) {
        const Library library = read(script);
        EXPECT_THAT(diagnostics_of(library), IsEmpty());
        EXPECT_EQ(play(library.effect("a"), 0.1), clean);
    }
}

TEST(Language, WhatReleasedScriptsWroteKeepsItsMeaning) {
    const Library library = read(
        "particle_system a { parameter p { default 0,5 }; parameter q { default 1 2; rate 0 1 }\n"
        "emitter Point { name a=b; bogus = 3 }\naffector LinearForce { force_application = average "
        "} }");
    EXPECT_THAT(diagnostics_of(library),
                ElementsAre(Says("is read as 0.5"), Says("too many values"),
                            Says("unknown attribute 'bogus'"), Says("leave out the '='")));
    const Description& description = library.effect("a").description();
    EXPECT_EQ(description.parameters.at(0).initial_value(), Floats(0.5F));
    EXPECT_EQ(description.parameters.at(1).initial_value(), Floats(1));
    EXPECT_EQ(description.emitters.at(0).name, "a=b");
}

TEST(Language, SavingAValueLeavesCodeAsItWas) {
    const std::string script = "particle_system a {\n  parameter p { default 1 2 3 }\n  emitter "
                               "Point {\n    position = p * // twice\n      2\n  }\n"
                               "  affector Code { on_step { if (age > 1) { kill } } }\n}\n";
    Description wanted = read(script).effect("a").description();
    wanted.parameters[0].initial_vector = {4, 5, 6};
    wanted.emitters[0].angle = 9;
    EXPECT_EQ(*detail::script::save_into(script, "a.particle", wanted, {}),
              "particle_system a {\n  parameter p { default 4 5 6 }\n  emitter Point {\n    "
              "position = p * // twice\n      2\n    angle    9\n  }\n"
              "  affector Code { on_step { if (age > 1) { kill } } }\n}\n");
}

} // namespace
} // namespace mote::test
