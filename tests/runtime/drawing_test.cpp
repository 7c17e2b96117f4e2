#include "support/play.hpp"

#include <set>

namespace mote::test {
namespace {

const Camera front = Camera::look_at({0, 0, 100}, {0, 0, 0}, {.field_of_view = 120});

std::vector<Vertex> vertices_of(const World& world, const Camera& camera) {
    DrawList list;
    list.build(world, camera);
    std::vector<Vertex> vertices(4 * list.sprites().size());
    for (const Batch& batch : list.batches()) {
        EXPECT_EQ(write_vertices(list, batch, std::span(vertices).subspan(4 * batch.first)),
                  4 * batch.count);
    }
    return vertices;
}

/// Of one particle, 2 wide and 4 high, that has not yet moved from where it was born.
std::vector<Vertex> quad(const std::string& system, const std::string& emitter = "",
                         const Camera& camera = front, const Transform& at = {}) {
    Stage stage("particle_width 2; particle_height 4;" + burst(1, emitter) + system, at);
    stage.world.update(1e-9);
    return vertices_of(stage.world, camera);
}

/// Top left, top right and bottom left; the fourth must complete the parallelogram.
void expect_corners(const std::vector<Vertex>& vertices, Vec3 top_left, Vec3 top_right,
                    Vec3 bottom_left) {
    ASSERT_THAT(vertices, SizeIs(4));
    EXPECT_THAT(vertices[0].position, near(top_left));
    EXPECT_THAT(vertices[1].position, near(top_right));
    EXPECT_THAT(vertices[2].position, near(bottom_left));
    EXPECT_THAT(vertices[3].position, near(top_right + bottom_left - top_left));
}

TEST(Billboard, EachTypeHasItsAxes) {
    expect_corners(quad(""), {-1, 2, 0}, {1, 2, 0}, {-1, -2, 0});
    expect_corners(quad("", "", Camera::look_at({50, 0, 0}, {0, 0, 0})), {0, 2, 1}, {0, 2, -1},
                   {0, -2, 1});
    expect_corners(quad("billboard_type oriented_common; common_direction 2 0 0"), {4, 1, 0},
                   {4, -1, 0}, {-4, 1, 0});
    expect_corners(quad("billboard_type oriented_self", "velocity 9; direction 0 -1 0"), {1, -2, 0},
                   {-1, -2, 0}, {1, 2, 0});
    expect_corners(
        quad("billboard_type perpendicular_common; common_direction 0 1 0; common_up_vector 0 0 3"),
        {3, 0, 6}, {-3, 0, 6}, {3, 0, -6});
    expect_corners(quad("billboard_type perpendicular_self", "velocity 9"), {0, 2, 1}, {0, 2, -1},
                   {0, -2, 1});
    expect_corners(quad("billboard_type oriented_self"), {0, 0, 0}, {0, 0, 0}, {0, 0, 0});
}

TEST(Billboard, AccurateFacingTurnsToTheEye) {
    // The eye is at (0, 0, 100), so from (75, 0, 0) its right is (0.8, 0, 0.6).
    expect_corners(quad("accurate_facing true", "position 75 0 0"), {74.2F, 2, -0.6F},
                   {75.8F, 2, 0.6F}, {74.2F, -2, -0.6F});
}

TEST(Billboard, EachOriginPutsItsPointOnTheParticle) {
    const std::array names{"top_left",     "top_center",  "top_right",     "center_left", "center",
                           "center_right", "bottom_left", "bottom_center", "bottom_right"};
    for (int index = 0; index < 9; ++index) {
        const Vec3 top_left{-to_float(index % 3), 2 * to_float(index / 3), 0};
        expect_corners(
            quad(std::string("billboard_origin ") + names.at(static_cast<std::size_t>(index))),
            top_left, top_left + Vec3{2, 0, 0}, top_left - Vec3{0, 4, 0});
    }
}

constexpr const char* quarter_turn =
    "affector Rotator { rotation_range_start 90; rotation_range_end 90 }";

TEST(Billboard, VertexRotationTurnsTheQuadClockwiseAboutItsOrigin) {
    const std::vector<Vertex> vertices =
        quad(std::string("billboard_rotation_type vertex; billboard_origin bottom_left;") +
             quarter_turn);
    expect_corners(vertices, {4, 0, 0}, {4, -2, 0}, {0, 0, 0});
    EXPECT_EQ(vertices[1].uv, (Vec2{1, 0}));
}

TEST(Billboard, TexcoordRotationTurnsThePictureAnticlockwise) {
    const std::vector<Vertex> vertices = quad(quarter_turn);
    expect_corners(vertices, {-1, 2, 0}, {1, 2, 0}, {-1, -2, 0});
    EXPECT_EQ(vertices[0].uv, (Vec2{1, 0}));
    EXPECT_EQ(vertices[1].uv, (Vec2{1, 1}));
}

TEST(Billboard, SheetCellsRunAlongTheRows) {
    const std::vector<Vertex> vertices = quad(
        "texture_sheet_size 2 4; affector TextureAnimator { texcoord_start 6; texcoord_count 1 }");
    EXPECT_EQ(vertices.at(0).uv, (Vec2{0.5F, 0.5F}));
    EXPECT_EQ(vertices.at(3).uv, (Vec2{0.75F, 1}));
}

TEST(Billboard, LocalSpaceScalesTheQuadAndStillFacesTheCamera) {
    expect_corners(quad("local_space true", "position 1 0 0", front,
                        {{0, 5, 0}, Quat::around({0, 1, 0}, 90), {3, 2, 5}}),
                   {-5, 9, -3}, {5, 9, -3}, {-5, 1, -3});
}

TEST(Billboard, PointsHaveTheirMaterialsSizeOnScreen) {
    Description description =
        effect_of("point_rendering true; billboard_origin top_left;" + burst(1)).description();
    Camera camera = Camera::look_at({0, 0, 100}, {0, 0, 0}, {.field_of_view = 90});
    camera.viewport_height = 400;
    for (const auto& [points, half] :
         {std::pair(PointSize{8}, 2.0F), std::pair(PointSize{2, true}, 20.0F)}) {
        description.material.points = points;
        World world;
        world.spawn(*compile(description));
        world.update(0.1);
        expect_corners(vertices_of(world, camera), {-half, half, 0}, {half, half, 0},
                       {-half, -half, 0});
    }
}

TEST(Bounds, HoldEveryCornerAndLittleMore) {
    for (const std::string type : {"point", "oriented_common", "oriented_self",
                                   "perpendicular_common", "perpendicular_self"}) {
        for (const char* more :
             {"billboard_origin top_left", "local_space true; accurate_facing true",
              "billboard_rotation_type vertex"}) {
            Stage stage(
                "particle_width 3; particle_height 7; common_direction 1 2 0; billboard_type " +
                    type + ";" + more +
                    "; emitter Box { angle 180; emission_rate 900; velocity 30; time_to_live_min "
                    "0.1; time_to_live_max 0.9 }"
                    "affector Scaler { rate 4 }; affector Rotator { rotation_range_end 360 }",
                {{9, -4, 2}, Quat::around({1, 1, 0}, 50), {1, 0.5F, 2}});
            stage.world.set_scale(stage.instance, 0.5F);
            run(stage.world, 1);
            const Bounds bounds = stage.world.bounds(stage.instance);
            Bounds corners;
            for (const Vertex& vertex :
                 vertices_of(stage.world, Camera::look_at({300, 200, 400}, {0, 0, 0}))) {
                corners.include({vertex.position, vertex.position});
            }
            EXPECT_EQ(minimum(bounds.min, corners.min), bounds.min) << type << ' ' << more;
            EXPECT_EQ(maximum(bounds.max, corners.max), bounds.max) << type << ' ' << more;
            EXPECT_LT(length(bounds.max - bounds.min), 2 * length(corners.max - corners.min));
        }
    }
}

TEST(Bounds, LetGoOfTheDead) {
    Stage stage("particle_width 0; particle_height 0;" +
                burst(9, "position 500 0 0; time_to_live 0.5") + burst(2, "position 1 2 3"));
    run(stage.world, 0.5, 8);
    EXPECT_THAT(stage.world.bounds(stage.instance).min, near({1, 2, 3}));
    EXPECT_THAT(stage.world.bounds(stage.instance).max, near({1, 2, 3}));
}

// Case 8.
TEST(Order, SortedIsAPermutationFromFarToNear) {
    const Vec3 eye{900, 500, 1200};
    for (const int count : {0, 1, 7328, 65537}) {
        for (const std::string more : {"", "local_space true", "accurate_facing true"}) {
            Stage stage("sorted true;" + more + "; emitter Box { duration -1; emission_rate " +
                            std::to_string(count) + " }",
                        {{5, 6, 7}, Quat::around({1, 2, 3}, 70), {4, 0.25F, 1}});
            stage.world.update(0.1);
            DrawList list;
            list.build(stage.world, Camera::look_at(eye, {0, 0, 0}));
            std::set<std::uint32_t> ids;
            float last = Bounds::endless;
            for (const Sprite& sprite : list.sprites()) {
                const float depth = more.starts_with("accurate")
                                        ? length(sprite.centre - eye)
                                        : dot(eye - sprite.centre, normalise(eye));
                ASSERT_LE(depth, last + 1e-3F) << count << more;
                last = depth;
                ids.insert(sprite.id);
            }
            EXPECT_THAT(ids, SizeIs(count));
            EXPECT_THAT(list.sprites(), SizeIs(count));
        }
    }
}

Effect blended(const std::string& body) {
    Description description = effect_of(body).description();
    description.material.blend = {BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha};
    return *compile(description);
}

TEST(Order, IsOldestFirstWhereItShowsAndAmongEqualDepths) {
    const std::string flat =
        burst(2) +
        "emitter Point { emission_rate 30000; time_to_live_min 0.017; time_to_live_max 0.05 }";
    for (const Effect& effect : {blended(flat), effect_of("sorted true;" + flat)}) {
        World world;
        const Instance instance = world.spawn(effect);
        run(world, 12);
        DrawList list;
        list.build(world, front);
        EXPECT_TRUE(std::ranges::equal(list.sprites(), world.particles(instance), {}, &Sprite::id,
                                       &ParticleState::id));
    }
}

TEST(Order, InstancesGoFromFarToNearInAsFewBatchesAsThatAllows) {
    const Effect smoke = blended(burst(2));
    const Effect fire = effect_of(burst(3));
    const Effect sparks = effect_of(burst(5));
    World world;
    for (const auto& [effect, z] : {std::pair(fire, -10),
                                    {smoke, 0},
                                    {smoke, -40},
                                    {sparks, -20},
                                    {fire, -30},
                                    {smoke, -50}}) {
        world.spawn(effect, Vec3{0, 0, to_float(z)});
    }
    world.update(0.1);
    DrawList list;
    list.build(world, front);
    std::vector<std::size_t> counts;
    for (const Batch& batch : list.batches()) {
        counts.push_back(batch.count);
    }
    EXPECT_THAT(counts, ElementsAre(4, 6, 5, 2));
    EXPECT_EQ(list.sprites().front().centre.z, -50);
    EXPECT_EQ(list.batches()[2].system, &sparks.description());
}

TEST(DrawList, CullsInstancesAndOnRequestEachSprite) {
    const std::string wide = "particle_width 2; particle_height 2;" + burst(3) +
                             burst(4, "position 900 0 0") + burst(1, "position 173.9 0 0");
    World world;
    world.spawn(effect_of("cull_each true;" + wide));
    world.spawn(effect_of(wide));
    world.spawn(effect_of(wide), Vec3{0, 0, 500});
    world.update(0.1);
    DrawList list;
    list.build(world, front);
    EXPECT_THAT(list.sprites(), SizeIs(4 + 8));
    EXPECT_EQ(list.batches()[1].first, 4U);
    EXPECT_EQ(list.sprites()[11].id, 7U);
}

TEST(DrawList, WritesIntoTheCallersMemoryAndNoFurther) {
    Stage stage(burst(5, "colour 1 1 0.5"));
    stage.world.set_tint(stage.instance, {0, 1, 0.5F, 1});
    stage.world.spawn(effect_of(burst(6)));
    stage.world.update(0.1);
    std::vector<Sprite> memory(12, Sprite{{}, 0, {}, 0, {}, 777, {}});
    DrawList list;
    list.build(stage.world, front, std::span(memory).first(10));
    EXPECT_EQ(list.sprites().data(), memory.data());
    EXPECT_THAT(list.sprites(), SizeIs(5));
    EXPECT_EQ(memory[4].colour, (Rgba{0, 1, 0.25F, 1}));
    EXPECT_EQ(memory[5].id, 777U);
}

TEST(DrawList, AnimatedTexturesTakeTurns) {
    Description description = effect_of(burst(1)).description();
    description.material.frames.resize(4);
    description.material.animation_duration = 2;
    World world;
    world.spawn(*compile(description));
    world.update(3.1);
    DrawList list;
    list.build(world, front);
    EXPECT_EQ(list.batches()[0].frame, 2U);
}

TEST(Order, WithNoPerspectiveGoesByDepthForSpritesAndForInstances) {
    Camera flat = Camera::look_at({0, 0, 100}, {0, 0, 0});
    flat.projection = identity_matrix;
    flat.projection[0] = flat.projection[5] = 1e-3F;
    for (const std::string look :
         {"billboard_type perpendicular_common;", "accurate_facing true;"}) {
        Description cards =
            effect_of("sorted true;" + look + burst(1, "position 90 0 10") + burst(1))
                .description();
        cards.material.blend = {BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha};
        World world;
        world.spawn(*compile(cards), Vec3{300, 0, 30});
        world.spawn(*compile(cards));
        world.update(0.1);
        DrawList list;
        list.build(world, flat);
        std::vector<float> depths;
        for (const Sprite& sprite : list.sprites()) {
            depths.push_back(sprite.centre.z);
            EXPECT_THAT(normalise(cross(sprite.right, sprite.up)), near({0, 0, 1})) << look;
        }
        EXPECT_THAT(depths, ElementsAre(0, 10, 30, 40)) << look;
    }
}

} // namespace
} // namespace mote::test
