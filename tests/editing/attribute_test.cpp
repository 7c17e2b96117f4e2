// Changing values, code and materials.
#include "editing/bench_fixture.hpp"

#include "tool/view/attribute_groups.hpp"
#include "tool/view/media_list.hpp"

namespace mote::test {
namespace {

using testing::Contains;

TEST_F(Editing, AValueIsWrittenInPlaceAndIsMarkedUntilItIsSaved) {
    open(commented);
    edit->set_value(emitter(0), "emission_rate", 25.0F);
    EXPECT_EQ(played().emitters[0].emission_rate, 25);
    EXPECT_THAT(block(emitter(0)).unsaved, ElementsAre("emission_rate"));
    EXPECT_EQ(saved(), with(commented, "rate 10", "rate 25"));
    EXPECT_THAT(block(emitter(0)).unsaved, IsEmpty());
}

TEST_F(Editing, ARangeIsSplitAndJoined) {
    open("a { emitter Point { velocity_max 3; velocity 9 } affector MeshRotator { spin 1 2 3 } }");
    edit->set_value(emitter(0), "velocity_max", 12.0F);
    EXPECT_THAT(saved(), HasSubstr("{ velocity 9; velocity_max 12 }"));
    edit->set_value(emitter(0), "velocity", 4.0F);
    EXPECT_THAT(saved(), HasSubstr("{ velocity 4 }"));
    EXPECT_EQ(block(affector(0)).value_or("spin_max", Vec3{}), (Vec3{1, 2, 3}));
}

TEST_F(Editing, AnExpressionReplacesAValueAndAValueAnExpression) {
    open(commented);
    edit->set_code(emitter(0), "emission_rate", "20 + time");
    edit->set_code(emitter(0), "velocity", " 3 * 2 ");
    EXPECT_EQ(saved(),
              with(with(commented, "rate 10", "rate = 20 + time"), "      9", "      = 3 * 2"));
    EXPECT_EQ(block(emitter(0)).code.at("velocity_max"), "3 * 2");
    EXPECT_EQ(block(emitter(0)).value_or("velocity_max", 0.0F), 6);
    edit->set_value(emitter(0), "emission_rate", 10.0F);
    edit->set_value(emitter(0), "velocity", 9.0F);
    EXPECT_EQ(saved(), commented);
}

TEST_F(Editing, CodeKeepsItsVariablesAndItsIndent) {
    const std::string script =
        "set $g 9\na\n{\n    affector Code\n    {\n        on_step\n        {\n"
        "            // down\n            if (age > 1) {\n                velocity.y -= $g\n"
        "            }\n        }\n    }\n}\n";
    open(script);
    const std::string code = block(affector(0)).code.at("on_step");
    EXPECT_EQ(code, "// down\nif (age > 1) {\n    velocity.y -= $g\n}");
    edit->set_code(affector(0), "on_step", with(code, "> 1", "> 2"));
    edit->set_code(affector(0), "on_birth", "life = 3");
    EXPECT_EQ(saved(), with(with(script, "> 1", "> 2"), "\n        }\n",
                            "\n        }\n        on_birth { life = 3 }\n"));
    edit->set_code(affector(0), "on_birth", "life = 3 // long");
    EXPECT_THAT(saved(), HasSubstr("on_birth {\n            life = 3 // long\n        }\n"));
    edit->set_code(affector(0), "on_birth", " \n");
    EXPECT_EQ(saved(), with(script, "> 1", "> 2"));
}

TEST_F(Editing, CodeWithAnErrorIsKeptAsADraftWhileTheLastGoodEffectPlays) {
    open("a {\nemitter Point { angle 5; velocity 2 }\naffector Drag {}\naffector Code { on_step { "
         "cell = 1 } }\n}\n");
    const Effect good = bench->effect();
    for (const char* bad :
         {"", "1 +", "(1", "1; velocity 4", "1 } affector Drag {", "1 // note", "nothing"}) {
        edit->set_code(emitter(0), "angle", bad);
        ASSERT_NE(edit->draft_of(emitter(0), "angle"), nullptr) << bad;
    }
    edit->undo();
    for (const char* bad : {"} }", "if (age > 1) {", "/* open", "cell = heat"}) {
        edit->set_code(affector(1), "on_step", bad);
        ASSERT_THAT(edit->drafts, SizeIs(1)) << bad;
    }
    EXPECT_THAT(edit->drafts[0].error, HasSubstr("'heat'"));
    EXPECT_EQ(bench->effect(), good);
    EXPECT_FALSE(bench->is_modified());
    EXPECT_TRUE(edit->has_unsaved_work());
    edit->save();
    EXPECT_THAT(bench->problem, HasSubstr("without the code for 'on_step'"));

    // The draft follows its block, and is applied once what it lacked is there.
    edit->remove(affector(0));
    edit->add_block("a", tool::new_named_block("attribute", "heat"));
    EXPECT_THAT(edit->drafts, IsEmpty());
    EXPECT_THAT(saved(), HasSubstr("on_step { cell = heat }"));
}

TEST_F(Editing, ATextureMakesAMaterialOnceAndThenChangesIt) {
    open(commented);
    edit->set_texture("a", "material", "flake.png");
    const std::string first = saved();
    edit->set_texture("a", "material", "glow.png");
    EXPECT_EQ(saved(), with(first, "flake.png", "glow.png"));
    edit->set_blend("a", "material", "alpha_blend");
    EXPECT_EQ(played().material.name, "a/Material");
    EXPECT_NE(played().material.frames.at(0).image, nullptr);
    EXPECT_EQ(played().material.blend.destination, BlendFactor::one_minus_src_alpha);
    EXPECT_THAT(diagnostics_of(bench->library()), IsEmpty());
}

TEST_F(Editing, ASharedMaterialIsLeftAloneAndItsSettingsAreInherited) {
    open("a { material Mote/Mist }\nb { material Own }\nc { material Own }\n"
         "material Own { technique { pass { scene_blend add } } }\n");
    edit->set_texture("a", "material", "flake.png");
    EXPECT_EQ(played().material.frames.at(0).name, "flake.png");
    EXPECT_EQ(played().material.blend.destination, BlendFactor::one_minus_src_alpha);
    bench->choose("b");
    edit->set_texture("b", "material", "flake.png");
    EXPECT_EQ(played().material.frames.at(0).name, "flake.png");
    edit->set_blend("b", "material", "alpha_blend");
    EXPECT_FALSE(played().material.depth_write);
    EXPECT_THAT(bench->library().effect("c").description().material.frames, IsEmpty());
    EXPECT_THAT(diagnostics_of(bench->library()), IsEmpty());
}

TEST_F(Editing, APickedTextureGivesColourAndLeavesOtherMapsAlone) {
    const std::string dissolve = "texture_unit { texture ring.png; use_as dissolve }\n";
    open("a { material Own }\nb { material Shared }\nc { material Shared }\n"
         "material Own { technique { pass { " +
         dissolve +
         "texture_unit { texture glow.png } } } }\n"
         "material Shared { technique { pass { " +
         dissolve + "} } }\n");
    for (const char* system : {"a", "b"}) {
        bench->choose(system);
        edit->set_texture(system, "material", "flake.png");
        ASSERT_THAT(played().material.units, SizeIs(2));
        EXPECT_EQ(played().material.units[0].texture.name, "ring.png");
        EXPECT_EQ(played().material.units[1].texture.name, "flake.png");
    }
}

TEST_F(Editing, ThePickersFindAndLoadWhatAScriptCouldName) {
    open("a {}\nmaterial Own : Mote/Glow {}\n");
    const std::vector<std::string> materials = list_materials(*bench);
    EXPECT_EQ(materials.front(), "Own");
    EXPECT_THAT(materials, Contains("Mote/Flame"));
    EXPECT_THAT(materials, Not(Contains("Mote/Sprite")));
    EXPECT_THAT(list_files(*bench, tool::FileKind::picture), Contains("glow.png"));
    EXPECT_THAT(list_files(*bench, tool::FileKind::mesh), Not(Contains("glow.png")));
    tool::MaterialLoader loader(*bench);
    EXPECT_EQ(loader.material("Own").frames.at(0).name, "glow.png");
    EXPECT_NE(loader.picture("flame.png").frames.at(0).image, nullptr);
}

/// The group's title, with "?" after it if the attribute is folded away.
std::string group_of(const tool::ShownBlock& block, const std::string& attribute) {
    for (const tool::AttributeGroup& group : groups_of(block, block)) {
        for (const auto* list : {&group.common, &group.rare}) {
            if (std::ranges::count(*list, attribute, &Parameter::name) != 0) {
                return std::string(group.title) + (list == &group.rare ? "?" : "");
            }
        }
    }
    return "nowhere";
}

TEST_F(Editing, RareAttributesAreFoldedUnlessTheyAreWrittenAndNewOnesHaveAGroup) {
    open("a { cull_each true; emitter Box { start_delay_max 1 } }");
    EXPECT_EQ(group_of(block({"a"}), "cull_each"), "Updating");
    EXPECT_EQ(group_of(block({"a"}), "iteration_interval"), "Updating?");
    EXPECT_EQ(group_of(block(emitter(0)), "width"), "Shape");
    EXPECT_EQ(group_of(block(emitter(0)), "start_delay"), "Rate");
    EXPECT_EQ(group_of(block(emitter(0)), "repeat_delay"), "Rate?");

    tool::ShownBlock future = block({"a"});
    future.parameters = {{"wobble", {}, 1.0F, {}, {}},
                         {"on_step", {}, std::string(), {}, {}},
                         {"trail_twist", {}, 1.0F, {}, {}}};
    EXPECT_EQ(group_of(future, "wobble"), "Other");
    EXPECT_EQ(group_of(future, "on_step"), "Code");
    EXPECT_EQ(group_of(future, "trail_twist"), "Trail?");
}

} // namespace
} // namespace mote::test
