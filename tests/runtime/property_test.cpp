// Seeded random descriptions, drawn from the parameter declarations themselves.
#include "support/meshes.hpp"
#include "support/play.hpp"

#include "runtime/description/types.hpp"

#include <random>

namespace mote::test {
namespace {

class Generator {
public:
    explicit Generator(unsigned seed) : engine_(seed) {}

    Description description() {
        Description made;
        scramble(made);
        made.quota = 1 + static_cast<int>(below(700));
        made.emit_emitter_quota = 1 + static_cast<int>(below(20));
        made.iteration_interval = below(4) == 0 ? 0.03F : 0;
        const detail::Types types = detail::types_in(nullptr);
        for (std::size_t count = 1 + below(3); count > 0; --count) {
            Emitter& emitter =
                made.emitters.emplace_back(Emitter{.shape = behaviour(types.emitters)});
            scramble(emitter);
            emitter.name = std::to_string(count);
            emitter.emit_emitter = below(3) == 0 ? std::to_string(count - 1) : "";
        }
        for (std::size_t count = below(7); count > 0; --count) {
            made.affectors.push_back(behaviour(types.affectors));
        }
        scramble(made.parameters.emplace_back(NamedParameter{"any"}));
        made.name = "self";
        return made;
    }

private:
    std::size_t below(std::size_t bound) { return engine_() % bound; }

    float number(const ParameterInfo& info) {
        constexpr std::array sizes{0.0, 1e-44, 1e-20, 1e-3,  0.3, 1.0, 1.0,
                                   2.0, 7.0,   60.0,  400.0, 1e5, 1e10};
        const double size = sizes.at(below(sizes.size()));
        const double value = std::clamp(below(4) == 0 ? -size : size, info.lowest, info.highest);
        return static_cast<float>(info.whole ? std::floor(value) : value);
    }

    template <class T>
    T made_like(const T& /*kind*/, const ParameterInfo& info) {
        return detail::assemble<T>([&](auto) { return number(info); });
    }

    template <class T>
    Curve<T> made_like(const Curve<T>& /*kind*/, const ParameterInfo& info) {
        std::vector<Key<T>> keys(below(12));
        for (Key<T>& key : keys) {
            key = {number({.lowest = info.key_times.min, .highest = info.key_times.max}),
                   made_like(T{}, info)};
        }
        return Curve<T>(keys);
    }

    template <class T>
    Grid<T> made_like(const Grid<T>& /*kind*/, const ParameterInfo& info) {
        const int layers = 1 + static_cast<int>(below(2));
        std::vector<T> values(6 * static_cast<std::size_t>(layers));
        std::ranges::generate(values, [&] { return made_like(T{}, info); });
        return {{3, layers, 2}, {-1, -2, -3}, made_like(Vec3{}, {.lowest = 0}), values};
    }

    Mesh made_like(const Mesh& /*kind*/, const ParameterInfo& info) {
        return cube(std::abs(number(info)) + 0.1F);
    }

    Value value_for(const Parameter& parameter) {
        return std::visit(
            [&]<class T>(const T& current) -> Value {
                if constexpr (std::is_same_v<T, bool>) {
                    return below(2) == 0;
                } else if constexpr (std::is_same_v<T, int>) {
                    return to_int(number(parameter.info));
                } else if constexpr (std::is_same_v<T, std::string>) {
                    return parameter.name == "system" ? "self"
                           : parameter.words.empty()
                               ? current
                               : std::string(parameter.words[below(parameter.words.size())]);
                } else if constexpr (std::is_same_v<T, ImageRow>) {
                    return ImageRow{"", {{0, 0, 0, 0}, {number({}), 1, 1, 1}}};
                } else {
                    return made_like(current, parameter.info);
                }
            },
            parameter.value);
    }

    void scramble(auto& block) {
        for (const Parameter& parameter : detail::parameters_of(block)) {
            if (below(3) == 0) {
                parameter.assign(value_for(parameter));
            }
        }
    }

    Behaviour behaviour(std::span<const BehaviourType> types) {
        const BehaviourType& type = types[below(types.size())];
        Behaviour made{std::string(type.name), {}};
        for (const Parameter& parameter : type.parameters) {
            if (below(3) != 0 || to_string(parameter.value).empty()) {
                made.settings.push_back({parameter.name, value_for(parameter)});
            }
        }
        return made;
    }

    std::mt19937 engine_;
};

/// The bytes of the particles and bounds after a bumpy run; the test fails if any is not finite.
std::string outcome(const Effect& effect, const WorldOptions& options, bool listens = false) {
    World world(options);
    const Instance instance = world.spawn(effect, Transform{}, {.report_deaths = listens});
    for (const double dt : {0.01, 1.0 / 60, 1e-9, 0.3, 2.0, 1.0 / 60, 0.1, 0.1}) {
        world.move(instance, {{static_cast<float>(dt), 1, 0},
                              Quat::around({0, 1, 1}, static_cast<float>(dt) * 500)});
        world.update(dt);
        EXPECT_TRUE(is_all_finite(world, instance));
    }
    const Counts counts = world.counts(instance);
    EXPECT_EQ(world.stats().particles, counts);
    EXPECT_LE(counts.live, static_cast<std::uint64_t>(effect.description().quota +
                                                      effect.description().emit_emitter_quota + 2));
    std::string bytes;
    const auto append = [&](const auto& value) {
        std::ranges::copy(std::bit_cast<std::array<char, sizeof value>>(value),
                          std::back_inserter(bytes));
    };
    std::ranges::for_each(world.particles(instance), append);
    append(world.bounds(instance));
    return bytes;
}

TEST(AnyDescription, PlaysWithFiniteValuesAndTheSameBitsOnEveryInstructionSet) {
    // It is twenty times as slow under the sanitizers, whose script asks for fewer.
    const unsigned seeds = std::getenv("MOTE_FEWER_SEEDS") != nullptr ? 300 : 1200;
    unsigned populated = 0;
    for (unsigned seed = 0; seed < seeds && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const Result<Effect> effect = compile(Generator(seed).description());
        if (!effect) {
            EXPECT_THAT(effect.reason(),
                        testing::AnyOf(HasSubstr("so short"), HasSubstr("is missing"),
                                       HasSubstr("must be"), HasSubstr("is zero"),
                                       HasSubstr("greater than")));
            continue;
        }
        const std::string scalar = outcome(*effect, {.isa = Isa::scalar});
        populated += scalar.size() > sizeof(Bounds) ? 1 : 0;
        // Listening for events also closes the move's shortcut.
        EXPECT_TRUE(outcome(*effect, {}, true) == scalar);
        for (const Isa isa : {Isa::sse2, Isa::avx2, Isa::neon}) {
            EXPECT_TRUE(!is_available(isa) || outcome(*effect, {.isa = isa}) == scalar)
                << to_string(isa);
        }
    }
    EXPECT_GT(populated, seeds / 4);
}

} // namespace
} // namespace mote::test
