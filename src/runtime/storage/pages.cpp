#include "runtime/storage/pages.hpp"

#include <cstring>

namespace mote::detail {

namespace {

std::size_t bytes_for(std::size_t capacity, const Layout& layout) {
    return (capacity / block_lanes * layout.block_floats + padding_floats) * sizeof(float);
}

/// Zeroed, since kernels compute on unused lanes too. Its data is null on failure.
Page new_page(std::size_t capacity, const Layout& layout, Memory& memory) {
    void* data = memory.allocate(bytes_for(capacity, layout));
    if (data != nullptr) {
        std::memset(data, 0, bytes_for(capacity, layout));
    }
    return {.data = static_cast<float*>(data), .capacity = static_cast<std::uint32_t>(capacity)};
}

} // namespace

std::size_t Pages::grow(std::size_t total, const CompiledSystem& system, Memory& memory) {
    if (capacity_ < tile_lanes) {
        const std::size_t wanted =
            std::max({total, system.forecast.early, 2 * std::size_t{capacity_}});
        const std::size_t whole_blocks = blocks_in(wanted) * block_lanes;
        if (!widen_only_page(std::min(whole_blocks, tile_lanes), system.layout, memory)) {
            return capacity_;
        }
    }
    // Close to the forecast, take all of it now: chance must not cost an allocation later on.
    const std::size_t peak = system.forecast.peak;
    const std::size_t wanted = total + total / 4 >= peak ? std::max(total, peak) : total;
    while (capacity_ >= tile_lanes && capacity_ < wanted && add_page(system.layout, memory)) {
    }
    return capacity_;
}

bool Pages::add_page(const Layout& layout, Memory& memory) {
    const Page page =
        others_.reserve(all().size() + 1) ? new_page(tile_lanes, layout, memory) : Page{};
    if (page.data == nullptr) {
        return false;
    }
    if (others_.empty()) {
        others_.push_reserved(std::exchange(only_, {}));
    }
    others_.push_reserved(page);
    capacity_ += page.capacity;
    return true;
}

bool Pages::widen_only_page(std::size_t capacity, const Layout& layout, Memory& memory) {
    if (capacity > room_) {
        const Page wider = new_page(capacity, layout, memory);
        if (wider.data == nullptr) {
            return false;
        }
        if (only_.data != nullptr) {
            std::memcpy(wider.data, only_.data, bytes_for(room_, layout));
            memory.deallocate(only_.data, bytes_for(room_, layout));
        }
        only_.data = wider.data;
        room_ = wider.capacity;
    }
    only_.capacity = capacity_ = static_cast<std::uint32_t>(capacity);
    return true;
}

bool Pages::reserve(Shape shape, const Layout& layout, Memory& memory) {
    const std::size_t first = std::min<std::size_t>(shape.capacity, tile_lanes);
    bool has_room = capacity_ >= first || widen_only_page(first, layout, memory);
    while (has_room && capacity_ < shape.capacity) {
        has_room = add_page(layout, memory);
    }
    return has_room;
}

void Pages::reshape(Shape shape, const Layout& layout, Memory& memory) {
    if (shape.capacity == 0) {
        release(layout, memory);
        return;
    }
    while (others_.size() > std::max<std::size_t>(shape.capacity / tile_lanes, 1)) {
        memory.deallocate(others_.back().data, bytes_for(tile_lanes, layout));
        others_.truncate(others_.size() - 1);
    }
    if (others_.size() == 1) {
        only_ = others_.back();
        others_.clear();
    }
    only_.capacity = others_.empty() ? shape.capacity : 0;
    capacity_ = shape.capacity;
    cursor_ = shape.cursor;
}

void Pages::release(const Layout& layout, Memory& memory) {
    for (const Page& page : all()) {
        if (page.data != nullptr) {
            memory.deallocate(page.data, bytes_for(room_, layout));
        }
    }
    others_.release();
    only_ = {};
    capacity_ = cursor_ = room_ = 0;
}

Extent Pages::extent() const {
    Extent whole;
    for (const Page& page : all()) {
        whole = {maximum(page.extent.negated_low, whole.negated_low),
                 maximum(page.extent.high, whole.high), maximum(page.extent.size, whole.size)};
    }
    return whole;
}

std::uint32_t Pages::count() const {
    std::uint32_t total = 0;
    for (const Page& page : all()) {
        total += page.count;
    }
    return total;
}

} // namespace mote::detail
