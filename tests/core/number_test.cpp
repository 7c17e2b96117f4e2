#include "support/play.hpp"

#include <mote/core/detail/wide.hpp>
#include <mote/core/maths.hpp>
#include <mote/core/table.hpp>

namespace mote::test {
namespace {

using Wide = detail::NativeFloat;

std::uint32_t first_lane_bits(auto value) {
    const auto lanes = std::bit_cast<std::array<std::uint32_t, sizeof value / 4>>(value);
    const bool is_nan = std::isnan(std::bit_cast<float>(lanes[0]));
    return is_nan ? ~0U : lanes[0];
}

TEST(Number, WideGivesTheBitsOfPlainAtTheEdges) {
    const std::array edges{0.0F,
                           -0.0F,
                           0.5F,
                           -0.5F,
                           1.0F,
                           -2.5F,
                           1e-42F,
                           3e9F,
                           -3e9F,
                           8388607.5F,
                           Bounds::endless,
                           -Bounds::endless,
                           std::nanf("")};
    const auto expect_same = [&](const char* name, const auto& function) {
        for (const float a : edges) {
            for (const float b : edges) {
                EXPECT_EQ(first_lane_bits(function(a, b)),
                          first_lane_bits(function(Wide(a), Wide(b))))
                    << name << ' ' << a << ' ' << b;
            }
        }
    };
    expect_same("minimum", [](auto a, auto b) { return minimum(a, b); });
    expect_same("maximum", [](auto a, auto b) { return maximum(a, b); });
    expect_same("divide", [](auto a, auto b) { return -a / b; });
    expect_same("negate", [](auto a, auto) { return -a; });
    expect_same("root", [](auto a, auto b) { return square_root(absolute(a) + b); });
    expect_same("round_down", [](auto a, auto) { return round_down(a); });
    expect_same("to_int", [](auto a, auto) { return to_float(to_int(a)); });
    expect_same("compare", [](auto a, auto b) {
        return select(a <= b || a != b, select(!(a > b) && a == b, a, 7.0F), b);
    });
    expect_same("sine", [](auto a, auto) { return unit_circle(a).y; });
    expect_same("power", [](auto a, auto) { return power_of_two(a); });
    expect_same("look_up", [](auto a, auto) { return look_up(std::array{4.0F, 5.0F}, to_int(a)); });
}

TEST(Maths, UnitCircleIsAccurateAndExactAtQuarters) {
    for (int step = -5000; step <= 5000; ++step) {
        const float turns = static_cast<float>(step) / 1237;
        EXPECT_NEAR(unit_circle(turns).x, std::cos(2 * std::numbers::pi * turns), 2e-7);
        EXPECT_NEAR(unit_circle(turns).y, std::sin(2 * std::numbers::pi * turns), 2e-7);
    }
    EXPECT_EQ(unit_circle(0.25F), (Vec2{0, 1}));
    EXPECT_EQ(unit_circle(-1.5F), (Vec2{-1, 0}));
}

TEST(Maths, PowerOfTwoIsAccurateAndExactAtWholeNumbers) {
    for (int step = -3000; step <= 3000; ++step) {
        const float exponent = static_cast<float>(step) / 97;
        EXPECT_NEAR(power_of_two(exponent) / std::exp2(static_cast<double>(exponent)), 1, 2e-7);
    }
    EXPECT_EQ(power_of_two(-1.0F), 0.5F);
}

TEST(Maths, NormaliseLeavesZeroAlone) {
    EXPECT_EQ(normalise(Vec3{0, 0, 0}), (Vec3{0, 0, 0}));
    EXPECT_THAT(normalise(Vec3{3, 0, -4}), near({0.6F, 0, -0.8F}, 1e-7));
}

TEST(Random, DrawsAreUniformAndUnrelatedAcrossSerialsPurposesStepsAndSeeds) {
    const auto draw = [](std::uint32_t seed, std::uint32_t step, std::uint32_t serial,
                         std::uint32_t purpose, int skipped) {
        Random random(detail::Stream(seed, step).key(serial), purpose);
        for (; skipped > 0; --skipped) {
            random.unit();
        }
        return static_cast<double>(random.unit()) - 0.5;
    };
    constexpr std::uint32_t count = 40'000;
    std::vector<double> draws;
    std::array<double, 5> products{};
    for (std::uint32_t serial = 0; serial < count; ++serial) {
        draws.push_back(draw(1, 1, serial, 0, 0));
        const std::array neighbours{draw(2, 1, serial, 0, 0), draw(1, 2, serial, 0, 0),
                                    draw(1, 1, serial + 1, 0, 0), draw(1, 1, serial, 1, 0),
                                    draw(1, 1, serial, 0, 1)};
        for (std::size_t kind = 0; kind < products.size(); ++kind) {
            products[kind] += draws.back() * neighbours[kind] * 12 / count;
        }
    }
    const Spread spread = spread_of(draws);
    EXPECT_NEAR(spread.mean, 0, 0.005);
    EXPECT_NEAR(spread.deviation, std::sqrt(1.0 / 12), 0.003);
    EXPECT_GE(spread.least, -0.5);
    EXPECT_LT(spread.greatest, 0.5);
    EXPECT_THAT(products, testing::Each(testing::DoubleNear(0, 0.02)));
}

} // namespace
} // namespace mote::test
