#pragma once

#include "runtime/common/float_mode.hpp"

#include <mote/runtime/host.hpp>

#include <algorithm>
#include <array>
#include <atomic>

namespace mote::detail {

inline constexpr std::size_t most_workers = 64;

inline std::size_t worker_count(const JobSystem* jobs) {
    return jobs == nullptr ? 1 : std::clamp<std::size_t>(jobs->concurrency(), 1, most_workers);
}

/// Calls `work(worker, i)` for each i below `count`. No two calls at once have the same worker.
/// Each worker starts on a stretch of its own, the same from frame to frame so that its cache is
/// still warm, and then helps the others with theirs.
template <class Work>
void in_parallel(JobSystem* jobs, std::size_t workers, std::size_t count, const Work& work) {
    workers = std::min(workers, count);
    if (workers <= 1) {
        for (std::size_t index = 0; index < count; ++index) {
            work(std::size_t{0}, index);
        }
        return;
    }
    struct alignas(64) Stretch {
        std::atomic<std::size_t> next;
        std::size_t end = 0;
    };
    std::array<Stretch, most_workers> stretches{};
    for (std::size_t worker = 0; worker < workers; ++worker) {
        stretches[worker].next.store(count * worker / workers, std::memory_order_relaxed);
        stretches[worker].end = count * (worker + 1) / workers;
    }
    auto job = [&](std::size_t worker) {
        const StandardFloatMode mode;
        for (std::size_t turn = 0; turn < workers; ++turn) {
            Stretch& stretch = stretches[(worker + turn) % workers];
            const auto take = [&] { return stretch.next.fetch_add(1, std::memory_order_relaxed); };
            for (std::size_t index = take(); index < stretch.end; index = take()) {
                work(worker, index);
            }
        }
    };
    jobs->run(
        workers,
        [](void* context, std::size_t worker) { (*static_cast<decltype(job)*>(context))(worker); },
        &job);
}

} // namespace mote::detail
