// The shapes of trails and ribbons, and trails that outlive their particles.
#include "support/play.hpp"
#include "support/thread_jobs.hpp"

#include <mote/core/maths.hpp>

namespace mote::test {
namespace {

const Camera strip_camera = Camera::look_at({0, 0, 1e5F}, {0, 0, 0}, {.farthest = 1e6F});

/// One for each point of a single strip.
struct CrossSection {
    Vec3 middle;
    /// From the edge where V is 1 to the edge where it is 0.
    Vec3 across;
    float u;
    Rgba colour;
};

std::vector<CrossSection> cross_sections(const World& world) {
    DrawList list;
    list.build(world, strip_camera);
    const std::span<const Vertex> vertices = list.strip_vertices();
    std::vector<CrossSection> sections;
    for (std::size_t index = 1; index + 2 < vertices.size(); index += 2) {
        const Vertex& top = vertices[index];
        const Vertex& bottom = vertices[index + 1];
        sections.push_back({(top.position + bottom.position) * 0.5F, top.position - bottom.position,
                            top.uv.x, top.colour});
    }
    return sections;
}

Quat about_z(float degrees) {
    const Vec2 half = unit_circle(degrees / 720);
    return {0, 0, half.y, half.x};
}

TEST(Strips, AStyledTrailHasThePointsOfAPlainOne) {
    const std::string body = "particle_width 4; trail_time 0.5; trail_end_width 0.5; affector "
                             "LinearForce { force_vector 0 -90 0 }\n" +
                             burst(1, "velocity 50");
    Stage plain(body);
    Stage styled(body + "; trail_uv stretch");
    for (Stage* stage : {&plain, &styled}) {
        run(stage->world, 0.72, 50);
    }
    const std::vector<CrossSection> expected = cross_sections(plain.world);
    const std::vector<CrossSection> got = cross_sections(styled.world);
    ASSERT_EQ(got.size(), expected.size());
    for (std::size_t index = 1; index < got.size(); ++index) {
        EXPECT_THAT(got[index].middle, near(expected[index].middle));
        EXPECT_THAT(got[index].across, near(expected[index].across, 1e-3));
        EXPECT_THAT(got[index].colour, near_colour(expected[index].colour));
    }
    EXPECT_EQ(got.front().u, 0);
    EXPECT_FLOAT_EQ(got.back().u, 1);
    EXPECT_GT(got[6].u, expected[6].u + 0.02) << "the head is the faster end";
}

TEST(Strips, TilesAndKeysGoByLengthAndScaleWithTheEffect) {
    for (const char* space : {"false", "true"}) {
        Stage stage("local_space " + std::string(space) +
                    "; particle_width 4; trail_time 1; trail_points 5; trail_uv tile; "
                    "trail_tile_length 20\n"
                    "trail_width_key 0 0; trail_width_key 0.5 2; trail_width_key 1 1; "
                    "trail_colour_key 0 1 0 0; trail_colour_key 1 0 0 1\n" +
                    burst(1, "velocity 100"));
        stage.world.set_scale(stage.instance, 3);
        run(stage.world, 2, 64);
        const std::vector<CrossSection> sections = cross_sections(stage.world);
        ASSERT_THAT(sections, SizeIs(5));
        EXPECT_NEAR(sections.back().u, 5, 1e-4);
        EXPECT_NEAR(length(sections[2].across), 24, 1e-3);
        EXPECT_THAT(sections[1].colour, near_colour({0.75F, 0, 0.25F, 1}));
    }
}

/// The source turns a quarter in a second, and its blade lies along its X.
TEST(Strips, ASlashLiesAlongTheBladeAsItWasAtEachPoint) {
    const std::string ribbon =
        "renderer ribbon; ribbon_facing source; ribbon_axis 1 0 0; particle_width 10\n"
        "emitter Point { position 50 0 0; velocity 0; emission_rate 16 }";
    const std::string trail = "renderer none; trail_time 0.9; trail_facing source; trail_axis 1 0 "
                              "0; trail_end_width 1; particle_width 10\n"
                              "affector Code { on_birth { position = to_world(vec3(50, 0, 0)) }; "
                              "on_step { position = to_world(vec3(50, 0, 0)) } }\n" +
                              burst(1);
    for (const std::string& body :
         {ribbon, trail, ribbon + "; ribbon_segments 4", trail + "; trail_segments 4"}) {
        for (const float mirror : {1.0F, -1.0F}) {
            Stage stage(body, {.scale = {mirror, 1, 1}});
            for (int step = 1; step <= 60; ++step) {
                stage.world.move(stage.instance, {.rotation = about_z(1.5F * to_float(step)),
                                                  .scale = {mirror, 1, 1}});
                stage.world.update(1.0 / 60);
            }
            const std::vector<CrossSection> sections = cross_sections(stage.world);
            ASSERT_GT(sections.size(), 10U);
            EXPECT_GT(length(sections.front().middle - sections.back().middle), 60);
            for (const CrossSection& section : sections) {
                EXPECT_THAT(section.across, near(section.middle / 5.0F, 0.08)) << body;
            }
        }
    }
}

TEST(Strips, CurvesPassThroughThePointsFollowACircleAndStayInBounds) {
    Stage stage("renderer ribbon; ribbon_segments 4; particle_width 0\n"
                "affector Code { on_birth { position = 100 * vec3(cos(id * pi / 4 + 0.4), sin(id * "
                "pi / 4 + 0.4), 0) } }\n" +
                burst(9));
    stage.world.update(0.1);
    const std::vector<CrossSection> sections = cross_sections(stage.world);
    ASSERT_THAT(sections, SizeIs(33));
    const Bounds bounds = stage.world.bounds(stage.instance);
    for (std::size_t index = 4; index <= 28; ++index) {
        // A straight line would be at 92.4 in its middle.
        EXPECT_NEAR(length(sections[index].middle), 100, index % 4 == 0 ? 0.01 : 1.2);
        EXPECT_EQ(clamp(sections[index].middle, bounds.min, bounds.max), sections[index].middle);
    }
}

TEST(Strips, AnOutlivingTrailRunsIntoItsEndAndThenTheEffectFinishes) {
    Stage stage("renderer none; particle_width 1; trail_time 1; trail_outlives true\n" +
                burst(1, "velocity 64; time_to_live 0.5"));
    run(stage.world, 1.25, 64);
    EXPECT_EQ(stage.counts().live, 0U);
    EXPECT_EQ(stage.counts().died, 1U);
    EXPECT_FALSE(stage.world.finished(stage.instance));
    stage.world.shift_origin({100, 0, 0});
    const std::vector<CrossSection> sections = cross_sections(stage.world);
    EXPECT_THAT(sections.front().middle, near({-68, 0, 0}));
    EXPECT_THAT(sections.back().middle, near({-84, 0, 0}));
    EXPECT_LE(stage.world.bounds(stage.instance).min.x, -84);
    EXPECT_GE(stage.world.bounds(stage.instance).max.x, -68);

    Snapshot snapshot;
    stage.world.save(snapshot);
    run(stage.world, 0.25, 64);
    EXPECT_TRUE(stage.world.finished(stage.instance));
    EXPECT_THAT(cross_sections(stage.world), IsEmpty());
    stage.world.restore(snapshot);
    EXPECT_THAT(cross_sections(stage.world).back().middle, near({-84, 0, 0}));
}

TEST(Strips, OutlivingTrailsAreLimitedAndDoNotDependOnThreads) {
    const auto vertices = [](const std::string& words, JobSystem* jobs) {
        World world({.jobs = jobs});
        world.spawn(
            effect_of("renderer none; trail_points 2; trail_outlives true; sorted true; " + words));
        run(world, 0.5, 20);
        DrawList list;
        list.build(world, strip_camera);
        std::vector<Vec3> places;
        std::ranges::transform(list.strip_vertices(), std::back_inserter(places),
                               &Vertex::position);
        return places;
    };
    EXPECT_THAT(vertices("quota 5; trail_time 9; emitter Point { emission_rate 400; time_to_live "
                         "0.02; velocity 9 }",
                         nullptr)
                        .size() /
                    8,
                testing::AllOf(testing::Ge(20U), testing::Le(25U)));
    const std::string many = "trail_time 0.2; emitter Point { emission_rate 40000; angle 90; "
                             "velocity 50; time_to_live 0.2 }";
    ThreadJobs jobs(3);
    const std::vector<Vec3> alone = vertices(many, nullptr);
    EXPECT_GT(alone.size(), 8 * 14000U);
    EXPECT_TRUE(alone == vertices(many, &jobs));
}

} // namespace
} // namespace mote::test
