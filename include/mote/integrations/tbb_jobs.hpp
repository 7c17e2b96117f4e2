// A job system that runs a world's work on oneTBB's threads. Mote does not link oneTBB, so link
// `TBB::tbb` yourself.
#pragma once

#include <mote/runtime/host.hpp>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace mote {

class TbbJobs final : public JobSystem {
public:
    /// To use more threads than there are cores, also create a `tbb::global_control` that allows
    /// that many.
    explicit TbbJobs(int threads = tbb::task_arena::automatic) : arena_(threads) {
        arena_.initialize();
    }

    [[nodiscard]] std::size_t concurrency() const override {
        return static_cast<std::size_t>(arena_.max_concurrency());
    }

    void run(std::size_t count, Job job, void* context) override {
        arena_.execute([&] {
            tbb::parallel_for(
                std::size_t{0}, count, [&](std::size_t index) { job(context, index); },
                tbb::static_partitioner());
        });
    }

private:
    tbb::task_arena arena_;
};

} // namespace mote
