#pragma once

#include "runtime/description/types.hpp"
#include "runtime/kernels/kernels.hpp"
#include "runtime/kernels/stock.hpp"

namespace mote::detail {

/// The library's own kernels for one of `StockStages`.
template <class T>
std::array<StageKernels, isa_count> stock_kernels() {
    std::array<StageKernels, isa_count> by_isa{};
    for (std::size_t isa = 0; isa < isa_count; ++isa) {
        if (const Kernels* kernels = kernels_for(static_cast<Isa>(isa))) {
            by_isa[isa] = kernels->stock[StockStages::index_of<T>()];
        }
    }
    return by_isa;
}

} // namespace mote::detail
