// Sorts translucent sprites from far to near across systems and instances.
#pragma once

#include "runtime/draw/draw_item.hpp"
#include "runtime/draw/sorting.hpp"

namespace mote::detail {

class Interleaver {
public:
    /// Splits the runs of interleaved items, whose sprites are `staged`. Any other translucent run
    /// stays whole, and goes by the middle of its bounds. Equals keep their order.
    void interleave(std::vector<DrawRun>& runs, std::span<const Sprite> staged,
                    const Viewpoint& view);

private:
    /// A sprite, or a whole item.
    struct Entry {
        DrawItem* item;
        std::size_t offset;
    };

    DrawSorter sorter_;
    std::vector<float> depths_;
    std::vector<std::uint32_t> numbers_;
    std::vector<Entry> entries_;
};

} // namespace mote::detail
