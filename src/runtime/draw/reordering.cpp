#include "runtime/draw/reordering.hpp"

#include "runtime/draw/sorting.hpp"

namespace mote::detail {

namespace {

Matrix world_to_clip(const Camera& camera) {
    Matrix product{};
    for (std::size_t index = 0; index < product.size(); ++index) {
        for (std::size_t term = 0; term < 4; ++term) {
            product[index] +=
                camera.projection[term * 4 + index % 4] * camera.view[index / 4 * 4 + term];
        }
    }
    return product;
}

} // namespace

Reorderer::Footprint::Footprint(const Rectangle& own, const Rectangle& whole) {
    constexpr float side = Cells{}.size();
    const Vec2 scale = side / maximum(whole.high - whole.low, 1e-6F);
    const Vec2 first = clamp((own.low - whole.low) * scale, 0.0F, side - 1);
    const Vec2 last = clamp((own.high - whole.low) * scale, first, side - 1);
    columns = (~std::uint64_t{0} << to_int(first.x)) & (~std::uint64_t{0} >> (63 - to_int(last.x)));
    first_row = static_cast<std::size_t>(first.y);
    end_row = static_cast<std::size_t>(last.y) + 1;
}

bool Reorderer::Footprint::meets(const Cells& cells) const {
    std::uint64_t taken = 0;
    for (std::size_t row = first_row; row < end_row; ++row) {
        taken |= cells[row];
    }
    return (taken & columns) != 0;
}

void Reorderer::Footprint::mark(Cells& cells) const {
    for (std::size_t row = first_row; row < end_row; ++row) {
        cells[row] |= columns;
    }
}

/// In normalised device coordinates.
auto Reorderer::rectangle_of(const DrawItem& item, const Matrix& to_clip) -> Rectangle {
    constexpr Rectangle screen{{-1, -1}, {1, 1}};
    // A rasteriser rounds corners by a small part of a pixel.
    constexpr float rounding = 1e-3F;
    if (item.may_exceed_bounds) {
        return screen;
    }
    const auto x_y_and_w = [&](std::size_t column) {
        return Vec3{to_clip[column * 4], to_clip[column * 4 + 1], to_clip[column * 4 + 3]};
    };
    const Basis axes{x_y_and_w(0), x_y_and_w(1), x_y_and_w(2)};
    const Basis spread{absolute(axes.x), absolute(axes.y), absolute(axes.z)};
    const Vec3 middle = axes((item.bounds.min + item.bounds.max) * 0.5F) + x_y_and_w(3);
    const Vec3 half = spread((item.bounds.max - item.bounds.min) * 0.5F);
    const Vec3 low = middle - half;
    const Vec3 high = middle + half;
    if (!(low.z > 0 && is_sane(low) && is_sane(high))) {
        return screen;
    }
    const Vec2 least{low.x, low.y};
    const Vec2 greatest{high.x, high.y};
    return {clamp(minimum(least / low.z, least / high.z) - rounding, -1.0F, 1.0F),
            clamp(maximum(greatest / low.z, greatest / high.z) + rounding, -1.0F, 1.0F)};
}

std::size_t Reorderer::add_to_bin(const DrawItem& item, const Footprint& footprint) {
    // What cannot be merged can still join the same system's other instances.
    const std::uintptr_t state = item.merge_state != 0
                                     ? std::uintptr_t{item.merge_state} << 1U | 1U
                                     : std::bit_cast<std::uintptr_t>(item.material);
    std::size_t chosen = bin_count_;
    for (std::size_t number = bin_count_; number > 0 && bin_count_ - number < open_bins;) {
        const Bin& bin = bins_[--number % open_bins];
        chosen = bin.state == state ? number : chosen;
        if (footprint.meets(item.is_order_free ? bin.blended : bin.covered)) {
            break;
        }
    }
    Bin& bin = bins_[chosen % open_bins];
    if (chosen == bin_count_) {
        bin = {state};
        ++bin_count_;
    }
    footprint.mark(bin.covered);
    if (!item.is_order_free) {
        footprint.mark(bin.blended);
    }
    return chosen;
}

void Reorderer::reorder(std::vector<DrawRun>& runs, const Camera& camera) {
    const Matrix to_clip = world_to_clip(camera);
    const std::span<Rectangle> rectangles = at_least(rectangles_, runs.size());
    Rectangle whole{{1, 1}, {-1, -1}};
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const Rectangle own = rectangles[index] = rectangle_of(*runs[index].item, to_clip);
        whole = {minimum(own.low, whole.low), maximum(own.high, whole.high)};
    }

    bins_.resize(open_bins);
    bin_count_ = 0;
    const std::span<std::uint64_t> order = at_least(order_, runs.size());
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const std::uint64_t bin = add_to_bin(*runs[index].item, {rectangles[index], whole});
        order[index] = bin << 32U | index;
    }
    std::ranges::sort(order);
    const std::span<DrawRun> reordered = at_least(reordered_, runs.size());
    std::ranges::transform(order, reordered.begin(),
                           [&](std::uint64_t key) { return runs[key & 0xFFFFFFFFU]; });
    std::ranges::copy(reordered, runs.begin());
}

} // namespace mote::detail
