// Trails, ribbons, meshes and the other ways to draw, as the draw list gives them.
#include "support/meshes.hpp"
#include "support/play.hpp"

namespace mote::test {
namespace {

const std::string small = "particle_width 2; particle_height 2;";

DrawList seen_from_front(const World& world, Vec3 centre = {0, 0, 0}) {
    DrawList list;
    list.build(world, Camera::look_at(centre + Vec3{0, 0, 1e4F}, centre));
    return list;
}

std::vector<Vertex> triangles_of(const DrawList& list, const Batch& batch) {
    std::vector<Vertex> vertices(vertex_count(batch));
    std::vector<std::uint32_t> indices(index_count(batch));
    EXPECT_EQ(write_vertices(list, batch, vertices), vertices.size());
    EXPECT_EQ(write_indices(batch, indices), indices.size());
    std::vector<Vertex> corners;
    std::ranges::transform(indices, std::back_inserter(corners),
                           [&](std::uint32_t index) { return vertices.at(index); });
    return corners;
}

/// Seen from +Z; what faces away counts below 0.
double area_of(const DrawList& list, const Batch& batch) {
    const std::vector<Vertex> corners = triangles_of(list, batch);
    double area = 0;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        area += cross(corners[first + 1].position - corners[first].position,
                      corners[first + 2].position - corners[first].position)
                    .z /
                2;
    }
    return area;
}

void expect_within_bounds(const Stage& stage, const DrawList& list) {
    const Bounds bounds = stage.world.bounds(stage.instance);
    for (const Batch& batch : list.batches()) {
        for (const Vertex& vertex : triangles_of(list, batch)) {
            ASSERT_EQ(clamp(vertex.position, bounds.min, bounds.max), vertex.position);
        }
    }
}

TEST(Case14, EveryTrailVertexLiesOnItsOwnParticlesPath) {
    const Vec3 far{1000, 1000, 0};
    for (const double fps : {7, 60, 500}) {
        Stage stage("renderer none; draw_order oldest_first; trail_time 0.4; trail_points 6; "
                    "particle_width 0.1;"
                    "emitter Point { emission_rate 400; angle 180; velocity 20; time_to_live_min "
                    "0.05; time_to_live_max 1 }",
                    {far});
        for (int look = 0; look < 3; ++look) {
            run(stage.world, 1, fps);
            const DrawList list = seen_from_front(stage.world, far);
            const Particles particles = stage.particles();
            const std::span<const Vertex> vertices = list.strip_vertices();
            ASSERT_EQ(vertices.size(), 16 * particles.size());
            for (std::size_t at = 1; at < vertices.size(); at += at % 16 == 13 ? 4 : 2) {
                const ParticleState& p = particles[at / 16];
                const float behind = vertices[at].uv.x * std::min(p.age, 0.4F);
                ASSERT_THAT((vertices[at].position + vertices[at + 1].position) * 0.5F,
                            near(p.position - p.velocity * behind, 0.01));
            }
            expect_within_bounds(stage, list);
        }
    }
}

TEST(Trail, HasItsLengthWidthAndFadeAndIsDrawnBeforeItsHead) {
    for (const std::string local : {"local_space false;", "local_space true;"}) {
        Stage stage(
            local + small +
            "trail_time 0.5; trail_width 3; trail_end_width 0.5; trail_end_colour 1 0 1 0;" +
            burst(2, "velocity 20"));
        stage.world.set_scale(stage.instance, 2);
        run(stage.world, 1.03, 100);
        const DrawList list = seen_from_front(stage.world);
        ASSERT_THAT(list.batches(), SizeIs(2));
        EXPECT_EQ(list.batches()[0].kind, Batch::Kind::strip);
        EXPECT_NEAR(area_of(list, list.batches()[0]), 2 * 20 * (12 + 6) / 2.0, 0.1);
        EXPECT_NEAR(area_of(list, list.batches()[1]), 2 * 16, 0.01);
        EXPECT_EQ(list.strip_vertices().front().colour, (Rgba{1, 1, 1, 1}));
        EXPECT_EQ(list.strip_vertices().back().colour, (Rgba{1, 0, 1, 0}));
        expect_within_bounds(stage, list);
    }
}

TEST(Ribbon, JoinsEachEmittersParticlesAndBreaksAtATeleport) {
    const std::string jet = "emitter Point { emission_rate 10; velocity 10; position 0 ";
    Stage stage(small + "renderer ribbon;" + jet + "0 0 }" + jet + "50 0 }");
    run(stage.world, 1);
    DrawList list = seen_from_front(stage.world);
    ASSERT_THAT(list.batches(), SizeIs(1));
    EXPECT_THAT(list.sprites(), IsEmpty());
    EXPECT_NEAR(std::abs(area_of(list, list.batches()[0])), 2 * 9 * 2, 0.01);
    stage.world.teleport(stage.instance, {{300, 100, 0}});
    run(stage.world, 0.5);
    list = seen_from_front(stage.world);
    EXPECT_NEAR(std::abs(area_of(list, list.batches()[0])), 2 * (9 + 4) * 2, 0.02);
    expect_within_bounds(stage, list);
}

TEST(Stretch, LengthensASpriteAlongWhatIsSeenOfItsMotion) {
    const auto sprite_for = [](const std::string& words, const std::string& direction) {
        Stage stage(small + "stretch 0.5;" + words +
                    burst(1, "velocity 20; direction " + direction));
        run(stage.world, 0.1);
        const DrawList list = seen_from_front(stage.world);
        expect_within_bounds(stage, list);
        return list.sprites().front();
    };
    EXPECT_THAT(sprite_for("", "1 0 0").up, near({6, 0, 0}));
    EXPECT_THAT(sprite_for("", "1 0 0").right, near({0, -1, 0}));
    EXPECT_THAT(sprite_for("", "0 0 1").up, near({0, 1, 0}));
    EXPECT_THAT(sprite_for("billboard_type oriented_self;", "0 3 4").up, near({0, 3.6F, 4.8F}));
}

TEST(MeshParticles, AreScaledTurnedAndShadedCopiesWithinTheBounds) {
    for (const MeshOrientation orientation :
         {MeshOrientation::tumble, MeshOrientation::upright, MeshOrientation::along_velocity}) {
        Description description =
            effect_of("particle_width 2; particle_height 3; mesh_shading 1;" +
                      burst(5, "velocity 1") +
                      "affector Rotator { rotation_range_start 90; rotation_range_end 90 }")
                .description();
        description.renderer = Look::mesh;
        EXPECT_THAT(compile(description).reason(), HasSubstr("'mesh' is missing"));
        description.mesh = cube(1);
        description.mesh_orientation = orientation;
        Stage stage(burst(0));
        stage.instance = stage.world.spawn(*compile(description));
        stage.world.update(1e-6);
        const DrawList list = seen_from_front(stage.world);
        const Sprite& first = list.sprites().front();
        EXPECT_NEAR(length(cross(first.right, first.up)), 6, 1e-4);
        if (orientation != MeshOrientation::tumble) {
            EXPECT_THAT(first.up, near(orientation == MeshOrientation::upright ? Vec3{0, 3, 0}
                                                                               : Vec3{3, 0, 0}));
        } else {
            EXPECT_GT(length(first.up - list.sprites().back().up), 0.1);
        }
        const std::vector<Vertex> corners = triangles_of(list, list.batches().front());
        double volume = 0;
        for (std::size_t at = 0; at < corners.size(); at += 3) {
            volume += dot(corners[at].position,
                          cross(corners[at + 1].position, corners[at + 2].position)) /
                      6;
        }
        EXPECT_NEAR(volume, 5 * 8 * 12, 0.01);
        EXPECT_NEAR(spread_of(corners, [](const Vertex& v) { return v.colour.r; }).mean, 0.5, 1e-4);
        expect_within_bounds(stage, list);
    }
}

TEST(DrawOrder, CanBeByAgeEitherWay) {
    for (const std::string order : {"oldest_first", "newest_first"}) {
        Stage stage(
            "draw_order " + order +
            "; emitter Point { emission_rate 900; time_to_live_min 0.1; time_to_live_max 1 }");
        run(stage.world, 1);
        const DrawList list = seen_from_front(stage.world);
        EXPECT_EQ(std::ranges::is_sorted(list.sprites(), std::less{}, &Sprite::id),
                  order == "oldest_first");
        EXPECT_EQ(std::ranges::is_sorted(list.sprites(), std::greater{}, &Sprite::id),
                  order == "newest_first");
    }
}

TEST(PremultipliedAlpha, MultipliesColourAndSetsTheBlend) {
    Stage stage("premultiplied_alpha true;" + burst(1, "colour 4 1 0 0.25"));
    run(stage.world, 0.1);
    const DrawList list = seen_from_front(stage.world);
    EXPECT_EQ(list.sprites().front().colour, (Rgba{1, 0.25F, 0, 0.25F}));
    EXPECT_EQ(list.batches().front().material->blend,
              (Blend{BlendFactor::one, BlendFactor::one_minus_src_alpha}));
}

TEST(FrameBlending, GivesCellsAFractionExceptPastTheEndOfALife) {
    const std::string body =
        "texture_sheet_size 2 4;" + burst(1, "time_to_live 4") +
        "affector TextureAnimator { texcoord_start 2; texcoord_count 4; blend true;";
    EXPECT_NEAR(play_one(body + "}", 1.25).cell, 3.25, 1e-3);
    EXPECT_EQ(play_one(body + "}", 3.5).cell, 5);
    EXPECT_NEAR(play_one(body + "duration 4 }", 3.5).cell, 5.5, 1e-3);
}

TEST(Ribbon, JoinsLoneBurstsAndBreaksWhereAPausedSourceWasMoved) {
    const auto strip_size = [](const World& world) {
        DrawList list;
        list.build(world, Camera::look_at({0, 0, 500}, {0, 0, 0}));
        return list.strip_vertices().size();
    };
    // Two vertices for each knot, and two more for each piece.
    Stage fired("renderer ribbon; emitter Point { emission_rate 0; velocity 0 }");
    for (int step = 0; step < 10; ++step) {
        fired.world.burst(fired.instance, 1, {.position = Vec3{to_float(step), 0, 0}});
        fired.world.update(0.1);
    }
    EXPECT_EQ(strip_size(fired.world), 22U);

    Stage paused("renderer ribbon; emitter Point { emission_rate 10; direction 0 1 0 }");
    run(paused.world, 1, 10);
    paused.world.set_paused(paused.instance, true);
    paused.world.move(paused.instance, {{50, 0, 0}});
    paused.world.update(0.1);
    paused.world.set_paused(paused.instance, false);
    run(paused.world, 1, 10);
    EXPECT_EQ(strip_size(paused.world), 44U);
}

TEST(Heading, IsKeptAtRestByAllThatIsDrawnAlongTheVelocity) {
    const std::string shot = burst(1, "position 0 1 0; direction 1 0 0; velocity 100");
    for (const std::string brake :
         {"affector Drag { rate 40 }", "affector Wind { velocity 0 0 0; rate 40 }",
          "affector Collider { position 9 0 0; normal -1 0 0; bounce 0 }",
          "affector DeflectorPlane { plane_point 9 0 0; plane_normal -1 0 0; bounce 0 }"}) {
        for (const int look : {0, 1, 2, 3}) {
            Description arrow = effect_of(shot + brake).description();
            arrow.billboard = {.type = look == 0   ? BillboardType::oriented_self
                                       : look == 1 ? BillboardType::perpendicular_self
                                                   : BillboardType::point,
                               .stretch = look == 2 ? 0.1F : 0};
            arrow.renderer = look == 3 ? Look::mesh : Look::billboard;
            arrow.mesh = cube(1);
            arrow.mesh_orientation = MeshOrientation::along_velocity;
            World world;
            const Instance one = world.spawn(*compile(arrow));
            run(world, 3);
            ASSERT_EQ(length(world.particles(one).at(0).velocity), 0);
            DrawList list;
            list.build(world, Camera::look_at({0, 0, 500}, {0, 0, 0}));
            const Sprite sprite = list.sprites()[0];
            EXPECT_THAT(normalise(look == 1 ? cross(sprite.right, sprite.up) : sprite.up),
                        near({1, 0, 0}))
                << brake << look;
        }
    }
}

} // namespace
} // namespace mote::test
