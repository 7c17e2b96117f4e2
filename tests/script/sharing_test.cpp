// Effects of one library that play the same systems.
#include "support/play.hpp"

#include <mote/runtime/draw_list.hpp>

#include <thread>

namespace mote::test {
namespace {

/// Systems named w0, w1 and so on that each play a group of six. `#` in `body` is their number.
std::string sharers(int count, const std::string& body) {
    std::string script;
    for (int number = 0; number < count; ++number) {
        script += "w" + std::to_string(number) + " { ";
        for (const char byte : body) {
            script += byte == '#' ? std::to_string(number) : std::string(1, byte);
        }
        script += " }\n";
    }
    std::string group = "group {";
    for (const std::string part : {"a", "b", "c", "d", "e", "f"}) {
        group += " member " + part + " {}";
        script += part + " { " + burst(2) +
                  "affector Drag { rate 2 } affector SizeCurve { key 0 0; key 1 1 } affector "
                  "AlphaCurve { key 0 1; key 1 0 } }\n";
    }
    return script + group + " }";
}

TEST(Sharing, ThousandsOfSystemsShareOneMember) {
    for (const std::string body :
         {"member group {}", "member group { delay #e-4 }", "member group {} member lost {}"}) {
        const Library library = read(sharers(3000, body));
        const Effect last = library.effect("w2999");
        ASSERT_EQ(last.system_count(), 8U) << body;
        EXPECT_EQ(&last.system(7), &library.effect("w0").system(7));
        EXPECT_THAT(play(last, 1), SizeIs(12));
    }
}

TEST(Sharing, EachEffectPlaysAsItsOwnDescriptionDoes) {
    const std::string parent = burst(1, "time_to_live 0.1; colour 1 0 0");
    const Library library = read("part { " + burst(2, "velocity 9; angle 90") +
                                 " }\n"
                                 "link { " +
                                 parent +
                                 "affector SubEmitter { system part } }\n"
                                 "now { member part {} }\nlate { member part { delay 0.3 } }\n"
                                 "second { member now {} member part {} }\n"
                                 "plain { " +
                                 parent +
                                 "affector SubEmitter { system part } }\n"
                                 "tinted { " +
                                 parent +
                                 "affector SubEmitter { system part; inherit_colour true } }\n"
                                 "near { member link {} }\nfar { member link {} member late {} }");
    ASSERT_THAT(diagnostics_of(library), IsEmpty());
    for (const LibraryEntry& entry : library.systems()) {
        const Particles particles = play(entry.effect, 0.5);
        EXPECT_FALSE(particles.empty());
        EXPECT_TRUE(particles == play(*compile(entry.effect.description()), 0.5)) << entry.name;
    }
}

TEST(Sharing, TheDescriptionHoldsEverySystemForAnyThread) {
    const Effect effect = read(sharers(1, "member group {}")).effect("w0");
    const Description* seen = nullptr;
    std::thread other([&] { seen = &effect.description(); });
    const Description& whole = effect.description();
    other.join();
    EXPECT_EQ(seen, &whole);
    EXPECT_EQ(&effect.system(0), &whole);
    ASSERT_THAT(whole.systems, SizeIs(7));
    EXPECT_TRUE(whole.systems.back() == effect.system(7));
}

TEST(Sharing, AMemberThatIsPlayedTwiceHasTwoBatchesOfItsInstance) {
    World world;
    const Instance instance = world.spawn(
        read("part { " + burst(2) + " }\ntwice { member part {} member part {} }").effect("twice"),
        Transform{});
    world.update(0.1);
    DrawList list;
    list.build(world, Camera{});
    EXPECT_THAT(
        list.batches(),
        testing::AllOf(SizeIs(2), testing::Each(testing::Field(&Batch::instance, instance))));
}

TEST(Sharing, PastTheLimitTheMessageBlamesMembers) {
    EXPECT_THAT(diagnostics_of(
                    read(sharers(100, "member group { delay # }"), {.limits = {.expansion = 0}})),
                testing::Contains(Says("members and sub-emitters expand this file")));
}

} // namespace
} // namespace mote::test
