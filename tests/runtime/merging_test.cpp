// Lists that are merged, sorted across instances, or too large for the caches.
#include "support/play.hpp"

#include <cstring>
#include <set>

namespace mote::test {
namespace {

const Camera merging_camera = Camera::orthographic({0, 0}, {1000, 1000});

/// The systems `smoke`, `dust`, `glow` and `shadow`, each of which is one sprite. `shadow` has a
/// blend that cannot be merged.
Library four_looks(const std::string& emitter = burst(1)) {
    std::string script;
    for (const auto& [name, blend] : {std::pair("smoke", "alpha_blend"),
                                      {"dust", "alpha_blend"},
                                      {"glow", "add"},
                                      {"shadow", "modulate"}}) {
        script += std::string("particle_system ") + name +
                  " { quota 999; particle_width 10; particle_height 10; material " + name + "; " +
                  emitter + "}\nmaterial " + name +
                  " { technique { pass { depth_write off; scene_blend " + blend + " } } }\n";
    }
    return read(script);
}

/// The system of each sprite, in the order of drawing.
std::vector<std::string> systems_drawn(const DrawList& list) {
    std::vector<std::string> names;
    for (const Batch& batch : list.batches()) {
        for (std::size_t index = 0; index < batch.count; ++index) {
            names.push_back(
                (batch.parts.empty() ? batch.system : batch.parts[batch.part_indices[index]].system)
                    ->name);
        }
    }
    return names;
}

TEST(Merging, ChangesTheOrderOnlyOfWhatDoesNotOverlap) {
    const Library library = four_looks();
    for (const float aside : {0.0F, 300.0F}) {
        World world;
        world.spawn(library.effect("smoke"), Vec3{0, 0, -3});
        world.spawn(library.effect("shadow"), Vec3{aside, 0, -2});
        world.spawn(library.effect("glow"), Vec3{0, 0, -1});
        world.update(0.1);
        DrawList list({.merges_batches = true});
        list.build(world, merging_camera);
        EXPECT_THAT(list.batches(), SizeIs(aside == 0 ? 3 : 2));
        EXPECT_THAT(
            systems_drawn(list),
            aside == 0
                ? ElementsAre(std::string("smoke"), std::string("shadow"), std::string("glow"))
                : ElementsAre(std::string("smoke"), std::string("glow"), std::string("shadow")));
        DrawList plain;
        plain.build(world, merging_camera);
        EXPECT_THAT(systems_drawn(plain), ElementsAre("smoke", "shadow", "glow"));
        EXPECT_THAT(plain.batches(), SizeIs(3));
    }
}

TEST(Merging, ABatchEndsWhenItHasTheMostPartsOrTextures) {
    for (const bool shares_material : {true, false}) {
        std::string script;
        for (std::size_t index = 0; index < 100; ++index) {
            const std::string name = "s" + std::to_string(index);
            script += "particle_system " + name + " { material " + (shares_material ? "s0" : name) +
                      "; particle_width " + std::to_string(index + 1) + "; soft_distance " +
                      std::to_string(index) + "; " + burst(1) + "}\nmaterial " + name +
                      " { technique { pass { depth_write off; scene_blend alpha_blend } } }\n";
        }
        const Library library = read(script);
        World world;
        for (const LibraryEntry& entry : library.systems()) {
            world.spawn(entry.effect);
        }
        world.update(0.1);
        DrawList list({.merges_batches = true});
        list.build(world, merging_camera);
        const std::size_t limit = shares_material ? BatchPart::most : BatchPart::most_textures;
        ASSERT_THAT(list.batches(), SizeIs((100 + limit - 1) / limit));
        EXPECT_THAT(list.batches().front().parts, SizeIs(limit));
        const std::vector<std::string> names = systems_drawn(list);
        EXPECT_THAT(std::set(names.begin(), names.end()), SizeIs(100));
    }
}

TEST(Merging, TwoSmokesAreSortedAmongEachOtherOnRequest) {
    const Library library = four_looks(
        "emitter Box { duration -1; emission_rate 300; velocity 0; width 9; height 9; depth 400 }");
    World world;
    world.spawn(library.effect("smoke"));
    world.spawn(library.effect("dust"), Vec3{0, 0, 30});
    world.update(0.1);
    for (const bool merges : {false, true}) {
        DrawList list(
            {.is_detailed = !merges, .merges_batches = merges, .sorts_across_instances = true});
        list.build(world, merging_camera);
        ASSERT_THAT(list.sprites(), SizeIs(600));
        for (std::size_t index = 1; index < list.sprites().size(); ++index) {
            ASSERT_LE(list.sprites()[index - 1].centre.z, list.sprites()[index].centre.z + 0.02F);
        }
        EXPECT_EQ(std::ranges::count(systems_drawn(list), "dust"), 300);
        EXPECT_EQ(list.batches().size() == 1, merges);
        for (const Batch& batch : list.batches().first(merges ? 0 : 100)) {
            EXPECT_EQ(batch.particle_data[2], to_float(list.sprites()[batch.first].id));
        }
    }
}

TEST(Merging, AListTooLargeForTheCachesHoldsWhatItsInstancesDo) {
    const Effect effect = effect_of("trail_time 0.2; emitter Point { emission_rate 3000; "
                                    "time_to_live 9; angle 180; velocity 90 }");
    World world;
    std::vector<Instance> instances(30);
    std::ranges::generate(instances, [&] { return world.spawn(effect); });
    run(world, 0.33);
    DrawList whole;
    whole.build(world, merging_camera);
    ASSERT_GT(whole.sprites().size_bytes() + whole.strip_vertices().size_bytes(), 5'000'000U);
    std::span<const Sprite> sprites = whole.sprites();
    std::span<const Vertex> vertices = whole.strip_vertices();
    const auto take = [](auto& rest, auto own) {
        ASSERT_LE(own.size(), rest.size());
        EXPECT_EQ(std::memcmp(rest.data(), own.data(), own.size_bytes()), 0);
        rest = rest.subspan(own.size());
    };
    for (DrawList one; const Instance instance : instances) {
        one.build(world, merging_camera, instance);
        take(sprites, one.sprites());
        take(vertices, one.strip_vertices());
    }
    EXPECT_TRUE(sprites.empty() && vertices.empty());
}

/// Checks that an affector of alpha alone gives the same colours when all four channels are stored.
void expect_colours_of_full_storage(const std::string& colour, const std::string& affector) {
    const std::string start = "emitter Point { emission_rate 70; time_to_live 2; colour " + colour +
                              " }; trail_time 0.1\n" + affector + "\n";
    Stage narrow(start);
    Stage full(start + "affector Code { on_step { colour.r += 1e-30 } }");
    std::array<DrawList, 2> lists;
    for (std::size_t index = 0; Stage * stage : {&narrow, &full}) {
        stage->world.set_tint(stage->instance, {1, 0.5F, 1, 0.5F});
        run(stage->world, 3);
        lists.at(index++).build(stage->world, merging_camera);
    }
    EXPECT_LT(narrow.world.stats().allocated_bytes, full.world.stats().allocated_bytes);
    ASSERT_EQ(lists[0].sprites().size(), lists[1].sprites().size());
    const Particles particles = narrow.particles();
    for (std::size_t index = 0; const ParticleState& expected : full.particles()) {
        EXPECT_EQ(particles.at(index).colour, expected.colour);
        EXPECT_EQ(lists[0].sprites()[index].colour, lists[1].sprites()[index].colour);
        ++index;
    }
    EXPECT_TRUE(std::ranges::equal(lists[0].strip_vertices(), lists[1].strip_vertices(), {},
                                   &Vertex::colour, &Vertex::colour));
}

TEST(Storage, AFadeOfAlphaAloneGivesTheColoursOfAFullFade) {
    expect_colours_of_full_storage("0.9 0.5 0.2 0.8", "affector ColourFader { alpha -0.6 }");
    expect_colours_of_full_storage("3 0.5 0.2 2", "affector ColourFader { alpha -0.6 }");
}

TEST(Storage, CodeThatChangesAlphaAloneLeavesColoursUnclamped) {
    expect_colours_of_full_storage(
        "3 0.5 0.2 1.5",
        "affector Code { on_birth { colour.a *= 2 }; on_step { colour.a -= 2 * dt } }");
}

} // namespace
} // namespace mote::test
