// A world's steppers, and the means to put them to work together.
#pragma once

#include "runtime/parallel.hpp"
#include "runtime/world/stepper.hpp"

namespace mote::detail {

class Crew {
public:
    Crew(const Kernels& kernels, JobSystem* jobs, Memory& memory)
        : kernels_(kernels), jobs_(jobs), wanted_(worker_count(jobs)), memory_(memory),
          steppers_(memory) {}

    ~Crew() {
        for (Stepper* stepper : steppers_) {
            memory_.destroy(stepper);
        }
    }

    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;

    /// Readies every stepper to play an effect. False if memory is short.
    [[nodiscard]] bool reserve(const CompiledEffect& effect) {
        while (steppers_.size() < wanted_) {
            auto* stepper =
                steppers_.reserve(wanted_) ? memory_.create<Stepper>(kernels_, memory_) : nullptr;
            if (stepper == nullptr) {
                return false;
            }
            steppers_.push_reserved(stepper);
        }
        return std::ranges::all_of(steppers_,
                                   [&](Stepper* stepper) { return stepper->reserve(effect); });
    }

    [[nodiscard]] std::size_t size() const { return steppers_.size(); }
    [[nodiscard]] std::span<Stepper* const> steppers() const { return steppers_; }
    [[nodiscard]] Stepper& leader() const { return *steppers_[0]; }
    [[nodiscard]] JobSystem* jobs() const { return jobs_; }

    /// Calls `work(stepper, i)` for each i below `count`.
    void share(std::size_t count, const auto& work) {
        in_parallel(jobs_, size(), count, [&](std::size_t worker, std::size_t index) {
            work(*steppers_[worker], index);
        });
    }

private:
    const Kernels& kernels_;
    JobSystem* jobs_;
    std::size_t wanted_;
    Memory& memory_;
    Buffer<Stepper*> steppers_;
};

} // namespace mote::detail
