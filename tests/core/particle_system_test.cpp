#include "support/play.hpp"

#include <mote/mote.hpp>

namespace mote::test {
namespace {

struct Heat : Part<float> {};
struct Fuel : Part<float> {};
struct Ticks : Part<int> {};
struct Label : Part<std::array<char, 5>> {};

struct Cool {
    float rate = 0.5F;
    void update(auto& p, auto dt) const { get<Heat>(p) -= rate * dt; }
};

/// Gives lives of 1, 2, 3, … and the same heat.
auto numbering() {
    return [next = 0.0F](auto& p) mutable { get<Heat>(p) = get<Life>(p) = ++next; };
}

template <class Tag>
auto sorted(const auto& system) {
    const auto span = system.template spans<Tag>();
    std::vector values(span.begin(), span.end());
    std::ranges::sort(values);
    return values;
}

TEST(ParticleSystem, EmitIsClampedToTheFreeRoom) {
    auto system = make_system<Particle<Life>, 10>(initialisers(Lifetime{1}), updaters());
    static_assert(decltype(system)::capacity() == 10);
    EXPECT_TRUE(system.empty());
    EXPECT_EQ(system.emit(7), 7U);
    EXPECT_EQ(system.emit(7), 3U);
    EXPECT_EQ(system.emit(~std::size_t{0}), 0U);
    EXPECT_EQ(system.size(), 10U);
    system.update(100);
    EXPECT_EQ(system.size(), 10U) << "the system never changes life itself";
}

TEST(ParticleSystem, TriggerGetsEachFinalStateOnceAndTheLiveStayDense) {
    std::vector<float> final_heats;
    auto system = make_system<Particle<Life, Heat>, 40>(
        initialisers(numbering()), updaters(Age{}, Cool{2}),
        [&](const auto& dead) { final_heats.push_back(get<Heat>(dead)); });
    system.emit(21);
    system.update(3);
    EXPECT_THAT(final_heats, testing::UnorderedElementsAre(-5, -4, -3));
    ASSERT_EQ(system.size(), 18U);
    for (const auto particle : system) {
        EXPECT_EQ(get<Heat>(particle), get<Life>(particle) - 3);
    }
    EXPECT_EQ(sorted<Life>(system).front(), 1);
    system.reset();
    system.update(100);
    EXPECT_TRUE(system.empty());
    EXPECT_THAT(final_heats, SizeIs(3));
}

TEST(ParticleSystem, LifeIsChosenByTagOrIndexAndOneTypeMayAppearTwice) {
    using Spark = Particle<Heat, Fuel, Ticks>;
    const auto start = initialisers(Set<Heat>{1}, Set<Fuel>{2}, Set<Ticks>{3});
    const auto burn = updaters(Cool{1}, on<Fuel>([](auto& fuel, auto dt) { fuel -= dt; }),
                               on<Ticks>([](auto& ticks, auto) { ticks -= 1; }));
    const auto steps_lived = [](auto system) {
        int steps = 0;
        for (system.emit(5); !system.empty(); system.update(1)) {
            ++steps;
        }
        return steps;
    };
    EXPECT_EQ(steps_lived(make_system<Spark, 8, Heat>(start, burn)), 1);
    EXPECT_EQ(steps_lived(make_system<Spark, 8, PartAt<1>>(start, burn)), 2);
    EXPECT_EQ(steps_lived(make_system<Spark, 8, Ticks>(start, burn)), 3);
}

TEST(ParticleSystem, ScalarAndVectorPiecesRunInTheOrderListed) {
    std::size_t scalar_calls = 0;
    std::size_t batch_calls = 0;
    auto system = make_system<Particle<Life, Heat>, 32>(
        initialisers(numbering()), updaters(
                                       [&](auto& p, auto) {
                                           ++batch_calls;
                                           get<Heat>(p) *= 2.0F;
                                       },
                                       [&](auto& p, float dt) {
                                           ++scalar_calls;
                                           if (get<Heat>(p) > 10) {
                                               get<Heat>(p) = dt;
                                           }
                                       },
                                       on<Heat>([](float& heat) { heat += 1; }), Cool{-100}));
    system.emit(7);
    system.update(1);
    EXPECT_THAT(system.spans<Heat>(), ElementsAre(103, 105, 107, 109, 111, 102, 102));
    EXPECT_EQ(scalar_calls, 7U) << "never for a lane that holds no particle";
    EXPECT_EQ(batch_calls, 6 / detail::lane_count<detail::NativeFloat> + 1);
}

TEST(ParticleSystem, AnyTriviallyCopyablePartTravelsWithItsParticle) {
    const auto label = [](auto& p, auto&) { get<Label>(p) = {static_cast<char>(get<Life>(p))}; };
    auto system = make_system<Particle<Label, Life, Heat>, 20>(
        initialisers(numbering(), label),
        updaters(Age{}, [](auto& p, auto) { ++get<Label>(p)[4]; }));
    system.emit(13);
    system.update(5);
    ASSERT_EQ(system.size(), 8U);
    for (const auto particle : std::as_const(system)) {
        EXPECT_EQ(get<Label>(particle)[0], get<Heat>(particle));
        EXPECT_EQ(get<Label>(particle)[4], 1);
    }
}

TEST(ParticleSystem, TriggerMayEmitIntoItsOwnFullSystem) {
    int deaths = 0;
    auto system = make_system<Particle<Life, Heat>, 19>(
        initialisers(numbering()), updaters(Age{}), [&](const auto& dead, auto& self) {
            ++deaths;
            EXPECT_EQ(self.emit(5, Set<Life>{0}, Set<Heat>{get<Heat>(dead) + 100}), 1U);
        });
    system.emit(19);
    system.update(100);
    EXPECT_EQ(deaths, 19) << "newborns wait for the next update, even dead ones";
    EXPECT_EQ(sorted<Heat>(system).front(), 101);
    EXPECT_EQ(sorted<Heat>(system).back(), 119);
}

TEST(ParticleSystem, TriggerMayResetItsOwnSystem) {
    int deaths = 0;
    auto system = make_system<Particle<Life>, 50>(initialisers(Lifetime{1}), updaters(Age{}),
                                                  [&](const auto&, auto& self) {
                                                      ++deaths;
                                                      self.reset();
                                                  });
    system.emit(50);
    system.update(2);
    EXPECT_EQ(deaths, 1);
    EXPECT_TRUE(system.empty());
}

TEST(ParticleSystem, ViewsAndSpansShowAndChangeTheSameStorage) {
    auto system = make_system<Particle<Position, Colour, Life>, 4>(
        initialisers(Set<Position>{{1, 2, 3}}), updaters());
    static_assert(std::ranges::forward_range<decltype(system)>);
    system.emit(3);
    get<Position>(system[0]) = Vec3{7, 8, 9};
    get<Position>(system[1]) += Vec3{0, 10, 0};
    get<Position>(system[2]) = get<Position>(system[0]);
    get<Colour>(system[2]).a = 0.5F;
    EXPECT_THAT(system.spans<Position>().y, ElementsAre(8, 12, 8));
    EXPECT_THAT(system.spans<Colour>().a, ElementsAre(1, 1, 0.5F));
    system.spans<Position>().z[1] = -1;
    EXPECT_EQ(Vec3(get<Position>(system[1])), (Vec3{1, 12, -1}));
    EXPECT_EQ(length(get<const Position>(system[0]) - Vec3{7, 5, 5}), 5);
}

TEST(ParticleSystem, PoliciesCanBeTunedWhileItRuns) {
    auto system = make_system<Particle<Position, Velocity, Life>, 4>(
        initialisers(Lifetime{9}),
        updaters(LinearForce{{0, -1, 0}}, DeflectorPlane{.point = {0, -50, 0}}, Move{}));
    system.emit(1);
    system.update(1);
    system.updater<LinearForce>().force = {0, 0, 0};
    system.updater<1>().point = {0, -1.5F, 0};
    system.initialiser<Lifetime>() = {3};
    system.update(1);
    system.emit(1);
    EXPECT_THAT(Vec3(get<Velocity>(system[0])), near({0, 1, 0}));
    EXPECT_THAT(system.spans<Life>(), ElementsAre(9, 3));
}

/// Every stock behaviour as a policy, on one number type; all the numbers after a run.
template <class Batch>
std::vector<std::uint32_t> bits_after_run(std::size_t births_per_step, std::uint32_t seed = 5) {
    using Everything = Particle<Position, Velocity, Life, Lifespan, Colour, Size, Rotation, Spin,
                                Cell, CellOffset>;
    const auto start = initialisers(Point{}, Box{}, Cylinder{}, Ellipsoid{}, Ring{},
                                    HollowEllipsoid{{4, 4, 4}}, Cone{.angle = 70}, Speed{5, 60},
                                    Lifetime{0.2F, 1}, ColourRange{{0, 0, 0, 0}, {1, 1, 1, 1}});
    const auto step = updaters(
        Age{}, LinearForce{}, LinearForce{{1, -9, 3}, LinearForce::Application::average},
        DirectionRandomiser{400, 0.7F, true}, ColourImage{{"", {{0, 0, 0, 0}, {1, 0.3F, 0, 1}}}},
        ColourInterpolator{{{{0, {1, 1, 0, 1}}, {0.4F, {1, 0, 0, 1}}}}},
        ColourFader{{-1, 0, 2, -1}}, ColourFader2{{1, 1, 1, 1}, {-2, -2, 0, 0}, 0.3F},
        Rotator{{0, 360}, {-90, 90}}, Scaler{-2, {0.5F, 2}}, TextureAnimator{2, 7, 0, true},
        DeflectorPlane{{0, -2, 0}, {0.2F, 1, 0}, 0.6F}, DeflectorPlane{{2, 0, 0}, {-1, 0, 0}},
        DeflectorPlane{{0, 0, 1}, {0, 0, -1}, 1, DeflectorPlane::Rebound::retrace}, Move{});
    ParticleSystem<Everything, Life, 301, std::remove_const_t<decltype(start)>,
                   std::remove_const_t<decltype(step)>, NoTrigger, Batch>
        system(start, step);
    system.seed(seed);
    for (int frame = 0; frame < 40; ++frame) {
        system.emit(births_per_step);
        system.update(1.0F / 30);
    }
    std::vector<std::uint32_t> bits;
    for (const auto p : std::as_const(system)) {
        const ParticleState state{0,
                                  0,
                                  get<Position>(p),
                                  get<Velocity>(p),
                                  get<Colour>(p),
                                  get<Size>(p),
                                  get<Rotation>(p),
                                  get<Cell>(p),
                                  get<Life>(p),
                                  get<Lifespan>(p)};
        std::ranges::copy(std::bit_cast<std::array<std::uint32_t, sizeof state / 4>>(state),
                          std::back_inserter(bits));
    }
    return bits;
}

TEST(ParticleSystem, SimdGivesTheBitsOfScalarTailsIncluded) {
    for (const std::size_t births : {1U, 2U, 3U, 5U, 8U, 13U, 100U}) {
        const std::vector<std::uint32_t> scalar = bits_after_run<float>(births);
        EXPECT_THAT(scalar, testing::Not(IsEmpty()));
        EXPECT_EQ(bits_after_run<detail::NativeFloat>(births), scalar) << births;
    }
    EXPECT_NE(bits_after_run<float>(3, 6), bits_after_run<float>(3, 5));
}

TEST(ParticleSystem, AgreesWithTheSameBehavioursInAScript) {
    auto system = make_system<Particle<Position, Velocity, Life, Colour>, 1>(
        initialisers(Set<Position>{{0, 3, 0}}, Set<Velocity>{{2, 0, 0}}, Lifetime{100}),
        updaters(Age{}, DeflectorPlane{.bounce = 0.6F}, LinearForce{},
                 ColourFader{{0, -0.1F, 0, 0}}, Move{}));
    system.emit(1);
    for (int frame = 0; frame < 60; ++frame) {
        system.update(1.0F / 60);
    }
    const ParticleState scripted =
        play_one(burst(1, "position 0 3 0; velocity 2") +
                     "affector DeflectorPlane { bounce 0.6 }; affector LinearForce {}; affector "
                     "ColourFader { green -0.1 }",
                 1);
    EXPECT_EQ(Vec3(get<Position>(system[0])), scripted.position);
    EXPECT_EQ(Rgba(get<Colour>(system[0])), scripted.colour);
}

} // namespace
} // namespace mote::test
