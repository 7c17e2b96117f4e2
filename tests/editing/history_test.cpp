// Undoing, saving, and changes on disk.
#include "editing/bench_fixture.hpp"

#include "tool/options.hpp"

namespace mote::test {
namespace {

TEST_F(Editing, UndoAndRedoWalkThroughEveryKindOfChangeAndPastASave) {
    open(commented);
    std::vector<std::string> states{commented};
    for (const std::function<void()>& change : std::vector<std::function<void()>>{
             [&] { edit->set_value({"a"}, "quota", 7); },
             [&] { edit->add_block("a", tool::new_behaviour("affector", "SizeCurve")); },
             [&] { edit->move(affector(2), 0); }, [&] { edit->switch_on(emitter(0), false); },
             [&] { edit->add_child("a", tool::effect_templates()[1], false); },
             [&] { edit->remove(affector(1)); }}) {
        change();
        ASSERT_NE(saved(), states.back());
        states.push_back(bench->text());
    }
    for (std::size_t state = states.size() - 1; state-- != 0;) {
        edit->undo();
        EXPECT_EQ(bench->text(), states[state]);
    }
    EXPECT_FALSE(bench->can_undo());
    EXPECT_TRUE(bench->is_modified());
    EXPECT_EQ(played().quota, 50);
    for (const std::string& state : std::span(states).subspan(1)) {
        bench->redo();
        EXPECT_EQ(bench->text(), state);
    }
    EXPECT_FALSE(bench->is_modified());

    edit->undo();
    edit->set_value({"a"}, "quota", 8);
    EXPECT_FALSE(bench->can_redo());
}

TEST_F(Editing, ADragIsOneStep) {
    open(commented);
    for (const int first : {100, 200}) {
        bench->begin_gesture();
        for (int quota = first; quota <= first + 5; ++quota) {
            edit->set_value({"a"}, "quota", quota);
        }
    }
    edit->undo();
    EXPECT_EQ(played().quota, 105);
    edit->undo();
    EXPECT_EQ(played().quota, 50);
}

TEST_F(Editing, NewLinesGetTheFilesLineEndsAndOldOnesKeepTheirBytes) {
    const auto windows = [](const std::string& text) {
        std::string bytes = "\xEF\xBB\xBF// caf\xE9\r\n";
        for (const char byte : text) {
            bytes += byte == '\n' ? "\r\n" : std::string(1, byte);
        }
        return bytes;
    };
    std::vector<std::string> results;
    for (const std::string& script : {commented, windows(commented)}) {
        open(script);
        edit->add_block("a", tool::new_behaviour("affector", "Code"));
        edit->set_code(affector(2), "on_step", "cell = 1\r\nrotation = 2");
        edit->move(affector(2), 0);
        edit->switch_on(affector(1), false);
        results.push_back(saved());
    }
    EXPECT_THAT(results[0], HasSubstr("cell = 1\n            rotation = 2\n"));
    EXPECT_EQ(results[1], windows(results[0]));
}

TEST_F(Editing, UnsavedChangesAreMergedWithChangesOnDisk) {
    open(commented);
    edit->set_value({"a"}, "quota", 7);
    edit->set_value(emitter(0), "velocity", 4.0F);
    edit->switch_on(affector(1), false);
    const std::string theirs =
        with(with(with(commented, "rate 10", "rate 11"), "quota 50", "quota 51"),
             "    // It falls.", "    affector Wind {}\n    // It falls.");
    change_on_disk(theirs);
    EXPECT_THAT(affector_types(), ElementsAre("Wind", "LinearForce"));
    EXPECT_EQ(saved(), with(with(with(theirs, "quota 51", "quota 7"), "      9", "      4"),
                            "affector Drag", "abstract affector Drag"));
}

TEST_F(Editing, ChangesToOneLineAreMergedStatementByStatement) {
    open("a { quota 5; particle_width 6 }");
    edit->set_value({"a"}, "quota", 7);
    change_on_disk("a { quota 5; particle_width 8 }");
    EXPECT_EQ(saved(), "a { quota 7; particle_width 8 }");
}

TEST_F(Editing, AConflictTakesTheFileAndUndoBringsBackTheUnsavedVersion) {
    const std::string script = "a {\naffector Drag {\nrate 1\n}\naffector Scaler {\nrate 1\n}\n}\n";
    for (const std::string& theirs :
         {with(script, "affector Drag {\nrate 1\n}\n", ""), with(script, "Drag", "Wind")}) {
        open(script);
        edit->set_value(affector(0), "rate", 5.0F);
        const std::string ours = bench->text();
        change_on_disk(theirs);
        EXPECT_EQ(bench->text(), theirs);
        EXPECT_THAT(bench->problem, HasSubstr("Undo brings back yours"));
        edit->undo();
        EXPECT_EQ(bench->text(), ours);
    }
}

TEST_F(Editing, AnErrorOnDiskKeepsTheLastGoodEffectAndTheUnsavedChanges) {
    open(commented);
    edit->set_value({"a"}, "quota", 7);
    const Effect good = bench->effect();
    change_on_disk("");
    change_on_disk(with(commented, "rate 2", "rate thick"));
    EXPECT_TRUE(bench->has_errors());
    EXPECT_EQ(bench->effect(), good);
    edit->set_value({"a"}, "quota", 8);
    EXPECT_THAT(bench->problem, HasSubstr("mend the script's errors"));
    change_on_disk(with(commented, "rate 2", "rate 3"));
    EXPECT_EQ(saved(), with(with(commented, "rate 2", "rate 3"), "quota 50", "quota 7"));
}

TEST_F(Editing, AChangedBaseIsReloadedUnderUnsavedChanges) {
    scratch.write("base.particle", "particle_system base { quota 5 }");
    open("import * from \"base.particle\"\nparticle_system a : base {}\n");
    edit->set_value({"a"}, "sorted", true);
    scratch.write("base.particle", "particle_system base { quota 66; affector Drag {} }");
    EXPECT_TRUE(bench->poll());
    EXPECT_EQ(played().quota, 66);
    EXPECT_TRUE(played().sorted);
    EXPECT_TRUE(block(affector(0)).is_inherited);
}

TEST_F(Editing, AFailedSaveSaysWhyAndKeepsTheChanges) {
    open_path(scratch.write("folder/a.particle", commented));
    edit->set_value({"a"}, "quota", 7);
    std::filesystem::remove_all(scratch / "folder");
    edit->save();
    EXPECT_THAT(bench->problem, HasSubstr("not saved"));
    EXPECT_TRUE(bench->is_modified());
    EXPECT_THROW(tool::Workbench(scratch.path(), {}), tool::Stop);
}

} // namespace
} // namespace mote::test
