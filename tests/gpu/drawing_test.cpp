// What the GPU draws of its own particles, against the CPU's picture.
#include "gpu/twins.hpp"
#include "support/meshes.hpp"

namespace mote::test {
namespace {

const std::string confetti =
    "particle_width 16; particle_height 24; emitter Box { direction 0 1 0; angle 60; emission_rate "
    "250; "
    "velocity_min 60; velocity_max 200; time_to_live_min 0.003; time_to_live_max 0.9; "
    "colour_range_start 0 0 0 0.5; colour_range_end 1 1 1 1 }; affector LinearForce { force_vector "
    "0 -300 0 }; ";

/// Blended by alpha, so that the order shows.
Description blended(const std::string& body) {
    Description description = effect_of(body).description();
    description.material.blend = {BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha};
    description.material.culling = Culling::none;
    description.trail.material = description.material;
    return description;
}

TEST_P(Twins, SpritesAreDrawnInTheCpusOrder) {
    for (const char* order :
         {"sorted true", "draw_order oldest_first", "draw_order newest_first"}) {
        SCOPED_TRACE(order);
        start(*compile(blended(confetti + order)));
        play(1);
        expect_same_picture();
    }
}

TEST_P(OneDriver, EveryKindOfSpriteLooksAsOnTheCpu) {
    for (const char* look :
         {"stretch 0.1; billboard_origin top_left; accurate_facing true; sorted true",
          "billboard_type perpendicular_self; common_up_vector 0 0 1; local_space true",
          "billboard_rotation_type vertex; affector Rotator { rotation_range_end 360 }; "
          "premultiplied_alpha true",
          "point_rendering true",
          "attribute heat { default 0 }; affector Code { on_birth { heat = random() } }; "
          "shade { colour.rgb = vec3(heat, progress, fract(id / 9 + time)) }",
          "iteration_interval 0.11; affector Scaler { rate 30 }; affector ColourFader { red -1 "
          "}"}) {
        SCOPED_TRACE(look);
        Description description = blended(confetti + look);
        description.material.points = {.size = 40, .attenuates = false};
        start(*compile(description), {{9, 0, 0}, Quat::around({0, 1, 1}, 30), {1, 1.3F, -1}});
        both([&](World& world) { world.set_tint(instance, {1, 0.8F, 0.6F, 1}); });
        play(0.8);
        expect_same_picture();
    }
}

TEST_P(Twins, MeshesLookAsOnTheCpu) {
    for (const char* look :
         {"mesh_orientation tumble",
          "local_space true; affector MeshRotator { rotation_max 360 360 360; spin_max 90 200 0; "
          "from_source true }; "
          "affector MeshScaler { scale_min 0.5 1 1; scale_max 1 2 3; z_key 0 1; z_key 1 0.2 }"}) {
        Description description = effect_of(confetti + look).description();
        description.renderer = Look::mesh;
        description.mesh = cube(0.3F);
        description.material.depth_write = true;
        start(*compile(description), {{9, 0, 0}, Quat::around({0, 1, 1}, 30), {1, 1.3F, -1}});
        play(0.8);
        expect_same_particles();
        expect_same_picture();
    }
}

TEST_P(Twins, TrailsAndRibbonsLookAsOnTheCpu) {
    for (const char* look : {"trail_time 0.3; trail_width 0.3",
                             "renderer none; trail_time 0.4; trail_points 5; trail_segments 3; "
                             "trail_outlives true; trail_facing source; "
                             "trail_width_key 0 0.1; trail_width_key 1 0.9; trail_uv tile; "
                             "affector Wrap { size 200 0 0 }; "
                             "shade { colour.r = fract(uv.x) * progress }",
                             "renderer ribbon; ribbon_segments 2; ribbon_colour_key 0 1 1 1; "
                             "ribbon_colour_key 1 1 0 0"}) {
        SCOPED_TRACE(look);
        start(*compile(blended(confetti + look)));
        play(0.9, [&](World& world, double now) {
            const auto t = static_cast<float>(now);
            const Transform pose{{t * 30, 0, 0}, Quat::around({0, 0, 1}, t * 40)};
            std::lround(now * 60) == 40 ? world.teleport(instance, pose)
                                        : world.move(instance, pose);
        });
        expect_same_picture(0.15);
        EXPECT_THAT(gpu.bounds(instance).min, near(cpu.bounds(instance).min, 0.01));
        EXPECT_THAT(gpu.bounds(instance).max, near(cpu.bounds(instance).max, 0.01));
    }
}

TEST_P(OneDriver, BatchesOfBothDevicesAreDrawnInOneOrder) {
    Description near_or_far = blended(confetti);
    const Effect on_cpu = *compile(near_or_far);
    near_or_far.simulation = Simulation::gpu;
    const Effect on_gpu = *compile(near_or_far);
    gpu = World({.gpu = &rig.simulator});
    both([&](World& world) {
        for (int place = 0; place < 5; ++place) {
            world.spawn(place % 2 == 0 ? on_cpu : on_gpu,
                        Vec3{0, 0, to_float(place * 3 % 5) * -150});
        }
    });
    play(0.6);
    expect_same_picture();

    DrawList list({.sorts_across_instances = true});
    list.build(gpu, camera);
    EXPECT_EQ(std::ranges::count_if(list.batches(), &Batch::on_gpu), 2);
    for (const Batch& batch : list.batches()) {
        EXPECT_EQ(vertex_count(batch) == 0, batch.on_gpu != nullptr);
    }
}

TEST_P(OneDriver, ParticlesAreDrawnBeforeAnyReportOfThem) {
    start(*compile(blended(confetti)));
    rig.device->is_behind = true;
    for (int step = 0; step < 20; ++step) {
        both([](World& world) { world.update(1.0 / 60); });
    }
    EXPECT_EQ(gpu.counts(instance).live, 0U);
    EXPECT_FALSE(gpu.finished(instance));
    expect_same_picture();
}

TEST_P(OneDriver, TheBrightestParticlesAreTheLights) {
    start(confetti + "light_range 90; light_count 5");
    play(0.7);
    std::array<DrawList, 2> lists;
    lists[0].build(cpu, camera);
    lists[1].build(gpu, camera);
    ASSERT_THAT(lists[0].lights(), SizeIs(5));
    ASSERT_THAT(lists[1].lights(), SizeIs(5));
    for (std::size_t index = 0; index < 5; ++index) {
        EXPECT_THAT(lists[1].lights()[index].position, near(lists[0].lights()[index].position));
        EXPECT_THAT(lists[1].lights()[index].colour, near(lists[0].lights()[index].colour));
    }
}

} // namespace
} // namespace mote::test
