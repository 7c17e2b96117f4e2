// Every stock behaviour, and code, particle by particle against the CPU.
#include "gpu/twins.hpp"
#include "support/meshes.hpp"

#include <mote/behaviours/behaviours.hpp>
#include <mote/runtime/registry.hpp>

#include <set>

namespace mote::test {
namespace {

const std::string spray =
    "emitter Box { width 80; height 40; depth 80; position 0 60 0; direction 0 1 0; angle 70; "
    "emission_rate 400; velocity_min 20; velocity_max 90; time_to_live_min 0.4; time_to_live_max "
    "2; "
    "colour_range_start 0.2 0.3 0.4 0.5; colour_range_end 1 1 1 1 }; ";

Description shapes() {
    std::string body;
    for (const char* shape :
         {"Point { angle 30", "Box { direction 1 2 3; flat true",
          "Cylinder { direction_position_reference 0 5 0 1",
          "Ellipsoid { colour_key 0 1 0 0; colour_key 1 0 0 1", "HollowEllipsoid { inner_width 0.8",
          "Ring { order forward; steps 7", "Line { order back_and_forth; duration -1",
          "Sphere { inner_radius 20; hemisphere true; angle 10", "Circle { hole 0.5; arc 200",
          ("Rectangle { edge true; colour_key 0 1 0 0; colour_key 1 0 1 0; colour_pick "
           "palette_in_order"),
          "Spline { point1 30 40 0; point2 60 0 20; along true", "Point { emission_rate 50"}) {
        body += std::string("emitter ") + shape +
                "; emission_rate 90; velocity_min 5; velocity_max 50 }; ";
    }
    Description description = effect_of(body).description();
    description.emitters.back().shape = MeshSurface{.mesh = cube(30)};
    return description;
}

Grid<Vec3> swirl() {
    std::vector<Vec3> vectors;
    Random random(1, 2);
    std::generate_n(std::back_inserter(vectors), 14 * 13 * 12,
                    [&] { return random.in_cube() * 200.0F; });
    return {{14, 13, 12}, {-60, 0, -60}, {60, 110, 60}, vectors};
}

/// No affector hides what one before it has done.
std::vector<Description> affector_groups() {
    std::vector<Description> groups;
    for (const char* affectors :
         {"affector LinearForce { force_vector 3 -90 7 }; affector Drag { rate 0.7 }; "
          "affector Wind { gust 0.8; gust_period 0.7; space instance }; affector SpeedLimit { "
          "speed 95 }; "
          "affector Attractor { position 0 90 0; radius 30; falloff inverse_square; kill_radius 9 "
          "}; "
          "affector DirectionRandomiser { randomness 200; scope 0.6; keep_velocity true }; "
          "affector ColourFader { red -0.2; alpha -0.1 }; affector Scaler { rate 4; scale_range "
          "0.5 2 }; "
          "affector ColourFader2 { green1 0.3; blue2 -0.4; state_change 0.5 }; "
          "affector Rotator { rotation_range_end 360; rotation_speed_range_end 90 }; "
          "texture_sheet_size 4 4; affector TextureAnimator { texcoord_count 7; duration 0.2137; "
          "random_offset true }",
          "affector CurlNoise { size 70; octaves 1 }; affector Vortex { radius 30; pull 0.5; lift "
          "9 }; "
          "affector SpeedCurve { key 0 1; key 1 0.2 }; affector Wrap { position 0 60 0; size 90 90 "
          "0 }; "
          "affector ColourCurve { key 0 1 1 1; key 0.4 2 0.5 0; key 1 0 0 1; interpolation smooth "
          "}; "
          "affector AlphaCurve { key 0 0; key 0.2 1; key 1 0 }; affector SizeCurve { key 0 1 2; "
          "key 1 3 1 }; "
          "affector SpinCurve { key 0 90; key 1 -40; scale_range 1 2 }",
          "affector LinearForce { force_vector 0 -40 0; force_application average }; "
          "affector ColourInterpolator { time0 0; colour0 1 0 0 1; time1 0.5; colour1 0 1 0 1 }; "
          "affector DeflectorPlane { plane_point 0 45 0; bounce 0.5; rebound retrace }",
          "affector Beam { to 80 90 0; arc 0 20 0; noise 9; noise_blend true; noise_octaves 2 }",
          "affector Drag { rate 0.1 }"}) {
        groups.push_back(effect_of(spray + affectors).description());
    }
    groups.back().affectors = {
        VectorField{.grid = swirl(), .rate = 2, .rotation = {10, 20, 30}},
        ColourImage{{.pixels = {{1, 0, 0, 1}, {0, 1, 0, 0.5F}, {0, 0, 1, 0}}}}};
    return groups;
}

TEST_P(Twins, EveryShapeGivesTheCpusParticles) {
    start(*compile(shapes()), {{5, 6, 7}, Quat::around({1, 2, 3}, 40)});
    play(0.5);
    expect_same_particles();
}

TEST_P(Twins, EveryAffectorGivesTheCpusParticles) {
    for (const Description& group : affector_groups()) {
        SCOPED_TRACE(group.affectors.front().type);
        start(*compile(group), {{5, 6, 7}, Quat::around({1, 2, 3}, 10)});
        play(1);
        expect_same_particles();
    }
}

TEST(GpuBehaviours, NoStockBehaviourIsLeftOut) {
    // The tests of collisions, of meshes, of sub-emitters and of code have these.
    std::set<std::string, std::less<>> tested{"Collider",   "SceneCollider", "MeshRotator",
                                              "MeshScaler", "SubEmitter",    "Code"};
    for (const Emitter& emitter : shapes().emitters) {
        tested.insert(emitter.shape.type);
    }
    for (const Description& group : affector_groups()) {
        for (const Behaviour& affector : group.affectors) {
            tested.insert(affector.type);
        }
    }
    const Registry stock;
    for (const auto types : {stock.emitters(), stock.affectors()}) {
        for (const BehaviourType& type : types) {
            EXPECT_TRUE(tested.contains(type.name)) << type.name;
        }
    }
}

TEST_P(Twins, CodeParametersAndAttributesGiveTheCpusParticles) {
    start(script_of(R"(particle_system a {
        quota 2000
        parameter target { default 0 90 0 }
        parameter throttle { default 1; speed 0 0.5; speed 2 2; size 0 1; size 2 3; life 0 0.5; life 2 1 }
        attribute heat { default 0 }
        attribute home { default 1 2 3 }
        curve ease { key 0 0; key 0.3 1; key 1 0.2; interpolation smooth }
        emitter Sphere { emission_rate = 300 * throttle; position = vec3(40 * sin(time * 3), 0, 0)
                         radius = 10 + time; velocity 40; time_to_live 1; inherit_velocity 0.5 }
        affector Attractor { position = target; strength = 30 + throttle }
        affector Code {
            on_birth { heat = random(0.5, 1); home += random_direction(); life *= heat; cell = mod(id, 7) }
            on_step {
                vec3 to = target - position
                velocity += (normalize(to) * 40 + curl(position / 90) * 50 - velocity * 0.5) * dt
                size = vec2(ease(progress), pow(heat, 1.5) + noise(to_instance(position) / 30))
                colour.g = atan(to.y, to.x) / 4 + log(1 + age)
                if (random() < dt / 2) { kill }
            }
        }
    })"));
    both([&](World& world) { world.set_scale(instance, 1.5F); });
    play(0.6);
    const std::uint64_t shaders = statistics().shaders;
    play(0.6, [&](World& world, double now) {
        world.set_parameter(instance, "target", Vec3{static_cast<float>(now) * 50, 90, 0});
        world.set_parameter(instance, "throttle", static_cast<float>(now));
        world.burst(instance, 2, {.attributes = std::array{AttributeValue{"home", Vec3{7, 8, 9}}}});
    });
    expect_same_particles();
    EXPECT_EQ(statistics().shaders, shaders);
    const std::vector<Floats> expected = cpu.attribute(instance, "home");
    const std::vector<Floats> found = gpu.attribute(instance, "home");
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t index = 0; index < found.size(); ++index) {
        ASSERT_NEAR(found[index][2], expected[index][2], 1e-5);
    }
}

struct Charge : Part<float> {};

/// It has a part, a table and a random draw of its own.
struct Flicker {
    static constexpr std::string_view name = "Flicker";
    static constexpr std::string_view help = "A test.";
    using Needs = Parts<Colour, Charge>;

    float gain = 1;

    void declare(Parameters& list) { list.add("gain", gain, {.help = "A test."}); }
    void initialise(auto& p, auto& random) const { get<Charge>(p) = random.between(0, 3); }
    void update(auto& p, auto dt, auto& random) const {
        const std::array reds{0.1F, 0.9F, gain};
        get<Charge>(p) += dt * random.unit();
        get<Colour>(p).r = look_up(reds, to_int(get<Charge>(p)));
        get<Colour>(p).g = select(get<Charge>(p) > 1.5F, square_root(get<Charge>(p)), gain);
    }
};

TEST_P(Twins, AUsersBehaviourRunsUnchanged) {
    Registry registry;
    registry.add_affector<Flicker>();
    start(effect_of(spray + "affector Flicker { gain = time }", &registry));
    play(0.5);
    expect_same_particles();
}

} // namespace
} // namespace mote::test
