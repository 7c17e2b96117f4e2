#include "tool/tool_fixture.hpp"

namespace mote::test {
namespace {

TEST_F(Tool, SetsAVectorAndWritesAttributesAfterTheLife) {
    scratch.write("v.particle",
                  "particle_system v { parameter target { default 0 0 0 }; attribute heat { "
                  "default 2 }; attribute home { default 0 0 0 }; member w {}\n" +
                      burst(1) +
                      "affector Code { on_birth { home = target } } }\nparticle_system w { "
                      "attribute heat { default 4 }\n" +
                      burst(1) + "}");
    ASSERT_EQ(
        shell("mote sim v.particle --time 1 --fps 1 --set target=1,-2,3.5 --out v.csv").status, 0);
    const std::string table = contents_of(scratch / "v.csv");
    EXPECT_THAT(table, HasSubstr(",age,life,heat,home.x,home.y,home.z\n"));
    EXPECT_THAT(table, HasSubstr(",1,100,2,1,-2,3.5\nw,"));
    EXPECT_THAT(table, testing::EndsWith(",1,100,4,,,\n"));
    EXPECT_NE(json_of("mote sim v.particle --set target=1,1,1")["hash"],
              json_of("mote sim v.particle")["hash"]);
    EXPECT_THAT(shell("mote sim v.particle --set target=1,2").err,
                HasSubstr("'target' takes 3 numbers, not 2"));
    EXPECT_EQ(shell("mote sim v.particle --set target=1,2,3,4,5").status, 2);
    EXPECT_THAT(shell("mote describe functions").out, HasSubstr("T mix(T a, T b, T t)"));
}

TEST_F(Tool, AnAttributeDoesNotTakeTheNameOfAFixedColumn) {
    scratch.write("w.particle",
                  "particle_system w { attribute width {}; attribute heat {}; emitter Point {} }");
    shell("mote sim w.particle --out w.csv");
    EXPECT_THAT(contents_of(scratch / "w.csv"), HasSubstr(",life,attribute.width,heat\n"));
}

} // namespace
} // namespace mote::test
