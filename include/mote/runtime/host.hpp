// What a host may lend a world: its memory and its threads.
#pragma once

#include <cstddef>

namespace mote {

class Allocator {
public:
    virtual ~Allocator() = default;

    /// Aligned to 64 bytes; null if there is none to be had. With a job system it is called from
    /// the workers, but never from two at once for one world.
    virtual void* allocate(std::size_t bytes) noexcept = 0;
    virtual void deallocate(void* memory, std::size_t bytes) noexcept = 0;
};

class JobSystem {
public:
    using Job = void (*)(void* context, std::size_t index);

    virtual ~JobSystem() = default;

    /// How many jobs can usefully run at once, the calling thread included.
    [[nodiscard]] virtual std::size_t concurrency() const = 0;

    /// Calls `job(context, i)` once for each i below `count`, on any threads and in any order, and
    /// returns when all have. Jobs never wait for each other, and never call `run`.
    virtual void run(std::size_t count, Job job, void* context) = 0;
};

} // namespace mote
