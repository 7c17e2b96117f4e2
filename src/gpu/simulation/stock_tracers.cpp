// Every stock behaviour, instantiated for traced numbers.
#include "gpu/simulation/stages.hpp"
#include "runtime/kernels/kernels.hpp"
#include "runtime/kernels/stock.hpp"

namespace mote::detail::gpu {

namespace {

/// The host's obstacles are many and change, so obstacles.cpp loops over them in the shader.
template <class T>
constexpr const StageTracers* stock_tracers_for() {
    if constexpr (std::is_same_v<T, SceneCollider>) {
        return nullptr;
    } else {
        return &tracers_for<T>;
    }
}

constexpr auto stock_tracers = []<class... Types>(TypeList<Types...>) {
    return std::array{stock_tracers_for<Types>()...};
}(StockStages{});

} // namespace

const StageTracers* tracers_of(const CompiledStage& stage) {
    // A stock stage is known by its kernels.
    const StageKernels& own = stage.kernels.front();
    const std::span stock(kernels_for(Isa::scalar)->stock, stock_tracers.size());
    const auto found = std::ranges::find_if(stock, [&](const StageKernels& kernels) {
        return kernels.initialise == own.initialise && kernels.update == own.update &&
               kernels.sweep == own.sweep;
    });
    return found != stock.end() ? stock_tracers[static_cast<std::size_t>(found - stock.begin())]
                                : stage.tracers;
}

} // namespace mote::detail::gpu
