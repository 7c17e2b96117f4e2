// A job system of plain threads, which ThreadSanitizer understands better than oneTBB's.
#pragma once

#include <mote/runtime/host.hpp>

#include <thread>
#include <vector>

namespace mote::test {

class ThreadJobs final : public JobSystem {
public:
    explicit ThreadJobs(std::size_t threads) : threads_(threads) {}

    [[nodiscard]] std::size_t concurrency() const override { return threads_; }

    void run(std::size_t count, Job job, void* context) override {
        ++runs;
        std::vector<std::thread> helpers;
        for (std::size_t index = 1; index < count; ++index) {
            helpers.emplace_back(job, context, index);
        }
        job(context, 0);
        for (std::thread& helper : helpers) {
            helper.join();
        }
    }

    std::size_t runs = 0;

private:
    std::size_t threads_;
};

} // namespace mote::test
