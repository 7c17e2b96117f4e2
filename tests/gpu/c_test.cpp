// The C interface's renderer and simulator.
#include "gpu/twins.hpp"

#include <mote/mote_gl.h>

namespace mote::test {
namespace {

class CWithGl : public testing::Test {
protected:
    CWithGl() {
        Rig::shared().reset();
        constexpr std::string_view script =
            "particle_system a { simulation gpu; quota 999; lit true; particle_width 9; "
            "particle_height 9; emitter Point { emission_rate 600; angle 180; velocity 90 } }\n"
            "particle_system b { emitter Point { emit_emitter e }; emitter Point { name e } }";
        EXPECT_EQ(mote_library_create(nullptr, &library), MOTE_OK);
        EXPECT_EQ(mote_library_load_text(library, script.data(), script.size(), "a"), MOTE_OK);
        const std::array<float, 3> eye{0, 0, 200};
        const std::array<float, 3> origin{};
        EXPECT_EQ(mote_camera_look_at(eye.data(), origin.data(), 45, 1, &camera), MOTE_OK);
    }

    ~CWithGl() override {
        mote_gl_renderer_destroy(renderer);
        mote_gl_simulator_destroy(simulator);
        std::ranges::for_each(worlds, mote_world_destroy);
        mote_library_destroy(library);
    }

    void open_context() {
        canvas.emplace(64, 64);
        ASSERT_EQ(mote_gl_renderer_create(&renderer), MOTE_OK);
        ASSERT_EQ(mote_gl_simulator_create(&simulator), MOTE_OK);
    }

    /// Returns where the system plays, in a new world.
    int play_system(const char* system, mote_gl_simulator* with, int simulation) {
        mote_world*& world = worlds.emplace_back();
        EXPECT_EQ(mote_gl_world_create(with, simulation, nullptr, &world), MOTE_OK);
        EXPECT_EQ(mote_spawn(world, library, system, nullptr, nullptr, &instance), MOTE_OK);
        EXPECT_EQ(mote_world_update(world, 0.5), MOTE_OK);
        EXPECT_EQ(mote_get_simulation(world, instance, 0, &simulation), MOTE_OK);
        return simulation;
    }

    Image picture(const mote_gl_draw_options* options = nullptr) {
        Canvas::clear({0, 0, 0});
        EXPECT_EQ(mote_gl_renderer_draw(renderer, worlds.back(), &camera, options), MOTE_OK);
        return canvas->read();
    }

    std::optional<Canvas> canvas;
    mote_library* library = nullptr;
    mote_gl_renderer* renderer = nullptr;
    mote_gl_simulator* simulator = nullptr;
    std::vector<mote_world*> worlds;
    mote_instance instance = 0;
    mote_camera camera{};
};

TEST_F(CWithGl, PlaysAndDrawsOnEitherDevice) {
    open_context();
    EXPECT_EQ(play_system("a", nullptr, MOTE_SIMULATION_GPU), MOTE_SIMULATION_CPU);
    EXPECT_EQ(play_system("a", simulator, MOTE_SIMULATION_CPU), MOTE_SIMULATION_CPU);
    const Image expected = picture();
    EXPECT_EQ(mote_gl_simulator_prepare(simulator, library, "a", nullptr, 0), MOTE_OK);
    EXPECT_EQ(play_system("a", simulator, MOTE_SIMULATION_AS_DESCRIBED), MOTE_SIMULATION_GPU);
    EXPECT_LT(difference_between(expected, picture()), 0.05);

    mote_instance_info info{};
    mote_get_info(worlds.back(), instance, &info);
    EXPECT_EQ(info.live, 0U);
    EXPECT_EQ(mote_world_wait_for_gpu(worlds.back()), MOTE_OK);
    mote_get_info(worlds.back(), instance, &info);
    EXPECT_EQ(info.live, 300U);

    const mote_point_light lamp{{0, 0, 50}, 200, {1, 0, 0}};
    const mote_lighting red{{}, {0, -1, 0}, {}, &lamp, 1};
    mote_gl_draw_options options{sizeof options, 0, 0, MOTE_GL_PASS_ALL, 0, &red};
    const Image lit = picture(&options);
    constexpr std::size_t middle = std::size_t{4} * (32 * 64 + 32);
    EXPECT_GT(lit.rgba[middle], 100);
    EXPECT_EQ(lit.rgba[middle + 1], 0);
    options.pass = MOTE_GL_PASS_OPAQUE;
    EXPECT_GT(difference_between(expected, picture(&options)), 5);

    mote_draw_list* list = nullptr;
    ASSERT_EQ(mote_draw_list_create(&list), MOTE_OK);
    EXPECT_EQ(mote_draw_list_build(list, worlds.back(), &camera), MOTE_OK);
    EXPECT_EQ(mote_gl_renderer_draw_list(renderer, list, &camera, nullptr), MOTE_OK);
    EXPECT_LT(difference_between(expected, canvas->read()), 0.05);
    mote_world_update(worlds.back(), 0.1);
    EXPECT_EQ(mote_gl_renderer_draw_list(renderer, list, &camera, nullptr), MOTE_STALE_HANDLE);
    mote_draw_list_destroy(list);
}

TEST_F(CWithGl, SaysOnceWhyASystemPlaysOnTheCpu) {
    open_context();
    EXPECT_EQ(play_system("b", simulator, MOTE_SIMULATION_GPU), MOTE_SIMULATION_CPU);
    const char* const* problems = nullptr;
    std::size_t count = 0;
    ASSERT_EQ(mote_gl_simulator_take_problems(simulator, &problems, &count), MOTE_OK);
    ASSERT_EQ(count, 1U);
    EXPECT_THAT(problems[0], HasSubstr("'emit_emitter'"));
    mote_gl_simulator_take_problems(simulator, &problems, &count);
    EXPECT_EQ(count, 0U);
}

TEST_F(CWithGl, RefusesWrongCalls) {
    EXPECT_EQ(mote_gl_renderer_create(&renderer), MOTE_UNSUPPORTED);
    EXPECT_EQ(mote_gl_simulator_create(&simulator), MOTE_UNSUPPORTED);
    open_context();
    play_system("b", simulator, MOTE_SIMULATION_AS_DESCRIBED);
    mote_world* world = worlds.back();
    EXPECT_EQ(mote_gl_world_create(simulator, 3, nullptr, &world), MOTE_BAD_ARGUMENT);
    int where = 0;
    EXPECT_EQ(mote_get_simulation(world, instance, 1, &where), MOTE_BAD_ARGUMENT);
    EXPECT_EQ(mote_gl_simulator_prepare(simulator, library, "c", nullptr, 0), MOTE_NOT_FOUND);
    EXPECT_EQ(mote_gl_simulator_set_scene_depth(simulator, 1, nullptr), MOTE_NULL_POINTER);
    EXPECT_EQ(mote_gl_simulator_set_scene_depth(simulator, 0, nullptr), MOTE_OK);
    const mote_lighting missing{{}, {}, {}, nullptr, 1};
    mote_gl_draw_options options{sizeof options, 0, 0, 0, 0, &missing};
    EXPECT_EQ(mote_gl_renderer_draw(renderer, world, &camera, &options), MOTE_NULL_POINTER);
    options.pass = 3;
    EXPECT_EQ(mote_gl_renderer_draw(renderer, world, &camera, &options), MOTE_BAD_ARGUMENT);
    camera.view[0] = NAN;
    EXPECT_EQ(mote_gl_renderer_draw(renderer, world, &camera, nullptr), MOTE_BAD_ARGUMENT);
    EXPECT_EQ(mote_gl_simulator_set_scene_depth(simulator, 1, &camera), MOTE_BAD_ARGUMENT);
}

} // namespace
} // namespace mote::test
