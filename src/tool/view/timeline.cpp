#include "tool/view/timeline.hpp"

#include "tool/playback.hpp"

#include <chrono>

namespace mote::tool {

Timeline::Timeline(const Options& options) : options_(options), jobs_(jobs_for(options.threads)) {
    start();
}

void Timeline::start() {
    world_ = World({.seed = options_.seed, .isa = options_.isa, .jobs = jobs_.get()});
    instances_.clear();
    for (std::size_t index = 0; index < options_.instances; ++index) {
        instances_.push_back(world_.spawn(effect_));
    }
    step_ = 0;
    snapshots_.clear();
    steps_between_snapshots_ = 16;
    world_.save(snapshots_[0]);
}

void Timeline::set_effect(const Effect& effect) {
    const bool is_another = effect.description().name != effect_.description().name;
    const std::size_t moment = is_another ? 0 : step_;
    const Input steered =
        is_another ? Input{.parameters = {options_.parameters.begin(), options_.parameters.end()}}
                   : input;
    effect_ = effect;
    track_.resize(moment);
    start();
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(150);
    while (step_ < moment && std::chrono::steady_clock::now() < deadline) {
        input = track_[step_];
        advance();
    }
    input = steered;
}

void Timeline::advance() {
    if (step_ < track_.size() && track_[step_] != input) {
        track_.resize(step_);
        snapshots_.erase(snapshots_.upper_bound(step_), snapshots_.end());
    }
    track_.resize(std::max(track_.size(), step_ + 1), input);
    const Vec3 at =
        input.source + options_.source_velocity *
                           static_cast<float>(static_cast<double>(step_ + 1) / options_.fps);
    for (const Instance instance : instances_) {
        if (step_ == 0) {
            world_.teleport(instance, {input.source});
        }
        world_.move(instance, {at});
        for (const auto& [name, value] : input.parameters) {
            world_.set_parameter(instance, name, value);
        }
    }
    world_.update(1 / options_.fps);

    ++step_;
    if (step_ % steps_between_snapshots_ != 0 || snapshots_.contains(step_)) {
        return;
    }
    constexpr std::size_t most_bytes = std::size_t{512} << 20U;
    if (!world_.save(snapshots_[step_])) {
        snapshots_.erase(step_);
    } else if (snapshots_.size() > 256 ||
               snapshots_.size() * snapshots_[step_].bytes() > most_bytes) {
        steps_between_snapshots_ *= 2;
        std::erase_if(snapshots_, [&](const auto& entry) {
            return entry.first % steps_between_snapshots_ != 0;
        });
    }
}

void Timeline::go_to(std::size_t step) {
    // What was changed during a pause counts from here on.
    if (step > step_ && step_ != 0 && input != track_[step_ - 1]) {
        advance();
    }
    const auto& [nearest, snapshot] = *std::prev(snapshots_.upper_bound(step));
    if ((step < step_ || nearest > step_) && world_.restore(snapshot)) {
        step_ = nearest;
    }
    if (step_ != 0 && step_ <= track_.size()) {
        input = track_[step_ - 1];
    }
    while (step_ < step) {
        input = step_ < track_.size() ? track_[step_] : input;
        advance();
    }
}

std::size_t Timeline::length() const {
    return std::max<std::size_t>({track_.size(), step_count(options_), 1});
}

} // namespace mote::tool
