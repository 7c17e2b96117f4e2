// Times steps, sprites, code and snapshots. docs/speed.md has the method, and the main rows.
//
//     mote_bench OGRE_REFERENCE [PART_OF_A_ROW'S_NAME]
//
// Each row runs Mote and its yardstick in turn, several times over, and takes the median ratio: the
// machine's mood changes more slowly than that.
#include "ogre/ogre_program.hpp"
#include "timing.hpp"

#include <mote/image/codec.hpp>
#include <mote/integrations/tbb_jobs.hpp>
#include <mote/runtime/draw_list.hpp>
#include <mote/script/library.hpp>

#include <fmt/core.h>

#include <filesystem>
#include <numeric>

namespace mote::bench {

namespace {

using test::key;

constexpr const char* workloads = MOTE_SOURCE_DIR "/bench/speed.particle";

struct Job {
    std::string system;
    int instances = 1;
    int frames = 200;
    /// step, quads, sorted, save or restore.
    std::string work = "step";
    int threads = 1;
    std::string script = workloads;
    std::string media{};
    std::optional<Isa> isa{};
};

struct Run {
    Frames frames;
    double bytes_per_particle = 0;
};

Run run_mote(const Job& job) {
    Description description = load(job.script, {.media = {job.media}, .decode_image = decode_image})
                                  .effect(job.system)
                                  .description();
    description.sorted = description.sorted || job.work == "sorted";
    const Effect effect = *compile(description);
    TbbJobs jobs(job.threads);
    World world({.isa = job.isa, .jobs = job.threads > 1 ? &jobs : nullptr});
    for (int index = 0; index < job.instances; ++index) {
        world.spawn(effect);
    }
    const Camera camera = Camera::look_at({0, 100, 2000}, {0, 0, 0});
    DrawList list;
    Snapshot snapshot;
    Run run;
    for (int frame = -warm_up_frames; frame < job.frames; ++frame) {
        Frame taken = timed([&] {
            world.update(frame_time);
            return 0U;
        });
        taken.particles = static_cast<double>(world.stats().particles.live);
        if (job.work == "save" || job.work == "restore") {
            const Frame saving =
                timed([&] { return world.save(snapshot) ? world.stats().particles.live : 0; });
            taken = job.work == "save" ? saving : timed([&] {
                return world.restore(snapshot) ? world.stats().particles.live : 0;
            });
        } else if (job.work != "step") {
            taken = timed([&] {
                list.build(world, camera);
                return std::max<std::uint64_t>(
                    list.sprites().size(),
                    list.strip_vertices().empty() ? 0 : world.stats().particles.live);
            });
        }
        if (frame >= 0) {
            run.frames.push_back(taken);
        }
    }
    run.bytes_per_particle =
        static_cast<double>(snapshot.bytes() != 0 ? snapshot.bytes()
                                                  : world.stats().allocated_bytes) /
        std::max(1.0, run.frames.back().particles);
    return run;
}

class Table {
public:
    Table(std::string ogre, std::string filter)
        : ogre_(std::move(ogre)), filter_(std::move(filter)) {
        fmt::print("| Workload | Mote, ns a particle | Slowest frame | Bytes a particle | Against "
                   "| Its ns | Ratio | Target |\n|---|---|---|---|---|---|---|---|\n");
    }

    void against_ogre(const std::string& name, const Job& job, const std::string& target) const {
        row(name, "OGRE", target, [&] { return run_mote(job); }, [&] { return run_ogre(job); });
    }

    void against_one_thread(const std::string& name, const Job& job) const {
        Job threaded = job;
        threaded.threads = 2;
        row(
            name, "one thread", "1.7", [&] { return run_mote(threaded); },
            [&] { return run_mote(job).frames; });
    }

    void against_scalar(const std::string& name, const Job& job, const std::string& target) const {
        Job scalar = job;
        scalar.isa = Isa::scalar;
        row(
            name, "scalar kernels", target, [&] { return run_mote(job); },
            [&] { return run_mote(scalar).frames; });
    }

    /// Against one `memcpy` of as many bytes as a snapshot holds.
    void against_copy(const std::string& name, const Job& job, std::size_t particles) const {
        Run last;
        row(
            name, "`memcpy`", "0.5", [&] { return last = run_mote(job); },
            [&] {
                return time_copy(particles, static_cast<std::size_t>(last.bytes_per_particle),
                                 job.frames);
            });
    }

    void row(const std::string& name, const std::string& against, const std::string& target,
             const auto& ours, const auto& theirs, int round_count = 5) const {
        if (name.find(filter_) == std::string::npos) {
            return;
        }
        std::vector<std::pair<Run, Frames>> rounds;
        for (int round = 0; round < round_count; ++round) {
            Run run = ours();
            rounds.emplace_back(std::move(run), theirs());
        }
        const auto ratio = [](const std::pair<Run, Frames>& round) {
            return cost_at(round.second, 0.5) / cost_at(round.first.frames, 0.5);
        };
        std::ranges::sort(rounds, {}, ratio);
        const auto& [run, yardstick] = rounds[rounds.size() / 2];
        fmt::print("| {} | {:.2f} | {:.2f} | {} | {} | {:.2f} | **{:.2f}** | {} |\n", name,
                   cost_at(run.frames, 0.5), cost_at(run.frames, 1),
                   run.bytes_per_particle > 0 ? fmt::format("{:.0f}", run.bytes_per_particle) : "",
                   against, cost_at(yardstick, 0.5), ratio(rounds[rounds.size() / 2]), target);
        std::fflush(stdout);
    }

    /// Each system by itself; the row is all their time over all their particles.
    void corpus(const std::filesystem::path& folder) const {
        const std::string name = "corpus, 20 instances of each system";
        if (name.find(filter_) == std::string::npos || !exists(folder)) {
            return;
        }
        Frames ours;
        Frames theirs;
        std::vector<std::pair<double, std::string>> ratios;
        for (const Job& job : corpus_jobs(folder)) {
            if (const Frames ogre = run_ogre(job); !ogre.empty()) {
                ours.push_back(median_frame(run_mote(job).frames));
                theirs.push_back(median_frame(ogre));
                if (theirs.back().particles > 0) {

                    ratios.emplace_back(theirs.back().nanoseconds / ours.back().nanoseconds,
                                        job.system);
                }
            }
        }
        const Frame our_sum = sum(ours);
        const Frame their_sum = sum(theirs);
        std::ranges::sort(ratios);
        fmt::print("| {} ({} systems; median ratio {:.1f}, least {:.1f}) | {:.2f} | | | OGRE | "
                   "{:.2f} | **{:.2f}** | 10 |\n",
                   name, ours.size(), ratios[ratios.size() / 2].first, ratios.front().first,
                   cost_at({our_sum}, 0), cost_at({their_sum}, 0),
                   cost_at({their_sum}, 0) / cost_at({our_sum}, 0));
    }

private:
    static Frame median_frame(Frames frames) {
        std::ranges::sort(frames, {}, &Frame::nanoseconds);
        return frames[frames.size() / 2];
    }

    static Frame sum(const Frames& frames) {
        return std::accumulate(frames.begin(), frames.end(), Frame{0, 0}, [](Frame a, Frame b) {
            return Frame{a.nanoseconds + b.nanoseconds, a.particles + b.particles};
        });
    }

    static std::vector<Job> corpus_jobs(const std::filesystem::path& folder) {
        std::vector<Job> jobs;
        for (const std::string& file : DiskFiles().list(folder, 100'000)) {
            const Library library = file.ends_with(".particle") ? load(file) : Library();
            for (const LibraryEntry& entry : library.systems()) {
                jobs.push_back({.system = entry.name,
                                .instances = 20,
                                .frames = 120,
                                .script = file,
                                .media = folder / "ogre/Samples/Media/materials/textures"});
            }
        }
        return jobs;
    }

    [[nodiscard]] Frames run_ogre(const Job& job) const {
        Frames frames;
        for (const auto& line :
             test::run_ogre({ogre_, "time", job.script, job.system, key("instances", job.instances),
                             key("steps", warm_up_frames), key("frames", job.frames),
                             key("work", job.work), key("media", job.media)})
                 .value_or(test::Rows{})) {
            frames.push_back({line[0], line[1]});
        }
        if (frames.empty() && job.script == workloads) {
            throw std::runtime_error("OGRE did not play " + job.system);
        }
        return frames;
    }

    std::string ogre_;
    std::string filter_;
};

Run run_ten_million() {
    return run_mote({.system = "fountain/10M",
                     .frames = 20,
                     .script = MOTE_SOURCE_DIR "/bench/scale.particle"});
}

void print_table(const std::string& ogre, const std::string& filter) {
    const Table table(ogre, filter);
    table.against_ogre("fountain/10k", {"fountain/10k", 1, 1000}, "20");
    table.against_ogre("fountain/100k", {"fountain/100k"}, "20");
    // A step reads nine of the fountain's columns, and writes position, Y speed, age and alpha.
    const Job million{"fountain/1M", 1, 100};
    table.row(
        "fountain/1M", "bare loop", "0.4", [&] { return run_mote(million); },
        [] { return time_bare_loop(1'000'000, 9, 6, 100); });
    table.against_ogre("embers/10k", {"embers/10k", 1, 1000}, "18");
    table.against_ogre("fountain/50, 2,000 instances", {"fountain/50", 2000}, "20");
    const char* corpus = std::getenv("MOTE_CORPUS");
    table.corpus(corpus != nullptr ? corpus : MOTE_SOURCE_DIR "/../shared/corpus");
    table.against_ogre("sprites of fountain/10k", {"fountain/10k", 1, 300, "quads"}, "8");
    table.against_ogre("sorted sprites of fountain/10k", {"fountain/10k", 1, 300, "sorted"}, "5");
    if (fastest_isa() != Isa::sse2) {
        table.row(
            "`ParticleSystem<…>` fountain", "plain loop", "4",
            [] { return Run{time_policy_fountain(1000)}; },
            [] { return time_plain_fountain(1000); });
    }
    table.against_one_thread("embers/1M, two threads", {"embers/1M", 1, 100});
    table.against_one_thread("embers/50, 2,000 instances, two threads", {"embers/50", 2000});
    const std::string modern = MOTE_SOURCE_DIR "/bench/modern.particle";
    table.row(
        "code: fountain/10k with its force and fader as code", "fountain/10k", "0.67",
        [&] { return run_mote({.system = "coded/10k", .frames = 1000, .script = modern}); },
        [] { return run_mote({"fountain/10k", 1, 1000}).frames; });
    for (const auto& stage :
         {std::pair("homing", &time_homing_stage), std::pair("spring", &time_spring_stage)}) {
        if (fastest_isa() != Isa::sse2) {
            table.row(
                fmt::format("code: a {} stage", stage.first), "the stage in C++", "0.4",
                [&] { return Run{stage.second(true, 500)}; },
                [&] { return stage.second(false, 500); });
        }
    }
    table.against_scalar("noise and three colliders, 10k",
                         {.system = "stirred/10k", .script = modern}, "3");
    table.against_scalar("trails of 12 points, 10k", {.system = "trails/10k", .script = modern},
                         "");
    table.against_scalar("strips of those trails",
                         {.system = "trails/10k", .frames = 60, .work = "quads", .script = modern},
                         "");
    for (const std::string work : {"save", "restore"}) {
        table.against_copy("snapshot: " + work + " fountain/100k", {"fountain/100k", 1, 100, work},
                           100'000);
        table.against_copy("snapshot: " + work + " 2,000 of fountain/50",
                           {"fountain/50", 2000, 100, work}, 100'000);
    }
    table.row(
        "fountain/10M", "fountain/1M", "about 1", run_ten_million,
        [&] { return run_mote(million).frames; }, 1);
    table.row(
        "fountain/50, 100,000 instances", "10,000 instances", "about 1",
        [] { return run_mote({"fountain/50", 100'000, 20}); },
        [] { return run_mote({"fountain/50", 10'000, 100}).frames; }, 1);
}

} // namespace

} // namespace mote::bench

int main(int count, char** arguments) try {
    if (count < 2) {
        std::fputs("usage: mote_bench OGRE_REFERENCE [PART_OF_A_ROW'S_NAME]\n", stderr);
        return 2;
    }
    mote::bench::print_table(arguments[1], count > 2 ? arguments[2] : "");
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "mote_bench: %s\n", error.what());
    return 1;
}
