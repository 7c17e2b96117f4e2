// Mirrored, uneven and zero scale: an effect is the mirror image or the scaled copy of the plain
// one.
#include "support/play.hpp"

#include <mote/runtime/scene.hpp>

namespace mote::test {
namespace {

/// Everything that has a place or a direction, and belongs to the instance.
std::string lopsided_script(const std::string& parent, const std::string& child) {
    return "particle_system Main { quota 99; particle_width 4; particle_height 7;" + parent + R"(
        emitter Box { position 9 20 3; direction 1 -2 0.5; angle 25; width 4; velocity 60
                      emission_rate 40; time_to_live 0.6 }
        affector Rotator { rotation_range_start 10; rotation_range_end 80 }
        affector Attractor { position 30 0 5 }
        affector Vortex { position 5 0 0; axis 0 1 0.3; rate 1 }
        affector Wind { velocity 20 0 9; space instance }
        affector CurlNoise { space instance }
        affector Collider { normal 0.3 1 0.1; space instance; particle_radius 1 }
        affector SubEmitter { on collision; system Child; align_to_normal true; inherit_velocity 0.5 }
        affector SubEmitter { on death; system Child } }
    particle_system Child { quota 99;)" +
           child + R"(
        emitter Point { position 1 2 3; direction 1 1 0; velocity 20; time_to_live 9 } })";
}

Effect with_any_mesh(const std::string& script) {
    const auto decode = [](std::string_view) { return Mesh({{0, 0, 0}, {1, 0, 0.5F}, {0, 1, 2}}); };
    MemoryFiles files{{"fx/any.obj", ""}};
    return read(script, {.decode_mesh = decode, .files = &files}).effect("Main");
}

struct Played {
    Played(const Effect& effect, const Transform& at, float scale = 1)
        : instance(world.spawn(effect, at, {.report_collisions = true})) {
        world.set_scale(instance, scale);
        run(world, 1);
    }

    /// Each triangle's corners in turn.
    [[nodiscard]] std::vector<Vertex> triangles(Vec3 eye) const {
        DrawList list;
        list.build(world, Camera::look_at(eye, {0, 0, 0}));
        std::vector<Vertex> corners;
        for (const Batch& batch : list.batches()) {
            std::vector<Vertex> vertices(vertex_count(batch));
            std::vector<std::uint32_t> indices(index_count(batch));
            write_vertices(list, batch, vertices);
            write_indices(batch, indices);
            for (const std::uint32_t index : indices) {
                corners.push_back(vertices.at(index));
            }
        }
        return corners;
    }

    World world;
    Instance instance;
};

void expect_scaled_copy(const Played& plain, const Played& copy, Vec3 scale) {
    const Particles originals = plain.world.particles(plain.instance);
    const Particles copies = copy.world.particles(copy.instance);
    ASSERT_EQ(copies.size(), originals.size());
    ASSERT_GT(std::ranges::count(originals, 1U, &ParticleState::system), 20);
    for (std::size_t index = 0; index < copies.size(); ++index) {
        ASSERT_THAT(copies[index].position, near(originals[index].position * scale, 0.05)) << index;
        ASSERT_THAT(copies[index].velocity, near(originals[index].velocity * scale, 0.2)) << index;
    }
}

const std::string in_local_space = "local_space true;";

TEST(NodeScale, MirrorsTheWholeSimulationInEitherSpace) {
    for (const std::string& parent : {std::string(), in_local_space}) {
        for (const std::string& child : {std::string(), in_local_space}) {
            const Effect effect = with_any_mesh(lopsided_script(parent, child));
            const Played plain(effect, {});
            for (const Vec3 mirror : {Vec3{-1, 1, 1}, Vec3{1, -1, 1}, Vec3{-1, 1, -1}}) {
                SCOPED_TRACE(testing::Message() << parent << '/' << child << mirror);
                expect_scaled_copy(plain, Played(effect, {.scale = mirror}), mirror);
            }
        }
    }
}

TEST(NodeScale, ScalesALocalEffectAndItsOffspringByAnyAmountsZeroIncluded) {
    const Effect effect = with_any_mesh(lopsided_script(in_local_space, in_local_space));
    const Played plain(effect, {});
    for (const Vec3 scale : {Vec3{3, 3, 3}, Vec3{2, -0.5F, 3}, Vec3{1, 1, 0}, Vec3{0, 0, 0}}) {
        SCOPED_TRACE(testing::Message() << scale);
        Played scaled(effect, {.scale = scale});
        expect_scaled_copy(plain, scaled, scale);
        scaled.world.teleport(scaled.instance, {});
        expect_scaled_copy(plain, scaled, {1, 1, 1});
    }
}

TEST(NodeScale, DrawsTheMirrorImageWithItsFrontFacesAndItsPictures) {
    const Vec3 mirror{-1, 1, 1};
    const Vec3 eye{600, 300, 800};
    for (const std::string look :
         {"", "billboard_origin top_left; billboard_rotation_type vertex", "accurate_facing true",
          "billboard_type oriented_self", "billboard_type perpendicular_common", "stretch 0.1",
          "renderer none; trail_time 0.3; trail_end_width 1", "renderer ribbon",
          "renderer mesh; mesh any.obj; mesh_shading 0"}) {
        SCOPED_TRACE(look);
        const Effect effect =
            with_any_mesh(lopsided_script(in_local_space + look, in_local_space + "renderer none"));
        const std::vector<Vertex> plain = Played(effect, {}).triangles(eye);
        const std::vector<Vertex> image = Played(effect, {.scale = mirror}).triangles(eye * mirror);
        ASSERT_EQ(image.size(), plain.size());
        ASSERT_GT(plain.size(), 60U);
        for (std::size_t index = 0; index < plain.size(); ++index) {
            // A mirror reverses a triangle, so its last two corners must have changed places.
            const Vertex& seen = image[index / 3 * 3 + (3 - index % 3) % 3];
            ASSERT_THAT(seen.position, near(plain[index].position * mirror, 0.01)) << index;
            ASSERT_THAT(seen.uv, IsWithin(1e-4, plain[index].uv)) << index;
        }
    }
}

TEST(NodeScale, StretchesLocalMeshesAlongAllThreeAxes) {
    const Effect effect = with_any_mesh(lopsided_script(
        in_local_space + "renderer mesh; mesh any.obj", in_local_space + "renderer none"));
    const Vec3 scale{2, 0.5F, 3};
    const std::vector<Vertex> plain = Played(effect, {}).triangles({0, 0, 900});
    const Played scaled(effect, {.scale = scale});
    const std::vector<Vertex> copy = scaled.triangles({0, 0, 900});
    const Bounds bounds = scaled.world.bounds(scaled.instance);
    ASSERT_EQ(copy.size(), plain.size());
    for (std::size_t index = 0; index < plain.size(); ++index) {
        const Vec3 corner = copy[index].position;
        ASSERT_THAT(corner, near(plain[index].position * scale, 0.01));
        ASSERT_EQ(clamp(corner, bounds.min, bounds.max), corner);
    }
}

TEST(NodeScale, WidensALocalStripByItsScaleAcrossTheStrip) {
    for (const std::string look :
         {"renderer none; trail_time 1; trail_end_width 1;", "renderer ribbon;"}) {
        for (const Vec3 scale : {Vec3{3, 3, 3}, Vec3{1, -4, 2}, Vec3{2, 0, 2}}) {
            const Played comet(effect_of(in_local_space + look + "particle_width 10;" +
                                         "emitter Point { direction 1 0 0; velocity 50 }"),
                               {.scale = scale});
            const Spread heights =
                spread_of(comet.triangles({0, 0, 1000}),
                          [](const Vertex& vertex) { return vertex.position.y; });
            EXPECT_NEAR(heights.greatest - heights.least, 10 * absolute(scale.y), 0.01) << look;
            EXPECT_GE(comet.world.bounds(comet.instance).max.y, heights.greatest);
        }
    }
}

TEST(NodeScale, KeepsASlantedStripWithinTheBounds) {
    const Played comet(effect_of(in_local_space + "renderer ribbon; particle_width 20;" +
                                 "emitter Point { direction 1 4 0; velocity 50 }"),
                       {.scale = {4, 1, 1}});
    const Bounds bounds = comet.world.bounds(comet.instance);
    for (const Vertex& vertex : comet.triangles({0, 0, 1000})) {
        ASSERT_EQ(clamp(vertex.position, bounds.min, bounds.max), vertex.position);
    }
}

TEST(NodeScale, ThatFlipsInAStepLeavesLocalOffspringWhereTheirParentsDied) {
    World world;
    const Instance one = world.spawn(read("a { quota 99; emitter Point { emission_rate 900; "
                                          "velocity 200; time_to_live 0.05; angle 180 }"
                                          "affector SubEmitter { system b } } b { quota 999; "
                                          "local_space true; emitter Point {} }")
                                         .effect("a"));
    run(world, 0.1);
    world.move(one, {.scale = {-1, 1, 1}});
    world.update(1.0 / 60);
    EXPECT_LT(
        spread_of(world.particles(one), [](const auto& p) { return length(p.position); }).greatest,
        11);
}

struct SlantedWall : RayCaster {
    void cast(std::span<const Ray> rays, std::span<RayHit> hits) noexcept override {
        for (std::size_t index = 0; index < rays.size(); ++index) {
            const float before = 40 - rays[index].from.x + rays[index].from.y;
            const float after = 40 - rays[index].to.x + rays[index].to.y;
            hits[index] = after < 0 ? RayHit{before / (before - after), {-1, 1, 0}} : RayHit{};
        }
    }
};

TEST(NodeScale, LeavesTheWorldsCollidersTheirPlaceAndTheirAngles) {
    const Obstacle wall{
        .shape = Shape::plane, .position = {40, 0, 0}, .rotation = Quat::around({0, 0, 1}, 45)};
    SlantedWall rays;
    for (const Vec3 scale : {Vec3{-1, 1, 1}, Vec3{2, 0.5F, 1}, Vec3{-4, 3, 0}, Vec3{1, -1, 7}}) {
        for (const int way : {0, 1, 2}) {
            SCOPED_TRACE(testing::Message() << scale << way);
            World world({.rays = way == 2 ? &rays : nullptr});
            world.set_obstacles({&wall, way == 1 ? 1U : 0U});
            const Effect shot = effect_of(
                in_local_space +
                burst(1, "direction 1 0 0; velocity " + std::to_string(100 / scale.x)) +
                (way == 0 ? "affector Collider { position 40 0 0; normal -1 1 0; bounce 1 }"
                          : "affector SceneCollider { bounce 1 }"));
            const Instance one = world.spawn(shot, {.scale = scale}, {.report_collisions = true});
            world.update(0.5);
            ASSERT_THAT(world.collisions(), SizeIs(1));
            EXPECT_THAT(world.collisions()[0].normal, near(normalise(Vec3{-1, 1, 0})));
            run(world, 0.5);
            EXPECT_THAT(world.particles(one).at(0).position, near({40, 60, 0}, 0.02));
            EXPECT_THAT(world.particles(one).at(0).velocity, near({0, 100, 0}, 0.02));
        }
    }
}

TEST(NodeScale, UnevenParticlesComeToRestInTheWorldsCreasesWhateverSharesTheirTile) {
    const Effect sand = effect_of(
        in_local_space + "emitter Point { position 0 9 0; angle 180; velocity 9; duration 0.3\n" +
        "emission_rate 100; time_to_live 9 } affector LinearForce {}\n"
        "affector Collider { normal 1 1 0; friction 0.5 } affector Collider { normal -1 2 0; "
        "friction 0.5 }");
    const Transform uneven{{0, 0, 0}, Quat::around({0, 1, 0}, 30), {3, 1, -0.5F}};
    World together;
    const std::array both{together.spawn(sand, uneven, {.seed = 1}),
                          together.spawn(sand, Transform{}, {.seed = 1})};
    run(together, 5);
    for (const Instance one : both) {
        World alone;
        const Instance same = alone.spawn(sand, together.transform(one), {.seed = 1});
        run(alone, 5);
        EXPECT_TRUE(alone.particles(same) == together.particles(one));
        for (const ParticleState& grain : alone.particles(same)) {
            EXPECT_GE(minimum(grain.position.y + grain.position.x,
                              2 * grain.position.y - grain.position.x),
                      0);
            EXPECT_LT(length(grain.velocity), 0.01);
        }
    }
}

TEST(NodeScale, LeavesTheWorldsFieldsTheirPlaceAndDirection) {
    for (const std::string field :
         {"Wind { velocity 100 50 0 }", "CurlNoise {}",
          "Attractor { position 30 9 0; space world }", "Vortex { position 9 0 0; space world }"}) {
        const std::string body = burst(1) + "affector " + field;
        const ParticleState plain = play_one(body, 1);
        for (const Vec3 scale : {Vec3{-1, 1, 1}, Vec3{1, 3, 1}, Vec3{0.2F, -1, 5}}) {
            const Played local(effect_of(in_local_space + body),
                               {{0, 0, 0}, Quat::around({1, 2, 3}, 50), scale});
            EXPECT_THAT(local.world.particles(local.instance).at(0).position,
                        near(plain.position, 0.01))
                << field << scale;
        }
    }
}

TEST(NodeScale, OfZeroAlongAnyAxesLeavesEveryNumberFinite) {
    const Obstacle ball{.position = {0, -9, 0}, .radius = 10};
    const std::string extras = "trail_time 0.2; accurate_facing true; affector SceneCollider {}\n"
                               "affector CurlNoise {} affector Vortex { space world }\n";
    for (int variant = 0; variant < 32; ++variant) {
        const auto bit = [&](int index) { return (variant >> index & 1) != 0; };
        World world;
        world.set_obstacles({&ball, 1});
        const Transform flat{.scale = {bit(0) ? 0.F : 1, bit(1) ? 0.F : -2, bit(2) ? 0.F : 1}};
        const Instance one =
            world.spawn(with_any_mesh(lopsided_script((bit(3) ? in_local_space : "") + extras,
                                                      bit(4) ? in_local_space : "")),
                        flat, {.report_collisions = true});
        for (int frame = 0; frame < 30; ++frame) {
            world.burst(one, 1,
                        {.position = Vec3{1, 2, 3}, .normal = {1, 1, 0}, .velocity = {1, 1, 1}});
            world.move(one, frame < 25 ? flat : Transform{});
            world.update(1.0 / 30);
            ASSERT_TRUE(is_all_finite(world, one)) << variant;
            for (const Event& hit : world.collisions()) {
                ASSERT_NEAR(length(hit.normal), 1, 1e-4) << variant;
            }
        }
        const Bounds bounds = world.bounds(one);
        EXPECT_LT(length(bounds.max - bounds.min), 3000) << variant;
    }
}

TEST(SetScale, AlsoScalesAParticlesRadiusARetracedBounceAndNotAVortexsSpin) {
    for (const std::string affectors :
         {"affector LinearForce {} affector Collider { particle_radius 2 }",
          "affector LinearForce {} affector DeflectorPlane { rebound retrace }",
          "affector Vortex { space world; lift 5 }"}) {
        const Effect effect = effect_of(burst(1, "position 3 9 0") + affectors);
        const Played plain(effect, {});
        const Played large(effect, {}, 4);
        EXPECT_THAT(large.world.particles(large.instance).at(0).position,
                    near(plain.world.particles(plain.instance).at(0).position * 4.0F, 0.01))
            << affectors;
    }
}

} // namespace
} // namespace mote::test
