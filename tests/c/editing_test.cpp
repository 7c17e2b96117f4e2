// The C interface's descriptions, affectors and grids.
#include "support/files.hpp"
#include "support/thread_jobs.hpp"

#include <mote/mote.h>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Editing : public testing::Test {
protected:
    Editing() {
        EXPECT_EQ(mote_library_create(nullptr, &library), MOTE_OK);
        EXPECT_EQ(mote_world_create(nullptr, &world), MOTE_OK);
    }

    ~Editing() override {
        mote_description_destroy(description);
        mote_world_destroy(world);
        mote_library_destroy(library);
    }

    void load(const std::string& text) {
        ASSERT_EQ(mote_library_load_text(library, text.data(), text.size(),
                                         MOTE_SOURCE_DIR "/effects/x.mote"),
                  MOTE_OK);
    }

    void set(const char* keyword, std::size_t index, const char* attribute, const char* value) {
        EXPECT_EQ(mote_description_set(description, keyword, index, attribute, value), MOTE_OK)
            << mote_description_message(description);
    }

    std::string get(const char* keyword, std::size_t index, const char* attribute) {
        const char* value = "?";
        EXPECT_EQ(mote_description_get(description, keyword, index, attribute, &value), MOTE_OK);
        return value;
    }

    void commit() {
        ASSERT_EQ(mote_description_commit(description, &world, 1), MOTE_OK)
            << mote_description_message(description);
    }

    mote_instance spawn(const char* name) {
        mote_spawn_options options{};
        options.size = sizeof options;
        options.seed = 7;
        mote_instance made = 0;
        EXPECT_EQ(mote_spawn(world, library, name, nullptr, &options, &made), MOTE_OK);
        return made;
    }

    void play(int steps) {
        for (int step = 0; step < steps; ++step) {
            ASSERT_EQ(mote_world_update(world, 1.0 / 64), MOTE_OK);
        }
    }

    [[nodiscard]] std::vector<mote_particle> particles(mote_instance of) const {
        std::size_t count = 0;
        mote_get_particles(world, of, nullptr, 0, &count);
        std::vector<mote_particle> all(count);
        EXPECT_EQ(mote_get_particles(world, of, all.data(), all.size(), &count), MOTE_OK);
        return all;
    }

    [[nodiscard]] std::string bits(mote_instance of) const {
        const std::vector<mote_particle> all = particles(of);
        EXPECT_FALSE(all.empty());
        return {reinterpret_cast<const char*>(all.data()), all.size() * sizeof(mote_particle)};
    }

    mote_library* library = nullptr;
    mote_world* world = nullptr;
    mote_description* description = nullptr;
};

TEST_F(Editing, BuildsTheEffectThatAScriptOfTheSameWordsGives) {
    load(R"(particle_system scripted {
        quota 500; renderer mesh; mesh coin.obj; material Mote/Solid
        parameter wind { default 1 2 3 }
        attribute heat { default 0.5 }
        emitter Box { width 30; angle 20; emission_rate = 100 * wind.y; velocity_min 5; velocity_max 9.25 }
        affector ColourCurve { key 0 1 0 0; key 1 0 0 1 0.5 }
        affector Code { on_step { velocity += wind * heat * dt } }
        member other { delay 0.25 }
    }
    particle_system other { emitter Point {} })");
    ASSERT_EQ(mote_description_create(library, "built", &description), MOTE_OK);
    for (const auto& [keyword, name] : {std::pair("parameter", "wind"),
                                        {"attribute", "heat"},
                                        {"emitter", "Box"},
                                        {"affector", "ColourCurve"},
                                        {"affector", "Code"},
                                        {"member", "other"}}) {
        ASSERT_EQ(mote_description_add(description, keyword, name, nullptr), MOTE_OK);
    }
    set("particle_system", 0, "quota", "500");
    set("particle_system", 0, "renderer", "mesh");
    set("particle_system", 0, "mesh", "coin.obj");
    set("particle_system", 0, "material", "Mote/Flame");
    set("parameter", 0, "default", "1 2 3");
    set("attribute", 0, "default", "0.5");
    set("emitter", 0, "width", "30");
    set("emitter", 0, "angle", "20");
    set("emitter", 0, "emission_rate", "= 100 * wind.y");
    set("emitter", 0, "velocity", "5");
    const float fastest = 9.25F;
    EXPECT_EQ(mote_description_set_numbers(description, "emitter", 0, "velocity_max", &fastest, 1),
              MOTE_OK);
    set("affector", 0, "key", "0 1 0 0\n1 0 0 1 0.5");
    set("affector", 1, "on_step", "velocity += wind * heat * dt");
    set("member", 0, "delay", "0.25");
    commit();
    const mote_instance built = spawn("built");
    const mote_instance scripted = spawn("scripted");
    play(64);
    EXPECT_EQ(bits(built), bits(scripted));

    mote_draw_list* list = nullptr;
    mote_camera camera{};
    const mote_batch* batches = nullptr;
    std::size_t count = 0;
    mote_destroy(world, scripted);
    mote_draw_list_create(&list);
    mote_camera_look_at(std::array{0.0F, 0.0F, 900.0F}.data(), std::array<float, 3>{}.data(), 45, 1,
                        &camera);
    mote_draw_list_build(list, world, &camera);
    mote_draw_list_batches(list, &batches, &count);
    EXPECT_TRUE(std::any_of(batches, batches + count, [](const mote_batch& batch) {
        return batch.mesh_corner_count > 0 && batch.texture_rgba != nullptr;
    }));
    mote_draw_list_destroy(list);
}

TEST_F(Editing, EveryGalleryEffectSurvivesACopyAndAnEdit) {
    for (const char* file : {"campfire", "fireworks", "loot", "beam"}) {
        ASSERT_EQ(
            mote_library_load(
                library, (MOTE_SOURCE_DIR "/effects/" + std::string(file) + ".particle").c_str()),
            MOTE_OK);
    }
    for (const char* name : {"Campfire", "Fireworks", "Loot", "Beam"}) {
        mote_description_destroy(description);
        ASSERT_EQ(mote_description_copy(library, name, "copy", &description), MOTE_OK);
        for (const char* attribute : {"quota", "material", "particle_width", "shade"}) {
            set("particle_system", 0, attribute, get("particle_system", 0, attribute).c_str());
        }
        commit();
        const mote_instance copy = spawn("copy");
        const mote_instance original = spawn(name);
        play(100);
        EXPECT_EQ(bits(copy), bits(original)) << name;
    }
}

TEST_F(Editing, ACopyThatSpawnsItsOwnParticlesLeavesTheOriginalOut) {
    load("particle_system a { emitter Point { time_to_live 0.1 }\n"
         "affector SubEmitter { system a; loops 2 }\n affector SubEmitter { system b } }\n"
         "particle_system b { emitter Point {} }");
    ASSERT_EQ(mote_description_copy(library, "a", "copy", &description), MOTE_OK);
    EXPECT_EQ(get("affector", 0, "system"), "copy");
    EXPECT_EQ(get("affector", 1, "system"), "b");
    commit();
    const mote_instance copy = spawn("copy");
    const mote_instance original = spawn("a");
    play(64);
    EXPECT_FALSE(particles(copy).empty());
    EXPECT_EQ(bits(copy), bits(original));
}

TEST_F(Editing, ANullWorldIsRefused) {
    ASSERT_EQ(mote_description_create(library, "a", &description), MOTE_OK);
    const std::array<mote_world*, 2> worlds{world, nullptr};
    for (mote_world* const* given : {worlds.data(), static_cast<mote_world* const*>(nullptr)}) {
        EXPECT_EQ(mote_description_commit(description, given, 2), MOTE_NULL_POINTER);
        EXPECT_EQ(mote_library_reload(library, given, 2, nullptr), MOTE_NULL_POINTER);
    }
    EXPECT_EQ(mote_library_reload(library, nullptr, 0, nullptr), MOTE_OK);
}

TEST_F(Editing, ACommitSwitchesThePlayingInstancesAndOutlastsAReload) {
    ScratchFolder folder;
    const std::string script =
        "particle_system a { emitter Point { velocity 1 } affector Drag {} }";
    const std::string path = folder.write("a.particle", script);
    ASSERT_EQ(mote_library_load(library, path.c_str()), MOTE_OK);
    const mote_instance instance = spawn("a");
    ASSERT_EQ(mote_description_copy(library, "a", nullptr, &description), MOTE_OK);
    const char* type = nullptr;
    EXPECT_EQ(mote_description_block_name(description, "affector", 0, &type), MOTE_OK);
    EXPECT_STREQ(type, "Drag");
    EXPECT_EQ(mote_description_remove(description, "affector", 0), MOTE_OK);
    set("emitter", 0, "velocity", "= 3 + 4");
    EXPECT_EQ(get("emitter", 0, "velocity_max"), "= 3 + 4");
    set("emitter", 0, "velocity", "8");
    commit();

    folder.write("a.particle", script + "\n// edited");
    int has_changed = 0;
    EXPECT_EQ(mote_library_reload(library, &world, 1, &has_changed), MOTE_OK);
    EXPECT_EQ(has_changed, 1);
    const mote_instance later = spawn("a");
    play(32);
    EXPECT_EQ(particles(instance).at(0).velocity[0], 8);
    EXPECT_EQ(particles(later).at(0).velocity[0], 8);
    const char* const* names = nullptr;
    std::size_t count = 0;
    mote_library_systems(library, &names, &count);
    EXPECT_EQ(count, 1U);
}

TEST_F(Editing, AMistakeNamesItsCauseAndChangesNothing) {
    ASSERT_EQ(mote_description_create(library, "a", &description), MOTE_OK);
    const auto message = [&] { return std::string(mote_description_message(description)); };
    EXPECT_EQ(mote_description_add(description, "emitter", "Pont", nullptr), MOTE_NOT_FOUND);
    EXPECT_THAT(message(), HasSubstr("did you mean 'Point'"));
    EXPECT_EQ(mote_description_add(description, "emiter", "Point", nullptr), MOTE_NOT_FOUND);
    EXPECT_EQ(mote_description_set(description, "emitter", 0, "angle", "1"), MOTE_NOT_FOUND);
    std::size_t index = 9;
    ASSERT_EQ(mote_description_add(description, "emitter", "Point", &index), MOTE_OK);
    EXPECT_EQ(index, 0U);
    EXPECT_EQ(mote_description_set(description, "emitter", 0, "angel", "1"), MOTE_NOT_FOUND);
    EXPECT_THAT(message(), HasSubstr("did you mean 'angle'"));
    set("emitter", 0, "angle", "12");
    for (const char* wrong :
         {"wide", "", "nan", "1 }", "1; velocity 2", "1 } particle_system b {", "$x", "{"}) {
        EXPECT_EQ(mote_description_set(description, "emitter", 0, "angle", wrong),
                  MOTE_BAD_ARGUMENT)
            << wrong;
        EXPECT_NE(message(), "") << wrong;
        EXPECT_EQ(get("emitter", 0, "angle"), "12") << wrong;
    }
    EXPECT_EQ(mote_description_set(description, "particle_system", 0, "quota", "= 3"),
              MOTE_BAD_ARGUMENT);
    EXPECT_EQ(mote_description_set(description, "particle_system", 0, "mesh", "none.obj"),
              MOTE_BAD_ARGUMENT);
    EXPECT_THAT(message(), HasSubstr("none.obj"));
    EXPECT_EQ(mote_description_remove(description, "particle_system", 0), MOTE_BAD_ARGUMENT);

    set("emitter", 0, "angle", "= nothing");
    EXPECT_EQ(mote_description_commit(description, nullptr, 0), MOTE_SCRIPT_ERROR);
    EXPECT_THAT(message(), HasSubstr("'nothing'"));
    set("emitter", 0, "angle", "1");
    mote_description_add(description, "member", "absent", nullptr);
    EXPECT_EQ(mote_description_commit(description, nullptr, 0), MOTE_SCRIPT_ERROR);
    EXPECT_THAT(message(), HasSubstr("'absent'"));
    mote_instance instance = 0;
    EXPECT_EQ(mote_spawn(world, library, "a", nullptr, nullptr, &instance), MOTE_NOT_FOUND);
}

/// It does what `LinearForce` does.
mote_affector push_affector() {
    static const mote_affector_setting force{"force", {{0, -10, 0}, 3}, -1000, 1000};
    mote_affector affector{};
    affector.size = sizeof affector;
    affector.name = "Push";
    affector.parts = MOTE_PART_VELOCITY;
    affector.settings = &force;
    affector.setting_count = 1;
    affector.update = [](void* /*user*/, const mote_tile* tile) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            for (std::size_t index = 0; index < tile->count; ++index) {
                tile->velocity[axis][index] += tile->settings[0].values[axis] * tile->dt[index];
            }
        }
    };
    return affector;
}

TEST_F(Editing, AHostsAffectorGivesAStockOnesBitsWithThreadsBindingsAndSnapshots) {
    ThreadJobs threads(3);
    mote_world_options options{};
    options.size = sizeof options;
    options.jobs = {&threads, 3,
                    [](void* user, std::size_t count, JobSystem::Job job, void* context) {
                        static_cast<ThreadJobs*>(user)->run(count, job, context);
                    }};
    mote_world_destroy(world);
    ASSERT_EQ(mote_world_create(&options, &world), MOTE_OK);
    const mote_affector push = push_affector();
    ASSERT_EQ(mote_library_add_affector(library, &push), MOTE_OK);
    load(R"(abstract particle_system base { quota 20000; parameter p { default 2 }
                emitter Point { emission_rate 30000; angle 40; velocity 50; time_to_live_min 0.1; time_to_live_max 0.6 } }
            particle_system own : base { affector Push { force = vec3(p, 5, 1) } affector Push {} }
            particle_system stock : base { affector LinearForce { force_vector = vec3(p, 5, 1) }
                                           affector LinearForce { force_vector 0 -10 0 } })");
    const std::array own{spawn("own"), spawn("own")};
    const std::array stock{spawn("stock"), spawn("stock")};
    // Effects outlive their library, and so must the affector.
    mote_library_destroy(std::exchange(library, nullptr));
    mote_set_parameter(world, own[1], "p", -70);
    mote_set_parameter(world, stock[1], "p", -70);
    mote_snapshot* snapshot = nullptr;
    mote_snapshot_create(&snapshot);
    play(10);
    mote_world_save(world, snapshot);
    play(3);
    mote_world_restore(world, snapshot);
    mote_snapshot_destroy(snapshot);
    play(20);
    EXPECT_GT(threads.runs, 0U);
    EXPECT_TRUE(bits(own[0]) == bits(stock[0]));
    EXPECT_TRUE(bits(own[1]) == bits(stock[1]));
    EXPECT_FALSE(bits(own[0]) == bits(own[1]));
}

TEST_F(Editing, AHostsAffectorSharesAttributesDrawsNumbersAndKills) {
    const mote_attribute_value heat{"heat", {{0, 0}, 2}};
    mote_affector affector{};
    affector.size = sizeof affector;
    affector.name = "Cull";
    affector.parts = MOTE_PART_LIFE | MOTE_PART_RANDOM | MOTE_PART_POSITION | MOTE_PART_COLOUR;
    affector.attributes = &heat;
    affector.attribute_count = 1;
    affector.initialise = [](void* /*user*/, const mote_tile* tile) {
        for (std::size_t index = 0; index < tile->count; ++index) {
            tile->attributes[0][0][index] = tile->random[3][index];
        }
    };
    affector.update = [](void* /*user*/, const mote_tile* tile) {
        EXPECT_EQ(tile->velocity[0], nullptr);
        for (std::size_t index = 0; index < tile->count; ++index) {
            tile->life[index] = tile->id[index] % 2 == 1 ? 0 : tile->life[index];
            tile->attributes[0][1][index] = tile->age[index];
            tile->position[1][index] = NAN;
            tile->colour[2][index] = 0.25F;
        }
    };
    ASSERT_EQ(mote_library_add_affector(library, &affector), MOTE_OK);
    load("particle_system a { quota 999; attribute heat { default 0 0 } emitter Point { duration "
         "-1; emission_rate 600 } affector Cull {} }");
    const mote_instance instance = spawn("a");
    play(8);
    const std::vector<mote_particle> left = particles(instance);
    ASSERT_EQ(left.size(), 300U);
    std::vector<mote_floats> heats(left.size());
    std::size_t count = 0;
    ASSERT_EQ(mote_get_attribute(world, instance, "heat", heats.data(), heats.size(), &count),
              MOTE_OK);
    float sum = 0;
    for (std::size_t index = 0; index < left.size(); ++index) {
        EXPECT_EQ(left[index].id % 2, 0U);
        EXPECT_EQ(left[index].position[1], 0);
        EXPECT_THAT(left[index].colour, ElementsAre(1, 1, 0.25F, 1));
        EXPECT_EQ(heats[index].values[1], left[index].age);
        sum += heats[index].values[0];
    }
    EXPECT_NEAR(sum / 300, 0.5, 0.06);
}

TEST_F(Editing, RefusesAnAffectorThatScriptsCouldNotUse) {
    const auto status_with = [&](const auto& change) {
        mote_affector affector = push_affector();
        change(affector);
        return mote_library_add_affector(library, &affector);
    };
    const mote_affector_setting out_of_range{"x", {{5}, 1}, 0, 1};
    EXPECT_EQ(status_with([](mote_affector& one) { one.name = "Drag"; }), MOTE_BAD_ARGUMENT);
    EXPECT_EQ(status_with([](mote_affector& one) { one.name = "two words"; }), MOTE_BAD_ARGUMENT);
    EXPECT_EQ(status_with([](mote_affector& one) { one.parts = 1U << 20U; }), MOTE_BAD_ARGUMENT);
    EXPECT_EQ(status_with([&](mote_affector& one) { one.settings = &out_of_range; }),
              MOTE_BAD_ARGUMENT);
    EXPECT_EQ(status_with([](mote_affector& one) { one.update = nullptr; }), MOTE_NULL_POINTER);
    EXPECT_EQ(status_with([](mote_affector& one) { one.settings = nullptr; }), MOTE_NULL_POINTER);
    EXPECT_EQ(status_with([](mote_affector& /*one*/) {}), MOTE_OK);
    const std::string script = "particle_system a { affector Push { force 0 2000 0 } }";
    EXPECT_EQ(mote_library_load_text(library, script.data(), script.size(), "a"),
              MOTE_SCRIPT_ERROR);
}

TEST_F(Editing, ParticlesComeToRestOnGrids) {
    load(
        R"(particle_system drop { emitter Point { position 0 30 0; velocity 0; duration -1; emission_rate 1 }
                affector LinearForce { force_vector 0 -100 0 } affector SceneCollider { bounce 0 } })");
    const std::array<float, 4> heights{0.5F, 0.5F, 0.5F, 0.5F};
    const std::array<float, 24> cube{-5, -5, -5, 5, -5, -5, -5, 5, -5, 5, 5, -5,
                                     -5, -5, 5,  5, -5, 5,  -5, 5, 5,  5, 5, 5};
    const std::array<std::uint32_t, 36> faces{0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                              2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    std::array<mote_grid*, 2> grids{};
    ASSERT_EQ(mote_grid_create(std::array{2, 1, 2}.data(), nullptr, nullptr, heights.data(),
                               grids.data()),
              MOTE_OK);
    ASSERT_EQ(mote_grid_from_mesh(cube.data(), 8, faces.data(), faces.size(), 20, &grids[1]),
              MOTE_OK);
    for (const auto& [shape, grid, top] :
         {std::tuple(MOTE_HEIGHT_FIELD, grids[0], 11.0), {MOTE_DISTANCE_GRID, grids[1], 6.0}}) {
        const mote_obstacle obstacle{shape, {0, 1, 0}, {}, 0, {50, 20, 50}, {}, {}};
        EXPECT_EQ(mote_world_set_obstacles(world, &obstacle, 1), MOTE_BAD_ARGUMENT);
        ASSERT_EQ(mote_world_set_grid_obstacles(world, &obstacle, &grid, 1), MOTE_OK);
        mote_grid_destroy(grid);
        const mote_instance instance = spawn("drop");
        play(128);
        EXPECT_NEAR(particles(instance).at(0).position[1], top, 0.2);
    }
    EXPECT_EQ(mote_grid_create(std::array{2, 0, 2}.data(), nullptr, nullptr, heights.data(),
                               grids.data()),
              MOTE_BAD_ARGUMENT);
    EXPECT_EQ(mote_grid_from_mesh(cube.data(), 7, faces.data(), faces.size(), 20, grids.data()),
              MOTE_BAD_ARGUMENT);
}

TEST_F(Editing, ReloadsThroughFileHooksThatHaveStamps) {
    std::string script = "particle_system a { emitter Point { velocity 1 } }";
    mote_library_options options{};
    options.size = sizeof options;
    options.files = {
        &script,
        [](void* user, const char* /*path*/, mote_sink sink, void* context) {
            const auto& text = *static_cast<std::string*>(user);
            sink(context, text.data(), text.size());
            return 1;
        },
        [](void* /*user*/, const char* /*folder*/, mote_sink /*sink*/, void* /*context*/) {}};
    options.file_stamp = [](void* user, const char* /*path*/) -> std::uint64_t {
        return std::hash<std::string>()(*static_cast<std::string*>(user));
    };
    mote_library_destroy(library);
    ASSERT_EQ(mote_library_create(&options, &library), MOTE_OK);
    ASSERT_EQ(mote_library_load(library, "a.particle"), MOTE_OK);
    const mote_instance instance = spawn("a");
    script.replace(script.find('1'), 1, "4");
    EXPECT_EQ(mote_library_reload(library, &world, 1, nullptr), MOTE_OK);
    play(32);
    EXPECT_EQ(particles(instance).at(0).velocity[0], 4);
}

} // namespace
} // namespace mote::test
