// The interfaces through which a world uses your program's memory allocator and threads.
#pragma once

#include <cstddef>

namespace mote {

/// A graphics device that can simulate particles. `gl::Simulator` gives one.
class Gpu;

class Allocator {
public:
    virtual ~Allocator() = default;

    /// Must return memory that is aligned to 64 bytes, or null if there is none. With a job system,
    /// this is called from worker threads, but one world never calls it from two at once.
    virtual void* allocate(std::size_t bytes) noexcept = 0;
    virtual void deallocate(void* memory, std::size_t bytes) noexcept = 0;
};

class JobSystem {
public:
    using Job = void (*)(void* context, std::size_t index);

    virtual ~JobSystem() = default;

    /// Returns how many jobs can usefully run at once, counting the calling thread.
    [[nodiscard]] virtual std::size_t concurrency() const = 0;

    /// Must call `job(context, i)` once for each i below `count`, on any threads and in any order,
    /// and return when all those calls have finished. Jobs never wait for each other, and never
    /// call `run`.
    virtual void run(std::size_t count, Job job, void* context) = 0;
};

} // namespace mote
