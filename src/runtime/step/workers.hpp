// A world's workers, and the means to put them to work together.
#pragma once

#include "runtime/common/parallel.hpp"
#include "runtime/step/step_worker.hpp"

namespace mote::detail {

class Workers {
public:
    Workers(const Kernels& kernels, JobSystem* jobs, Memory& memory)
        : kernels_(kernels), jobs_(jobs), wanted_(worker_count(jobs)), memory_(memory),
          workers_(memory) {}

    ~Workers() {
        for (StepWorker* worker : workers_) {
            memory_.destroy(worker);
        }
    }

    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    /// Readies every worker to play an effect. False if memory is short.
    [[nodiscard]] bool reserve(const CompiledEffect& effect) {
        while (workers_.size() < wanted_) {
            auto* worker =
                workers_.reserve(wanted_) ? memory_.create<StepWorker>(kernels_, memory_) : nullptr;
            if (worker == nullptr) {
                return false;
            }
            workers_.push_reserved(worker);
        }
        return std::ranges::all_of(workers_,
                                   [&](StepWorker* worker) { return worker->reserve(effect); });
    }

    [[nodiscard]] std::size_t size() const { return workers_.size(); }
    [[nodiscard]] std::span<StepWorker* const> all() const { return workers_; }
    [[nodiscard]] StepWorker& first() const { return *workers_[0]; }
    [[nodiscard]] JobSystem* jobs() const { return jobs_; }

    /// Calls `work(worker, i)` for each i below `count`.
    void share(std::size_t count, const auto& work) {
        in_parallel(jobs_, size(), count,
                    [&](std::size_t worker, std::size_t index) { work(*workers_[worker], index); });
    }

private:
    const Kernels& kernels_;
    JobSystem* jobs_;
    std::size_t wanted_;
    Memory& memory_;
    Buffer<StepWorker*> workers_;
};

} // namespace mote::detail
