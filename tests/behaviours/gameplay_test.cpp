// The plain words for gameplay effects: beams, order, palettes, host meshes, 2D and wrapping.
#include "support/play.hpp"

#include <mote/behaviours/behaviours.hpp>

namespace mote::test {
namespace {

std::string burst_of(const std::string& shape, int count, const std::string& more) {
    return "emitter " + shape + " { duration -1; time_to_live 100; velocity 0; emission_rate " +
           std::to_string(count) + "; " + more + " }\n";
}

std::vector<float> xs_of(const Particles& particles) {
    std::vector<float> xs;
    std::ranges::transform(particles, std::back_inserter(xs),
                           [](const auto& p) { return std::round(p.position.x * 1e3F) / 1e3F; });
    return xs;
}

TEST(Beam, SpansFromTheInstanceToATargetThatMovesEveryFrame) {
    for (const std::string space : {"", "local_space true;"}) {
        Stage stage(space + "parameter target { default 0 0 0 }\n" + burst(5) +
                    "affector Beam { from 0 1 0; to = target }");
        for (int frame = 1; frame <= 5; ++frame) {
            const Vec3 target{to_float(frame) * 8, 4, -20};
            stage.world.move(stage.instance,
                             {{0, to_float(frame), 0}, Quat::around({0, 0, 1}, 90), {2, 2, 2}});
            stage.world.set_parameter(stage.instance, "target", target);
            stage.world.update(1.0 / 60);
            const Vec3 start{space.empty() ? -1.0F : -2.0F, to_float(frame), 0};
            for (const ParticleState& p : stage.particles()) {
                EXPECT_THAT(p.position, near(mix(start, target, static_cast<float>(p.id) / 4)));
            }
            ASSERT_EQ(stage.counts().live, 5U);
        }
    }
}

TEST(Beam, LightningStraysWithinItsNoiseAndChangesAtItsRateButKeepsItsEnds) {
    Stage stage(burst(33) + "affector Beam { to 100 0 0; noise 10; noise_rate 4 }");
    const auto shape_after = [&](double seconds) {
        run(stage.world, seconds);
        std::vector<Vec3> points;
        std::ranges::transform(stage.particles(), std::back_inserter(points),
                               &ParticleState::position);
        return points;
    };
    const std::vector<Vec3> first = shape_after(0.1);
    EXPECT_EQ(shape_after(0.1), first);
    EXPECT_NE(shape_after(0.1), first);
    EXPECT_EQ(std::pair(first.front(), first.back()), std::pair(Vec3{0, 0, 0}, Vec3{100, 0, 0}));
    const double farthest = spread_of(first, [](Vec3 point) {
                                return std::max(std::abs(point.y), std::abs(point.z));
                            }).greatest;
    EXPECT_TRUE(farthest > 2 && farthest <= 10) << farthest;
}

TEST(EmissionOrder, ABurstCoversALineOrARingOnce) {
    EXPECT_THAT(xs_of(play(burst_of("Line", 5, "from 0 0 0; to 8 0 0; order forward"), 0.1)),
                ElementsAre(0, 2, 4, 6, 8));
    EXPECT_THAT(xs_of(play(burst_of("Circle", 4, "radius 3; hole 1; order forward"), 0.1)),
                ElementsAre(3, 0, -3, 0));
    const Particles ring =
        play(burst_of("Ring", 4,
                      "width 6; height 6; depth 0; inner_width 1; inner_height 1; order forward"),
             0.1);
    EXPECT_NEAR(length(ring.at(0).position - ring.at(1).position), std::sqrt(18.0), 1e-4);
    EXPECT_THAT(ring.at(0).position, near(-ring.at(2).position));
}

TEST(EmissionOrder, SteadyEmissionTakesTheStepsInTurnAtAnyFrameRate) {
    for (const double fps : {2.0, 144.0}) {
        const std::string line =
            "emitter Line { emission_rate 7; velocity 0; from 0 0 0; to 2 0 0; steps 3; order ";
        EXPECT_THAT(xs_of(play(line + "forward }", 1, fps)), ElementsAre(0, 1, 2, 0, 1, 2, 0));
        EXPECT_THAT(xs_of(play(line + "back_and_forth }", 1, fps)),
                    ElementsAre(0, 1, 2, 1, 0, 1, 2));
    }
}

TEST(Spline, PassesThroughItsPointsAtEvenDistances) {
    const Particles all =
        play(burst_of("Spline", 101,
                      "point1 10 10 0; point2 20 0 0; order forward; along true; velocity 1e-9"),
             0.1);
    ASSERT_THAT(all, SizeIs(101));
    EXPECT_THAT(all[50].position, near({10, 10, 0}, 1e-3));
    EXPECT_THAT(all[100].position, near({20, 0, 0}, 1e-3));
    EXPECT_THAT(all[50].velocity * 1e9F, near({1, 0, 0}, 1e-3));
    const Spread gaps = spread_of(std::span(all).subspan(1), [](const auto& p) {
        return length(p.position - (&p - 1)->position);
    });
    EXPECT_LT(gaps.deviation, 0.02 * gaps.mean);
}

TEST(BirthColour, ComesFromAPaletteOrARamp) {
    const std::string keys = "colour 1 1 1 0.5; colour_key 0 1 0 0; colour_key 0.1 0 1 0; "
                             "colour_key 1 0 0 1; colour_pick ";
    const auto share_of = [&](const std::string& pick, Rgba colour) {
        return static_cast<double>(std::ranges::count(play(burst(3000, keys + pick), 0.1), colour,
                                                      &ParticleState::colour)) /
               3000;
    };
    EXPECT_NEAR(share_of("palette", {0, 1, 0, 0.5F}), 1.0 / 3, 0.03);
    EXPECT_EQ(share_of("palette_in_order", {0, 0, 1, 0.5F}), 1.0 / 3);
    EXPECT_NEAR(
        spread_of(play(burst(3000, keys + "ramp"), 0.1), [](const auto& p) { return p.colour.b; })
            .mean,
        0.45, 0.02);
    EXPECT_THAT(play(burst(21, keys + "ramp_in_order"), 0.1).at(1).colour,
                near_colour({0.5F, 0.5F, 0, 0.5F}));
}

TEST(HostMesh, EmitsFromTheTrianglesOfEachFrameAndFromNothingBeforeTheFirst) {
    const Effect effect =
        effect_of("emitter MeshSurface { host_mesh skin; emission_rate 6000; velocity 0 }");
    World world;
    const Instance skinned = world.spawn(effect, Vec3{0, 0, 100});
    const Instance bare = world.spawn(effect);
    const std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 3, 4};
    for (const float height : {1.0F, 5.0F}) {
        const std::array<Vec3, 5> vertices{
            {{0, height, 0}, {1, height, 0}, {0, height, 1}, {-3, height, 0}, {0, height, -1}}};
        ASSERT_TRUE(world.set_mesh(skinned, "skin", vertices, indices));
        EXPECT_FALSE(world.set_mesh(skinned, "skin", std::span(vertices).first(4), indices));
        EXPECT_FALSE(world.set_mesh(skinned, "skin", vertices) ||
                     world.set_mesh(skinned, "fur", vertices, indices));
        world.update(0.5);
        const Particles all = world.particles(skinned);
        const auto latest = std::span(all).last(3000);
        EXPECT_EQ(spread_of(latest, [&](const auto& p) { return std::abs(p.position.y - height); })
                      .greatest,
                  0);
        EXPECT_NEAR(
            spread_of(latest, [](const auto& p) { return p.position.z < 100 ? 1 : 0; }).mean, 0.75,
            0.03);
    }
    EXPECT_EQ(world.counts(bare).emitted, 0U);
    world.replace(effect, effect_of("emitter MeshSurface { host_mesh skin; scale 2; velocity 0 }"));
    world.update(0.5);
    EXPECT_EQ(world.particles(skinned).at(0).position.y, 10);
}

/// The three axes of the first mesh that is drawn.
std::array<Vec3, 3> mesh_axes_of(const std::string& body, const Transform& at, double seconds) {
    Description description =
        effect_of("particle_width 1; particle_height 1\n" + body).description();
    description.renderer = Look::mesh;
    description.mesh = Mesh({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
    World world;
    const Instance instance = world.spawn(*compile(description), at);
    run(world, seconds);
    DrawList list;
    list.build(world, Camera::look_at({0, 0, 100}, {0, 0, 0}));
    std::array<Vertex, 3> corners{};
    EXPECT_EQ(write_vertices(list, list.batches()[0], corners), 3U);
    for (const Vertex& corner : corners) {
        EXPECT_EQ(clamp(corner.position, world.bounds(instance).min, world.bounds(instance).max),
                  corner.position);
    }
    return {corners[0].position, corners[1].position, corners[2].position};
}

TEST(MeshParticles, HaveASizeAndARotationAboutThreeAxes) {
    const std::string scaled = burst(1) + "affector MeshScaler { scale 2 3 4; z_key 0 5 }\n";
    EXPECT_THAT(mesh_axes_of(scaled + "mesh_orientation upright", {}, 0.1),
                ElementsAre(near({2, 0, 0}), near({0, 3, 0}), near({0, 0, 20})));
    EXPECT_THAT(mesh_axes_of(scaled + "affector MeshRotator { rotation 90 0 90 }", {}, 0.1),
                ElementsAre(near({0, 2, 0}), near({0, 0, 3}), near({20, 0, 0})));
    EXPECT_THAT(mesh_axes_of(burst(1) + "affector MeshRotator { spin 0 180 0 }", {}, 0.5),
                ElementsAre(near({0, 0, -1}), near({0, 1, 0}), near({1, 0, 0})));
}

TEST(MeshParticles, CanStartFromTheSourcesRotation) {
    const Transform turned{.rotation = Quat::around({0, 0, 1}, 90)};
    EXPECT_THAT(mesh_axes_of(burst(1) + "affector MeshRotator {}", turned, 0.1)[0],
                near({1, 0, 0}));
    for (const std::string space : {"", "local_space true;"}) {
        EXPECT_THAT(mesh_axes_of(space + burst(1) +
                                     "affector MeshRotator { from_source true; rotation 90 0 0 }",
                                 turned, 0.1),
                    ElementsAre(near({0, 1, 0}), near({0, 0, 1}), near({1, 0, 0})));
    }
}

TEST(Flat, ConesNoiseAndShapesStayInThePlane) {
    const Particles fan =
        play(burst(4000, "flat true; direction 0 1 0; angle 30; velocity 1"), 0.1);
    const Spread angles = spread_of(fan, [](const auto& p) {
        return std::atan2(p.velocity.x, p.velocity.y) * 180 / std::numbers::pi;
    });
    EXPECT_NEAR(angles.greatest, 30, 0.1);
    EXPECT_NEAR(angles.deviation, 60 / std::sqrt(12.0), 0.5);
    for (const std::string shape : {"Box", "Sphere", "Circle", "Rectangle", "Ring"}) {
        const Particles all =
            play(burst_of(shape, 200, "flat true; direction 1 1 0; angle 180; velocity 9") +
                     "affector CurlNoise { flat true }; affector DirectionRandomiser { flat true }",
                 0.5);
        EXPECT_EQ(spread_of(all, [](const auto& p) { return std::abs(p.position.z); }).greatest, 0)
            << shape;
        EXPECT_GT(spread_of(all, [](const auto& p) { return p.position.y; }).deviation, 5) << shape;
    }
    const Particles outline = play(burst_of("Rectangle", 200, "width 8; height 2; edge true"), 0.1);
    EXPECT_EQ(spread_of(outline,
                        [](const auto& p) {
                            return std::max(std::abs(p.position.x) / 4, std::abs(p.position.y));
                        })
                  .least,
              1);
}

TEST(Flat, AnOrthographicCameraHasYUpOrDownAndSpritesStayUpright) {
    Stage stage("particle_width 2; particle_height 2\n" + burst(1, "position 600 150 0"));
    stage.world.update(0.1);
    for (const auto& [y, height] : {std::pair(Camera::Y::up, -0.5F), {Camera::Y::down, 0.5F}}) {
        const Camera camera = Camera::orthographic({400, 300}, {800, 600}, y);
        const auto on_screen = [&](Vec3 point) {
            return Vec3{(point.x * camera.view[0] + camera.view[12]) * camera.projection[0],
                        (point.y * camera.view[5] + camera.view[13]) * camera.projection[5], 0};
        };
        DrawList list;
        list.build(stage.world, camera);
        ASSERT_THAT(list.sprites(), SizeIs(1));
        const Sprite& sprite = list.sprites()[0];
        EXPECT_THAT(on_screen(sprite.centre), near({0.5F, height, 0}));
        EXPECT_THAT(on_screen(sprite.centre + sprite.up + sprite.right),
                    near({0.5F + 1.0F / 400, height + 1.0F / 300, 0}));
    }
}

TEST(Beam, EachBurstAndEachInstanceHasItsOwnLightning) {
    const Effect effect = effect_of(burst(3) + burst(3) + "affector Beam { noise 50 }");
    World world;
    const Instance first = world.spawn(effect);
    const Instance second = world.spawn(effect);
    world.update(0.1);
    const Vec3 middle = world.particles(first)[1].position;
    EXPECT_GT(length(middle - world.particles(first)[4].position), 1);
    EXPECT_GT(length(middle - world.particles(second)[1].position), 1);
}

TEST(Wrap, LetsNothingPastAColliderBesideItsFace) {
    for (const double fps : {30.0, 60.0}) {
        EXPECT_THAT(
            play(burst_of("Box", 100,
                          "width 700; height 700; depth 700; direction 0 -1 0; velocity 600") +
                     "affector Wrap { size 800 800 800 }; affector Collider { position 0 -395 0; "
                     "kill true }",
                 1.3, fps),
            IsEmpty());
    }
}

TEST(Flat, AHemisphereIsTheHalfDiscThatItPointsTo) {
    const Particles disc =
        play(burst_of("Sphere", 200,
                      "flat true; hemisphere true; direction -1 0 0; position 5 0 0; velocity 1"),
             0.1);
    EXPECT_LE(
        spread_of(disc, [](const auto& p) { return std::max(p.position.x - 5, p.velocity.x); })
            .greatest,
        0);
    EXPECT_GT(spread_of(disc, [](const auto& p) { return p.position.y; }).deviation, 15);
}

TEST(Wrap, KeepsAnEvenVolumeAroundAMovingPointAndCarriesTrailsAcross) {
    Stage stage(
        "trail_time 0.1; particle_width 0.01; parameter eye { default 0 0 0 }\n" +
        burst_of("Box", 2000, "width 100; height 100; depth 100; direction 0 -1 0; velocity 70") +
        "affector Wrap { position = eye; space world; size 100 100 100 }");
    Vec3 eye{0, 0, 0};
    for (int frame = 0; frame < 90; ++frame) {
        eye.x += 7;
        stage.world.set_parameter(stage.instance, "eye", eye);
        stage.world.update(1.0 / 60);
    }
    const Spread across =
        spread_of(stage.particles(), [&](const auto& p) { return p.position.x - eye.x; });
    EXPECT_TRUE(across.least >= -50.001 && across.greatest <= 50.001);
    EXPECT_NEAR(across.deviation, 100 / std::sqrt(12.0), 1.5);
    EXPECT_LE(
        spread_of(stage.particles(), [](const auto& p) { return std::abs(p.position.y); }).greatest,
        50.001 + 70.0 / 60);
    DrawList list;
    list.build(stage.world, Camera::look_at(eye + Vec3{0, 0, 400}, eye));
    const std::size_t each = list.strip_vertices().size() / 2000;
    for (std::size_t first = 0; first < list.strip_vertices().size(); first += each) {
        ASSERT_NEAR(length(list.strip_vertices()[first].position -
                           list.strip_vertices()[first + each - 1].position),
                    7, 0.1);
    }
}

} // namespace
} // namespace mote::test
