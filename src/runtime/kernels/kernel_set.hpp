// Gathers every kernel for one number type. Each instruction set has one file that includes this.
//
// The linker keeps one copy of an inline function, and that may be the AVX2 one. So these files
// must define no such function: they are always optimised, every kernel is flattened, and a test
// reads their symbols.
#pragma once

#include "runtime/kernels/bounds_kernel.hpp"
#include "runtime/kernels/code_kernel.hpp"
#include "runtime/kernels/kernels.hpp"
#include "runtime/kernels/page_kernel.hpp"
#include "runtime/kernels/spawn_kernel.hpp"
#include "runtime/kernels/sprite_kernel.hpp"
#include "runtime/kernels/step_kernel.hpp"
#include "runtime/kernels/stock.hpp"
#include "runtime/kernels/trail_kernel.hpp"

namespace mote::detail {

/// `Owner` is a type in the including file's unnamed namespace, which keeps every symbol there.
template <class N, class Owner>
struct KernelSet {
    static constexpr auto stock = []<class... Stages>(TypeList<Stages...>) {
        return std::array{KernelsOf<Stages, N, Owner>::table()...};
    }(StockStages{});

    static constexpr Kernels kernels{StepKernel<N, Owner>::step_pages,
                                     PageKernel<N, Owner>::remove_dead,
                                     SpawnKernel<N, Owner>::open,
                                     SpawnKernel<N, Owner>::place,
                                     StepKernel<N, Owner>::step_newborn,
                                     PageKernel<N, Owner>::append_all,
                                     PageKernel<N, Owner>::copy_blocks,
                                     SpriteKernel<N, Owner>::write_sprites,
                                     SpriteKernel<N, Owner>::write_keys,
                                     TrailKernel<N, Owner>::write_trails,
                                     BoundsKernel<N, Owner>::include_trails,
                                     BoundsKernel<N, Owner>::greatest_speed,
                                     CodeKernel<N, Owner>::table(),
                                     stock.data()};
};

} // namespace mote::detail
