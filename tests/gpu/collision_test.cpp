#include "gpu/twins.hpp"
#include "support/meshes.hpp"

#include <mote/behaviours/collider.hpp>
#include <mote/gl/simulator.hpp>

namespace mote::test {
namespace {

const std::string rain =
    "emitter Box { width 150; height 150; depth 1; position 0 130 0; direction 0 -1 0; angle 20; "
    "emission_rate 300; velocity_min 10; velocity_max 400; time_to_live 4 }; "
    "affector LinearForce { force_vector 0 -400 0 }; ";

/// Whether a particle bounces or rests can turn on the last bit, and then its path is another.
double strays_for(Driver driver) {
    return driver == Driver::inexact ? 0.1 : 0;
}

Grid<float> hills() {
    std::vector<float> heights;
    heights.reserve(std::size_t{70} * 70);
    for (int point = 0; point < 70 * 70; ++point) {
        heights.push_back(0.5F + 0.25F * unit_circle(to_float(point % 70) / 35).x +
                          0.25F * unit_circle(to_float(point / 70) / 50).y);
    }
    return {{70, 1, 70}, {0, 0, 0}, {1, 0, 1}, heights};
}

float deepest_of(const Particles& particles, const std::function<float(Vec3)>& depth_at) {
    return static_cast<float>(spread_of(particles, [&](const ParticleState& one) {
                                  return depth_at(one.position);
                              }).greatest);
}

float depth_in_box(Vec3 point, Vec3 half) {
    const Vec3 room = half - absolute(point);
    return std::min({room.x, room.y, room.z});
}

TEST_P(Twins, NothingLeaksThroughACollider) {
    start(rain + "affector DeflectorPlane { plane_point -70 0 0; plane_normal 1 1 0; bounce 0.3 }; "
                 "affector Collider { bounce 0.3; friction 0.2 }; "
                 "affector Collider { shape sphere; radius 30; position 0 20 0 }; "
                 "affector Collider { shape box; size 40 40 40; position 55 10 0; bounce 0 }; "
                 "affector Collider { shape capsule; radius 10; size 20 100 20; position 0 60 50; "
                 "rotation 0 0 90 }");
    for (int round = 0; round < 10; ++round) {
        play(0.2);
        EXPECT_LE(deepest_of(gpu.particles(instance),
                             [](Vec3 p) {
                                 const Vec3 from_core = p - Vec3{clamp(p.x, -40.0F, 40.0F), 60, 50};
                                 return std::max({-p.y, -(p.x + 70 + p.y) - 1e-4F,
                                                  30 - length(p - Vec3{0, 20, 0}),
                                                  depth_in_box(p - Vec3{55, 10, 0}, {20, 20, 20}),
                                                  10 - length(from_core)});
                             }),
                  0);
    }
    expect_same_particles(0.01F, strays_for(GetParam()));
}

TEST_P(Twins, NothingLeaksThroughAGrid) {
    Description description = effect_of(rain).description();
    description.affectors.push_back(
        Collider{.shape = Shape::height_field, .size = {300, 20, 300}, .grid = hills()});
    description.affectors.push_back(Collider{.shape = Shape::distance_grid,
                                             .position = {0, 60, 0},
                                             .grid = *distance_grid(cube(25), 20)});
    start(*compile(description));
    play(1.5);
    expect_same_particles(0.01F, strays_for(GetParam()));
    const Grid<float> heights = hills();
    const detail::GridReader<float> ground(heights, {-150, -10, -150}, {150, 10, 150});
    // The distance grid rounds the cube's edges by a part of a cell.
    EXPECT_LE(deepest_of(gpu.particles(instance),
                         [&](Vec3 p) {
                             return std::max(20 * ground.at(p) - p.y,
                                             depth_in_box(p - Vec3{0, 60, 0}, {23, 23, 23}));
                         }),
              0);
}

TEST_P(Twins, TheHostsObstaclesStopParticlesAsTheyMoveAndSpin) {
    start(rain + "affector SceneCollider { bounce 0.4; friction 0.1; particle_radius 1 }");
    const auto ball_at = [](double now) { return Vec3{static_cast<float>(now) * 60 - 50, 30, 0}; };
    play(1.5, [&](World& world, double now) {
        std::vector<Obstacle> obstacles{
            {.shape = Shape::plane},
            {.position = ball_at(now), .radius = 25, .velocity = {60, 0, 0}},
            {.shape = Shape::box,
             .position = {0, 70, 50},
             .rotation = Quat::around({0, 0, 1}, static_cast<float>(now) * 90),
             .size = {70, 6, 40},
             .spin = {0, 0, 90}}};
        for (int index = 0; index < (now < 0.7 ? 5 : 30); ++index) {
            obstacles.push_back({.position = {to_float(index) * 5 - 70, 20, -50},
                                 .radius = 4,
                                 .velocity = {0, 1e-3F, 0}});
        }
        world.set_obstacles(obstacles);
    });
    expect_same_particles(0.01F, strays_for(GetParam()));
    EXPECT_LE(deepest_of(gpu.particles(instance),
                         [&](Vec3 p) { return std::max(1 - p.y, 26 - length(p - ball_at(time))); }),
              0);
}

TEST_P(OneDriver, ADyingParticleMeetsAMovingObstacleAsOnTheCpu) {
    start("emitter Point { duration -1; emission_rate 500; direction 0 1 0; velocity_min 0; "
          "velocity_max 300; "
          "time_to_live_min 0.05; time_to_live_max 0.5 }; affector SceneCollider {}",
          {}, {.report_deaths = true});
    std::map<const World*, std::map<std::uint32_t, float>> heights;
    for (int step = 0; step < 6; ++step) {
        play(
            0.1,
            [](World& world, double now) {
                world.set_obstacles(
                    std::array{Obstacle{.shape = Shape::box,
                                        .position = {0, 90 - 100 * static_cast<float>(now), 0},
                                        .size = {200, 30, 200},
                                        .velocity = {0, -100, 0}}});
            },
            10);
        both([&](World& world) {
            for (const Event& death : world.deaths()) {
                heights[&world][death.id] = death.position.y;
            }
        });
    }
    ASSERT_THAT(heights[&cpu], SizeIs(500));
    for (const auto& [id, height] : heights[&cpu]) {
        ASSERT_NEAR(heights[&gpu][id], height, 0.01) << id;
    }
}

TEST_P(OneDriver, AnObstaclesGridCanBeReplaced) {
    start(rain + "affector SceneCollider {}");
    for (const float height : {10.0F, 40.0F}) {
        const Grid<float> flat({70, 1, 70}, {0, 0, 0}, {1, 0, 1},
                               std::vector<float>(std::size_t{70} * 70, height));
        both([&](World& world) {
            world.set_obstacles(std::array{
                Obstacle{.shape = Shape::height_field, .size = {300, 1, 300}, .grid = flat}});
        });
        play(0.7);
        expect_same_particles();
        both([&](World& world) { world.set_obstacles({}); });
    }
}

TEST_P(OneDriver, ALocalEffectMeetsTheWorldUnderAnyScale) {
    start("local_space true; " + rain +
          "affector Collider { shape sphere; radius 60; friction 0.1 }");
    for (const Vec3 scale : {Vec3{1, 1, 1}, Vec3{2, 1, -0.5F}}) {
        play(0.6, [&](World& world, double now) {
            const auto t = static_cast<float>(now);
            world.move(instance, {{t * 20, 0, 0}, Quat::around({0, 1, 0}, t * 50), scale});
        });
        expect_same_particles(2e-3F, 0.03);
    }
}

class DepthScene {
public:
    /// A floor at a height of 0 that reaches 100 from the origin, and a wall that hides its left
    /// half.
    explicit DepthScene(const Camera& camera) {
        glGenTextures(1, &texture);
        World world;
        for (const char* facing :
             {"common_direction 0 1 0; common_up_vector 0 0 1; particle_width 200; particle_height "
              "200; emitter Point { position 0 0 0",
              "common_direction 0 0 1; common_up_vector 0 1 0; particle_width 100; particle_height "
              "60; emitter Point { position -50 100 150"}) {
            Description slab = effect_of(std::string("billboard_type perpendicular_common; ") +
                                         facing + "; emission_rate 1; duration -1; velocity 0 }")
                                   .description();
            slab.material = {.depth_write = true, .culling = Culling::none};
            world.spawn(*compile(slab));
        }
        world.update(0.01);
        glDepthMask(GL_TRUE);
        Canvas::clear({0, 0, 0});
        gl::Renderer::create()->draw(world, camera);
        glBindTexture(GL_TEXTURE_2D, texture);
        glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, 0, 0, Rig::width, Rig::height, 0);
    }
    ~DepthScene() { glDeleteTextures(1, &texture); }
    DepthScene(const DepthScene&) = delete;
    DepthScene& operator=(const DepthScene&) = delete;

    GLuint texture = 0;
};

TEST_P(OneDriver, ParticlesLandOnWhatTheDepthBufferShows) {
    const Effect drops =
        effect_of("simulation gpu; emitter Line { from -190 30 0; to 190 30 0; emission_rate 400; "
                  "duration -1; velocity 0; "
                  "time_to_live 9 }; affector LinearForce { force_vector 0 -300 0 }; "
                  "affector SceneCollider { bounce 0.3; friction 1; depth_thickness 10 }");
    Camera flat = Camera::look_at({0, 300, 450}, {0, 0, 0});
    flat.projection = Camera::orthographic({0, 0}, {500, 375}).projection;
    for (const Camera& seen_by :
         {Camera::look_at({0, 300, 450}, {0, 0, 0}, {.aspect = 4.0F / 3, .nearest = 10}), flat}) {
        const DepthScene scene(seen_by);
        gl::Simulator simulator = std::move(*gl::Simulator::create());
        World world({.gpu = simulator.gpu()});
        const Instance falling = world.spawn(drops, Transform{}, {.report_collisions = true});
        simulator.set_scene_depth(scene.texture, seen_by);
        std::size_t hits = 0;
        for (int step = 0; step < 90; ++step) {
            world.update(1.0 / 60);
            for (const Event& hit : world.collisions()) {
                hits += hit.normal.y > 0.99F && std::abs(hit.position.y) < 0.5F ? 1U : 0U;
            }
        }
        std::size_t landed = 0;
        for (const ParticleState& drop : world.particles(falling)) {
            const float x = drop.position.x;
            if (x > 10 && x < 90) {
                ++landed;
                EXPECT_NEAR(drop.position.y, 0, 0.5) << x;
            } else if (std::abs(x) > 110 || (x > -90 && x < -10)) {
                // Off the floor, and behind the wall, it knows of nothing to land on.
                EXPECT_LT(drop.position.y, -20) << x;
            }
        }
        EXPECT_GT(landed, 50U);
        EXPECT_GE(hits, landed);
        EXPECT_THAT(simulator.take_problems(), IsEmpty());
    }
}

} // namespace
} // namespace mote::test
