// Short ways to write an effect, play it and look at the result.
#pragma once

#include <mote/runtime/draw_list.hpp>
#include <mote/script/library.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

namespace mote {

inline std::ostream& operator<<(std::ostream& out, const detail::Compound auto& value) {
    return out << '(' << to_string(Value(value)) << ')';
}

inline std::ostream& operator<<(std::ostream& out, const Floats& floats) {
    return out << floats.size() << " of " << Vec4{floats[0], floats[1], floats[2], floats[3]};
}

inline std::ostream& operator<<(std::ostream& out, const Diagnostic& diagnostic) {
    return out << to_string(diagnostic);
}

} // namespace mote

namespace mote::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using Particles = std::vector<ParticleState>;

/// Files that a test makes up, as a host's archive would supply them.
class MemoryFiles : public FileSystem {
public:
    MemoryFiles(std::initializer_list<std::pair<const std::string, std::string>> given = {})
        : contents(given) {}

    Result<std::string> read(const std::string& path, std::size_t most_bytes) override;
    std::vector<std::string> list(const std::string& folder, std::size_t most_entries) override;

    std::map<std::string, std::string> contents;
    std::vector<std::string> reads;
};

/// A library of one script, which reaches no file unless `options` give it some.
Library read(std::string_view script, LoadOptions options = {});
std::vector<Diagnostic> diagnostics_of(const Library& library);

/// From what stands between a system's braces, with `;` for line ends. It must load cleanly.
/// The quota is a million unless it says otherwise.
Effect effect_of(const std::string& body, const Registry* registry = nullptr);

/// A `Point` that fires `count` particles at once, which live 100 s and stand still unless `more`
/// says.
std::string burst(int count, const std::string& more = "");

void run(World& world, double seconds, double fps = 60);
Particles play(const Effect& effect, double seconds, double fps = 60,
               const WorldOptions& options = {});
Particles play(const std::string& body, double seconds, double fps = 60);
/// The only particle.
ParticleState play_one(const std::string& body, double seconds, double fps = 60);

/// One instance in a world of its own.
struct Stage {
    explicit Stage(const std::string& body, const Transform& at = {},
                   const SpawnOptions& options = {})
        : instance(world.spawn(effect_of(body), at, options)) {}

    [[nodiscard]] Particles particles() const { return world.particles(instance); }
    [[nodiscard]] Counts counts() const { return world.counts(instance); }

    World world;
    Instance instance;
};

struct Spread {
    double mean = 0;
    double deviation = 0;
    double least = 0;
    double greatest = 0;
};

Spread spread_of(const std::vector<double>& values);

Spread spread_of(const auto& items, const auto& value_of) {
    std::vector<double> values;
    values.reserve(items.size());
    for (const auto& item : items) {
        values.push_back(value_of(item));
    }
    return spread_of(values);
}

/// Every number of the particles, the bounds and the sprites that a camera sees.
bool is_all_finite(const World& world, Instance instance);

template <class T>
float distance_between(const T& a, const T& b) {
    float most = 0;
    detail::for_components<T>([&](auto i) {
        const float gap = std::abs(detail::component<i>(a) - detail::component<i>(b));
        most = std::isnan(gap) ? Bounds::endless : std::max(most, gap);
    });
    return most;
}

/// For vectors and colours: no component is further off than `tolerance`.
MATCHER_P2(IsWithin, tolerance, expected, "") {
    return distance_between(arg, expected) <= tolerance;
}

inline auto near(Vec3 expected, double tolerance = 1e-4) {
    return IsWithin(tolerance, expected);
}

inline auto near_colour(Rgba expected, double tolerance = 1e-4) {
    return IsWithin(tolerance, expected);
}

/// A diagnostic of that severity and place, whose message has `text` in it.
MATCHER_P4(IsDiagnostic, severity, line, column, text, "") {
    return arg.severity == severity && std::cmp_equal(arg.line, line) &&
           std::cmp_equal(arg.column, column) && arg.message.find(text) != std::string::npos;
}

inline auto error_at(int line, int column, const std::string& text) {
    return IsDiagnostic(Severity::error, line, column, text);
}

inline auto warning_at(int line, int column, const std::string& text) {
    return IsDiagnostic(Severity::warning, line, column, text);
}

MATCHER_P(Says, text, "") {
    return arg.message.find(text) != std::string::npos;
}

} // namespace mote::test
