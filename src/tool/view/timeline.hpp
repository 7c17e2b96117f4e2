// An effect that can be played from any moment: it keeps snapshots, and where its source was.
#pragma once

#include "tool/options.hpp"

#include <mote/runtime/world.hpp>

#include <map>

namespace mote::tool {

class Timeline {
public:
    explicit Timeline(const Options& options);

    /// Plays it to the same moment, or as far as it gets in the time of a few frames.
    void set_effect(const Effect& effect);
    /// One step, with the source and parameters as they now are. What came after is forgotten if
    /// they differ from what they then were.
    void advance();
    /// Within what has been played, the source and parameters go back to what they were.
    void go_to(std::size_t step);

    [[nodiscard]] const Effect& effect() const { return effect_; }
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
    void start();

    const Options& options_;
    std::unique_ptr<JobSystem> jobs_;
    Effect effect_;
    World world_;
    std::vector<Instance> instances_;
    std::size_t step_ = 0;
    /// For each step played.
    std::vector<Input> track_;
    std::map<std::size_t, Snapshot> snapshots_;
    std::size_t steps_between_snapshots_ = 0;
};

} // namespace mote::tool
