// What new effects and blocks start as.
#include "editing/bench_fixture.hpp"

#include "tool/view/media_list.hpp"

namespace mote::test {
namespace {

TEST(Templates, EachLoadsWithNoDiagnosticsAndPlaysWithinItsQuota) {
    for (const tool::EffectTemplate& model : tool::effect_templates()) {
        const Library library = read(script_of(model, "Mine"), {.advise = true});
        EXPECT_THAT(diagnostics_of(library), IsEmpty()) << model.title;
        World world;
        world.prewarm(world.spawn(library.effect("Mine")), model.preview_time);
        EXPECT_GT(world.stats().particles.live, 20U) << model.title;
        EXPECT_EQ(world.stats().particles.dropped, 0U) << model.title;
    }
}

TEST_F(Editing, ANewFileIsMadeOnlyWhenItIsSavedAndIsNamedAfterItsPath) {
    const std::string path = scratch / "my {fire}.particle";
    open_path(path);
    edit->save();
    edit->add_effect(tool::effect_templates()[1]);
    EXPECT_EQ(bench->chosen(), "my__fire_");
    EXPECT_FALSE(std::filesystem::exists(path));
    edit->add_effect(tool::effect_templates()[1]);
    edit->add_effect(tool::effect_templates()[1]);
    EXPECT_EQ(bench->chosen(), "Fire2");
    edit->undo();
    EXPECT_EQ(bench->chosen(), "Fire");
    const Library library = read(saved());
    EXPECT_THAT(diagnostics_of(library), IsEmpty());
    EXPECT_THAT(library.systems(), SizeIs(6));
}

TEST_F(Editing, EveryTypeOfBlockCanBeAddedWithNoDiagnostics) {
    open("particle_system a\n{\n}\nparticle_system b { emitter Point {} }\n");
    const auto try_adding = [&](const tool::NewBlock& added) {
        edit->add_block("a", added);
        ASSERT_EQ(bench->problem, "") << added.name;
        EXPECT_THAT(diagnostics_of(bench->library()), IsEmpty()) << added.name;
        EXPECT_TRUE(block(edit->selected).section) << added.name;
        edit->undo();
    };
    const detail::Types types = detail::types_in(nullptr);
    for (const auto& [kind, list] :
         {std::pair("emitter", types.emitters), std::pair("affector", types.affectors)}) {
        for (const BehaviourType& type : list) {
            const Parameter* required = type.parameters.find(tool::required_attribute(type.name));
            const auto file_kind =
                required != nullptr ? tool::file_kind_of(required->value) : std::nullopt;
            try_adding(tool::new_behaviour(kind, type.name,
                                           file_kind ? list_files(*bench, *file_kind).at(0) : "b"));
        }
    }
    for (const char* kind : {"parameter", "attribute", "curve", "ramp"}) {
        for (std::size_t numbers = 1; numbers <= 4; ++numbers) {
            try_adding(tool::new_named_block(kind, "heat", numbers));
        }
    }
}

TEST_F(Editing, ANewMemberOrSubEmitterComesWithItsSystem) {
    open(commented);
    edit->add_child("a", tool::effect_templates()[0], false);
    edit->add_child("a", tool::sub_emitter_template(), true);
    EXPECT_EQ(edit->selected, BlockAddress{"a/Burst"});
    EXPECT_THAT(diagnostics_of(bench->library()), IsEmpty());
    EXPECT_EQ(bench->effect().system(1).name, "a/Simple");
    EXPECT_EQ(bench->effect().system(2).name, "a/Burst");
}

} // namespace
} // namespace mote::test
