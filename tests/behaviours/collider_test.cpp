#include "support/meshes.hpp"
#include "support/play.hpp"

#include <mote/mote.hpp>

namespace mote::test {
namespace {

const std::string gravity = "affector LinearForce { force_vector 0 -10 0 }";

Effect with(const Collider& collider, const std::string& body) {
    Description description = effect_of(body).description();
    description.affectors.emplace_back(collider);
    const Result<Effect> effect = compile(description);
    EXPECT_EQ(effect.reason(), "");
    return *effect;
}

/// A ridge along Z: 0 at x = ±1, and 1 in the middle.
Grid<float> ridge() {
    return {{3, 1, 2}, {0, 0, 0}, {1, 0, 1}, {0, 1, 0, 0, 1, 0}};
}

struct Solid {
    Collider collider;
    /// Below 0 inside.
    std::function<float(Vec3)> depth;
    float tolerance = 1e-4F;
};

float box_depth(Vec3 p) {
    return std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}) - 1;
}

/// Each has its top at (0, 1, 0).
std::vector<Solid> solids() {
    return {
        {{.position = {0, 1, 0}}, [](Vec3 p) { return p.y - 1; }},
        {{.shape = Shape::sphere, .radius = 1}, [](Vec3 p) { return length(p) - 1; }},
        {{.shape = Shape::box, .rotation = {0, 90, 180}, .size = {2, 2, 2}}, box_depth},
        {{.shape = Shape::capsule, .rotation = {0, 0, 90}, .radius = 1, .size = {0, 4, 0}},
         [](Vec3 p) { return length(p - Vec3{clamp(p.x, -1.0F, 1.0F), 0, 0}) - 1; }},
        {{.shape = Shape::height_field, .size = {2, 1, 2}, .grid = ridge()},
         [](Vec3 p) { return p.y - std::max(0.0F, 1 - std::abs(p.x)); },
         2e-3F},
        {{.shape = Shape::distance_grid, .grid = *distance_grid(cube(1), 20)}, box_depth, 0.07F}};
}

TEST(Collider, NothingEndsInsideAnyShapeAtAnySpeedOrBounce) {
    for (Solid solid : solids()) {
        for (const float bounce : {0.0F, 0.7F}) {
            solid.collider.bounce = bounce;
            World world;
            const Instance instance = world.spawn(
                with(solid.collider, burst(200, "position 0.2 3 0.1; direction 0 -1 0; angle 25; "
                                                "velocity_min 0; velocity_max 300") +
                                         gravity),
                Transform{}, {.report_collisions = true});
            std::size_t hits = 0;
            for (int step = 0; step < 30; ++step) {
                world.update(1.0 / 30);
                EXPECT_GT(spread_of(world.particles(instance),
                                    [&](const auto& p) { return solid.depth(p.position); })
                              .least,
                          -solid.tolerance);
                for (const Event& event : world.collisions()) {
                    EXPECT_NEAR(solid.depth(event.position), 0, solid.tolerance * 3);
                    EXPECT_NEAR(length(event.normal), 1, 1e-5);
                    ++hits;
                }
            }
            EXPECT_GT(hits, 100U) << static_cast<int>(solid.collider.shape);
        }
    }
}

TEST(Collider, ParticlesComeToRestWithoutJitter) {
    for (const Solid& solid : solids()) {
        for (const double fps : {20, 144}) {
            Collider collider = solid.collider;
            collider.friction = 2;
            collider.bounce = 0.3F;
            World world;
            const Instance instance =
                world.spawn(with(collider, burst(1, "position 0.02 1.3 0") + gravity), Transform{},
                            {.report_collisions = true});
            run(world, 4, fps);
            const Vec3 rest = world.particles(instance).at(0).position;
            for (int step = 0; step < 50; ++step) {
                world.update(1 / fps);
                ASSERT_EQ(world.particles(instance).at(0).position, rest)
                    << static_cast<int>(collider.shape);
                ASSERT_EQ(world.particles(instance).at(0).velocity, (Vec3{0, 0, 0}));
                ASSERT_THAT(world.collisions(), IsEmpty());
            }
            EXPECT_NEAR(solid.depth(rest), 0, solid.tolerance);
        }
    }
}

TEST(Collider, RestIsStillFarFromTheOriginWhereAStepFallsLessThanRoundingMoves) {
    Stage stage(burst(1, "position 3000 3000.5 0") + gravity +
                    "affector Collider { position 0 3000 0 }",
                {}, {.report_collisions = true});
    run(stage.world, 3, 240);
    const ParticleState rest = stage.particles().at(0);
    for (int step = 0; step < 100; ++step) {
        stage.world.update(1.0 / 240);
        ASSERT_EQ(std::pair(stage.particles().at(0).position, stage.world.collisions().size()),
                  std::pair(rest.position, std::size_t{0}));
    }
}

TEST(Case11, NothingPassesAThinBox) {
    for (const std::string thickness : {"0.01", "0"}) {
        Stage stage("emitter Point { emission_rate 997; velocity 100; angle 40; time_to_live 1 }"
                    "affector Collider { shape box; position 10 0 0; bounce 0; size " +
                    thickness + " 1000 1000 }");
        for (int step = 0; step < 60; ++step) {
            stage.world.update(1.0 / 30);
            ASSERT_LE(
                spread_of(stage.particles(), [](const auto& p) { return p.position.x; }).greatest,
                10);
        }
        EXPECT_NEAR(stage.particles().front().position.x, 10, 0.006);
    }
}

TEST(Case12, ADropWithBounce1ComesBackToItsHeightTimeAfterTime) {
    for (const double fps : {20, 60, 240}) {
        Stage stage(burst(1, "position 0 1 0") + gravity + "affector Collider { bounce 1 }");
        for (int bounce = 0; bounce < 10; ++bounce) {
            float highest = 0;
            while (stage.world.update(1 / fps), stage.particles().at(0).velocity.y <= 0) {
            }
            for (; stage.particles().at(0).velocity.y > 0; stage.world.update(1 / fps)) {
                highest = stage.particles().at(0).position.y;
            }
            // One step's travel is 4.47 / fps.
            EXPECT_NEAR(highest, 1, (bounce == 0 ? 0.5 : 2) / fps) << fps;
        }
    }
}

TEST(Collider, BouncesAlongTheNormalOnly) {
    const ParticleState p = play_one(burst(1, "position 0 4 0; direction 3 -4 0; velocity 5") +
                                         "affector Collider { bounce 0.5 }",
                                     2, 7);
    EXPECT_THAT(p.velocity, near({3, 2, 0}));
    EXPECT_THAT(p.position, near({6, 2, 0}));
}

TEST(Collider, FrictionStopsASlideAtTheSameDistanceAtAnyRate) {
    for (const double fps : {30, 240}) {
        const ParticleState p = play_one(
            burst(1, "velocity 10") + gravity + "affector Collider { friction 0.5 }", 3, fps);
        EXPECT_NEAR(p.position.x, 10, 6 / fps); // v² / 2μg
        EXPECT_EQ(p.velocity, (Vec3{0, 0, 0}));
    }
}

TEST(Collider, WithNoFrictionAParticleSlidesDownASlopeFreelyEvenFarFromTheOrigin) {
    const ParticleState p = play_one(burst(1, "position 5000 5000 0") + gravity +
                                         "affector Collider { position 5000 5000 0; normal 1 1 0 }",
                                     2, 100);
    EXPECT_THAT(p.velocity, near({10, -10, 0}, 0.01));
    EXPECT_THAT(p.position, near({5010, 4990, 0}, 0.2));
}

TEST(Collider, ParticleRadiusKeepsThemOffAndWhatIsInsideIsPutOut) {
    const std::string ball =
        "affector Collider { shape sphere; radius 2; particle_radius 0.5; bounce 0 }";
    EXPECT_THAT(play_one(burst(1, "position -9 0 0; velocity 50") + ball, 1).position,
                near({-2.5F, 0, 0}));
    EXPECT_THAT(play_one(burst(1, "position 0 0 1") + ball, 1).position, near({0, 0, 2.5F}));
}

TEST(Collider, InTheInstancesSpaceItFollowsTurnsAndScales) {
    for (const std::string local : {"local_space false;", "local_space true;"}) {
        Stage stage(
            local + burst(1, "velocity 9") +
                "affector Collider { space instance; position 3 0 0; normal -1 0 0; bounce 0 }",
            {{10, 0, 0}, Quat::around({0, 0, 1}, 90)});
        stage.world.set_scale(stage.instance, 2);
        run(stage.world, 1);
        EXPECT_THAT(stage.particles().at(0).position, near({10, 6, 0}, 1e-3));
    }
}

TEST(Collider, ImpossibleParametersNameTheirCause) {
    for (const auto& [words, cause] : {std::pair("normal 0 0 0", "'normal' is zero"),
                                       {"radius 0; shape sphere", "above 0"},
                                       {"size 1 -1 1", "at least 0"},
                                       {"bounce -1", "at least 0"},
                                       {"friction nan", "'friction'"},
                                       {"shape cube", "cannot be 'cube'"}}) {
        const Library library = read(std::string("a { affector Collider {\n") + words + " } }");
        ASSERT_THAT(diagnostics_of(library), ElementsAre(Says(cause)));
        EXPECT_EQ(library.diagnostics().front().line, 2U);
        EXPECT_FALSE(library.effect("a"));
    }
    EXPECT_THAT(diagnostics_of(read("a { affector Collider { shape height_field } }")),
                ElementsAre(Says("'grid' must be a picture")));
    Description description;
    description.affectors.emplace_back(
        Collider{.shape = Shape::distance_grid, .grid = {{2, 2, 2}, {0, 0, 0}, {1, 1, 1}, {1, 2}}});
    EXPECT_THAT(compile(description).reason(), HasSubstr("2 values for 2 × 2 × 2 points"));
}

TEST(DistanceGrid, IsSignedAndExactAtItsPoints) {
    const Grid<float> grid = *distance_grid(cube(1), 8);
    const detail::GridReader<float> reader(grid, grid.min(), grid.max());
    EXPECT_NEAR(reader.at(Vec3{0, 0, 0}), -1, 1e-5);
    EXPECT_NEAR(reader.at(Vec3{0.25F, -0.5F, 0}), -0.5, 1e-5);
    EXPECT_NEAR(reader.at(Vec3{1.5F, 1.5F, 0}), std::sqrt(0.5), 1e-5);
    EXPECT_THAT(distance_grid(Mesh()).reason(), HasSubstr("no size"));
}

TEST(PolicySystem, TakesTheSameBehaviours) {
    auto system =
        make_system<Particle<Position, Velocity, Life, Lifespan, Pace, Size, BirthSize>, 64>(
            initialisers(Sphere{.radius = 1}, Lifetime{9}),
            updaters(Age{}, LinearForce{{0, -10, 0}}, CurlNoise{.strength = 1}, Drag{0.1F},
                     SpeedCurve{{{0, 1}, {1, 2}}}, SizeCurve{{{0, {1, 1}}, {1, {10, 10}}}},
                     Collider{.position = {0, -2, 0}, .friction = 1}, Move{}));
    system.emit(50);
    for (int step = 0; step < 180; ++step) {
        system.update(1.0F / 60);
    }
    for (const auto particle : std::as_const(system)) {
        EXPECT_NEAR(get<Position>(particle).y, -2, 1e-4);
        EXPECT_NEAR(get<Size>(particle).x, 4, 1e-3);
    }
    EXPECT_EQ(system.size(), 50U);
    system.updater<Collider>().kill = true;
    system.update(1.0F / 60);
    EXPECT_EQ(system.size(), 0U);
}

TEST(Collider, ALocalParticleThatItsSourceCarriesMeetsAThinWall) {
    for (const double fps : {15, 240}) {
        Stage stage("local_space true;" + burst(1) +
                        "affector Collider { shape box; size 0.1 9 9; position 5.2 0 0; bounce 0 }",
                    {.rotation = Quat::around({1, 2, 3}, 50)}, {.report_collisions = true});
        std::vector<Event> events;
        for (int step = 1; step <= fps; ++step) {
            stage.world.move(stage.instance, {{static_cast<float>(30 * step / fps), 0, 0},
                                              Quat::around({1, 2, 3}, 50)});
            stage.world.update(1 / fps);
            events.insert(events.end(), stage.world.collisions().begin(),
                          stage.world.collisions().end());
        }
        EXPECT_THAT(stage.particles().at(0).position, near({5.15F, 0, 0}, 0.01));
        ASSERT_THAT(events, SizeIs(1));
        EXPECT_THAT(events[0].velocity, near({30, 0, 0}, 0.01));
    }
}

TEST(Collider, InTheInstancesSpaceItStrikesWhatIsInItsWay) {
    Stage stage(burst(1) + "affector Collider { space instance; shape box; size 0.1 9 9; "
                           "position -5 0 0; bounce 1 }");
    stage.world.update(0.1);
    stage.world.move(stage.instance, {{10, 0, 0}});
    stage.world.update(0.1);
    EXPECT_THAT(stage.particles().at(0).velocity, near({200, 0, 0}, 0.01));
}

TEST(Collider, TheKilledDieWithTheVelocityThatTheyCameWith) {
    Stage stage(burst(1, "velocity 10") +
                    "affector Collider { position 3 0 0; normal -1 0 0; kill true }",
                {}, {.report_deaths = true});
    stage.world.update(1);
    ASSERT_THAT(stage.world.deaths(), SizeIs(1));
    EXPECT_THAT(stage.world.deaths()[0].velocity, near({10, 0, 0}));
}

TEST(Collider, WordsThatItsShapeDoesNotUseAreWarnedOf) {
    EXPECT_THAT(
        diagnostics_of(
            read("a { quota 99; emitter Point {}\naffector Collider { shape sphere; size 2 2 2 } }",
                 {.advise = true})),
        ElementsAre(warning_at(2, 40, "a sphere takes no 'size'")));
    EXPECT_THAT(
        diagnostics_of(read("a { quota 99; emitter Point {}\naffector Collider { radius 5 } }",
                            {.advise = true})),
        ElementsAre(Says("a plane takes no 'radius'")));
}

TEST(DistanceGrid, PartsMayOverlapOrBeInsideOutButNotBeOpen) {
    std::vector<Vec3> corners;
    for (const float shift : {-0.5F, 0.5F}) {
        std::ranges::transform(cube(1).corners(), std::back_inserter(corners),
                               [shift](Vec3 corner) { return corner + Vec3{shift, 0, 0}; });
    }
    const auto depth_at = [&](Vec3 point) {
        const Grid<float> grid = *distance_grid(Mesh(corners), 12);
        return detail::GridReader<float>(grid, grid.min(), grid.max()).at(point);
    };
    EXPECT_NEAR(depth_at({0.5F, 0, 0}), -1, 0.26); // a cell
    corners.resize(36);
    std::swap(corners[0], corners[1]);
    EXPECT_NEAR(depth_at({-0.5F, 0, 0}), -1, 0.01);
    corners.erase(corners.begin() + 6, corners.begin() + 12);
    EXPECT_THAT(distance_grid(Mesh(corners)).reason(), HasSubstr("not closed"));
    EXPECT_THAT(distance_grid(Mesh({{0, 0, 0}, {0, 0, 1}, {1, 0, 0}})).reason(),
                HasSubstr("not closed"));
}

template <class T>
struct Fuel : Part<T> {
    static constexpr T initial = 9;
};

TEST(PolicySystem, AKillEndsWhicheverPartIsItsLife) {
    const auto survivors = []<class T>(T /*kind*/) {
        auto system = make_system<Particle<Position, Velocity, Fuel<T>>, 16, Fuel<T>>(
            initialisers(), updaters(Collider{.position = {0, -1, 0}, .kill = true}, Move{}));
        system.emit(3, Set<Velocity>{{0, -2, 0}});
        system.emit(2);
        system.update(1);
        return system.size();
    };
    EXPECT_THAT((std::array{survivors(0.0F), survivors(0), survivors(0.0)}), testing::Each(2U));
}

} // namespace
} // namespace mote::test
