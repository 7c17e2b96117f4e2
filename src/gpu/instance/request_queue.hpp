// What an instance's sub-emitters have asked for on the device. While one generation is spawned,
// the next is listed.
#pragma once

#include "gpu/storage/births.hpp"

namespace mote::detail::gpu {

class RequestQueue {
public:
    /// For one instance in one generation.
    static constexpr std::size_t most_requests = std::size_t{1} << 18U;

    RequestQueue(Launcher& launcher, const CompiledEffect& effect);

    /// Makes room for what so many of a system's particles may ask for. Newborns have births too.
    bool expect(const SystemState& parent, std::size_t particles, bool are_newborn);
    [[nodiscard]] const RecordList& next() const { return lists_[next_]; }
    [[nodiscard]] std::size_t room() const { return room_; }

    struct Generation {
        BirthList list;
        /// For each system, the most births that it can have been asked for.
        std::vector<std::uint64_t> births;
    };
    /// Sorts what has been listed, and starts a new list. With `drops`, it counts the requests as
    /// lost instead.
    Generation take(const DeviceBuffer& report, bool drops);
    void release();

private:
    Launcher& launcher_;
    std::array<RecordList, 2> lists_;
    std::size_t next_ = 0;
    std::size_t room_ = 0;
    std::vector<std::uint64_t> births_;
    Sorter sorter_;
};

} // namespace mote::detail::gpu
