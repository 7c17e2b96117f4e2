// A user's own behaviours, in scripts.
#include "support/play.hpp"

#include <mote/runtime/registry.hpp>

namespace mote::test {
namespace {

struct Charge : Part<Vec2> {
    static constexpr Vec2 initial{0, 10};
};
struct Steps : Part<int> {};

struct Breeze {
    static constexpr std::string_view name = "Breeze";
    static constexpr std::string_view help = "Vectorised, with parts of its own.";
    using Needs = Parts<Steps, Charge, Velocity>;
    float strength = 1;

    void declare(Parameters& list) { list.add("strength", strength, {.lowest = 0, .highest = 5}); }
    void update(auto& p, auto dt) const {
        get<Steps>(p) += 1;
        get<Charge>(p).y += strength * dt;
        get<Velocity>(p) = {to_float(get<Steps>(p)), get<Charge>(p).y, 0.0F};
    }
};

struct Reaper {
    static constexpr std::string_view name = "Reaper";
    static constexpr std::string_view help = "Plain scalar code that ends lives.";
    using Needs = Parts<Position, Life>;

    void update(auto& p, float /*dt*/) const {
        if (get<Position>(p).x > 1) {
            get<Life>(p) = 0;
        }
    }
};

struct Spout {
    static constexpr std::string_view name = "Spout";
    static constexpr std::string_view help = "A shape that aims.";
    using Needs = Parts<Position, Velocity>;

    void initialise(auto& p, Random& /*random*/) const {
        get<Position>(p) = get<Velocity>(p) = Vec3{0, 2, 0};
    }
};

Registry with_own() {
    Registry registry;
    registry.add_affector<Breeze>();
    registry.add_affector<Reaper>();
    registry.add_emitter<Spout>();
    return registry;
}

TEST(Registry, AffectorWithOwnPartsWorksOnEveryInstructionSet) {
    const Registry registry = with_own();
    const Effect effect = effect_of(burst(13) + "affector Breeze { strength 2 }", &registry);
    for (const Isa isa : {Isa::scalar, fastest_isa()}) {
        EXPECT_THAT(play(effect, 1, 8, {.isa = isa}),
                    testing::AllOf(SizeIs(13), testing::Each(testing::Field(
                                                   &ParticleState::velocity, Vec3{8, 12, 0}))));
    }
}

TEST(Registry, ScalarAffectorCanEndALife) {
    const Registry registry = with_own();
    const Effect effect =
        effect_of(burst(3, "velocity 1") + burst(2) + "affector Reaper {}", &registry);
    EXPECT_THAT(play(effect, 1, 8), SizeIs(5));
    EXPECT_THAT(play(effect, 1.25, 8), SizeIs(2));
    EXPECT_EQ(play(effect, 1.25, 8).at(0).age, 1.25F);
}

TEST(Registry, EmitterIsLaidAlongItsDirectionAndMayAim) {
    const Registry registry = with_own();
    const ParticleState p =
        play(effect_of("emitter Spout { duration -1; velocity 3; direction 0 1 0; up 1 0 0 }",
                       &registry),
             1, 8)
            .at(0);
    EXPECT_THAT(p.position, near({5, 0, 0}));
}

TEST(Registry, OwnParametersAreCheckedLikeStockOnes) {
    const Registry registry = with_own();
    const char* script = "particle_system a {\naffector Breeze {\nstrenght 1\nstrength 6\n}\n}";
    EXPECT_THAT(
        diagnostics_of(read(script, {.registry = &registry})),
        ElementsAre(warning_at(3, 1, "did you mean 'strength'?"), error_at(4, 10, "at most 5")));
    EXPECT_THAT(diagnostics_of(read(script)),
                ElementsAre(warning_at(2, 10, "unknown affector type 'Breeze' is skipped")));
}

struct CountedGravity {
    static constexpr std::string_view name = "CountedGravity";
    static constexpr std::string_view help = "Pulls down, and counts the particles that it sees.";
    using Needs = Parts<Velocity>;
    static inline int calls = 0;

    [[nodiscard]] static std::optional<Vec3> constant_acceleration() { return Vec3{0, -100, 0}; }

    void update(auto& p, float dt) const {
        ++calls;
        get<Velocity>(p).y += -100 * dt;
    }
};

TEST(Registry, AnOwnAffectorThatDeclaresItsAccelerationGetsTheFastPath) {
    Registry registry;
    registry.add_affector<CountedGravity>();
    EXPECT_EQ(play(effect_of(burst(1) + "affector CountedGravity {}", &registry), 1),
              play(burst(1) + "affector LinearForce {}", 1));
    EXPECT_EQ(CountedGravity::calls, 1) << "only a newborn takes the general path";
}

} // namespace
} // namespace mote::test
