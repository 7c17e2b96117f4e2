// Seeded random programs, run by the interpreter and by a plain evaluation that shares none of its
// code. The operations are those that IEEE rounds exactly, so the two must give the same bits.
#include "support/play.hpp"

#include <random>

namespace mote::test {
namespace {

/// Two vec3 attributes, two vec3 locals, and the parameter.
using Variables = std::array<Vec3, 5>;
constexpr std::array<const char*, 5> variable_names{"a", "b", "u", "v", "p"};

template <class T>
struct Piece {
    std::string text;
    std::function<T(Variables&)> run;
};

class ProgramMaker {
public:
    explicit ProgramMaker(unsigned seed) : engine_(seed) {}

    Piece<void> statements(int depth) {
        std::vector<Piece<void>> all;
        std::string text;
        for (std::size_t count = 1 + below(4); count > 0; --count) {
            all.push_back(depth > 0 && below(3) == 0 ? branch(depth) : assignment());
            text += all.back().text + (below(2) == 0 ? "; " : "\n");
        }
        return {text, [all](Variables& state) {
                    for (const Piece<void>& statement : all) {
                        statement.run(state);
                    }
                }};
    }

private:
    std::size_t below(std::size_t bound) { return engine_() % bound; }
    static float& at(Vec3& vector, std::size_t index) {
        return index == 0 ? vector.x : index == 1 ? vector.y : vector.z;
    }

    Piece<void> branch(int depth) {
        const Piece<bool> test = condition(2);
        const Piece<void> yes = statements(depth - 1);
        const Piece<void> no = statements(depth - 1);
        return {"if (" + test.text + ") { " + yes.text + "} else { " + no.text + "}",
                [=](Variables& state) { (test.run(state) ? yes : no).run(state); }};
    }

    /// To two components in any order, from values that may read them.
    Piece<void> assignment() {
        const std::size_t variable = below(4);
        const std::size_t first = below(3);
        const std::array picked{first, (first + 1 + below(2)) % 3};
        const std::array values{below(4) == 0 ? damped(variable, picked[0]) : number(3),
                                below(4) == 0 ? damped(variable, picked[1]) : number(3)};
        const bool adds = below(2) == 0;
        return {std::string(variable_names.at(variable)) + "." + "xyz"[picked[0]] +
                    "xyz"[picked[1]] + (adds ? " += vec2(" : " = vec2(") + values[0].text + ", " +
                    values[1].text + ")",
                [=](Variables& state) {
                    const std::array results{values[0].run(state), values[1].run(state)};
                    for (std::size_t index = 0; index < 2; ++index) {
                        float& old = at(state.at(variable), picked.at(index));
                        const float value = adds ? old + results.at(index) : results.at(index);
                        const float stored =
                            std::abs(value) > 1e-30F ? std::clamp(value, -1e15F, 1e15F) : 0;
                        old = variable >= 2 ? value : std::isfinite(value) ? stored : old;
                    }
                }};
    }

    /// A force with drag, times a step: the interpreter has one pass for adding this shape.
    Piece<float> damped(std::size_t variable, std::size_t index) {
        const Piece<float> force = number(2);
        const Piece<float> drag = leaf();
        const Piece<float> step = leaf();
        const bool subtracts = below(2) == 0;
        return {"(" + force.text + (subtracts ? " - " : " + ") + variable_names.at(variable) + "." +
                    "xyz"[index] + " * " + drag.text + ") * " + step.text,
                [=](Variables& s) {
                    const float term = at(s.at(variable), index) * drag.run(s);
                    return (subtracts ? force.run(s) - term : force.run(s) + term) * step.run(s);
                }};
    }

    Piece<bool> condition(int depth) {
        if (depth > 0 && below(3) == 0) {
            const Piece<bool> a = condition(depth - 1);
            const Piece<bool> b = condition(depth - 1);
            return below(2) == 0 ? Piece<bool>{"(" + a.text + " && " + b.text + ")",
                                               [=](Variables& s) { return a.run(s) && b.run(s); }}
                                 : Piece<bool>{"(" + a.text + " || !" + b.text + ")",
                                               [=](Variables& s) { return a.run(s) || !b.run(s); }};
        }
        const Piece<float> a = number(depth);
        const Piece<float> b = number(depth);
        return below(2) == 0 ? Piece<bool>{"(" + a.text + " < " + b.text + ")",
                                           [=](Variables& s) { return a.run(s) < b.run(s); }}
                             : Piece<bool>{"(" + a.text + " >= " + b.text + ")",
                                           [=](Variables& s) { return a.run(s) >= b.run(s); }};
    }

    Piece<float> leaf() {
        const std::size_t variable = below(7);
        const std::size_t index = below(3);
        if (variable < 5) {
            return {std::string(variable_names.at(variable)) + "." + "xyz"[index],
                    [=](Variables& s) { return at(s.at(variable), index); }};
        }
        const float constant = to_float(static_cast<int>(below(9)) - 2) / 2;
        return variable == 5 ? Piece<float>{"(" + to_string(constant) + ")",
                                            [=](Variables&) { return constant; }}
                             : Piece<float>{"dt", [](Variables&) { return 0.25F; }};
    }

    Piece<float> number(int depth) {
        if (depth == 0 || below(5) == 0) {
            return leaf();
        }
        const Piece<float> a = number(depth - 1);
        const Piece<float> b = number(depth - 1);
        const auto make = [&](const std::string& before, const std::string& between,
                              const std::string& after, auto compute) {
            return Piece<float>{before + a.text + between + b.text + after,
                                [=](Variables& s) { return compute(a.run(s), b.run(s)); }};
        };
        switch (below(11)) {
        case 0:
        case 1:
            return make("(", " + ", ")", std::plus{});
        case 2:
            return make("(", " - ", ")", std::minus{});
        case 3:
        case 4:
            return make("(", " * ", ")", std::multiplies{});
        case 5:
            return make("(", " / (abs(", ") + 0.5))",
                        [](float x, float y) { return x / (std::abs(y) + 0.5F); });
        case 6:
            return make("min(", ", -", ")", [](float x, float y) { return x < -y ? x : -y; });
        case 7:
            return make("max(floor(", "), ", ")",
                        [](float x, float y) { return std::floor(x) > y ? std::floor(x) : y; });
        case 8:
            return make("mix(sqrt(abs(", ")), ", ", 0.25)", [](float x, float y) {
                return std::sqrt(std::abs(x)) + (y - std::sqrt(std::abs(x))) * 0.25F;
            });
        case 9:
            return make("dot(vec2(", ", 3), vec2(2, ", "))",
                        [](float x, float y) { return x * 2 + 3 * y; });
        default:
            const Piece<bool> test = condition(depth - 1);
            return {"(" + test.text + " ? " + a.text + " : " + b.text + ")",
                    [=](Variables& s) { return (test.run(s) ? a : b).run(s); }};
        }
    }

    std::mt19937 engine_;
};

TEST(CodeProperty, TheInterpreterAgreesWithPlainEvaluationOnEveryInstructionSet) {
    constexpr int steps = 3;
    for (unsigned seed = 1; seed <= 300 && !HasFailure(); ++seed) {
        const Piece<void> program = ProgramMaker(seed).statements(2);
        SCOPED_TRACE(program.text);
        const Effect effect = effect_of("parameter p { default 0 0 0 }; attribute a { default 0 0 "
                                        "0 }; attribute b { default 1 -2 0.5 }\n" +
                                        burst(11) +
                                        "affector Code { on_birth { a = vec3(id, 3 - id, id / 8) "
                                        "}\non_step { vec3 u = b.zxy, v = vec3(0)\n" +
                                        program.text + "b += u + v } }");
        for (const Isa isa : {Isa::scalar, Isa::sse2, Isa::avx2, Isa::neon}) {
            World world({.isa = isa});
            const std::array instances{world.spawn(effect), world.spawn(effect)};
            const std::array parameters{Vec3{1, 0, -3}, Vec3{0.75F, 2, 0}};
            for (std::size_t index = 0; index < 2; ++index) {
                world.set_parameter(instances.at(index), "p", parameters.at(index));
            }
            run(world, steps * 0.25, 4);
            for (std::size_t particle = 0; particle < 22; ++particle) {
                const auto id =
                    static_cast<float>(particle / 2); // NOLINT(bugprone-integer-division)
                Variables state{
                    {{id, 3 - id, id / 8}, {1, -2, 0.5F}, {}, {}, parameters.at(particle % 2)}};
                for (int step = 0; step < steps; ++step) {
                    state[2] = {state[1].z, state[1].x, state[1].y};
                    state[3] = {0, 0, 0};
                    program.run(state);
                    const Vec3 sums = state[1] + (state[2] + state[3]);
                    state[1] = detail::assemble<Vec3>([&](auto i) {
                        const float sum = detail::component<i>(sums);
                        return std::isfinite(sum)
                                   ? (std::abs(sum) > 1e-30F ? std::clamp(sum, -1e15F, 1e15F) : 0)
                                   : detail::component<i>(state[1]);
                    });
                }
                ASSERT_EQ(world.attribute(instances.at(particle % 2), "a").at(particle / 2),
                          Floats(state[0]));
                ASSERT_EQ(world.attribute(instances.at(particle % 2), "b").at(particle / 2),
                          Floats(state[1]));
            }
        }
    }
}

} // namespace
} // namespace mote::test
