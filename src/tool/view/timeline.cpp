#include "tool/view/timeline.hpp"

#include "tool/playback.hpp"

#include <mote/core/maths.hpp>
#include <mote/runtime/scene.hpp>

#include <chrono>

namespace mote::tool {

Vec3 TestScene::swing_at(double time) const {
    const Vec2 turn = unit_circle(static_cast<float>(std::fmod(time / swing_period, 1)));
    return swing == Swing::none
               ? Vec3{0, 0, 0}
               : Vec3{turn.y, 0, swing == Swing::circle ? turn.x : 0} * swing_reach;
}

Timeline::Timeline(const Options& options, GpuSource gpu_for)
    : options_(options), gpu_for_(std::move(gpu_for)), jobs_(jobs_for(options.threads)) {
    start();
}

void Timeline::start() {
    world_ = World({.seed = options_.seed,
                    .isa = options_.isa,
                    .jobs = jobs_.get(),
                    .gpu = gpu_for_ ? gpu_for_(effect_) : nullptr,
                    .simulation = options_.device});
    if (scene_.has_floor) {
        world_.set_obstacles(
            std::array{Obstacle{.shape = Shape::plane, .position = {0, scene_.floor_height, 0}}});
    }
    instances_.clear();
    for (std::size_t index = 0; index < options_.instances; ++index) {
        instances_.push_back(world_.spawn(effect_));
    }
    step_ = 0;
    snapshots_.clear();
    steps_between_snapshots_ = 16;
    world_.save(snapshots_[0]);
}

void Timeline::replay(const Effect& effect, const TestScene& scene, double most_seconds) {
    const bool is_another = effect.description().name != effect_.description().name;
    const std::size_t moment = is_another ? 0 : step_;
    const Input steered =
        is_another ? Input{.parameters = {options_.parameters.begin(), options_.parameters.end()}}
                   : input;
    effect_ = effect;
    scene_ = scene;
    track_.resize(moment);
    bursts_.erase(is_another ? bursts_.begin() : bursts_.upper_bound(moment), bursts_.end());
    start();
    const auto deadline =
        std::chrono::steady_clock::now() + std::chrono::duration<double>(most_seconds);
    while (step_ < moment && std::chrono::steady_clock::now() < deadline) {
        input = track_[step_];
        advance();
    }
    input = steered;
}

Vec3 Timeline::source_at(std::size_t step) const {
    const double time = static_cast<double>(step) / options_.fps;
    return input.source + scene_.swing_at(time) +
           options_.source_velocity * static_cast<float>(time);
}

void Timeline::forget_from(std::size_t step) {
    track_.resize(std::min(step, track_.size()));
    snapshots_.erase(snapshots_.upper_bound(step), snapshots_.end());
    bursts_.erase(bursts_.upper_bound(step), bursts_.end());
}

void Timeline::burst(std::uint32_t count, std::string emitter) {
    forget_from(step_);
    bursts_.emplace(step_, Burst{count, std::move(emitter)});
}

void Timeline::unset_parameter(const std::string& name) {
    input.parameters.erase(name);
    for (Input& earlier : track_) {
        earlier.parameters.erase(name);
    }
    replay(effect_, scene_, longest_replay);
}

void Timeline::restart() {
    go_to(0);
    if (!bursts_.empty()) {
        forget_from(bursts_.begin()->first);
        bursts_.clear();
    }
}

void Timeline::advance() {
    if (step_ < track_.size() && track_[step_] != input) {
        forget_from(step_);
    }
    track_.resize(std::max(track_.size(), step_ + 1), input);
    for (const Instance instance : instances_) {
        if (step_ == 0) {
            world_.teleport(instance, {source_at(0)});
        }
        world_.move(instance, {source_at(step_ + 1)});
        for (const auto& [name, value] : input.parameters) {
            world_.set_parameter(instance, name, value);
        }
        for (auto due = bursts_.lower_bound(step_); due != bursts_.upper_bound(step_); ++due) {
            if (!world_.burst(instance, due->second.count, {.emitter = due->second.emitter})) {
                world_.burst(instance, due->second.count);
            }
        }
    }
    world_.update(1 / options_.fps);
    // A paused effect must show the counts and the bounds of its very moment.
    world_.wait_for_gpu();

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
