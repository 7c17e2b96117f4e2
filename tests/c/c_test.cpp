// The C interface: its hooks, and what it does with wrong calls.
#include <mote/mote.h>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <map>

namespace {

using testing::HasSubstr;

template <class Options>
Options sized() {
    Options options{};
    options.size = sizeof options;
    return options;
}

class C : public testing::Test {
protected:
    C() {
        hooks.files = {&files,
                       [](void* user, const char* path, mote_sink sink, void* context) {
                           for (const char byte :
                                static_cast<Files*>(user)->at(path)) { // throws if it is missing
                               sink(context, &byte, 1);
                           }
                           return 1;
                       },
                       [](void* user, const char* /*folder*/, mote_sink sink, void* context) {
                           for (const auto& [path, bytes] : *static_cast<Files*>(user)) {
                               sink(context, path.data(), path.size());
                           }
                       }};
        EXPECT_EQ(mote_library_create(&hooks, &library), MOTE_OK);
        EXPECT_EQ(mote_library_load(library, "a.particle"), MOTE_SCRIPT_ERROR);
        EXPECT_EQ(mote_world_create(nullptr, &world), MOTE_OK);
        EXPECT_EQ(mote_spawn(world, library, "a", nullptr, nullptr, &instance), MOTE_OK);
    }

    ~C() override {
        mote_world_destroy(world);
        mote_library_destroy(library);
    }

    void use_world(const mote_world_options& options) {
        mote_world_destroy(world);
        ASSERT_EQ(mote_world_create(&options, &world), MOTE_OK);
    }

    [[nodiscard]] mote_instance_info info() const {
        mote_instance_info info{};
        EXPECT_EQ(mote_get_info(world, instance, &info), MOTE_OK);
        return info;
    }

    using Files = std::map<std::string, std::string>;
    Files files{{"a.particle", "particle_system a { quota 99999; material m; particle_width 0; "
                               "particle_height 0; trail_time 1\n"
                               "emitter Point { emission_rate 10; velocity 10 } parameter p { "
                               "default 3 } affector SceneCollider { bounce 0 } }\n"
                               "particle_system bad { quota many }"},
                {"m.material", "material m { technique { pass { scene_blend alpha_blend } } }"}};
    mote_library_options hooks = sized<mote_library_options>();
    mote_library* library = nullptr;
    mote_world* world = nullptr;
    mote_instance instance = 0;
};

TEST_F(C, PassesVectorsMeshesAndAttributesBothWays) {
    const std::string script =
        "particle_system v { parameter at { default 1 2 3 }; attribute heat { default 0 0 }\n"
        "emitter MeshSurface { host_mesh skin; emission_rate 0; velocity 0; position = at } }";
    ASSERT_EQ(mote_library_load_text(library, script.data(), script.size(), "v.particle"), MOTE_OK);
    ASSERT_EQ(mote_spawn(world, library, "v", nullptr, nullptr, &instance), MOTE_OK);
    const std::array<float, 9> numbers{0, 5, 0, 1, 5, 0, 0, 5, 1};
    const std::array<std::uint32_t, 3> indices{0, 1, 3};
    EXPECT_EQ(mote_set_parameter_vector(world, instance, "at", numbers.data(), 3), MOTE_OK);
    EXPECT_EQ(mote_set_parameter_vector(world, instance, "at", numbers.data(), 2),
              MOTE_BAD_ARGUMENT);
    EXPECT_EQ(mote_set_parameter_vector(world, instance, "to", numbers.data(), 3), MOTE_NOT_FOUND);
    EXPECT_EQ(mote_set_parameter_vector(world, instance, "at", nullptr, 3), MOTE_NULL_POINTER);
    mote_floats value{};
    EXPECT_EQ(mote_get_parameter_vector(world, instance, "at", &value), MOTE_OK);
    EXPECT_EQ(std::pair(value.count, value.values[1]), std::pair(3U, 5.0F));
    EXPECT_EQ(mote_set_mesh(world, instance, "skin", numbers.data(), 3, nullptr, 0), MOTE_OK);
    EXPECT_EQ(mote_set_mesh(world, instance, "skin", numbers.data(), 3, indices.data(), 3),
              MOTE_BAD_ARGUMENT);
    EXPECT_EQ(mote_set_mesh(world, instance, "fur", numbers.data(), 3, nullptr, 0), MOTE_NOT_FOUND);

    mote_attribute_value heat{"heat", {{7, 8}, 2}};
    auto options = sized<mote_burst_options>();
    options.attributes = &heat;
    options.attribute_count = 1;
    EXPECT_EQ(mote_burst(world, instance, 2, &options), MOTE_OK);
    heat.value.count = 5;
    EXPECT_EQ(mote_burst(world, instance, 2, &options), MOTE_BAD_ARGUMENT);
    mote_world_update(world, 0.1);
    mote_particle particle{};
    std::size_t count = 0;
    EXPECT_EQ(mote_get_particles(world, instance, &particle, 1, &count), MOTE_OK);
    EXPECT_EQ(std::pair(count, particle.position[1]), std::pair(std::size_t{2}, 10.0F));
    EXPECT_EQ(mote_get_attribute(world, instance, "heat", &value, 1, &count), MOTE_OK);
    EXPECT_EQ(std::pair(value.count, value.values[1]), std::pair(2U, 8.0F));

    mote_camera camera{};
    EXPECT_EQ(mote_camera_orthographic(numbers.data(), &numbers[3], MOTE_Y_DOWN, &camera), MOTE_OK);
    EXPECT_EQ(camera.view[5], -1);
    EXPECT_EQ(mote_camera_orthographic(numbers.data(), numbers.data(), MOTE_Y_UP, &camera),
              MOTE_BAD_ARGUMENT);
}

TEST_F(C, ListsSystemsAndDiagnosticsReadThroughTheHostsFiles) {
    const char* const* names = nullptr;
    const mote_diagnostic* diagnostics = nullptr;
    std::size_t count = 0;
    ASSERT_EQ(mote_library_systems(library, &names, &count), MOTE_OK);
    EXPECT_EQ(std::pair(count, std::string(names[0])), std::pair(std::size_t{1}, std::string("a")));
    ASSERT_EQ(mote_library_diagnostics(library, &diagnostics, &count), MOTE_OK);
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(std::tuple(diagnostics->is_error, diagnostics->line, diagnostics->column),
              std::tuple(1, 3U, 29U));
    EXPECT_THAT(diagnostics->text, HasSubstr("a.particle:3:29: error: 'quota'"));
    EXPECT_EQ(mote_library_load(library, "missing.particle"), MOTE_EXCEPTION);
    const char* name = nullptr;
    EXPECT_EQ(mote_library_system_name(library, "a", 1, &name), MOTE_NOT_FOUND);
    EXPECT_EQ(mote_library_system_name(library, "a", 0, &name), MOTE_OK);
    EXPECT_STREQ(name, "a");
    int has_changed = 1;
    EXPECT_EQ(mote_library_reload(library, &world, 1, &has_changed), MOTE_OK);
    EXPECT_EQ(has_changed, 0);
}

TEST_F(C, EveryCallRefusesAStaleHandleAndANullWorld) {
    const mote_transform at{};
    const float numbers[4]{};
    float value = 0;
    mote_instance_info unused{};
    const auto statuses = [&](mote_world* own, mote_instance one) {
        return std::vector{mote_move(own, one, &at),
                           mote_teleport(own, one, &at),
                           mote_stop(own, one),
                           mote_restart(own, one),
                           mote_seek(own, one, 1, 0.1),
                           mote_prewarm(own, one, 1, 0.1),
                           mote_burst(own, one, 1, nullptr),
                           mote_set_parameter(own, one, "p", 1),
                           mote_get_parameter(own, one, "p", &value),
                           mote_set_tint(own, one, numbers),
                           mote_set_scale(own, one, 1),
                           mote_set_time_scale(own, one, 1),
                           mote_set_paused(own, one, 0),
                           mote_get_info(own, one, &unused),
                           mote_destroy(own, one)};
    };
    EXPECT_THAT(statuses(nullptr, instance), testing::Each(MOTE_NULL_POINTER));
    EXPECT_THAT(statuses(world, instance), testing::Each(MOTE_OK));
    EXPECT_EQ(value, 1);
    for (const mote_instance stale : {instance, mote_instance{0}, ~mote_instance{0}}) {
        EXPECT_THAT(statuses(world, stale), testing::Each(MOTE_STALE_HANDLE));
    }
}

TEST_F(C, OtherNullPointersAndBadArgumentsEachHaveTheirCode) {
    std::size_t count = 0;
    EXPECT_THAT((std::vector{mote_library_create(nullptr, nullptr),
                             mote_library_load(library, nullptr),
                             mote_library_load_text(nullptr, "", 0, ""),
                             mote_library_reload(library, nullptr, 1, nullptr),
                             mote_library_systems(library, nullptr, &count),
                             mote_library_diagnostics(library, nullptr, &count),
                             mote_world_create(nullptr, nullptr),
                             mote_world_update(nullptr, 1),
                             mote_world_set_budget(nullptr, 1),
                             mote_world_set_viewers(world, nullptr, 1),
                             mote_world_set_obstacles(world, nullptr, 1),
                             mote_world_shift_origin(world, nullptr),
                             mote_world_get_stats(world, nullptr),
                             mote_world_deaths(world, nullptr, &count),
                             mote_world_collisions(world, nullptr, &count),
                             mote_spawn(world, nullptr, "a", nullptr, nullptr, &instance),
                             mote_move(world, instance, nullptr),
                             mote_set_parameter(world, instance, nullptr, 1),
                             mote_get_parameter(world, instance, "p", nullptr),
                             mote_snapshot_create(nullptr),
                             mote_world_save(world, nullptr),
                             mote_world_restore(world, nullptr),
                             mote_camera_look_at(nullptr, nullptr, 1, 1, nullptr),
                             mote_draw_list_create(nullptr),
                             mote_draw_list_build(nullptr, world, nullptr),
                             mote_draw_list_batches(nullptr, nullptr, nullptr),
                             mote_draw_list_triangles(nullptr, 0, nullptr, 0, nullptr, 0)}),
                testing::Each(MOTE_NULL_POINTER));
    const mote_spawn_options unsized{};
    const mote_transform lost{{NAN, 0, 0}, {}, {}};
    const mote_obstacle unknown{.shape = 9,
                                .position = {},
                                .rotation = {},
                                .radius = 1,
                                .size = {},
                                .velocity = {},
                                .spin = {}};
    EXPECT_THAT((std::vector{mote_world_update(world, -1), mote_move(world, instance, &lost),
                             mote_set_parameter(world, instance, "p", NAN),
                             mote_world_set_obstacles(world, &unknown, 1),
                             mote_spawn(world, library, "a", nullptr, &unsized, &instance),
                             mote_spawn(world, library, "a", &lost, nullptr, &instance)}),
                testing::Each(MOTE_BAD_ARGUMENT));
    auto unnamed = sized<mote_burst_options>();
    unnamed.emitter = "none";
    EXPECT_THAT((std::vector{mote_spawn(world, library, "bad", nullptr, nullptr, &instance),
                             mote_set_parameter(world, instance, "q", 1),
                             mote_burst(world, instance, 1, &unnamed)}),
                testing::Each(MOTE_NOT_FOUND));
    EXPECT_STREQ(mote_status_text(MOTE_STALE_HANDLE), "the handle is stale");
}

TEST_F(C, UsesTheHostsMemoryJobsAndRays) {
    struct Host {
        bool has_memory = false;
        std::size_t bytes = 0;
        int runs = 0;
    } host;
    auto options = sized<mote_world_options>();
    options.allocator = {&host,
                         [](void* user, std::size_t bytes) -> void* {
                             Host& own = *static_cast<Host*>(user);
                             own.bytes += own.has_memory ? bytes : 0;
                             return own.has_memory ? ::operator new(bytes, std::align_val_t{64})
                                                   : nullptr;
                         },
                         [](void* user, void* memory, std::size_t bytes) {
                             static_cast<Host*>(user)->bytes -= bytes;
                             ::operator delete(memory, std::align_val_t{64});
                         }};
    options.jobs = {
        &host, 3,
        [](void* user, std::size_t count, void (*job)(void*, std::size_t), void* context) {
            for (++static_cast<Host*>(user)->runs; count-- > 0;) {
                job(context, count);
            }
        }};
    options.rays = {
        nullptr, [](void* /*user*/, const mote_ray* rays, mote_ray_hit* hits, std::size_t count) {
            for (std::size_t index = 0; index < count; ++index) {
                hits[index] = {(4 - rays[index].from[0]) /
                                   (rays[index].to[0] - rays[index].from[0]),
                               {-1, 0, 0}};
            }
        }};
    use_world(options);
    EXPECT_EQ(mote_spawn(world, library, "a", nullptr, nullptr, &instance), MOTE_OUT_OF_MEMORY);
    host.has_memory = true;
    ASSERT_EQ(mote_spawn(world, library, "a", nullptr, nullptr, &instance), MOTE_OK);
    mote_burst(world, instance, 9000, nullptr);
    mote_world_update(world, 0.5);
    mote_world_update(world, 0.5);
    EXPECT_NEAR(info().bounds_max[0], 4, 1e-3);
    EXPECT_GT(host.runs, 0);
    mote_world_stats stats{};
    mote_world_get_stats(world, &stats);
    EXPECT_EQ(std::pair(stats.live, stats.allocated_bytes),
              std::pair(std::size_t{9010}, host.bytes));
    mote_world_destroy(std::exchange(world, nullptr));
    EXPECT_EQ(host.bytes, 0U);
}

TEST_F(C, GivesEachDiagnosticsCode) {
    const mote_diagnostic* diagnostics = nullptr;
    std::size_t count = 0;
    const char* code = nullptr;
    mote_library_diagnostics(library, &diagnostics, &count);
    ASSERT_EQ(mote_library_diagnostic_code(library, count - 1, &code), MOTE_OK);
    EXPECT_STREQ(code, "bad-value");
    EXPECT_EQ(mote_library_diagnostic_code(library, count, &code), MOTE_BAD_ARGUMENT);
}

TEST_F(C, BurstsAtAPlaceAndAVelocityAndHandsOutMeshes) {
    files["tri.obj"] = "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3";
    files["m.particle"] = "m { renderer mesh; mesh tri.obj; particle_width 1; particle_height 1; "
                          "emitter Point { emission_rate 0; velocity 0 } }";
    mote_library* fresh = nullptr;
    ASSERT_EQ(mote_library_create(&hooks, &fresh), MOTE_OK);
    ASSERT_EQ(mote_library_load(fresh, "m.particle"), MOTE_OK);
    mote_destroy(world, instance);
    mote_spawn(world, fresh, "m", nullptr, nullptr, &instance);
    mote_library_destroy(fresh);
    const float place[3]{1, 0, 0};
    const mote_burst_options options{sizeof options, nullptr, place, {}, {4, 0, 0}, nullptr, 0};
    ASSERT_EQ(mote_burst(world, instance, 1, &options), MOTE_OK);
    ASSERT_EQ(mote_prewarm(world, instance, 0.5, 0.25), MOTE_OK);

    const float eye[3]{0, 0, 100};
    mote_camera camera{};
    mote_draw_list* list = nullptr;
    const mote_batch* batches = nullptr;
    std::size_t count = 0;
    mote_camera_look_at(eye, place, 45, 1, &camera);
    mote_draw_list_create(&list);
    mote_draw_list_build(list, world, &camera);
    mote_draw_list_batches(list, &batches, &count);
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(batches->sprites->centre[0], 3);
    EXPECT_THAT(
        std::vector(batches->mesh_corners, batches->mesh_corners + 3 * batches->mesh_corner_count),
        testing::ElementsAre(0, 0, 0, 1, 0, 0, 0, 2, 0));
    EXPECT_EQ(batches->depth_write, 1);
    mote_draw_list_destroy(list);
}

TEST_F(C, TellsOfAMirroredBatchAndItsMeshesThirdAxes) {
    files["tri.obj"] = "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3";
    const std::string script =
        "m { renderer mesh; mesh tri.obj; local_space true; particle_width 2; "
        "mesh_orientation upright; emitter Point { emission_rate 1 } }";
    mote_library_destroy(library);
    mote_library_create(&hooks, &library);
    ASSERT_EQ(mote_library_load_text(library, script.data(), script.size(), "m.particle"), MOTE_OK);
    mote_destroy(world, instance);
    const mote_transform mirrored{{}, {}, {1, 1, -3}};
    ASSERT_EQ(mote_spawn(world, library, "m", &mirrored, nullptr, &instance), MOTE_OK);
    mote_world_update(world, 1);

    const float eye[3]{0, 0, 100};
    const float target[3]{};
    mote_camera camera{};
    mote_draw_list* list = nullptr;
    mote_camera_look_at(eye, target, 45, 1, &camera);
    mote_draw_list_create(&list);
    mote_draw_list_build(list, world, &camera);
    auto details = sized<mote_batch_details>();
    ASSERT_EQ(mote_draw_list_batch_details(list, 0, &details), MOTE_OK);
    EXPECT_EQ(details.is_mirrored, 1);
    EXPECT_THAT(std::vector(details.z_axes, details.z_axes + 3), testing::ElementsAre(0, 0, -6));
    EXPECT_EQ(mote_draw_list_batch_details(list, 1, &details), MOTE_BAD_ARGUMENT);
    mote_draw_list_destroy(list);
}

TEST_F(C, DrawsBatchesAndTrianglesUntilTheWorldChanges) {
    const mote_obstacle ball{MOTE_SPHERE, {5, 0, 0}, {}, 2, {}, {}, {}};
    ASSERT_EQ(mote_world_set_obstacles(world, &ball, 1), MOTE_OK);
    mote_world_update(world, 1);
    const float eye[3]{0, 0, 100};
    const float target[3]{};
    mote_camera camera{};
    mote_draw_list* list = nullptr;
    const mote_batch* batches = nullptr;
    std::size_t count = 0;
    ASSERT_EQ(mote_camera_look_at(eye, target, 45, 1, &camera), MOTE_OK);
    ASSERT_EQ(mote_draw_list_create(&list), MOTE_OK);
    ASSERT_EQ(mote_draw_list_build(list, world, &camera), MOTE_OK);
    ASSERT_EQ(mote_draw_list_batches(list, &batches, &count), MOTE_OK);
    ASSERT_EQ(count, 2U);
    EXPECT_EQ(std::tuple(batches[0].kind, batches[0].blend_destination, batches[0].sprite_count),
              std::tuple(MOTE_SPRITES, MOTE_ONE_MINUS_SRC_ALPHA, 10U));
    EXPECT_STREQ(batches[0].material, "m");
    EXPECT_NEAR(batches[0].sprites[0].centre[0], 3, 1e-3);
    EXPECT_EQ(batches[1].kind, MOTE_STRIP);

    std::vector<mote_vertex> vertices(40);
    std::vector<std::uint32_t> indices(60);
    EXPECT_EQ(mote_world_update(world, NAN), MOTE_BAD_ARGUMENT); // which leaves the list valid
    EXPECT_EQ(mote_draw_list_triangles(list, 0, vertices.data(), 39, indices.data(), 60),
              MOTE_BAD_ARGUMENT);
    EXPECT_EQ(mote_draw_list_triangles(list, 0, vertices.data(), 40, indices.data(), 60), MOTE_OK);
    EXPECT_EQ(std::pair(indices.back(), vertices[3].uv[1]), std::pair(39U, 1.0F));
    mote_world_destroy(std::exchange(world, nullptr));
    EXPECT_EQ(mote_draw_list_triangles(list, 0, vertices.data(), 40, indices.data(), 60),
              MOTE_STALE_HANDLE);
    mote_draw_list_destroy(list);
}

TEST_F(C, AMergedListDescribesThePartsOfItsBatches) {
    files["b.particle"] =
        "particle_system far { material smoke; emitter Point { duration -1; emission_rate 2; "
        "velocity 0; position 0 0 -9 } }\n"
        "particle_system both { material glow; texture_sheet_size 2 3; emitter Point { duration "
        "-1; emission_rate 1; velocity 0 }; member far {} }\n"
        "material smoke { technique { pass { depth_write off; scene_blend alpha_blend } } }\n"
        "material glow { technique { pass { depth_write off; scene_blend src_alpha "
        "one_minus_src_alpha } } }";
    ASSERT_EQ(mote_library_load(library, "b.particle"), MOTE_OK);
    use_world(sized<mote_world_options>());
    ASSERT_EQ(mote_spawn(world, library, "both", nullptr, nullptr, &instance), MOTE_OK);
    mote_world_update(world, 0.5);
    mote_camera camera{};
    mote_camera_look_at(std::array{0.0F, 0.0F, 100.0F}.data(), std::array{0.0F, 0.0F, 0.0F}.data(),
                        45, 1, &camera);
    mote_draw_list* list = nullptr;
    mote_draw_list_create(&list);
    ASSERT_EQ(mote_draw_list_set_flags(list, MOTE_LIST_MERGED | MOTE_LIST_SORTED_ACROSS_INSTANCES),
              MOTE_OK);
    ASSERT_EQ(mote_draw_list_build(list, world, &camera), MOTE_OK);

    auto details = sized<mote_batch_details>();
    ASSERT_EQ(mote_draw_list_batch_details(list, 0, &details), MOTE_OK);
    ASSERT_EQ(details.part_count, 2U);
    EXPECT_THAT(std::vector(details.part_indices, details.part_indices + 3),
                testing::ElementsAre(0, 0, 1));
    auto part = sized<mote_batch_part>();
    ASSERT_EQ(mote_draw_list_batch_part(list, 0, 1, &part), MOTE_OK);
    EXPECT_STREQ(part.settings.material, "glow");
    EXPECT_EQ(part.shader_values[0] * part.shader_values[1], 6);
    EXPECT_EQ(mote_draw_list_batch_part(list, 0, 2, &part), MOTE_BAD_ARGUMENT);
    EXPECT_EQ(mote_draw_list_batch_details(list, 1, &details), MOTE_BAD_ARGUMENT);
    const char* vertex = nullptr;
    const char* fragment = nullptr;
    ASSERT_EQ(mote_draw_list_shaders(list, 0, &vertex, &fragment), MOTE_OK);
    EXPECT_THAT(vertex, HasSubstr("part_index"));
    mote_draw_list_destroy(list);
}

TEST_F(C, ARendererGetsLooksLightsAndEachParticlesData) {
    files["b.particle"] =
        "particle_system b { material m; lit true; camera_fade 1 2; light_range 7; parameter p { "
        "default 1 2 }; attribute heat { default 5 }\n"
        "emitter Point { duration -1; emission_rate 2; velocity 0 }; shade { colour.r *= heat * "
        "p.y } }\n"
        "material m { technique { pass { texture_unit { texture a.png; wave_xform rotate square 1 "
        "2 3 4 }\n"
        "texture_unit { texture a.png; use_as dissolve; dissolve_key 0.5 0.25 } } } }";
    files["a.png"] = "no picture";
    ASSERT_EQ(mote_library_load(library, "b.particle"), MOTE_OK);
    use_world(sized<mote_world_options>());
    ASSERT_EQ(mote_spawn(world, library, "b", nullptr, nullptr, &instance), MOTE_OK);
    mote_world_update(world, 0.5);
    mote_camera camera{};
    mote_camera_look_at(std::array{0.0F, 0.0F, 100.0F}.data(), std::array{0.0F, 0.0F, 0.0F}.data(),
                        45, 1, &camera);
    mote_draw_list* list = nullptr;
    mote_draw_list_create(&list);
    EXPECT_EQ(mote_draw_list_set_flags(list, 64), MOTE_BAD_ARGUMENT);
    EXPECT_EQ(mote_draw_list_set_flags(list, MOTE_LIST_DETAILED), MOTE_OK);
    ASSERT_EQ(mote_draw_list_build(list, world, &camera), MOTE_OK);

    auto details = sized<mote_batch_details>();
    ASSERT_EQ(mote_draw_list_batch_details(list, 0, &details), MOTE_OK);
    EXPECT_EQ(details.instance, instance);
    EXPECT_TRUE(details.lit == 1 && details.has_shade == 1 && details.camera_fade[1] == 2);
    EXPECT_THAT(std::vector(details.parameters, details.parameters + 4 * details.parameter_count),
                testing::ElementsAre(1, 2, 0, 0));
    EXPECT_THAT(std::vector(details.particle_data + details.particle_floats,
                            details.particle_data + 2 * details.particle_floats),
                testing::ElementsAre(0.5F, 5, 1, 0.5F, 5));
    ASSERT_EQ(details.texture_unit_count, 2U);
    auto unit = sized<mote_texture_unit>();
    ASSERT_EQ(mote_draw_list_texture_unit(list, 0, 0, &unit), MOTE_OK);
    EXPECT_EQ(unit.waves[MOTE_WAVE_ROTATE].form, MOTE_WAVE_SQUARE);
    EXPECT_EQ(unit.waves[MOTE_WAVE_ROTATE].phase, 3);
    ASSERT_EQ(mote_draw_list_texture_unit(list, 0, 1, &unit), MOTE_OK);
    EXPECT_TRUE(unit.use_as == MOTE_USE_DISSOLVE && unit.binding == 3 &&
                unit.dissolve_keys[1] == 0.25F);
    EXPECT_EQ(mote_draw_list_texture_unit(list, 0, 2, &unit), MOTE_BAD_ARGUMENT);

    const char* vertex = nullptr;
    const char* fragment = nullptr;
    ASSERT_EQ(mote_draw_list_shaders(list, 0, &vertex, &fragment), MOTE_OK);
    EXPECT_THAT(fragment, HasSubstr("vec4 shade("));
    std::array<float, 3> normal{};
    EXPECT_EQ(mote_draw_list_mesh_normals(list, 0, normal.data(), 1), MOTE_BAD_ARGUMENT);
    const mote_point_light* lights = nullptr;
    std::size_t count = 0;
    ASSERT_EQ(mote_draw_list_lights(list, &lights, &count), MOTE_OK);
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(lights[0].range, 7);
    mote_world_update(world, 0.5);
    EXPECT_EQ(mote_draw_list_shaders(list, 0, &vertex, &fragment), MOTE_STALE_HANDLE);
    mote_draw_list_destroy(list);
}

} // namespace
