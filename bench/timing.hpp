#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <vector>

namespace mote::bench {

inline constexpr double frame_time = 1.0 / 60;
/// The workloads are steady from 4 s on.
inline constexpr int warm_up_frames = 300;

struct Frame {
    double nanoseconds;
    double particles;
};

using Frames = std::vector<Frame>;

/// Times `work()`, which returns how many particles it handled.
Frame timed(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    const std::uint64_t particles = work();
    const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
    return {taken.count(), static_cast<double>(particles)};
}

/// Nanoseconds for each particle in the frame at `rank`: 0.5 is the median and 1 the slowest.
inline double cost_at(Frames frames, double rank) {
    const auto cost = [](const Frame& frame) {
        return frame.nanoseconds / std::max(frame.particles, 1.0);
    };
    std::ranges::sort(frames, {}, cost);
    return cost(frames[static_cast<std::size_t>(rank * static_cast<double>(frames.size() - 1))]);
}

// From policy_fountain.cpp, which is built with -mavx2.
Frames time_policy_fountain(int frames);
Frames time_plain_fountain(int frames);
Frames time_copy(std::size_t particles, std::size_t bytes_each, int frames);
/// Reads `columns` arrays of floats and writes `written` of them back, with one addition each.
Frames time_bare_loop(std::size_t particles, std::size_t columns, std::size_t written, int frames);

// From stages.cpp, which is too.
Frames time_homing_stage(bool as_code, int frames);
Frames time_spring_stage(bool as_code, int frames);

} // namespace mote::bench
