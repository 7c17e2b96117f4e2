// Mote beside OGRE over real games' scripts, by their statistics at 60 Hz.
#include "ogre/with_ogre.hpp"

#include <mote/behaviours/linear_force.hpp>
#include <mote/image/codec.hpp>
#include <mote/runtime/registry.hpp>

#include <set>

namespace mote::test {
namespace {

constexpr int steps = 240;
constexpr int every = 17;
constexpr double dt = 1.0 / 60;

/// What is compared: many moments and instances, pooled.
struct Sample {
    std::map<int, Spread> spreads;
    double count = 0;

    explicit Sample(const Rows& rows) : count(static_cast<double>(rows.size())) {
        for (int column = x; column <= height; ++column) {
            spreads[column] = spread_of(
                rows, [&](const auto& row) { return row[static_cast<std::size_t>(column)]; });
        }
    }
};

/// Which of count, position, velocity, colour and size differ by more than chance and timing allow.
/// OGRE bears a particle up to two steps late and keeps it a step longer, which moves each mean by
/// that share of its spread; `step_share` is a step over the mean age.
std::set<std::string> differences(const Sample& ours, const Sample& theirs, double births,
                                  double step_share) {
    const double allowed = 0.02 + 4 / std::sqrt(std::max(births, 1.0)) + 1.5 * step_share;
    std::set<std::string> found;
    if (std::abs(ours.count - theirs.count) >
        (0.02 + 1.5 * step_share) * std::max(ours.count, theirs.count)) {
        found.insert("count");
    }
    for (const auto& [column, our] : ours.spreads) {
        const Spread& their = theirs.spreads.at(column);
        const bool is_colour = column >= r && column <= a;
        // Births are spread within their step, so a particle may be up to a step's travel off.
        const Spread& speed = theirs.spreads.at(column <= z ? column + vx - x : column);
        const double travel = column <= z ? std::hypot(speed.mean, speed.deviation) * dt : 0;
        const double floor = is_colour ? 0.005 : 1e-3 * (1 + std::abs(their.mean)) + travel;
        const double gap =
            std::max(std::abs(our.mean - their.mean), std::abs(our.deviation - their.deviation));
        if (gap > allowed * std::max(our.deviation, their.deviation) + floor) {
            found.insert(column <= z    ? "position"
                         : column <= vz ? "velocity"
                         : is_colour    ? "colour"
                                        : "size");
        }
    }
    return found;
}

/// As OGRE needs it: with the keyword, its last brace, and nothing that it would throw on.
std::string tidied(const std::string& path, const Library& library) {
    std::istringstream lines(contents_of(path));
    std::string text;
    std::string line;
    for (std::size_t number = 1; std::getline(lines, line); ++number) {
        line.erase(0, line.starts_with("\xEF\xBB\xBF") ? 3 : 0);
        const bool is_header =
            std::ranges::count(library.systems(), number, &LibraryEntry::line) != 0;
        const bool is_skipped =
            std::ranges::any_of(library.diagnostics(), [&](const Diagnostic& one) {
                return one.line == number && one.message.starts_with("unknown affector");
            });
        if (is_header && line.find("particle_system") == std::string::npos) {
            text += "particle_system ";
        }
        text += is_skipped ? "affector ColourFader" : line;
        text += '\n';
    }
    return text + (std::ranges::count(text, '{') > std::ranges::count(text, '}') ? "}\n" : "");
}

bool has_affector(const Description& description, std::string_view start) {
    return std::ranges::any_of(description.affectors, [&](const Behaviour& affector) {
        return affector.type.starts_with(start);
    });
}

class Corpus : public WithOgre {
protected:
    void SetUp() override {
        WithOgre::SetUp();
        if (!IsSkipped() && corpus_scripts().empty()) {
            GTEST_SKIP() << "no corpus at " << corpus_folder() << "; set MOTE_CORPUS";
        }
    }

    static Rows trace(const Effect& effect, int instances, double& births) {
        World world;
        std::vector<Instance> all(static_cast<std::size_t>(instances));
        std::ranges::generate(all, [&] { return world.spawn(effect); });
        Rows rows;
        for (int done = 1; done <= steps; ++done) {
            world.update(dt);
            for (std::size_t index = 0; done % every == 0 && index < all.size(); ++index) {
                std::ranges::transform(world.particles(all[index]), std::back_inserter(rows),
                                       row_of);
            }
        }
        births = std::min(static_cast<double>(world.stats().particles.emitted),
                          static_cast<double>(rows.size()));
        return rows;
    }

    /// "agrees", the ruling that explains the difference, or "DIFFERS" and in what.
    std::string verdict(const std::string& script, const Effect& effect) {
        const Description& description = effect.description();
        double births = 0;
        trace(effect, 1, births);
        const int instances = std::clamp(static_cast<int>(2500 / (births + 1)), 1, 400);
        const Rows theirs =
            ogre("trace", script,
                 {key("steps", steps), key("every", every), key("instances", instances),
                  key("media", corpus_folder() + "/ogre/Samples/Media/materials/textures")},
                 description.name);
        const auto compare = [&](const Description& played) {
            const Rows ours = trace(*compile(played, &registry), instances, births);
            const double mean_age = spread_of(ours, [](const auto& row) { return row[age]; }).mean;
            return differences(Sample(ours), Sample(theirs), births, dt / std::max(mean_age, dt));
        };
        std::set<std::string> found = compare(description);
        if (found.empty()) {
            return "agrees";
        }

        // Each ruling is undone in turn, to show that it is the whole cause.
        Description as_ogre = description;
        std::string rulings;
        const auto undo = [&](const std::string& ruling, bool applies) {
            if (const std::set<std::string> left =
                    applies && !found.empty() ? compare(as_ogre) : found;
                left != found) {
                found = left;
                rulings += ruling + "; ";
            }
        };
        for (Behaviour& affector : as_ogre.affectors) {
            if (affector.type == "DeflectorPlane") {
                affector.settings.push_back({"rebound", std::string("retrace")});
            }
        }
        undo("DeflectorPlane", has_affector(description, "DeflectorPlane"));
        undo("angle", std::ranges::count_if(as_ogre.emitters, [](Emitter& emitter) {
                          return std::exchange(emitter.angle,
                                               std::abs(std::remainder(emitter.angle, 360.0F))) >
                                 180;
                      }) != 0);
        // OGRE keeps each particle a step longer, so a quota of just rate × life costs it births.
        undo("exact quota", std::ranges::count_if(as_ogre.emitters, [&](Emitter& emitter) {
                                Range& life = emitter.time_to_live;
                                const bool is_exact = life.min == life.max &&
                                                      std::abs(emitter.emission_rate * life.max -
                                                               to_float(description.quota)) < 1e-3;
                                life = is_exact ? Range{life.max + static_cast<float>(dt)} : life;
                                return is_exact;
                            }) != 0);
        if (is_14 && has_affector(description, "ColourFader") && found.erase("colour") != 0) {
            rulings += "float colour; ";
        }
        // These two cannot be undone; emission_test.cpp holds them to their closed forms.
        const auto some_emitter = [&](const auto& is_such) {
            return std::ranges::any_of(description.emitters, is_such);
        };
        if (some_emitter([](const Emitter& emitter) { return emitter.duration.max > 0; }) &&
            found.erase("count") != 0) {
            rulings += "exact emission; ";
        }
        if (!found.empty() &&
            some_emitter([](const Emitter& emitter) { return !emitter.emit_emitter.empty(); })) {
            return "ruling: emitted emitters";
        }
        return found.empty() ? "ruling: " + rulings : "DIFFERS in " + testing::PrintToString(found);
    }

    std::map<std::string, int> verdicts(std::string_view only_under) {
        std::map<std::string, int> tally;
        for (const std::string& path : corpus_scripts()) {
            const Library library = load(
                path,
                {.media = {corpus_folder()}, .decode_image = decode_image, .registry = &registry});
            std::string script = tidied(path, library);
            if (const std::size_t at = script.find("TextureAnimator");
                !is_14 && at != std::string::npos) {
                script.replace(at, std::strlen("TextureAnimator"), "Rotator"); // 1.12.10 lacks it
            }
            for (const LibraryEntry& entry : path.find(only_under) != std::string::npos
                                                 ? library.systems()
                                                 : std::span<const LibraryEntry>()) {
                const std::string said = verdict(script, entry.effect);
                ++tally[said.starts_with("DIFFERS") ? "DIFFERS" : said];
                if (said.starts_with("DIFFERS") && only_under.empty()) {
                    ADD_FAILURE() << path << ' ' << entry.name << ' ' << said;
                }
            }
        }
        return tally;
    }

    Registry registry;
};

TEST_F(Corpus, EverySystemAgreesOrARulingExplainsIt) {
    std::map<std::string, int> tally = verdicts("");
    for (const auto& [said, count] : tally) {
        std::printf("corpus: %3d %s\n", count, said.c_str());
    }
    EXPECT_GT(tally["agrees"], 100);
}

struct WeakForce : LinearForce {
    [[nodiscard]] Prepared prepare() const {
        return LinearForce{force * 0.85F, application}.prepare();
    }
};

TEST_F(Corpus, TheComparisonFailsWhenAnAffectorIsBroken) {
    registry.add_affector<WeakForce>();
    const int caught = verdicts("Examples.particle")["DIFFERS"];
    std::printf("corpus: with LinearForce 15%% too weak, %d systems of Examples.particle differ\n",
                caught);
    EXPECT_GE(caught, 3);
}

} // namespace
} // namespace mote::test
