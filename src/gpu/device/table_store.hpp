// The device's copies of the tables that shaders look things up in.
#pragma once

#include "gpu/device/device_buffer.hpp"

#include <mote/core/grid.hpp>

#include <optional>

namespace mote::detail::gpu {

class TableStore {
public:
    explicit TableStore(Context& context) : buffer(context) {}

    /// Returns where the table starts in `buffer`, or nothing if memory is short.
    std::optional<Word> place(std::span<const std::byte> table);
    /// Holds on to a grid that the host may drop, so that no other table takes its address.
    void keep(const Grid<float>& grid);
    /// Forgets them all if most have gone out of use since the last call. No shader may be waiting
    /// to run.
    void tidy();
    void release();

    DeviceBuffer buffer;
    /// While it is set, tables are told apart by their contents. Otherwise a large one is known by
    /// its address, so that a grid need not be compared in every step.
    bool may_change = false;

private:
    struct Entry {
        /// Null if it is known by its `contents`.
        const void* address;
        std::size_t words;
        std::vector<Word> contents;
        Word offset;
        bool is_used;
    };

    std::vector<Entry> entries_;
    std::vector<Grid<float>> kept_;
    std::size_t end_ = 0;
};

} // namespace mote::detail::gpu
