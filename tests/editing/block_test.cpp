// Adding, removing, reordering and switching off blocks.
#include "editing/bench_fixture.hpp"

namespace mote::test {
namespace {

const std::string falling = "    affector LinearForce { force_vector 0 -9 0 } // gently\n";
const std::string dragging = "    affector Drag\n    {\n        rate 2 /* thick */\n    }\n";

TEST_F(Editing, ANewBlockFollowsItsKindInTheLayoutAround) {
    open(commented);
    edit->add_block("a", {"emitter", "Box", {"width 4"}});
    EXPECT_EQ(edit->selected, emitter(1));
    EXPECT_EQ(saved(), with(commented, "9\n    }\n",
                            "9\n    }\n    emitter Box\n    {\n        width 4\n    }\n"));

    open("particle_system a {\n\tquota 5\n}\n");
    edit->add_block("a", {"affector", "Drag", {"rate 3"}});
    EXPECT_EQ(saved(), "particle_system a {\n\tquota 5\n\taffector Drag {\n\t\trate 3\n\t}\n}\n");

    open("a { quota 5 }");
    edit->add_block("a", {"affector", "Drag", {"rate 3"}});
    EXPECT_THAT(affector_types(), ElementsAre("Drag"));
    EXPECT_EQ(played().quota, 5);
}

TEST_F(Editing, RemovingABlockLeavesTheCommentsOutsideIt) {
    open(commented);
    edit->selected = affector(1);
    edit->remove(affector(0));
    EXPECT_EQ(edit->selected, affector(0));
    EXPECT_EQ(saved(), with(commented, falling, ""));

    open("a { quota 5; affector Drag {} affector Scaler {} }");
    edit->remove(affector(0));
    EXPECT_EQ(saved(), "a { quota 5; affector Scaler {} }");
}

TEST_F(Editing, AMovedBlockTakesItsCommentsWithIt) {
    open(commented);
    edit->selected = affector(0);
    edit->move(affector(0), 1);
    EXPECT_EQ(edit->selected, affector(1));
    const std::string first = "    // It falls.\n" + falling;
    EXPECT_EQ(saved(), with(commented, first + dragging, dragging + first));

    open("a { affector Drag {} emitter Point {} affector Scaler {} affector Wind {} }");
    edit->move(affector(2), 0);
    EXPECT_EQ(saved(),
              "a { affector Wind {} emitter Point {} affector Drag {} affector Scaler {} }");
}

TEST_F(Editing, ADuplicateFollowsItsOriginal) {
    open(commented);
    edit->duplicate(affector(1));
    EXPECT_EQ(edit->selected, affector(2));
    EXPECT_EQ(saved(), with(commented, dragging, dragging + dragging));
}

TEST_F(Editing, ASwitchedOffBlockSurvivesSavingAndComesBackAsItWas) {
    open(commented);
    edit->switch_on(affector(0), false);
    EXPECT_EQ(saved(), with(commented, "affector Linear", "abstract affector Linear"));

    open_path(scratch / "a.particle");
    EXPECT_THAT(diagnostics_of(bench->library()), IsEmpty());
    EXPECT_THAT(affector_types(), ElementsAre("Drag"));
    EXPECT_TRUE(block(affector(0)).is_off);
    edit->set_value(affector(1), "rate", 7.0F);
    edit->switch_on(affector(0), true);
    EXPECT_EQ(saved(), with(commented, "rate 2", "rate 7"));
}

TEST_F(Editing, BlocksWithCodeCanBeSwitchedOff) {
    const std::string script = "a {\nemitter Point { angle = time > 1 ? 2 : (3 +\n4) }\n"
                               "affector Code { on_step { if (age > 1) { kill } } }\n}\n";
    open(script);
    for (const bool is_on : {false, true}) {
        edit->switch_on(emitter(0), is_on);
        edit->switch_on(affector(0), is_on);
        EXPECT_THAT(diagnostics_of(bench->library()), IsEmpty());
        EXPECT_EQ(played().emitters.size() + played().affectors.size(), is_on ? 2 : 0);
    }
    EXPECT_EQ(bench->text(), script);
}

TEST_F(Editing, WhatWouldBreakTheScriptIsRefusedWithAReason) {
    const std::string script =
        "a {\nparameter p { default 1 }\nemitter Point { angle = p }\nmember b {}\n}\nb {\n}\n";
    open(script);
    edit->remove({"a", "parameter", 0});
    EXPECT_THAT(bench->problem, HasSubstr("'p'"));
    edit->add_block("a", tool::new_named_block("parameter", "p"));
    EXPECT_THAT(bench->problem, HasSubstr("already has"));
    edit->add_block("b", {"member", "a", {}});
    EXPECT_THAT(bench->problem, HasSubstr("cycle"));
    edit->remove({"b"});
    EXPECT_THAT(bench->problem, HasSubstr("missing system"));
    edit->set_value({"a"}, "quota", -4);
    EXPECT_THAT(bench->problem, HasSubstr("quota"));
    EXPECT_EQ(bench->text(), script);
    EXPECT_FALSE(bench->can_undo());

    edit->remove({"a", "member", 0});
    edit->remove({"b"});
    EXPECT_EQ(saved(), with(with(script, "member b {}\n", ""), "b {\n}\n", ""));
}

TEST_F(Editing, BlocksThatTheReaderLeavesOutAreListedAndCanBeRemoved) {
    open("a { affector Nonsense {} affector SubEmitter { system lost } affector SubEmitter { "
         "system b } }\n"
         "b { emitter Point {} }");
    EXPECT_FALSE(block(affector(0)).section);
    EXPECT_FALSE(block(affector(1)).section);
    edit->set_value(affector(2), "count", 3);
    edit->remove(affector(1));
    edit->remove(affector(0));
    EXPECT_THAT(saved(), HasSubstr("a { affector SubEmitter { system b; count 3 } }"));
}

TEST_F(Editing, AnotherShapeKeepsWhatBothHave) {
    open("a { emitter Box { width 4; depth 5; angle 6 } }");
    edit->set_shape(emitter(0), tool::new_behaviour("emitter", "Rectangle"));
    EXPECT_EQ(saved(), "a { emitter Rectangle { width 4; angle 6 } }");
    edit->set_shape(emitter(0), tool::new_behaviour("emitter", "Point"));
    EXPECT_EQ(saved(), "a { emitter Point { angle 6; direction 0 0 1 } }");
}

TEST_F(Editing, ASystemIsRenamedWhereverTheScriptNamesIt) {
    const std::string script =
        "a { material b; member b {} affector SubEmitter { system \"b\" } }\n"
        "particle_system b { emitter Point {} curve k { key 0 1 } } // b\nparticle_system c : b "
        "{}\nmaterial b {}\n";
    open(script);
    edit->rename({"b"}, "c");
    EXPECT_THAT(bench->problem, HasSubstr("already defined"));
    edit->rename({"b", "curve", 0}, "lift");
    edit->rename({"b"}, "my b");
    edit->rename({"a"}, "z");
    EXPECT_EQ(bench->chosen(), "z");
    EXPECT_EQ(saved(),
              "z { material b; member \"my b\" {} affector SubEmitter { system \"my b\" } }\n"
              "particle_system \"my b\" { emitter Point {} curve lift { key 0 1 } } // "
              "b\nparticle_system c : \"my b\" {}\nmaterial b {}\n");
}

const std::string base_system =
    "particle_system base\n{\n    affector Drag { rate 2 }\n"
    "    affector Scaler { rate 3 }\n    parameter p {}\n    parameter q {}\n}\n";

TEST_F(Editing, InheritedBlocksAreOverriddenAndTheImportedBaseIsLeftAlone) {
    scratch.write("base.particle", base_system);
    open("import * from \"base.particle\"\nparticle_system a : base\n{\n}\n");
    edit->switch_on(affector(0), false);
    edit->set_value(affector(1), "rate", 8.0F);
    edit->add_block("a", {"affector", "Wind", {}});
    edit->switch_on({"a", "parameter", 1}, false);
    EXPECT_EQ(saved(),
              "import * from \"base.particle\"\nparticle_system a : base\n{\n"
              "    abstract affector Drag\n    {\n    }\n"
              "    affector Scaler\n    {\n        rate 8\n    }\n    affector Wind\n    {\n    }\n"
              "    abstract parameter q\n    {\n    }\n}\n");
    EXPECT_THAT(affector_types(), ElementsAre("Scaler", "Wind"));
    EXPECT_THAT(played().parameters, SizeIs(1));

    edit->remove(affector(1));
    EXPECT_THAT(bench->problem, HasSubstr("comes from a base"));
    edit->move(affector(2), 1);
    EXPECT_THAT(bench->problem, HasSubstr("comes from a base"));
    edit->reset(affector(1), "rate");
    EXPECT_EQ(block(affector(1)).value_or("rate", 0.0F), 3);
    edit->remove(affector(2));
    EXPECT_THAT(affector_types(), ElementsAre("Scaler"));
    EXPECT_EQ(contents_of(scratch / "base.particle"), base_system);
}

TEST_F(Editing, ANewBlockNeverOverridesAnInheritedOne) {
    open(with(base_system, "affector Drag", "abstract affector Drag") +
         "particle_system a : base\n{\n}\n");
    edit->add_block("a", {"affector", "Wind", {}});
    EXPECT_THAT(affector_types(), ElementsAre("Scaler", "Wind"));

    bench->choose("base");
    edit->move(affector(0, "base"), 1);
    EXPECT_THAT(bench->problem, HasSubstr("'a' overrides the affectors of 'base'"));
}

TEST_F(Editing, ASystemOfAnotherFileIsShownAndNotChanged) {
    scratch.write("other.particle", "particle_system far { affector Drag { rate 2 } }");
    open("a { member far {} }");
    EXPECT_EQ(block(affector(0, "far")).value_or("rate", 0.0F), 2);
    edit->set_value(affector(0, "far"), "rate", 3.0F);
    EXPECT_THAT(bench->problem, HasSubstr("another file"));
    edit->remove(affector(0, "far"));
    EXPECT_THAT(bench->problem, HasSubstr("not defined in this script"));
    EXPECT_FALSE(bench->is_modified());
}

TEST_F(Editing, EveryBlockOfRealScriptsSwitchesOffAndOnAndMovesThereAndBack) {
    std::vector<std::string> scripts = corpus_scripts();
    scripts.emplace_back(MOTE_SOURCE_DIR "/effects/campfire.particle");
    for (const std::string& path : scripts) {
        tool::Workbench real(path, {});
        tool::Commands commands(real);
        const auto systems = real.systems();
        if (systems->empty() || real.has_errors() || real.text().size() > 8000) {
            continue;
        }
        for (const tool::ShownBlock& one : std::span(systems->front().blocks).subspan(1)) {
            const BlockAddress& address = one.address;
            if (one.is_inherited || one.is_off) {
                continue;
            }
            commands.switch_on(address, false);
            ASSERT_TRUE(find_block(*real.systems(), address)->is_off) << path << real.problem;
            commands.switch_on(address, true);
            if (address.index > 0) {
                commands.move(address, address.index - 1);
                commands.move({address.system, address.kind, address.index - 1}, address.index);
            }
            ASSERT_FALSE(real.is_modified()) << path << real.text();
        }
    }
}

} // namespace
} // namespace mote::test
