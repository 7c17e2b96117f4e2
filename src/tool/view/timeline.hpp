// An effect that can be played from any moment: it keeps snapshots, and where its source was.
#pragma once

#include "tool/options.hpp"

#include <mote/runtime/world.hpp>

#include <map>

namespace mote::tool {

/// What stands in for a game around the effect.
struct TestScene {
    enum class Swing : std::uint8_t { none, to_and_fro, circle };

    /// The floor is a level plane, and an obstacle for `SceneCollider`s.
    bool has_floor = false;
    float floor_height = 0;
    Swing swing = Swing::none;
    /// How far the source swings from its place, and the seconds of one whole swing.
    float swing_reach = 120;
    float swing_period = 2;

    /// How far the source has swung at that time.
    [[nodiscard]] Vec3 swing_at(double time) const;

    bool operator==(const TestScene&) const = default;
};

class Timeline {
public:
    /// The seconds of real time that a replay usually gets.
    static constexpr double longest_replay = 0.15;

    /// Gives the GPU for an effect, or null.
    using GpuSource = std::function<Gpu*(const Effect&)>;

    explicit Timeline(const Options& options, GpuSource gpu_for = {});

    /// Plays them to the same moment, or as far as it gets in `most_seconds` of real time.
    void replay(const Effect& effect, const TestScene& scene, double most_seconds);
    /// One step, with the source and parameters as they now are. What came after is forgotten if
    /// they differ from what they then were.
    void advance();
    /// Within what has been played, the source and parameters go back to what they were.
    void go_to(std::size_t step);
    /// Goes to the start, and forgets the bursts.
    void restart();
    /// Gives the parameter its default again, from the start.
    void unset_parameter(const std::string& name);
    /// In the next step, from the emitter of that name, or else from the first. What came after is
    /// forgotten.
    void burst(std::uint32_t count, std::string emitter);

    [[nodiscard]] const Effect& effect() const { return effect_; }
    [[nodiscard]] const TestScene& scene() const { return scene_; }
    /// Where the source is now, with its swing and its `--move`.
    [[nodiscard]] Vec3 source() const { return source_at(step_); }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] std::span<const Instance> instances() const { return instances_; }
    [[nodiscard]] std::size_t step() const { return step_; }
    [[nodiscard]] double time() const { return static_cast<double>(step_) / options_.fps; }
    /// In steps: `--time`, or more once it has played further.
    [[nodiscard]] std::size_t length() const;
    [[nodiscard]] bool has_finished() const { return world_.stats().active_instances == 0; }

    /// What the user steers.
    struct Input {
        Vec3 source{0, 0, 0};
        std::map<std::string, Floats> parameters{};

        bool operator==(const Input&) const = default;
    } input;

private:
    struct Burst {
        std::uint32_t count;
        std::string emitter;
    };

    void start();
    void forget_from(std::size_t step);
    [[nodiscard]] Vec3 source_at(std::size_t step) const;

    const Options& options_;
    GpuSource gpu_for_;
    std::unique_ptr<JobSystem> jobs_;
    Effect effect_;
    TestScene scene_;
    World world_;
    std::vector<Instance> instances_;
    std::size_t step_ = 0;
    /// For each step played.
    std::vector<Input> track_;
    std::multimap<std::size_t, Burst> bursts_;
    std::map<std::size_t, Snapshot> snapshots_;
    std::size_t steps_between_snapshots_ = 0;
};

} // namespace mote::tool
