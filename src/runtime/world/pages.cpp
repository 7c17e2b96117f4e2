#include "runtime/world/pages.hpp"

#include <cstring>

namespace mote::detail {

namespace {

std::size_t bytes_for(std::size_t capacity, const Layout& layout) {
    return capacity / block_lanes * layout.block_floats * sizeof(float);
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

std::size_t Pages::grow(std::size_t total, const CompiledEffect& effect, Memory& memory) {
    if (capacity_ < tile_lanes) {
        const std::size_t wanted =
            std::max({total, effect.forecast.early, 2 * std::size_t{capacity_}});
        const std::size_t whole_blocks = (wanted + block_lanes - 1) / block_lanes * block_lanes;
        if (!widen_only_page(std::min(whole_blocks, tile_lanes), effect.layout, memory)) {
            return capacity_;
        }
    }
    // Close to the forecast, take all of it now: chance must not cost an allocation later on.
    const std::size_t peak = effect.forecast.peak;
    const std::size_t wanted = total + total / 4 >= peak ? std::max(total, peak) : total;
    while (capacity_ >= tile_lanes && capacity_ < wanted && others_.reserve(all().size() + 1)) {
        const Page page = new_page(tile_lanes, effect.layout, memory);
        if (page.data == nullptr) {
            break;
        }
        if (others_.empty()) {
            others_.push_reserved(std::exchange(only_, {}));
        }
        others_.push_reserved(page);
        capacity_ += page.capacity;
    }
    return capacity_;
}

bool Pages::widen_only_page(std::size_t capacity, const Layout& layout, Memory& memory) {
    const Page wider = new_page(capacity, layout, memory);
    if (wider.data == nullptr) {
        return false;
    }
    if (only_.data != nullptr) {
        std::memcpy(wider.data, only_.data, bytes_for(only_.capacity, layout));
        memory.deallocate(only_.data, bytes_for(only_.capacity, layout));
    }
    only_.data = wider.data;
    only_.capacity = capacity_ = wider.capacity;
    return true;
}

void Pages::release(const Layout& layout, Memory& memory) {
    for (const Page& page : all()) {
        if (page.data != nullptr) {
            memory.deallocate(page.data, bytes_for(page.capacity, layout));
        }
    }
    others_.release();
    only_ = {};
    capacity_ = cursor_ = 0;
}

Extent Pages::extent() const {
    Extent whole = empty_extent;
    for (const Page& page : all()) {
        for (std::size_t i = 0; i < whole.size(); ++i) {
            whole[i] = maximum(page.extent[i], whole[i]);
        }
    }
    return whole;
}

} // namespace mote::detail
