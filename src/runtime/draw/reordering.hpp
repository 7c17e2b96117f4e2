// Brings together what one draw call can draw, wherever the change of order cannot show.
#pragma once

#include "runtime/draw/draw_item.hpp"

namespace mote::detail {

class Reorderer {
public:
    /// Two runs keep their order if they may overlap on screen, unless both are additive.
    void reorder(std::vector<DrawRun>& runs, const Camera& camera);

private:
    /// A bit for each cell of a grid, which covers the part of the screen that has particles.
    using Cells = std::array<std::uint64_t, 64>;

    struct Rectangle {
        Vec2 low;
        Vec2 high;
    };

    /// The cells that a run covers.
    struct Footprint {
        std::uint64_t columns;
        std::size_t first_row;
        std::size_t end_row;

        Footprint(const Rectangle& own, const Rectangle& whole);
        [[nodiscard]] bool meets(const Cells& cells) const;
        void mark(Cells& cells) const;
    };

    /// Runs that will be drawn one after another.
    struct Bin {
        std::uintptr_t state = 0;
        Cells covered{};
        /// By runs that are not additive.
        Cells blended{};
    };

    static Rectangle rectangle_of(const DrawItem& item, const Matrix& to_clip);
    /// Returns the number of the bin that it joins.
    std::size_t add_to_bin(const DrawItem& item, const Footprint& footprint);

    /// A run goes back past at most this many bins, so only those are kept, in a ring.
    static constexpr std::size_t open_bins = 64;

    std::vector<Bin> bins_;
    std::size_t bin_count_ = 0;
    std::vector<Rectangle> rectangles_;
    /// For each run, its bin and then its index.
    std::vector<std::uint64_t> order_;
    std::vector<DrawRun> reordered_;
};

} // namespace mote::detail
