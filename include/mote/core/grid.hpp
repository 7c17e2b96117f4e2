#pragma once

#include <mote/core/table.hpp>

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace mote {

namespace detail {
template <class S>
class SolidOf;
}

/// Floats or vectors at evenly spaced points in a box. The outermost points lie on the box's faces.
/// A grid's values never change, and its copies share them. It is empty by default.
template <class T>
class Grid {
public:
    Grid() = default;

    /// `values` has one entry for each point. X varies fastest, then Y, and then Z.
    Grid(Vector3<int> counts, Vec3 min, Vec3 max, std::vector<T> values)
        : counts_(counts), min_(min), max_(max),
          values_(std::make_shared<const std::vector<T>>(std::move(values))) {
        const auto is_small = [](const auto& value) {
            bool fits = true;
            detail::for_components<std::remove_cvref_t<decltype(value)>>(
                [&](auto i) { fits = fits && absolute(detail::component<i>(value)) <= 1e10F; });
            return fits;
        };
        is_sound_ = minimum(minimum(counts.x, counts.y), counts.z) >= 0 &&
                    1.0 * counts.x * counts.y * counts.z == static_cast<double>(values_->size()) &&
                    is_small(min) && is_small(max) && minimum(min, max) == min &&
                    std::ranges::all_of(*values_, is_small);
        if constexpr (std::is_same_v<T, float>) {
            measure();
        }
    }

    [[nodiscard]] bool empty() const { return values().empty(); }
    /// Returns whether the grid is valid: it has a value for each point, its minimum corner is not
    /// above its maximum on any axis, and every number is within ±10¹⁰.
    [[nodiscard]] bool is_sound() const { return is_sound_; }
    [[nodiscard]] Vector3<int> counts() const { return counts_; }
    /// Return the minimum and maximum corners of the box.
    [[nodiscard]] Vec3 min_corner() const { return min_; }
    [[nodiscard]] Vec3 max_corner() const { return max_; }
    /// These return the same corners, but the macros of <windows.h> can hide their names.
    [[nodiscard]] Vec3(min)() const { return min_; }
    [[nodiscard]] Vec3(max)() const { return max_; }
    [[nodiscard]] std::span<const T> values() const {
        return values_ ? std::span<const T>(*values_) : std::span<const T>();
    }

    /// Two grids are equal only if they are copies of the same grid.
    bool operator==(const Grid&) const = default;

    /// The name of the grid's file, as the script wrote it.
    std::string name;

private:
    friend class detail::SolidOf<float>;

    /// This is done once for the grid, because a collider that uses it may be prepared in every
    /// step.
    void measure() {
        const std::span<const T> all = values();
        greatest_ = all.empty() ? 0 : all.front();
        std::size_t stride = 1;
        detail::for_components<Vec3>([&](auto i) {
            const auto count = static_cast<std::size_t>(maximum(detail::component<i>(counts_), 1));
            float& steepest = detail::component<i>(steepest_);
            for (std::size_t index = 0; index < all.size(); ++index) {
                greatest_ = maximum(all[index], greatest_);
                if (index / stride % count != 0) {
                    steepest = maximum(absolute(all[index] - all[index - stride]), steepest);
                }
            }
            stride = minimum(stride * count, all.size() + 1);
        });
    }

    /// For a grid of floats, these are the largest value, and the largest difference between
    /// neighbouring points along each axis.
    float greatest_ = 0;
    Vec3 steepest_{0, 0, 0};
    bool is_sound_ = true;
    Vector3<int> counts_{0, 0, 0};
    Vec3 min_{0, 0, 0};
    Vec3 max_{0, 0, 0};
    std::shared_ptr<const std::vector<T>> values_;
};

namespace detail {

/// Interpolates between a grid's points. The grid must not be empty, and must outlive the reader.
template <class T>
struct GridReader {
    std::span<const T> values;
    Vector3<int> counts{1, 1, 1};
    Vec3 low{0, 0, 0};
    Vec3 high{0, 0, 0};
    /// The number of cells in one unit of length.
    Vec3 density{0, 0, 0};

    GridReader() = default;
    /// Reads the grid as if it were stretched to fill the given box.
    MOTE_INLINE GridReader(const Grid<T>& grid, Vec3 min, Vec3 max)
        : values(grid.values()), counts(grid.counts()), low(min), high(max),
          density(last() / maximum(max - min, 1e-12F)) {}

    [[nodiscard]] MOTE_INLINE Vec3 last() const {
        return {to_float(counts.x - 1), to_float(counts.y - 1), to_float(counts.z - 1)};
    }

    /// The cell that contains a point, or the nearest cell if the point is outside the grid.
    template <class N>
    struct Cell {
        LanesOf<N, std::int32_t> first;
        Vector3<N> fraction;
    };

    template <class N>
    [[nodiscard]] Cell<N> cell_at(const Vector3<N>& point) const {
        const Vector3<N> place = clamp((point - low) * density, 0.0F, last());
        const Vector3<N> inner = minimum(place, maximum(last() - 1.0F, 0.0F));
        const Vector3 whole{to_int(inner.x), to_int(inner.y), to_int(inner.z)};
        return {whole.x + (whole.y + whole.z * counts.y) * counts.x,
                place - Vector3<N>{to_float(whole.x), to_float(whole.y), to_float(whole.z)}};
    }

    /// Each of `x`, `y` and `z` is 0 or 1.
    template <class N>
    [[nodiscard]] auto corner(const Cell<N>& cell, int x, int y, int z) const {
        return look_up(values, cell.first + offset_of(x, y, z));
    }

    [[nodiscard]] MOTE_INLINE int offset_of(int x, int y, int z) const {
        return (counts.x > 1 ? x : 0) + (counts.y > 1 ? y * counts.x : 0) +
               (counts.z > 1 ? z * counts.x * counts.y : 0);
    }

    /// The value on one of the cell's four edges that run along X.
    template <class N>
    [[nodiscard]] auto along_x(const Cell<N>& cell, int y, int z) const {
        if constexpr (Batched<N> && !Recording<N> && std::is_same_v<T, Vec3>) {
            if (counts.x > 1) {
                // Its two ends are six floats in a row.
                const auto first = clamp(cell.first + offset_of(0, y, z), 0,
                                         static_cast<std::int32_t>(values.size() - 2));
                const auto starts =
                    std::bit_cast<std::array<std::uint32_t, lane_count<N>>>(first + first + first);
                const auto from = N::load_fours(&values.front().x, starts);
                const auto to = N::load_fours(&values.front().z, starts);
                return mix(Vector3<N>{from[0], from[1], from[2]}, Vector3<N>{to[1], to[2], to[3]},
                           cell.fraction.x);
            }
        }
        return mix(corner(cell, 0, y, z), corner(cell, 1, y, z), cell.fraction.x);
    }

    template <class N>
    [[nodiscard]] auto at(const Vector3<N>& point) const {
        const Cell<N> cell = cell_at(point);
        std::array<decltype(corner(cell, 0, 0, 0)), 4> edges{};
        for (int edge = 0; edge < 4; ++edge) {
            edges[static_cast<std::size_t>(edge)] = along_x(cell, edge & 1, edge >> 1);
        }
        return mix(mix(edges[0], edges[1], cell.fraction.y),
                   mix(edges[2], edges[3], cell.fraction.y), cell.fraction.z);
    }
};

} // namespace detail

} // namespace mote
